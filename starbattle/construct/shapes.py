"""Shapes: regions that a setter draws, and that the generator builds the rest of a board round."""

from collections.abc import Collection, Iterable, Sequence
from typing import Any, NamedTuple, TypeAlias

from .._support.words import counted
from ..board.cells import Cell, cell_name, checked_cells, patches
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
    shapes: Iterable[Iterable[Collection[int]]], size: int, stars: int, limits: tuple[int, int]
) -> Shapes:
    """The shapes in a fixed order, or a quick reason why no puzzle can hold them."""
    drawn = [checked_cells(f"shape {n}", shape, size) for n, shape in enumerate(shapes, 1)]
    taken: set[Cell] = set()
    for number, cells in enumerate(drawn, 1):
        if not cells:
            raise InputError(f"shape {number} has no cells")
        name = f"the shape at {cell_name(cells[0])}"
        if shared := taken.intersection(cells):
            raise InputError(f"{name} overlaps another at {cell_name(min(shared))}: move one")
        if len(parts := patches(cells)) > 1:
            raise InputError(
                f"{name} is disconnected: join {cell_name(parts[1][0])} to it edge to edge"
            )
        if room(cells, stars) < stars:
            raise InputError(f"{name} has no room for {stars} stars that do not touch: enlarge it")
        taken.update(cells)
    ordered = tuple(sorted(map(tuple, drawn)))
    if ordered:
        free = pockets(ordered, size, stars, limits)
        _check_pockets(free, size - len(ordered))
        _check_layout(ordered, free, size, stars)
    return ordered


def _check_layout(shapes: Shapes, free: Sequence[Pocket], size: int, stars: int) -> None:
    from ..model import surely_no_layout  # OR-Tools takes a second to load.

    areas = dict.fromkeys(shapes, range(1, 2))
    areas |= {tuple(pocket.cells): range(pocket.fewest, pocket.most + 1) for pocket in free}
    if surely_no_layout(size, stars, areas):
        raise InputError(
            f"no star layout gives each shape {counted(stars, 'star')} and each pocket whole "
            "regions: the shapes crowd some lines or starve others, so move or thin them"
        )


def _check_pockets(free: Sequence[Pocket], regions: int) -> None:
    if regions < 0:
        raise InputError(f"there are more shapes than the board has regions: drop {-regions}")
    for pocket in free:
        if pocket.most < pocket.fewest:
            raise InputError(
                f"the shapes fence off a pocket of {counted(len(pocket.cells), 'cell')} at "
                f"{cell_name(pocket.cells[0])} that cannot hold whole regions: open it or fill it"
            )
    fewest, most = sum(p.fewest for p in free), sum(p.most for p in free)
    if not fewest <= regions <= most:
        raise InputError(
            f"the pockets that the shapes leave hold {fewest} to {most} whole regions, "
            f"but the board needs {regions} more: redraw the shapes"
        )
