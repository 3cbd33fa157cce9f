"""The user's own words, checked against the fonts that will print them."""

import itertools
import json
import re
import unicodedata
from pathlib import Path
from typing import NamedTuple, cast

from reportlab.pdfbase.pdfmetrics import getFont
from reportlab.pdfbase.ttfonts import TTFont

from .._support.files import FilePath
from ..argument_names import argument
from ..errors import InputError
from ..formats.reader import open_text
from ..language import Catalogue
from ..render.pdf import font_name
from .typeset import BOLD, REGULAR

MAX_TITLE, MAX_COPYRIGHT, MAX_INTRO = 400, 1000, 100_000


class BookText(NamedTuple):
    title: str
    author: str
    title_font: str
    author_font: str
    subtitle: str = ""
    copyright: str = ""
    isbn: str = ""
    #: The introduction's paragraphs.
    intro: tuple[str, ...] = ()

    @classmethod
    def checked(
        cls,
        title: str,
        author: str,
        font: FilePath | None,
        subtitle: str = "",
        copyright: str = "",
        isbn: str = "",
        intro: FilePath | None = None,
    ) -> "BookText":
        bold, plain = (BOLD, REGULAR) if font is None else (font_name(Path(font)),) * 2
        paragraphs = [] if intro is None else _paragraphs(intro)
        return cls(
            _printable("title", title, MAX_TITLE, bold, plain),
            _printable("author", author, MAX_TITLE, plain),
            bold,
            plain,
            _printable("subtitle", subtitle, MAX_TITLE, plain),
            _printable("copyright", copyright, MAX_COPYRIGHT, plain),
            isbn and _checked_isbn(str(isbn)),
            tuple(_printable("introduction", text, MAX_INTRO, plain) for text in paragraphs),
        )


def check_printable(language: Catalogue) -> None:
    """The fixed words are set in the bundled font."""
    patterns = (each for id, each in language.patterns.items() if not id.startswith("game."))
    letters = "".join(sorted(set(json.dumps(list(patterns), ensure_ascii=False))))
    _printable("catalogue", letters, len(letters), REGULAR, BOLD)


def _paragraphs(path: FilePath) -> list[str]:
    """Blank lines part the paragraphs."""
    with open_text(path) as stream:
        text = stream.read(MAX_INTRO + 1).lstrip("\ufeff")
    if len(text) > MAX_INTRO:
        raise InputError(
            f"the introduction is over {MAX_INTRO:,} characters: shorten it", code="too_large"
        )
    if not text.strip():
        raise InputError(
            f"the introduction, {path}, is empty: write it, or drop {argument('intro')}"
        )
    return re.split(r"\n\s*\n", text.strip())


def _checked_isbn(text: str) -> str:
    isbn = re.sub(r"(?i)^ISBN(?:-1[03])?:?\s*", "", text.strip()).upper()
    digits = re.sub("[- ]", "", isbn)
    if not re.fullmatch("97[89][0-9]{10}|[0-9]{9}[0-9X]", digits):
        raise InputError(f"an ISBN has 13 digits from 978 or 979 on, or 10, unlike {text[:40]!r}")
    weights, modulus = (
        (itertools.cycle((1, 3)), 10) if len(digits) == 13 else (range(10, 0, -1), 11)
    )
    if sum("0123456789X".index(d) * w for d, w in zip(digits, weights, strict=False)) % modulus:
        raise InputError(f"the check digit of ISBN {isbn} is wrong: look for a mistyped digit")
    return isbn


def _printable(name: str, text: str, most: int, *fonts: str) -> str:
    text = " ".join(unicodedata.normalize("NFC", str(text)).split())
    if len(text) > most:
        raise InputError(
            f"the {name} has {len(text):,} characters: keep it to {most:,}", code="too_large"
        )
    glyph_maps = [cast(TTFont, getFont(font)).face.charToGlyph for font in fonts]
    for character in text:
        if not all(glyphs.get(ord(character)) for glyphs in glyph_maps):
            raise InputError(
                f"the font has no glyph for {character!r} (U+{ord(character):04X}) in the {name}: "
                + (
                    "reword it"
                    if name == "catalogue"
                    else f"set {argument('font')} to a TrueType font that has it"
                ),
                code="cannot_print",
            )
        if unicodedata.bidirectional(character) in ("R", "AL"):
            raise InputError(
                f"the {name} has right-to-left text, which would print backwards",
                code="cannot_print",
            )
    return text
