"""A book's measurements, in points, and the print-on-demand rules behind them."""

import functools
from dataclasses import dataclass, field

from .._support.arguments import one_of, whole_number
from ..argument_names import argument
from ..errors import InputError
from ..language import Catalogue, Language, catalogue_of, message

INCH = 72.0
MM = INCH / 25.4

_INCH_TRIMS = "5x8 5.25x8 5.5x8.5 6x9 6.14x9.21 6.69x9.61 7x10 7.5x9.25 8x10 8.5x8.5 8.5x11"
TRIMS = {
    **{name: tuple(float(n) * INCH for n in name.split("x")) for name in _INCH_TRIMS.split()},
    "a4": (210 * MM, 297 * MM),
    "a5": (148 * MM, 210 * MM),
}
PER_PAGE = (1, 2, 4, 6)

#: The least gutter, for books of up to so many pages.
GUTTERS = {
    150: 0.375 * INCH,
    300: 0.5 * INCH,
    500: 0.625 * INCH,
    700: 0.75 * INCH,
    828: 0.875 * INCH,
}
GUTTER_COMFORT = 0.3 * INCH  # A pencil needs more room by the spine than ink does.
MARGIN = 0.5 * INCH
FEWEST_PAGES = 24
SMALLEST_TEXT = 7.0
THINNEST_LINE = 0.75
CELL_PER_LABEL = 2.2  # A cell is this many times as wide as the label in its corner is tall.
#: The most pages on white paper and on cream, where a trim has other limits than the usual.
MOST_PAGES = {"8.5x8.5": (590, 550), "8.5x11": (590, 550), "a4": (780, 730)}
USUAL_MOST_PAGES = 828, 776
STANDARD_COLOUR_PAGES = 72, 600
PAGE_THICKNESS = {"white": 0.002252 * INCH, "cream": 0.0025 * INCH}
PREMIUM_PAGE_THICKNESS = 0.002347 * INCH
LONGEST_TITLE = 199  # With its subtitle.
ORDERS = ("difficulty", "score", "given")


@dataclass(frozen=True)
class Design:
    trim: str
    per_page: int | None
    large_print: bool
    colour: bool
    hints: bool
    sheets: bool
    start: int = 1
    order: str = "difficulty"
    paper: str = "white"
    gutter: float = MARGIN
    #: The height kept for the rules at the top of a page. It is 0 unless `sheets` prints them.
    rules_height: float = 0
    #: Whether any puzzle has a label, which needs a line under its answer.
    has_labels: bool = False
    #: The book's fixed words.
    language: Catalogue = field(default_factory=catalogue_of)

    @property
    def page_size(self) -> tuple[float, ...]:
        return TRIMS[self.trim]

    @functools.cached_property
    def text(self) -> float:
        """The size of body text."""
        return 16.0 if self.large_print else 11.0 if self.page_size[0] > 6.5 * INCH else 9.5

    @property
    def small_text(self) -> float:
        return self.text if self.large_print else 0.8 * self.text

    @property
    def label(self) -> float:
        """The size of the numbers and letters on a board."""
        return self.text if self.large_print else SMALLEST_TEXT

    def label_in(self, cell: float) -> float:
        """The same, unless the page is too small for cells that large."""
        return max(min(self.label, 1.2 * cell / CELL_PER_LABEL), SMALLEST_TEXT)

    @property
    def pencil_cell(self) -> float:
        """The smallest cell that is comfortable to write in."""
        return (9 if self.large_print else 6) * MM

    @property
    def width(self) -> float:
        return self.page_size[0] - self.gutter - MARGIN

    @property
    def top(self) -> float:
        """Where a page's body begins, under its running head."""
        return self.page_size[1] - MARGIN - 3 * self.text

    @property
    def height(self) -> float:
        return self.top - MARGIN - 2.2 * self.small_text - self.rules_height

    @property
    def most_pages(self) -> int:
        return MOST_PAGES.get(self.trim, USUAL_MOST_PAGES)[self.paper == "cream"]

    def needs_premium_colour(self, pages: int) -> bool:
        fewest, most = STANDARD_COLOUR_PAGES
        return self.colour and (self.trim == "a4" or not fewest <= pages <= most)

    def spine(self, pages: int) -> float:
        is_premium = self.needs_premium_colour(pages)
        return pages * (PREMIUM_PAGE_THICKNESS if is_premium else PAGE_THICKNESS[self.paper])

    def say(self, id: str, **values: object) -> str:
        """Some of the book's fixed words, with a capital."""
        return self.language.text(message(f"book.{id}", **values))

    def left(self, page_number: int) -> float:
        """Odd pages lie on the right, with their gutter on the left."""
        return self.gutter if page_number % 2 else MARGIN


def least_gutter(pages: int) -> float:
    return next(
        (inches for most, inches in GUTTERS.items() if pages <= most), GUTTERS[max(GUTTERS)]
    )


def make_design(
    trim: str,
    per_page: int | None,
    large_print: bool,
    colour: bool,
    hints: bool,
    sheets: bool,
    start: int = 1,
    order: str = "difficulty",
    paper: str = "white",
    language: Language = "en",
) -> Design:
    if per_page is not None and (type(per_page) is not int or per_page not in PER_PAGE):
        raise InputError(f"a page holds 1, 2, 4 or 6 puzzles, not {per_page!r}")
    if hints and sheets:
        raise InputError(
            "sheets hold only puzzles and answers: "
            f"drop {argument('hints')} or {argument('sheets')}",
            code="conflicting_options",
        )
    if colour and one_of("paper", paper, PAGE_THICKNESS) == "cream":
        raise InputError(
            "print-on-demand prints colour on white paper only: "
            f"drop {argument('colour')}, or {argument('paper')}",
            code="conflicting_options",
        )
    name = "8.5x11" if str(trim).lower() == "letter" else trim
    return Design(
        one_of("trim", name, TRIMS),
        per_page,
        large_print,
        colour,
        hints,
        sheets,
        whole_number("start", start, 1, 999_999),
        one_of("order", order, ORDERS),
        one_of("paper", paper, PAGE_THICKNESS),
        language=catalogue_of(language),
    )
