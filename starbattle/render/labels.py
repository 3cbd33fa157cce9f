"""Fits a puzzle's label into the room that a page or a picture has for it."""

import logging
import unicodedata
from collections.abc import Callable

from .._support.words import printable

#: No page shows more characters of a label than this. A record keeps all of them.
LONGEST_LABEL = 100
_ELLIPSIS = "\u2026"

logger = logging.getLogger("starbattle")


def shown_label(label: str | None, fits: Callable[[str], bool] = lambda text: True) -> str:
    """A label on one line. If it is too long, it is cut, with an ellipsis and a warning."""
    text = " ".join(unicodedata.normalize("NFC", label or "").split())
    if not text or (len(text) <= LONGEST_LABEL and fits(text)):
        return text
    text = text[: LONGEST_LABEL - 1]
    while text and not fits(text + _ELLIPSIS):
        text = text[:-1]
    text = text.rstrip() + _ELLIPSIS
    logger.warning("a label is too long for its place, and was cut to '%s'", printable(text))
    return text


def text_width(text: str) -> float:
    """About how wide a text is in Verdana or DejaVu Sans, in font heights; seldom too little.

    An SVG is set in its viewer's fonts, so no exact width can be known.
    """
    return sum(map(_character_width, text))


def _character_width(character: str) -> float:
    if character in " !'(),-.:;Ifijlrt":
        return 0.42
    if character.isascii() and character not in "#%+<=>@MW^mw~":
        return 0.78 if character.isupper() else 0.64
    is_accented = unicodedata.normalize("NFD", character)[0].isascii() and not character.isascii()
    return 0.78 if is_accented else 1.05
