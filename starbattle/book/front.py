"""The pages of words: the title, the rules and tips, a worked example, and the hints."""

import functools
import itertools
from collections.abc import Iterator, Sequence

from reportlab.pdfgen.canvas import Canvas

from .._support.words import counted, listed
from ..board.cells import cell_name
from ..board.grid import REGION_LETTERS, Board
from ..board.units import region_patches
from ..explanation.deduction import deductions
from ..explanation.solve import explain, narrate
from ..explanation.step import Step
from ..generate import generate_puzzle
from ..ladder import begin
from ..puzzle import Puzzle
from ..render.pdf import draw_scene
from ..render.scene import Polygons, Scene, board_scene, star_path
from ..render.step_scene import positions, step_scene
from .design import SMALLEST_TEXT, THINNEST_LINE, Design
from .grids import Item, wall_weight
from .typeset import (
    BOLD,
    Block,
    Page,
    Titling,
    fitted,
    flow,
    paragraph,
    side_by_side,
    space,
    stacked,
)

_EXAMPLE_SIZE = 5
_EXAMPLE_SEED = "worked example"
_EXAMPLE_STEPS, _EXAMPLE_COLUMNS = 5, 3
_SMALLEST_PANEL = 9  # In heights of the body text.
_EXAMPLE_KEY = (
    "This puzzle has one star in each row, column and region. The regions are lettered, and "
    "r2c5 means row 2, column 5. An open cell has no mark yet. Each step rests on the shaded "
    "cells, and its new dots are ringed."
)
_RULES = (
    "The thick lines cut each grid into regions. Place stars so that every row, every column and "
    "every region holds the number of stars shown above the grid.",
    "Stars never touch one another, not even at a corner.",
    "Every puzzle has exactly one answer. Put a dot in each cell that cannot hold a star: the "
    "dots will show you where the stars must go.",
)
_TIPS = {
    "Start small": "A small region has few ways to hold its stars. Dot any cell that all of "
    "those ways touch.",
    "Look for a region in one line": "If a region lies within one row or column, it takes that "
    "line's stars. Dot the rest of the line.",
    "Count regions against lines": "Two regions that fit inside two rows take all the stars of "
    "those rows. The same goes for three, and for columns.",
    "Think in blocks": "A 2x2 block holds one star at most. If two blocks cover a region that "
    "needs two stars, each block has one.",
    "Test a square": "Imagine a star on a cell. If it would leave some row, column or region "
    "without room, dot that cell.",
}


def _picture(scene: Scene, side: float) -> Block:
    def paint(canvas: Canvas, left: float, top: float) -> None:
        draw_scene(canvas, scene, left, top, side / scene.extent, SMALLEST_TEXT)

    return Block(side, paint)


def _heading(design: Design, text: str) -> Block:
    return paragraph(text, 1.4 * design.text, design.width, font=BOLD, after=0.4)


def title_page(design: Design, titling: Titling, puzzles: Sequence[Puzzle]) -> Page:
    width, height = design.width, design.height
    stars = [star_path((x, 0.5), radius) for x, radius in ((4.9, 0.3), (6, 0.48), (7.1, 0.3))]
    ornament = _picture(Scene(0, 12, [Polygons(stars, "#000000")]), width)
    levels = list(dict.fromkeys(puzzle.rating.difficulty for puzzle in puzzles))
    span = levels[0] if len(levels) == 1 else f"from {levels[0]} to {levels[-1]}"
    blocks = [
        space(0.1 * height),
        fitted(titling.title, titling.title_font, width / 11, width, 0.36 * height),
        space(0.02 * height),
        ornament._replace(height=width / 12 + 0.05 * height),
        paragraph(
            f"{counted(len(puzzles), 'puzzle')}, {span}", 1.2 * design.text, width, centred=True
        ),
        space(0.1 * height),
        fitted(titling.author, titling.author_font, 1.6 * design.text, width, 0.18 * height),
    ]
    return Page("", blocks)


