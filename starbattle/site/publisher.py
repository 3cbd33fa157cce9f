"""What a publisher chooses for a site: its title, its address and its language."""

import re
from typing import NamedTuple
from urllib.parse import quote

from .._support.words import shown
from ..argument_names import argument
from ..errors import InputError
from ..language import Catalogue, message
from ..language.messages import rules_of
from ..puzzle import Puzzle
from .days import Place

_ADDRESS = re.compile(r"(?i)(https?://[\w.:\[\]-]+)(/[^?#]*)?")
# XML has no way to write these, even as character references.
_NOT_IN_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


class Publisher(NamedTuple):
    title: str
    #: The address of the site's folder, with a final slash; or empty, if it is not known.
    url: str
    words: Catalogue

    def heading(self, place: Place, puzzle: Puzzle) -> str:
        from babel.dates import format_date  # Babel is slow to load.

        date = format_date(place.date, "long", self.words.tag.replace("-", "_"))
        return f"{self.title} \u00b7 {date} \u00b7 {puzzle.board.size}\u00d7{puzzle.board.size}"

    def summary(self, puzzle: Puzzle) -> str:
        level = message(f"difficulty.{puzzle.rating.difficulty}")
        caption = message("book.caption", level=level, stars=puzzle.board.stars)
        return f"{self.words.text(caption)}. {self.words.text(rules_of(puzzle.board))}"


def markup_text(text: str) -> str:
    """Replace each character that XML forbids with U+FFFD. This does not escape markup."""
    return _NOT_IN_XML.sub("\ufffd", text)


def checked_url(url: str | None) -> str:
    if url is None:
        return ""
    if not (match := _ADDRESS.fullmatch(markup_text(url).strip())):
        raise InputError(
            f"{argument('url')} is the address of the site's folder, with no ? or # part, as in "
            f"https://example.com/daily/, not {shown(url)}"
        )
    folder = (match[2] or "").removesuffix("/index.html").rstrip("/")
    return f"{match[1]}{quote(folder, safe='/%:@+,=')}/"
