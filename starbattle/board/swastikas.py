"""Finds the swastikas that a board's walls or regions form by chance."""

import itertools
from collections.abc import Iterator
from typing import Literal, NamedTuple

import numpy as np

from .._support.words import listed
from .cells import Cell
from .grid import Board, Grid

_WAYS = (-1, 0), (0, 1), (1, 0), (0, -1)  # Clockwise.
_MOST_NAMED = 20
_FEWEST_HOOKED_CELLS = 12  # Four arms of three cells.
_THIN = 3  # A thin region has more cells than this for each 2x2 block in it.


class Swastika(NamedTuple):
    #: Whether four walls form it, or the shape of one region does.
    kind: Literal["walls", "region"]
    #: The cell at its centre. Where the centre is a corner, the cell below and right of it.
    centre: Cell


def find_swastikas(regions: Grid) -> set[Swastika]:
    return {
        *(Swastika("walls", centre) for centre in _hooked_crossings(regions)),
        *(Swastika("region", centre) for centre in _hooked_regions(regions)),
    }


def swastika_kinds(board: Board) -> list[str]:
    """The kinds that a board has: any of "region" and "walls"."""
    return sorted({swastika.kind for swastika in find_swastikas(board.regions)})


def _hooked_crossings(regions: Grid) -> Iterator[Cell]:
    """The corners that four walls leave and, equally far out, all turn the same way."""
    grid, size = regions.tolist(), len(regions)

    def has_wall(row: int, column: int, way: Cell) -> bool:
        """Whether an inner wall runs one step this way from the cell's top left corner."""
        down, right = way
        row, column = row + min(down, 0), column + min(right, 0)
        other_row, other_column = row - abs(right), column - abs(down)
        is_inside = min(other_row, other_column) >= 0 and max(row, column) < size
        return is_inside and grid[row][column] != grid[other_row][other_column]

    def ways_on(row: int, column: int, arm: int, reach: int) -> tuple[int, ...]:
        """How an arm goes on: -1 to the left, 0 straight, 1 to the right."""
        end = row + reach * _WAYS[arm][0], column + reach * _WAYS[arm][1]
        return tuple(turn for turn in (-1, 0, 1) if has_wall(*end, _WAYS[(arm + turn) % 4]))

    def hook(row: int, column: int, arm: int) -> tuple[int, tuple[int, ...]]:
        """How far an arm runs straight, and which ways it turns there."""
        reach = 1
        while 0 in (turns := ways_on(row, column, arm, reach)):
            reach += 1
        return reach, turns

    for row, column in itertools.product(range(1, size), range(1, size)):
        here, left, above = grid[row][column], grid[row][column - 1], grid[row - 1][column]
        is_crossing = left != here != above and left != grid[row - 1][column - 1] != above
        if is_crossing:
            _, turns = first = hook(row, column, 0)
            if len(turns) == 1 and all(hook(row, column, arm) == first for arm in (1, 2, 3)):
                yield row, column


def _hooked_regions(regions: Grid) -> Iterator[Cell]:
    """The centres of the regions with four thin arms that bend, and all the same way."""
    labels = regions.ravel().tolist()
    for region in range(max(labels) + 1):
        area = labels.count(region)
        # A shape with quarter-turn symmetry has 4n cells, or 4n + 1 with a centre cell.
        if area < _FEWEST_HOOKED_CELLS or area % 4 > 1:
            continue
        # It is also the same upside down. Few regions are, and that is quicker to test.
        trimmed_mask = bytes([label == region for label in labels]).strip(b"\0")
        if trimmed_mask != trimmed_mask[::-1]:
            continue
        rows, columns = (each.tolist() for each in np.nonzero(regions == region))
        top, bottom, left, right = min(rows), max(rows) + 1, min(columns), max(columns) + 1
        figure = regions[top:bottom, left:right] == region
        # With quarter-turn symmetry but no mirror symmetry, the arms all bend the same way.
        if np.array_equal(figure, np.rot90(figure)) and not np.array_equal(figure, figure.T):
            runs_in_rows = np.diff(figure, prepend=False, append=False).sum(axis=1) // 2
            blocks = figure[1:, 1:] & figure[1:, :-1] & figure[:-1, 1:] & figure[:-1, :-1]
            # The arms are hooks if some row crosses the shape twice, and the shape is thin.
            if runs_in_rows.max() > 1 and _THIN * blocks.sum() < area:
                yield (top + bottom) // 2, (left + right) // 2


def swastika_notices(boards: list[Board]) -> Iterator[str]:
    """One notice that numbers the boards that have a swastika, if any has."""
    numbers = [str(number) for number, board in enumerate(boards, 1) if swastika_kinds(board)]
    if count := len(numbers):
        others = [f"{count - _MOST_NAMED:,} more"] * (count > _MOST_NAMED)
        named = f"input puzzle{'s' * (count > 1)} {listed(numbers[:_MOST_NAMED] + others)}"
        yield f"a swastika shows in {named}: look before you print, or leave it out"
