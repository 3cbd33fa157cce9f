"""Puts a book's pages in order, chooses its gutter, and prints it."""

import itertools
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import IO

from reportlab.pdfgen.canvas import Canvas

from .._support.words import counted
from ..puzzle import Puzzle
from ..rating import ORDERS
from ..render.pdf import new_canvas
from ..techniques.catalogue import RATINGS
from .design import FEWEST_PAGES, GUTTER_COMFORT, GUTTERS, MARGIN, MM, THINNEST_LINE, Design
from .front import contents_page, copyright_page, intro_pages, title_page
from .grids import Item, board_pages
from .lessons import Lessons, hint_pages, lessons_for, teaching_pages
from .titling import Titling
from .typeset import BOLD, REGULAR, Page, shrunk, stacked, wrapped

_CONTENTS = 3  # Its page number.


def in_order(puzzles: Sequence[Puzzle], order: str) -> Sequence[Puzzle]:
    if order == "score":
        return sorted(puzzles, key=lambda puzzle: ORDERS[order](puzzle.rating))
    if order == "difficulty":
        # One technique can mean two difficulties, at one star and at more.
        return sorted(puzzles, key=lambda p: (RATINGS.index(p.rating.difficulty), p.rating))
    return puzzles


def bind(puzzles: Sequence[Puzzle], design: Design, titling: Titling) -> tuple[Design, list[Page]]:
    """Lay the book out with the narrowest gutter that its page count allows."""
    ordered = in_order(puzzles, design.order)
    items = [Item(number, puzzle) for number, puzzle in enumerate(ordered, design.start)]
    lessons = None if design.sheets else lessons_for(items, design.hints)
    for most_pages, gutter in GUTTERS.items():
        design = replace(design, gutter=gutter + GUTTER_COMFORT)
        pages = _pages(design, titling, items, lessons)
        if len(pages) <= most_pages:
            break
    return design, pages


def _pages(
    design: Design, titling: Titling, items: list[Item], lessons: Lessons | None
) -> list[Page]:
    def section(item: Item) -> str:
        return item.puzzle.rating.difficulty.title() if design.order == "difficulty" else "Puzzles"

    pages: list[Page] = []
    if lessons:
        puzzles = [item.puzzle for item in items]
        pages += [title_page(design, titling, puzzles), copyright_page(design, titling), Page()]
        pages += [*intro_pages(design, titling), *teaching_pages(design, lessons)]
    for head, chosen in itertools.groupby(items, section):
        pages += board_pages(design, head, list(chosen), len(pages) + 1, is_answer=False)
    if lessons and design.hints:
        pages += hint_pages(design, items, lessons)
    pages += board_pages(design, "Answers", items, len(pages) + 1, is_answer=True)
    if lessons:
        pages[_CONTENTS - 1] = contents_page(design, pages[_CONTENTS:], _CONTENTS + 1)
        pages += [Page()] * (len(pages) % 2)
    return pages


def _running_title(design: Design, titling: Titling) -> tuple[list[str], float]:
    """The title's lines, of which a running head has room for the first, and their size."""
    room = design.width - 9 * design.text
    size = shrunk(titling.title, titling.author_font, design.small_text, room - 1)
    return wrapped(titling.title, titling.author_font, size, room), size


def concerns(design: Design, titling: Titling, pages: Sequence[Page]) -> Iterator[str]:
    (first, *cut), _ = _running_title(design, titling)
    if design.sheets and cut:
        yield f"the sheets have room for only {first!r} of the title: shorten it"
    cell = min(page.cell for page in pages if page.cell is not None)
    if cell < design.pencil_cell:
        yield (
            f"some cells are {cell / MM:.1f} mm, too small for a pencil "
            f"({design.pencil_cell / MM:.0f} mm): put fewer on a page, or use a larger trim"
        )
    if not design.sheets and not FEWEST_PAGES <= len(pages) <= design.most_pages:
        yield (
            f"the book has {counted(len(pages), 'page')}, and print-on-demand takes "
            f"{FEWEST_PAGES} to {design.most_pages}: change the number of puzzles, or per page"
        )


def _furnish(canvas: Canvas, design: Design, titling: Titling, head: str, number: int) -> None:
    """The running head with its rule, and the page number, each towards the outer edge."""
    left, is_recto = design.left(number), number % 2
    edges = (left, left + design.width)
    outer = canvas.drawRightString if is_recto else canvas.drawString
    inner = canvas.drawString if is_recto else canvas.drawRightString
    baseline = design.page_size[1] - MARGIN - 1.3 * design.text
    canvas.setFont(BOLD, 1.2 * design.text)
    outer(edges[is_recto], baseline, head)
    (first, *cut), size = _running_title(design, titling)
    canvas.setFont(titling.author_font, size)
    inner(edges[not is_recto], baseline, first + ("..." if cut else ""))
    canvas.setLineWidth(THINNEST_LINE)
    canvas.line(edges[0], baseline - 0.6 * design.text, edges[1], baseline - 0.6 * design.text)
    canvas.setFont(REGULAR, design.small_text)
    outer(edges[is_recto], MARGIN + 0.3 * design.small_text, str(number))


def print_pages(stream: IO[bytes], design: Design, titling: Titling, pages: Sequence[Page]) -> None:
    canvas = new_canvas(stream, *design.page_size)
    for number, page in enumerate(pages, 1):
        if page.head:
            _furnish(canvas, design, titling, page.head, number)
        stacked(*page.blocks).paint(canvas, design.left(number), design.top)
        canvas.showPage()
    canvas.save()
