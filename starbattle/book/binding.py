"""Puts a book's pages in order, chooses its gutter, and prints it."""

import itertools
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import IO

from reportlab.pdfgen.canvas import Canvas

from .._support.words import counted
from ..puzzle import Puzzle
from ..rating import ORDERS
from ..render.pdf import new_canvas, printable_label
from ..techniques.catalogue import RATINGS
from .book_text import BookText
from .design import (
    FEWEST_PAGES,
    GUTTER_COMFORT,
    LONGEST_TITLE,
    MARGIN,
    MM,
    STANDARD_COLOUR_PAGES,
    THINNEST_LINE,
    Design,
    least_gutter,
)
from .front import contents_page, copyright_page, intro_pages, title_page
from .grids import Item, board_pages, count_board_pages, level_of
from .lessons import Lessons, brief_rules, hint_pages, lessons_for, teaching_pages
from .pictures import picture_side
from .typeset import BOLD, REGULAR, Page, shrunk, space, stacked, wrapped

_CONTENTS = 3  # Its page number.
_OTHER_PAGES = 12  # Front matter, lessons, and the part-filled ends of sections.


def in_order(puzzles: Sequence[Puzzle], order: str) -> Sequence[Puzzle]:
    if order == "score":
        return sorted(puzzles, key=lambda puzzle: ORDERS[order](puzzle.rating))
    if order == "difficulty":
        # One technique can mean two difficulties, at one star and at more.
        return sorted(puzzles, key=lambda p: (RATINGS.index(p.rating.difficulty), p.rating))
    return puzzles


def bind(puzzles: Sequence[Puzzle], design: Design, words: BookText) -> tuple[Design, list[Page]]:
    """Choose the gutter, and lay the book out."""
    ordered = in_order(puzzles, design.order)
    font = words.author_font
    items = [
        Item(number, puzzle, label=printable_label(puzzle.label, font), label_font=font)
        for number, puzzle in enumerate(ordered, design.start)
    ]
    design = replace(design, has_labels=any(item.label for item in items))
    lessons = None if design.sheets else lessons_for(items, design)
    design = replace(
        design, gutter=least_gutter(_likely_pages(design, words, items)) + GUTTER_COMFORT
    )
    return design, _pages(design, words, items, lessons)


def _likely_pages(design: Design, words: BookText, items: Sequence[Item]) -> int:
    """A generous count, for the gutter. Were it to fall short, the gutter's comfort would give."""
    pages = sum(count_board_pages(design, items, is_answer) for is_answer in (False, True))
    if design.hints:
        heights = (picture_side(design, item.puzzle.board.size) + 6 * design.text for item in items)
        pages += round(sum(1 / max(design.height // height, 1) for height in heights))
    characters_per_page = design.width * design.height / design.text**2
    return pages + _OTHER_PAGES + round(sum(map(len, words.intro)) / characters_per_page)


def _pages(
    design: Design, words: BookText, items: list[Item], lessons: Lessons | None
) -> list[Page]:
    def section(item: Item) -> str:
        is_graded = design.order == "difficulty"
        return (
            design.say("level", level=level_of(item.puzzle))
            if is_graded
            else design.language.say("puzzles")
        )

    pages: list[Page] = []
    if lessons:
        puzzles = [item.puzzle for item in items]
        pages += [title_page(design, words, puzzles), copyright_page(design, words), Page()]
        pages += [*intro_pages(design, words), *teaching_pages(design, lessons)]
    rules = brief_rules(items, design) if design.sheets else space(0)
    under_rules = replace(design, rules_height=rules.height)
    for head, chosen in itertools.groupby(items, section):
        for page in board_pages(under_rules, head, list(chosen), len(pages) + 1, is_answer=False):
            pages.append(replace(page, blocks=[rules, *page.blocks]))
    if lessons and design.hints:
        pages += hint_pages(design, items, lessons)
    pages += board_pages(design, design.say("answers"), items, len(pages) + 1, is_answer=True)
    if lessons:
        pages[_CONTENTS - 1] = contents_page(design, pages[_CONTENTS:], _CONTENTS + 1)
        pages += [Page()] * (len(pages) % 2)
    return pages


def _running_title(design: Design, words: BookText) -> tuple[list[str], float]:
    """The title's lines, of which a running head has room for the first, and their size."""
    room = design.width - 9 * design.text
    size = shrunk(words.title, words.author_font, design.small_text, room - 1)
    return wrapped(words.title, words.author_font, size, room), size


def concerns(design: Design, words: BookText, pages: Sequence[Page]) -> Iterator[str]:
    (first, *cut), _ = _running_title(design, words)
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
    if not design.sheets and design.needs_premium_colour(len(pages)):
        yield (
            "this book needs premium colour, and a cover's spine is sized for that: standard "
            f"colour takes {' to '.join(map(str, STANDARD_COLOUR_PAGES))} pages, and no A4"
        )
    if not design.sheets and (length := len(words.title + words.subtitle)) > LONGEST_TITLE:
        yield (
            f"the title and subtitle have {length} characters, and print-on-demand takes "
            f"{LONGEST_TITLE}: shorten them"
        )


def _draw_head_and_foot(
    canvas: Canvas, design: Design, words: BookText, head: str, number: int
) -> None:
    """The running head with its rule, and the page number, each towards the outer edge."""
    left, is_recto = design.left(number), number % 2
    edges = (left, left + design.width)
    outer = canvas.drawRightString if is_recto else canvas.drawString
    inner = canvas.drawString if is_recto else canvas.drawRightString
    baseline = design.page_size[1] - MARGIN - 1.3 * design.text
    canvas.setFont(BOLD, 1.2 * design.text)
    outer(edges[is_recto], baseline, head)
    (first, *cut), size = _running_title(design, words)
    canvas.setFont(words.author_font, size)
    inner(edges[not is_recto], baseline, first + ("..." if cut else ""))
    canvas.setLineWidth(THINNEST_LINE)
    canvas.line(edges[0], baseline - 0.6 * design.text, edges[1], baseline - 0.6 * design.text)
    canvas.setFont(REGULAR, design.small_text)
    outer(edges[is_recto], MARGIN + 0.3 * design.small_text, str(number))


def print_pages(stream: IO[bytes], design: Design, words: BookText, pages: Sequence[Page]) -> None:
    canvas = new_canvas(stream, *design.page_size)
    for number, page in enumerate(pages, 1):
        if page.head:
            _draw_head_and_foot(canvas, design, words, page.head, number)
        stacked(*page.blocks).paint(canvas, design.left(number), design.top)
        canvas.showPage()
    canvas.save()
