"""The picture of one step: the position so far, where to look, and what the step adds."""

import itertools
from collections.abc import Collection, Iterable, Iterator, Sequence

from ..board import Board
from ..board.cells import Cell, touching
from ..board.colours import ACCENT, INK, PAPER, WARNING
from ..board.grid import VOID
from ..board.room import Blocks, cover
from ..explanation.step import Step
from .scene import Discs, Label, Path, Scene, Strokes, board_scene, box, centre, star_path

STEP_WALL = 0.07
_INSET = 0.1


def block_outlines(blocks: Iterable[Sequence[Cell]]) -> list[Path]:
    paths = []
    for cells in blocks:
        rows, columns = zip(*cells, strict=True)
        corners = min(columns) + _INSET, min(rows) + _INSET
        paths.append(box(*corners, max(columns) + 1 - _INSET, max(rows) + 1 - _INSET))
    return paths


def crosses(cells: Iterable[Cell]) -> list[Path]:
    return [
        [(x - 0.1, y - slope), (x + 0.1, y + slope)]
        for x, y in map(centre, cells)
        for slope in (-0.1, 0.1)
    ]


def _crossed_cells(board: Board, step: Step, marked: Collection[Cell]) -> set[Cell]:
    """The open cells that a what-if rules out.

    `consequences` lists only the dots that the argument uses. A reader who checks it expects a
    cross on every neighbour of a supposed star, so those are added.
    """
    stars = {cell for each in step.consequences for cell in each.stars}
    neighbours = {
        cell
        for cell in itertools.product(range(board.size), range(board.size))
        if board.regions[cell] != VOID and any(touching(cell, star) for star in stars)
    }
    listed = {cell for each in step.consequences for cell in each.dots}
    return (listed | neighbours) - {*stars, *marked, *board.given, *step.dots}


def _too_few_blocks(step: Step, marked: set[Cell]) -> Blocks:
    """If a what-if ends where stars have too little room, the 2x2 blocks that show how little."""
    *links, end = step.consequences or [step]
    if not links or end.message["id"] != "no_room":
        return ()
    cells = set(end.focus).difference(marked, *(each.stars + each.dots for each in links))
    room = end.message["values"]["room"]
    # A single block, or one for each cell, is seen without an outline.
    return (cover(cells, room) if 1 < room < len(cells) else None) or ()


def _add_supposition(
    scene: Scene, consequences: Sequence[Step], crossed: Iterable[Cell], colour: str
) -> None:
    """Hollow stars and crosses. A link's number is in the corner of each cell that it marks."""
    scene.shapes.append(Strokes(crosses(sorted(crossed)), colour, 0.04))
    for step in consequences:
        for cell in step.stars:
            path = star_path(centre(cell))
            scene.shapes.append(Strokes([[*path, path[0]]], colour, 0.045))
        number = str(step.link)
        for row, column in (*step.stars, *step.dots) if step.link else ():
            corner = column + 0.93 - 0.09 * len(number), row + 0.2
            scene.shapes.append(Label(corner, number, colour, 0.28, (-0.32 * len(number), 0.36)))


def _clutter(
    step: Step, stars: Iterable[Cell], dots: Iterable[Cell], crossed: Iterable[Cell]
) -> dict[Cell, int]:
    """How much each marked cell would hide of a letter. A plain dot leaves its corner free."""
    drawn = [step, *step.consequences]
    return {
        **dict.fromkeys(dots, 1),
        **dict.fromkeys([*crossed, *step.dots], 2),
        **dict.fromkeys([*stars, *(cell for each in drawn for cell in each.stars)], 3),
    }


def step_scene(
    board: Board,
    step: Step,
    stars: Collection[Cell],
    dots: Collection[Cell],
    *,
    wall: float = STEP_WALL,
    grid: float | None = None,
    colour: bool = True,
    fills: Sequence[str] = (),
) -> Scene:
    """`stars` and `dots` are the marks made before the step."""
    crossed = _crossed_cells(board, step, {*stars, *dots})
    focus, clutter = set(step.focus), _clutter(step, stars, dots, crossed)
    scene = board_scene(
        board,
        wall=wall,
        grid=grid,
        colour=colour,
        labelled=True,
        focus=focus,
        clutter=clutter,
        fills=fills,
    )
    ink, accent, warning = (INK, ACCENT, WARNING) if colour else ("#000000",) * 3
    scene.add_stars(stars, ink)
    scene.add_dots(dots, ink, 0.06)
    blocks = step.blocks or _too_few_blocks(step, {*stars, *dots, *board.given})
    scene.shapes.append(Strokes(block_outlines(blocks), accent, 0.035, dashed=True))
    _add_supposition(scene, step.consequences, crossed, warning)
    scene.add_stars(step.stars, accent)
    for fill, radius in ((accent, 0.19), (PAPER, 0.14), (accent, 0.08)):
        reach = radius * (0.7 if step.consequences else 1)
        scene.shapes.append(Discs([centre(cell) for cell in step.dots], fill, reach))
    return scene


def position_scene(
    board: Board,
    stars: Collection[Cell],
    dots: Collection[Cell],
    wrong: Collection[Cell],
    fills: Sequence[str],
) -> Scene:
    """A player's marks, with any `wrong` ones picked out."""
    clutter = dict.fromkeys([*stars, *wrong], 1)
    scene = board_scene(board, wall=STEP_WALL, labelled=True, clutter=clutter, fills=fills)
    for ink, is_wrong in ((INK, False), (WARNING, True)):
        scene.add_stars([cell for cell in stars if (cell in wrong) == is_wrong], ink)
        scene.add_dots([cell for cell in dots if (cell in wrong) == is_wrong], ink)
    scene.shapes.append(Strokes(block_outlines([cell] for cell in wrong), WARNING, 0.06))
    return scene


def positions(steps: Iterable[Step]) -> Iterator[tuple[Step, list[Cell], list[Cell]]]:
    """Each step, with the stars and dots that were there before it."""
    stars: list[Cell] = []
    dots: list[Cell] = []
    for step in steps:
        yield step, stars, dots
        stars, dots = [*stars, *step.stars], [*dots, *step.dots]
