"""`write_book`: checks the options, proves the puzzles, and writes the book and its cover."""

import logging
import os
from collections.abc import Iterable

from .._support.extras import require
from .._support.files import FilePath
from ..argument_names import argument
from ..board.grid import BoardLike
from ..board.swastikas import swastika_notices
from ..choices import BookOrder, Paper, Trim
from ..errors import InputError
from ..language import Language
from ..output.destination import Destination
from ..output.kinds import PDF
from .design import make_design

MAX_PUZZLES = 5000
USUAL_TITLE = "Star Battle"

logger = logging.getLogger("starbattle")


def write_book(
    puzzles: Iterable[BoardLike],
    path: FilePath,
    *,
    title: str = USUAL_TITLE,
    author: str = "",
    trim: Trim = "8.5x11",
    per_page: int | None = None,
    large_print: bool = False,
    colour: bool = False,
    hints: bool = False,
    sheets: bool = False,
    font: FilePath | None = None,
    subtitle: str = "",
    copyright: str = "",
    isbn: str = "",
    intro: FilePath | None = None,
    start: int = 1,
    order: BookOrder = "difficulty",
    cover: FilePath | None = None,
    paper: Paper = "white",
    language: Language = "en",
    time_limit: float | None = None,
    force: bool = False,
) -> int:
    """Write a print-ready PDF interior, and return its page count.

    Every board is proved and rated afresh. Warnings go to the "starbattle" logger.

    Args:
        puzzles: Puzzles or boards.
        path: The PDF.
        title, author: For the title page.
        trim: The page size, such as "6x9" or "a4".
        per_page: 1, 2, 4 or 6 puzzles. Without it, as many as suit a pencil.
        large_print: 16-point text, and larger cells.
        colour: Coloured regions.
        hints: Each puzzle's key step as a picture, before the answers.
        sheets: Only puzzles and answers, with a line of rules on each page of puzzles.
        font: A TrueType font for your own words.
        subtitle: For the title page and the cover.
        copyright, isbn: For the copyright page. The ISBN's check digit is verified.
        intro: A text file with your introduction.
        start: The first puzzle's number.
        order: "difficulty", "score" or "given".
        cover: A second PDF, for the wrap-round cover.
        paper: "white" or "cream", which decides the spine's width.
        language: Of the book's fixed words, as for `explain`.
        time_limit: Seconds allowed for proving and rating each board.
        force: Replace the book and the cover even if starbattle did not write them.

    Raises:
        InputError: An option is wrong, a board has not exactly one solution, or a file that
            starbattle did not write is in the way.
        MissingExtraError: The `book` extra is not installed.

    >>> sb.write_book(sb.generate_pack(4, seed=1), "handout.pdf", sheets=True)
    2
    """
    require("reportlab", "book", "making a book")
    # OR-Tools and reportlab are slow to load.
    from ..verify import proved_puzzles, repeats
    from .binding import bind, concerns, print_pages
    from .book_text import BookText, check_printable
    from .cover import cover_concerns, print_cover

    design = make_design(
        trim, per_page, large_print, colour, hints, sheets, start, order, paper, language
    )
    if sheets and (subtitle or copyright or isbn or intro or cover):
        raise InputError(
            "sheets have no front matter and no cover: "
            f"drop those options, or {argument('sheets')}",
            code="conflicting_options",
        )
    inputs = font, intro, language
    book_file = Destination(path, PDF, force=force, inputs=inputs)
    cover_file = None if cover is None else Destination(cover, PDF, force=force, inputs=inputs)
    if cover is not None and os.path.realpath(cover) == os.path.realpath(path):
        raise InputError(
            "the cover is a file of its own: give it another name than the book",
            code="conflicting_options",
        )
    words = BookText.checked(title, author, font, subtitle, copyright, isbn, intro)
    check_printable(design.language)
    proved = list(proved_puzzles(puzzles, MAX_PUZZLES, "book", time_limit))
    design, pages = bind(proved, design, words)
    of_cover = () if cover is None else cover_concerns(design, words, len(pages))
    for warning in (
        *repeats(proved),
        *swastika_notices([puzzle.board for puzzle in proved]),
        *concerns(design, words, pages),
        *of_cover,
    ):
        logger.warning("%s", warning)
    with book_file.replacing() as stream:
        print_pages(stream, design, words, pages)
        if cover_file is not None:
            with cover_file.replacing() as wrapper:
                print_cover(wrapper, design, words, proved, len(pages))
    return len(pages)
