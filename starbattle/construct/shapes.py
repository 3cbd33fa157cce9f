"""Shapes: regions that a setter draws, and that the generator builds the rest of a board round."""

from collections.abc import Collection, Iterable, Sequence
from typing import Any, NamedTuple, TypeAlias

from .._support.words import counted
from ..board.cells import Cell, cell_name, checked_cells, patches
from ..board.looks import images
from ..board.room import room
from ..errors import InputError

Shapes: TypeAlias = tuple[tuple[Cell, ...], ...]


class Pocket(NamedTuple):
    """A connected stretch of free cells, and how many regions it can hold."""

    cells: list[Cell]
    fewest: int
    most: int


def pockets(shapes: Shapes, size: int, stars: int, limits: tuple[int, int]) -> list[Pocket]:
    smallest, largest = limits
    taken = {cell for shape in shapes for cell in shape}
    free = [(r, c) for r in range(size) for c in range(size) if (r, c) not in taken]
    found = []
    for cells in patches(free):
        rows, columns = ({cell[axis] for cell in cells} for axis in (0, 1))
        blocks = {(row // 2, column // 2) for row, column in cells}
        most = min(len(cells) // smallest, len(rows), len(columns), len(blocks) // stars)
        fewest = -(-len(cells) // largest)
        found.append(Pocket(cells, fewest, most if room(cells, stars) == stars else 0))
    return found


def listed_shapes(name: str, shapes: object) -> list[Any]:
    """The caller's shapes as lists, since an iterator would serve only one recipe."""
    if isinstance(shapes, str) or not isinstance(shapes, Iterable):
        raise InputError(f"{name} must be a list of shapes, each a list of (row, column) cells")
    return [list(shape) if isinstance(shape, Iterable) else shape for shape in shapes]


def checked_shapes(
    shapes: Iterable[Iterable[Collection[int]]], size: int, stars: int, symmetry: str | None
) -> Shapes:
    """The shapes in a fixed order, or a quick reason why no puzzle can hold them."""
    drawn = [checked_cells(f"shape {n}", shape, size) for n, shape in enumerate(shapes, 1)]
    taken: set[Cell] = set()
    for number, cells in enumerate(drawn, 1):
        if not cells:
            raise InputError(f"shape {number} has no cells")
        name = f"the shape at {cell_name(cells[0])}"
        if shared := taken.intersection(cells):
            raise InputError(
                f"{name} overlaps another at {cell_name(min(shared))}: move one", code="impossible"
            )
        if len(parts := patches(cells)) > 1:
            raise InputError(
                f"{name} is disconnected: join {cell_name(parts[1][0])} to it edge to edge",
                code="impossible",
            )
        if room(cells, stars) < stars:
            raise InputError(
                f"{name} has no room for {stars} stars that do not touch: enlarge it",
                code="impossible",
            )
        taken.update(cells)
    shapes_given = set(map(tuple, drawn))
    return tuple(sorted(_with_images(shapes_given, size, symmetry) if symmetry else shapes_given))


def _with_images(shapes: set[tuple[Cell, ...]], size: int, symmetry: str) -> set[tuple[Cell, ...]]:
    """On a symmetric board, the image of a region is a region too."""
    found = sorted(shapes)
    for shape in found:
        if (image := images(shape, size, symmetry)) not in found:
            if any(set(image) & set(other) for other in found):
                raise InputError(
                    f"the {symmetry} image of the shape at {cell_name(shape[0])} partly covers "
                    "a shape: redraw the shapes with that symmetry, or drop symmetry",
                    code="impossible",
                )
            found.append(image)
    return set(found)


def check_pockets(free: Sequence[Pocket], regions: int) -> None:
    if regions < 0:
        raise InputError(
            f"there are more shapes than the board has regions: drop {-regions}", code="impossible"
        )
    for pocket in free:
        if pocket.most < pocket.fewest:
            raise InputError(
                f"the shapes fence off a pocket of {counted(len(pocket.cells), 'cell')} at "
                f"{cell_name(pocket.cells[0])} that cannot hold whole regions: open it or fill it",
                code="impossible",
            )
    fewest, most = sum(p.fewest for p in free), sum(p.most for p in free)
    if not fewest <= regions <= most:
        raise InputError(
            f"the pockets that the shapes leave hold {fewest} to {most} whole regions, "
            f"but the board needs {regions} more: redraw the shapes",
            code="region_count",
        )
