"""A print-ready puzzle book. See docs/books.md."""

import logging
from collections.abc import Iterable

from .._support.extras import require
from .._support.files import FilePath, replacing
from ..board.grid import BoardLike
from .design import TRIMS, make_design

__all__ = ["MAX_PUZZLES", "TRIMS", "USUAL_TITLE", "write_book"]

MAX_PUZZLES = 5000
USUAL_TITLE = "Star Battle"

logger = logging.getLogger("starbattle")


def write_book(
    puzzles: Iterable[BoardLike],
    path: FilePath,
    *,
    title: str = USUAL_TITLE,
    author: str = "",
    trim: str = "8.5x11",
    per_page: int | None = None,
    large_print: bool = False,
    colour: bool = False,
    hints: bool = False,
    sheets: bool = False,
    font: FilePath | None = None,
) -> int:
    """Write puzzles or boards as a PDF interior, and return its page count.

    Every board is proved and rated afresh. Warnings go to the "starbattle" logger.
    """
    require("reportlab", "book", "making a book")
    from ..verify import proved_puzzles, repeats
    from .binding import bind, concerns, print_pages
    from .typeset import Titling

    design = make_design(trim, per_page, large_print, colour, hints, sheets)
    titling = Titling.checked(title, author, font)
    proved = list(proved_puzzles(puzzles, MAX_PUZZLES, "book"))
    design, pages = bind(proved, design, titling)
    for warning in (*repeats(proved), *concerns(design, pages)):
        logger.warning("%s", warning)
    with replacing(path) as stream:
        print_pages(stream, design, titling, pages)
    return len(pages)