def rules_pages(design: Design) -> Iterator[Page]:
    size, width = design.text, design.width
    rules = [paragraph(rule, size, width) for rule in _RULES]
    tips = [
        stacked(paragraph(name, size, width, font=BOLD, after=0), paragraph(tip, size, width))
        for name, tip in _TIPS.items()
    ]
    blocks = [_heading(design, "The rules"), *rules]
    blocks += [stacked(space(size), _heading(design, "Tips"), tips[0]), *tips[1:]]
    yield from flow("How to play", blocks, design.height)
    yield from flow("How to play", _example(design), design.height)


def _example(design: Design) -> list[Block]:
    """The worked example: on one page where that leaves it legible, else in a column."""
    size, width, gap = design.text, design.width, 1.5 * design.text
    lead = [_heading(design, "A worked example"), paragraph(_EXAMPLE_KEY, size, width)]
    side = (width - gap * (_EXAMPLE_COLUMNS - 1)) / _EXAMPLE_COLUMNS
    panels = [
        stacked(space(size), picture, space(size / 2), paragraph(text, size, side))
        for picture, text in _example_panels(design, side)
    ]
    rows = [
        side_by_side(panels[first : first + _EXAMPLE_COLUMNS], side + gap)
        for first in range(0, len(panels), _EXAMPLE_COLUMNS)
    ]
    if side >= _SMALLEST_PANEL * size and stacked(*lead, *rows).height <= design.height:
        return [*lead, *rows]
    side = min(0.42 * width, max(design.height / 4 - 1.1 * size, _SMALLEST_PANEL * size))
    rows = []
    for picture, text in _example_panels(design, side):
        words = stacked(space(side / 11), paragraph(text, size, width - side - gap))
        rows.append(stacked(side_by_side([picture, words], side + gap), space(size)))
    return [stacked(*lead, rows[0]), *rows[1:]]


@functools.cache
def _example_solve() -> tuple[Puzzle, Sequence[Step]]:
    puzzle = generate_puzzle(size=_EXAMPLE_SIZE, difficulty="easy", seed=_EXAMPLE_SEED)
    return puzzle, explain(puzzle)[:_EXAMPLE_STEPS]


def _example_panels(design: Design, side: float) -> Iterator[tuple[Block, str]]:
    """The opening steps of a small puzzle, as the ladder takes them, and then its answer."""
    puzzle, steps = _example_solve()
    board, colour, cell = puzzle.board, design.colour, side / (_EXAMPLE_SIZE + 0.6)
    wall, grid = wall_weight(cell) / cell, THINNEST_LINE / cell
    for number, (step, stars, dots) in enumerate(positions(steps), 1):
        scene = step_scene(board, step, stars, dots, wall=wall, grid=grid, colour=colour)
        yield _picture(scene, side), f"{number}. {step.text}"
    answer = board_scene(board, wall=wall, grid=grid, colour=colour, labelled=True)
    answer.add_stars(puzzle.solution, "#000000")
    yield _picture(answer, side), "Carry on in the same way, and you reach the answer."


def hint_texts(items: Sequence[Item]) -> list[str]:
    return [_first_step(item.puzzle.board) for item in items]


def _first_step(board: Board) -> str:
    deduction = next(deductions(*begin(board)), None)
    if deduction is None:
        return "There is no simple way in."
    step, homes = narrate(board, deduction), region_patches(board)
    places = [f"{REGION_LETTERS[n]} covers {cell_name(homes[n][0][0])}" for n in step.regions]
    return step.text + (f" (Region {listed(places)}.)" if places else "")


def hint_pages(design: Design, items: Sequence[Item], texts: Sequence[str]) -> Iterator[Page]:
    size, indent = design.text, 3.6 * design.text
    opening = "A first step for each puzzle. The cell r2c5 is in row 2, column 5."
    hints = (
        side_by_side(
            [
                paragraph(str(item.number), size, indent, font=BOLD),
                paragraph(text, size, design.width - indent),
            ],
            indent,
        )
        for item, text in zip(items, texts, strict=True)
    )
    return flow(
        "Hints",
        itertools.chain([paragraph(opening, size, design.width, after=1)], hints),
        design.height,
    )
