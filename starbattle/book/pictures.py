"""Pictures of positions, each with its words."""

from collections.abc import Callable
from typing import NamedTuple

from reportlab.pdfgen.canvas import Canvas

from ..board.cells import Cell
from ..board.grid import Board
from ..explanation.step import Step
from ..language import message
from ..render.pdf import draw_scene
from ..render.scene import RULER, Scene, cell_within
from ..render.step_scene import step_scene
from .design import CELL_PER_LABEL, SMALLEST_TEXT, THINNEST_LINE, Design
from .grids import wall_weight
from .typeset import BOLD, Block, paragraph, side_by_side, space, stacked

_WIDEST_BESIDE_WORDS = 0.62
_LONGEST_TOLD = 330


class Moment(NamedTuple):
    """A step, and the marks that were there before it."""

    board: Board
    step: Step
    stars: list[Cell]
    dots: list[Cell]


def picture(scene: Scene, side: float, label: float = SMALLEST_TEXT) -> Block:
    def paint(canvas: Canvas, left: float, top: float) -> None:
        draw_scene(canvas, scene, left, top, side / scene.extent, label)

    return Block(side, paint)


def picture_side(design: Design, size: int) -> float:
    wanted = max((size + RULER) * CELL_PER_LABEL * design.label, 0.24 * design.width)
    return min(wanted, design.width, 0.6 * design.height)


def illustrated(
    design: Design, size: int, draw: Callable[[float, float], Scene], heading: str, *texts: str
) -> list[Block]:
    """A board with words beside it, or above it if it is wide. `draw` takes two line weights."""
    side, gap = picture_side(design, size), 1.5 * design.text
    label = design.label_in(side / (size + RULER))
    cell = cell_within(side - THINNEST_LINE, size, label)
    scene = draw(wall_weight(cell) / cell, THINNEST_LINE / cell)
    scene.make_room_for_numbers(size, label / cell)
    art = picture(scene, side, label)
    is_beside = side <= _WIDEST_BESIDE_WORDS * design.width
    width = design.width - (side + gap) * is_beside
    words = [paragraph(heading, design.text, width, font=BOLD, after=0.2)]
    words += [paragraph(text, design.text, width) for text in texts]
    both = side_by_side([art, stacked(*words)], side + gap) if is_beside else stacked(*words, art)
    if both.height <= design.height:
        return [stacked(both, space(1.2 * design.text))]
    # Large print on a small page: the words have to go on to the next.
    return [stacked(words[0], art), *(paragraph(t, design.text, design.width) for t in texts)]


def _briefly(design: Design, step: Step) -> str:
    """A long what-if says where to try and where it breaks, and leaves the rest to its picture."""
    if len(step.text) <= _LONGEST_TOLD or len(step.consequences) < 2:
        return step.text
    supposed, *_, end = step.consequences
    said = message("book.long_chain", cell=supposed.stars, end=end.message)
    if alike := [cell for cell in step.dots if cell not in supposed.stars]:
        said = message("chain.alike", chain=said, cells=alike)
    return design.language.text(said)


def shown(design: Design, moment: Moment, heading: str, *lead: str) -> list[Block]:
    def draw(wall: float, grid: float) -> Scene:
        return step_scene(*moment, wall=wall, grid=grid, colour=design.colour)

    return illustrated(
        design, moment.board.size, draw, heading, *lead, _briefly(design, moment.step)
    )
