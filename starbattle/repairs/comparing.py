"""Compares a board with its repair: which region became which, and which cells moved."""

from collections import Counter

import numpy as np

from ..board import Board
from ..board.cells import Cell
from ..board.grid import FREE, VOID, region_count


def matching_regions(before: Board, after: Board) -> list[int | None]:
    """For each region of `after`, its number in `before`, or None if it is new.

    Regions are paired by how many cells they share, the largest overlap first.
    """
    shared = Counter(zip(before.regions.flat, after.regions.flat, strict=True))
    same: dict[int, int] = {}
    for (region, successor), _ in shared.most_common():
        if min(region, successor) >= 0 and successor not in same and region not in same.values():
            same[int(successor)] = int(region)
    left = iter(sorted(set(range(region_count(before))) - set(same.values())))
    return [same[n] if n in same else next(left, None) for n in range(region_count(after))]


def moved_cells(before: Board, after: Board) -> list[Cell]:
    """The cells that changed region, or turned black or open. A draft's free cells do not count."""
    same = np.array(
        [*(FREE if n is None else n for n in matching_regions(before, after)), FREE, VOID]
    )
    return [
        (row, column) for row, column in np.argwhere(same[after.regions] != before.regions).tolist()
    ]
