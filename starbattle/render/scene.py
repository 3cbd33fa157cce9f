"""The one geometry of a board picture, measured in cells, with y running down."""

import functools
import itertools
import math
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, TypeAlias

from ..board import Board
from ..board.cells import Cell
from ..board.colours import BLACK, INK, PAPER, VOID_FILL, blended, cell_fills
from ..board.grid import FREE, REGION_LETTERS, VOID
from ..board.units import region_patches, split_regions

Point: TypeAlias = tuple[float, float]
Path: TypeAlias = Sequence[Point]

GRID_WEIGHT = 0.25  # Of a region border.
MONO_GRID_WEIGHT = 0.16  # A black line must be thinner than a grey one, or it looks like a border.
BASELINE_DROP = 0.36  # From the middle of a capital to its baseline, in font heights.
_FADE = 0.72
_GREY_FOCUS, _FREE_FOCUS = "#d4d4d4", "#fdeea6"
GIVEN_RADIUS = 0.4
_NUMBER_HEIGHT, _NUMBER_GAP = 0.32, 0.2
RULER = 0.55  # The numbers beside a board take this much of a cell.


class Polygons(NamedTuple):
    paths: Sequence[Path]
    colour: str


class Strokes(NamedTuple):
    paths: Sequence[Path]
    colour: str
    width: float
    dashed: bool = False


class Discs(NamedTuple):
    centres: Sequence[Point]
    colour: str
    radius: float


class Label(NamedTuple):
    centre: Point
    text: str
    colour: str
    height: float
    #: How far its centre moves for each unit of height that it gains, to keep clear of a wall.
    drift: Point = (0, 0)


Shape: TypeAlias = Polygons | Strokes | Discs | Label


@dataclass
class Scene:
    """Shapes to paint in order, inside the square from `start` to `end` on both axes.

    A picture with words around the board has room `above` and `below` that square too.
    """

    start: float
    end: float
    shapes: list[Shape] = field(default_factory=list)
    given: Sequence[Cell] = ()
    above: float = 0
    below: float = 0

    @property
    def extent(self) -> float:
        return self.end - self.start

    @property
    def top(self) -> float:
        return self.start - self.above

    @property
    def height(self) -> float:
        return self.above + self.extent + self.below

    def make_room_for_numbers(self, size: int, height: float) -> None:
        """Widen the margin, for line numbers that will be set `height` cells tall."""
        self.start = -_NUMBER_GAP - _number_width(size) * max(height, _NUMBER_HEIGHT)

    def add_stars(self, cells: Iterable[Cell], colour: str = INK) -> None:
        paths = [star_path(centre(cell)) for cell in cells if cell not in self.given]
        self.shapes.append(Polygons(paths, colour))

    def add_given(self, cells: Sequence[Cell], colour: str) -> None:
        """A given star is white on a disc, so that it is plainly not the player's."""
        self.given = cells
        self.shapes.append(Discs(list(map(centre, cells)), colour, GIVEN_RADIUS))
        self.shapes.append(Polygons([star_path(centre(cell), 0.3) for cell in cells], PAPER))

    def add_dots(self, cells: Iterable[Cell], colour: str = INK, radius: float = 0.07) -> None:
        self.shapes.append(Discs([centre(cell) for cell in cells], colour, radius))

    def add_inset(self, inset: "Scene", corner: Point, side: float) -> None:
        """Add a square scene, with its top left at `corner`, scaled to be `side` wide."""
        scale = side / inset.extent

        def moved(points: Iterable[Point]) -> list[Point]:
            left, top = (edge - inset.start * scale for edge in corner)
            return [(left + x * scale, top + y * scale) for x, y in points]

        for shape in inset.shapes:
            if isinstance(shape, Label):
                shape = shape._replace(centre=moved([shape.centre])[0], height=shape.height * scale)
            elif isinstance(shape, Discs):
                shape = shape._replace(centres=moved(shape.centres), radius=shape.radius * scale)
            else:
                shape = shape._replace(paths=list(map(moved, shape.paths)))
            if isinstance(shape, Strokes):
                shape = shape._replace(width=shape.width * scale)
            self.shapes.append(shape)


def _number_width(size: int) -> float:
    """What the largest line number takes up, in its own heights."""
    return 0.75 if size < 10 else 1.3


def cell_within(side: float, size: int, label: float | None) -> float:
    """The cell that leaves a square room for line numbers `label` tall, if it has any."""
    if label is None:
        return side / size
    width = _number_width(size)
    return min(
        (side - width * label) / (size + _NUMBER_GAP),
        side / (size + _NUMBER_GAP + width * _NUMBER_HEIGHT),
    )


def centre(cell: Cell) -> Point:
    return cell[1] + 0.5, cell[0] + 0.5


@functools.lru_cache(maxsize=1024)
def star_path(middle: Point, radius: float = 0.36) -> Path:
    """A five-pointed star, set a little low so that it looks centred."""
    corners = ((radius * (0.42 if n % 2 else 1), n * math.pi / 5) for n in range(10))
    x, y = middle[0], middle[1] + 0.09 * radius
    return tuple(
        (x + reach * math.sin(turn), y - reach * math.cos(turn)) for reach, turn in corners
    )


