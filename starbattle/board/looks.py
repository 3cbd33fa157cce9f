"""What can be seen of a board's design: its symmetry, its walls and its figures."""

from collections.abc import Collection, Iterable

import numpy as np

from .cells import Cell
from .grid import VOID, Board, cell_bytes, region_count
from .symmetry import turned, turned_places
from .units import region_cells

#: Each symmetry as one of the turns of `turned`.
SYMMETRY_TURNS = {"half-turn": 3, "quarter-turn": 5, "diagonal": 4}

_SMALLEST_WITH_A_SEA = 6  # Smaller regions are nearly all symmetric by chance.


def has_symmetry(board: Board, symmetry: str) -> bool:
    """Whether the walls and the voids have it. Given stars need not."""
    image = Board(turned(board.regions, SYMMETRY_TURNS[symmetry]), board.stars)
    return cell_bytes(image) == cell_bytes(board)


def wall_count(board: Board) -> int:
    """The cell edges that lie between two regions."""
    pairs = ((grid[1:], grid[:-1]) for grid in (board.regions, board.regions.T))
    return sum(int(((a != b) & (a != VOID) & (b != VOID)).sum()) for a, b in pairs)


def holds_a_block(cells: Collection[Cell]) -> bool:
    """Whether some 2x2 block lies wholly in these cells."""
    held = set(cells)
    return any({(r, c + 1), (r + 1, c), (r + 1, c + 1)} <= held for r, c in held)


def images(cells: Iterable[Cell], size: int, symmetry: str) -> tuple[Cell, ...]:
    """Where a symmetry takes some cells, sorted."""
    places = turned_places(size, SYMMETRY_TURNS[symmetry])
    return tuple(sorted(divmod(int(places[cell]), size) for cell in cells))


def is_symmetric_figure(cells: Collection[Cell]) -> bool:
    """Whether an outline is the same after some reflection or turn."""
    rows, columns = (np.array(axis) - min(axis) for axis in zip(*cells, strict=True))
    figure = np.zeros((rows.max() + 1, columns.max() + 1), bool)
    figure[rows, columns] = True
    return any(np.array_equal(figure, turned(figure, turn)) for turn in range(1, 8))


def neighbouring_regions(board: Board) -> list[set[int]]:
    neighbours: list[set[int]] = [set() for _ in range(region_count(board))]
    for grid in (board.regions, board.regions.T):
        for first, second in zip(
            grid[1:].ravel().tolist(), grid[:-1].ravel().tolist(), strict=True
        ):
            if first != second and min(first, second) >= 0:
                neighbours[first].add(second)
                neighbours[second].add(first)
    return neighbours


def sea_of(board: Board, smallest_board: int = _SMALLEST_WITH_A_SEA) -> int | None:
    """A region with a third of the cells that borders all the others, most of them symmetric."""
    regions = region_cells(board)
    sea = max(range(len(regions)), key=lambda region: len(regions[region]), default=None)
    if sea is None or board.size < smallest_board or 3 * len(regions.pop(sea)) < board.size**2:
        return None
    if len(neighbouring_regions(board)[sea]) < len(regions):
        return None
    return sea if 4 * sum(map(is_symmetric_figure, regions)) >= 3 * len(regions) else None
