"""Walls that happen to form a swastika: finding them, and telling the user."""

import itertools
from collections.abc import Iterator

import numpy as np

from .._support.words import listed
from .cells import Cell
from .grid import Board, region_count

_WAYS = (-1, 0), (0, 1), (1, 0), (0, -1)  # Clockwise.
_MOST_NAMED = 20
_THIN = 3  # A thin region has more cells than this for each 2x2 block in it.


def has_swastika(board: Board) -> bool:
    """Whether four walls leave one corner and, equally far out, all turn the same way."""
    grid, size = board.regions.tolist(), board.size

    def has_wall(row: int, column: int, way: Cell) -> bool:
        """From the corner above and left of a cell, one step along a way. The frame is none."""
        down, right = way
        row, column = row + min(down, 0), column + min(right, 0)
        other_row, other_column = row - abs(right), column - abs(down)
        is_inside = min(other_row, other_column) >= 0 and max(row, column) < size
        return is_inside and grid[row][column] != grid[other_row][other_column]

    def ways_on(row: int, column: int, arm: int, reach: int) -> tuple[int, ...]:
        """How an arm goes on: -1 to the left, 0 straight, 1 to the right."""
        end = row + reach * _WAYS[arm][0], column + reach * _WAYS[arm][1]
        return tuple(turn for turn in (-1, 0, 1) if has_wall(*end, _WAYS[(arm + turn) % 4]))

    for row, column in itertools.product(range(1, size), range(1, size)):
        here, left, above = grid[row][column], grid[row][column - 1], grid[row - 1][column]
        is_crossing = left != here != above and left != grid[row - 1][column - 1] != above
        for reach in range(1, size if is_crossing else 1):
            arms = {ways_on(row, column, arm, reach) for arm in range(len(_WAYS))}
            if arms in ({(-1,)}, {(1,)}):
                return True
            if not all(0 in ways for ways in arms):
                break
    return False


def has_hooked_region(board: Board) -> bool:
    """Whether a region is itself a swastika: four thin arms that bend, and all the same way."""
    for region in range(region_count(board)):
        rows, columns = np.nonzero(board.regions == region)
        figure = board.regions[min(rows) : max(rows) + 1, min(columns) : max(columns) + 1] == region
        if np.array_equal(figure, np.rot90(figure)) and not np.array_equal(figure, figure.T):
            runs_in_rows = np.diff(figure, prepend=False, append=False).sum(axis=1) // 2
            blocks = figure[1:, 1:] & figure[1:, :-1] & figure[:-1, 1:] & figure[:-1, :-1]
            if runs_in_rows.max() > 1 and _THIN * blocks.sum() < figure.sum():
                return True
    return False


class Swastikas:
    """Notes which boards of a run have one, for a single notice at its end."""

    def __init__(self, noun: str) -> None:
        self._noun, self._numbers = noun, list[str]()

    def note(self, number: int, board: Board) -> None:
        if has_swastika(board):
            self._numbers.append(str(number))

    def notice(self) -> Iterator[str]:
        if count := len(self._numbers):
            others = [f"{count - _MOST_NAMED:,} more"] * (count > _MOST_NAMED)
            named = (
                f"{self._noun}{'s' * (count > 1)} {listed(self._numbers[:_MOST_NAMED] + others)}"
            )
            yield f"the walls form a swastika in {named}: --avoid-swastika generates none"