def box(left: float, top: float, right: float, bottom: float) -> Path:
    return [(left, top), (right, top), (right, bottom), (left, bottom), (left, top)]


def _runs(values: Iterable[object]) -> Iterator[tuple[object, int, int]]:
    start = 0
    for value, run in itertools.groupby(values):
        end = start + len(list(run))
        yield value, start, end
        start = end


def wall_paths(board: Board) -> list[Path]:
    """The region borders and the frame, each straight stretch as one segment."""
    size, regions = board.size, board.regions
    paths = [box(0, 0, size, size)]
    for line in range(1, 1 if board.shapeless else size):
        across = _runs((regions[line] != regions[line - 1]).tolist())
        down = _runs((regions[:, line] != regions[:, line - 1]).tolist())
        paths += [[(start, line), (end, line)] for is_wall, start, end in across if is_wall]
        paths += [[(line, start), (line, end)] for is_wall, start, end in down if is_wall]
    return paths


def _fills(
    board: Board, colour: bool, focus: Collection[Cell] | None, own: Sequence[str]
) -> Iterator[Polygons]:
    bright = (
        cell_fills(board, own) if colour else [_GREY_FOCUS if focus else PAPER] * (board.size + 2)
    )
    if focus and colour:  # White would not stand out.
        bright[FREE] = _FREE_FOCUS
    faded = [blended(fill, PAPER, _FADE if colour else 1) for fill in bright]
    faded[FREE] = PAPER
    boxes: dict[object, list[Path]] = {}
    for row, regions in enumerate(board.regions.tolist()):
        fills = (
            VOID_FILL if r == VOID else (bright if not focus or (row, c) in focus else faded)[r]
            for c, r in enumerate(regions)
        )
        for fill, start, end in _runs(fills):
            boxes.setdefault(fill, []).append(box(start, row, end, row + 1))
    return (Polygons(paths, str(fill)) for fill, paths in boxes.items() if fill != PAPER)


def lettered_cells(
    board: Board,
    every_region: bool,
    clutter: Mapping[Cell, int] | None = None,
    letters: Sequence[str] = REGION_LETTERS,
) -> dict[Cell, str]:
    """Where region letters go: in each patch of a split region, and on request in every region.

    Each takes the first cell that has the least `clutter`.
    """
    if not every_region and not split_regions(board):
        return {}
    hidden = {**(clutter or {}), **dict.fromkeys(board.given, math.inf)}
    return {
        min(patch, key=lambda cell: hidden.get(cell, 0)): letters[region]
        for region, parts in enumerate(region_patches(board))
        for patch in parts
        if every_region or len(parts) > 1
    }


def board_scene(
    board: Board,
    *,
    wall: float,
    grid: float | None = None,
    colour: bool = True,
    labelled: bool = False,
    numbered: bool = False,
    focus: Collection[Cell] | None = None,
    clutter: Mapping[Cell, int] | None = None,
    fills: Sequence[str] = (),
    letters: Sequence[str] = REGION_LETTERS,
) -> Scene:
    """An empty board. `labelled` letters its regions, and is `numbered` along its lines.

    `fills` are the regions' colours, in place of the usual ones.
    """
    size, numbered = board.size, numbered or labelled
    scene = Scene(-RULER if numbered else -wall / 2, size + wall / 2)
    scene.shapes += _fills(board, colour, focus, fills)
    lines = [[(0, n), (size, n)] for n in range(1, size)]
    lines += [[(n, 0), (n, size)] for n in range(1, size)]
    scene.shapes.append(
        Strokes(lines, "#8b9099" if colour else "#999999", grid or wall * GRID_WEIGHT)
    )
    ink = INK if colour else BLACK
    scene.shapes.append(Strokes(wall_paths(board), ink, wall))
    scene.add_given(board.given, ink)
    for (row, column), letter in lettered_cells(board, labelled, clutter, letters).items():
        corner = column + 0.16 + wall / 2, row + 0.18 + wall / 2
        scene.shapes.append(Label(corner, letter, ink, 0.3, (0.36, 0.36)))
    for line in range(size if numbered else 0):
        number = str(line + 1)
        scene.shapes.append(Label((line + 0.5, -0.3), number, ink, _NUMBER_HEIGHT, (0, -0.36)))
        scene.shapes.append(
            Label((-0.3, line + 0.5), number, ink, _NUMBER_HEIGHT, (-0.32 * len(number), 0))
        )
    return scene


def mono_scene(board: Board, wall: float, grid: float | None = None) -> Scene:
    """An empty board in pure black and white, since a press prints grey as a pattern of dots."""
    scene = board_scene(board, wall=wall, grid=grid or wall * MONO_GRID_WEIGHT, colour=False)
    scene.shapes = [
        shape if shape.colour == PAPER else shape._replace(colour=BLACK) for shape in scene.shapes
    ]
    return scene
