"""Pages of boards: the puzzles, and their answers."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from reportlab.pdfbase.pdfmetrics import stringWidth
from reportlab.pdfgen.canvas import Canvas

from ..board.colours import BLACK
from ..language import Message, message
from ..puzzle import Puzzle
from ..render.labels import shown_label
from ..render.pdf import draw_scene
from ..render.scene import board_scene, cell_within
from .design import MM, PER_PAGE, SMALLEST_TEXT, THINNEST_LINE, Design
from .typeset import BOLD, REGULAR, Block, Page, shrunk, side_by_side

_LARGEST_CELL = 22 * MM
_ANSWERS_PER_PAGE = (1, 2, 4, 6, 9, 12)
_MOST_UNASKED = 4


@dataclass
class Item:
    """A puzzle's place in the book."""

    number: int
    puzzle: Puzzle
    page: int = 0
    answer_page: int = 0
    #: As much of the puzzle's label as is printed, and its font.
    label: str | None = None
    label_font: str = REGULAR


def level_of(puzzle: Puzzle) -> Message:
    return message(f"difficulty.{puzzle.rating.difficulty}")


class Arrangement(NamedTuple):
    side: float
    columns: int
    rows: int


def _caption_height(design: Design, is_answer: bool) -> tuple[float, float]:
    """The room above a board, and below it."""
    has_line_below = design.has_labels or not is_answer
    return 1.8 * design.text, design.text + (1.7 * design.small_text if has_line_below else 0)


def arrange(design: Design, per_page: int, is_answer: bool) -> Arrangement:
    """The columns and rows that give each board the most room."""
    gap, captions = 2 * design.text, sum(_caption_height(design, is_answer))
    return max(
        Arrangement(
            min(
                (design.width - gap * (columns - 1)) / columns,
                design.height * columns / per_page - captions,
            ),
            columns,
            per_page // columns,
        )
        for columns in range(1, per_page + 1)
        if per_page % columns == 0
    )


def how_many_fit(design: Design, size: int, is_answer: bool) -> int:
    if not is_answer and design.per_page is not None:
        return design.per_page
    counts = _ANSWERS_PER_PAGE if is_answer else [n for n in PER_PAGE if n <= _MOST_UNASKED]
    cell = design.pencil_cell * (0.6 if is_answer else 1.25)
    least = max(cell * size, 9 * design.text)
    return max((n for n in counts if arrange(design, n, is_answer).side >= least), default=1)


def wall_weight(cell: float) -> float:
    """A region border's width in points: always well clear of the grid's own lines."""
    return min(max(0.11 * cell, 2.8 * THINNEST_LINE), 4.2)


def _captions(canvas: Canvas, x: float, y: float, side: float, size: float, *texts: str) -> None:
    """A bold text on the left and a plain one on the right, shrunk to share the width."""
    left, right = texts
    scale = shrunk(f"{left}   {right}", BOLD, size, side)
    canvas.setFont(BOLD, scale)
    canvas.drawString(x, y, left)
    canvas.setFont(REGULAR, scale)
    canvas.drawRightString(x + side, y, right)


def _draw_label(canvas: Canvas, item: Item, x: float, y: float, room: float, size: float) -> None:
    """A long label shrinks before it is cut."""
    font = item.label_font
    text = shown_label(item.label, lambda text: stringWidth(text, font, SMALLEST_TEXT) <= room)
    if text:
        canvas.setFont(font, shrunk(text, font, size, room))
        canvas.drawString(x, y, text)


def _board_block(design: Design, item: Item, side: float, height: float, is_answer: bool) -> Block:
    board, (above, _) = item.puzzle.board, _caption_height(design, is_answer)
    wall = wall_weight(side / board.size)
    is_numbered, label = design.hints and not is_answer, design.label_in(side / board.size)

    def paint(canvas: Canvas, left: float, top: float) -> None:
        cell = cell_within(side - wall, board.size, label if is_numbered else None)
        scene = board_scene(
            board,
            wall=wall / cell,
            grid=THINNEST_LINE / cell,
            colour=design.colour,
            numbered=is_numbered,
        )
        if is_numbered:
            scene.make_room_for_numbers(board.size, label / cell)
        baseline = top - 1.15 * design.text
        if is_answer:
            scene.add_stars(item.puzzle.solution, BLACK)
            texts = (
                design.say("number", number=item.number),
                design.language.say("book.page", page=item.page),
            )
            _captions(canvas, left, baseline, side, design.small_text, *texts)
            foot = top - above - side - 1.2 * design.small_text
            _draw_label(canvas, item, left, foot, side, design.small_text)
        else:
            level = design.say("caption", level=level_of(item.puzzle), stars=board.stars)
            _captions(
                canvas,
                left,
                baseline,
                side,
                design.text,
                design.say("number", number=item.number),
                level,
            )
            reference = design.say("answer_on", page=item.answer_page)
            size = shrunk(reference, REGULAR, design.small_text, side * (0.55 if item.label else 1))
            foot = top - above - side - 1.5 * design.small_text
            canvas.setFont(REGULAR, size)
            canvas.drawRightString(left + side, foot, reference)
            room = side - stringWidth(f"  {reference}", REGULAR, size)
            _draw_label(canvas, item, left, foot, room, design.small_text)
        draw_scene(canvas, scene, left, top - above, side / scene.extent, label)

    return Block(height, paint)


def _shifted(block: Block, right: float, down: float) -> Block:
    return Block(block.height, lambda canvas, x, y: block.paint(canvas, x + right, y - down))


def _largest(items: Sequence[Item]) -> int:
    return max(item.puzzle.board.size for item in items)


def _paged(
    design: Design, items: Sequence[Item], is_answer: bool
) -> Iterator[tuple[int, Sequence[Item]]]:
    """Each page's places and items. One large board thins out its own page, not the whole book."""
    start = 0
    while start < len(items):
        places = how_many_fit(design, items[start].puzzle.board.size, is_answer)
        places = how_many_fit(design, _largest(items[start : start + places]), is_answer)
        yield places, items[start : start + places]
        start += places


def count_board_pages(design: Design, items: Sequence[Item], is_answer: bool) -> int:
    return sum(1 for _ in _paged(design, items, is_answer))


def board_pages(
    design: Design, head: str, items: Sequence[Item], first_page: int, *, is_answer: bool
) -> Iterator[Page]:
    """Pages of boards, numbered from `first_page`. Each item learns which page it is on."""
    for number, (per_page, on_page) in enumerate(_paged(design, items, is_answer), first_page):
        room, columns, rows = arrange(design, per_page, is_answer)
        height, size = design.height / rows, _largest(on_page)
        side = min(room, _LARGEST_CELL * size)
        spare = design.width - columns * side
        gap = max(spare / (columns + 1), 2 * design.text)
        indent = (spare - gap * (columns - 1)) / 2
        drop = (height - side - sum(_caption_height(design, is_answer))) / 3
        blocks = [_board_block(design, item, side, height, is_answer) for item in on_page]
        lines = [
            side_by_side(blocks[n : n + columns], side + gap)
            for n in range(0, len(blocks), columns)
        ]
        for item in on_page:
            setattr(item, "answer_page" if is_answer else "page", number)
        yield Page(
            head,
            [_shifted(line, indent, drop) for line in lines],
            None if is_answer else side / size,
        )
