"""Puts a book's pages in order, chooses its gutter, and prints it."""

import itertools
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import IO

from reportlab.pdfgen.canvas import Canvas

from .._support.words import counted
from ..puzzle import Puzzle
from ..render.pdf import new_canvas
from ..techniques.catalogue import RATINGS
from .design import FEWEST_PAGES, GUTTER_COMFORT, GUTTERS, MARGIN, MM, THINNEST_LINE, Design
from .front import hint_pages, hint_texts, rules_pages, title_page
from .grids import Item, board_pages
from .typeset import BOLD, REGULAR, Page, Titling, shrunk, stacked, wrapped


def bind(puzzles: Sequence[Puzzle], design: Design, titling: Titling) -> tuple[Design, list[Page]]:
    """Lay the book out with the narrowest gutter that its page count allows."""
    # One technique can mean two difficulties, at one star and at more: group by difficulty first.
    ordered = sorted(puzzles, key=lambda p: (RATINGS.index(p.rating.difficulty), p.rating))
    items = [Item(number, puzzle) for number, puzzle in enumerate(ordered, 1)]
    hints = hint_texts(items) if design.hints else []
    for most_pages, gutter in GUTTERS.items():
        design = replace(design, gutter=gutter + GUTTER_COMFORT)
        pages = _pages(design, titling, items, hints)
        if len(pages) <= most_pages:
            break
    return design, pages


def _pages(design: Design, titling: Titling, items: list[Item], hints: list[str]) -> list[Page]:
    pages: list[Page] = []
    if not design.sheets:
        pages += [title_page(design, titling, [item.puzzle for item in items]), Page()]
        pages += rules_pages(design)
    for level, section in itertools.groupby(items, lambda item: item.puzzle.rating.difficulty):
        pages += board_pages(design, level.title(), list(section), len(pages) + 1, is_answer=False)
    if hints:
        pages += hint_pages(design, items, hints)
    pages += board_pages(design, "Answers", items, len(pages) + 1, is_answer=True)
    return pages + [Page()] * (0 if design.sheets else len(pages) % 2)


def concerns(design: Design, pages: Sequence[Page]) -> Iterator[str]:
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
    room = design.width - 9 * design.text
    size = shrunk(titling.title, titling.author_font, design.small_text, room - 1)
    first, *cut = wrapped(titling.title, titling.author_font, size, room)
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
