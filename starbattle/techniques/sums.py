"""`sums`: add some units and 2x2 blocks, and take other units away.

A unit holds exactly its need, and a block holds at most one star. Adding and subtracting these
terms counts each open cell some number of times, and gives a total that the counted stars cannot
exceed. If no cell's count is negative, a cell whose count is above the total is empty.

Here region A needs one star, and its open cells lie in one block. The block less the region has a
total of 1 - 1 = 0, and counts only `x`, once. So `x` is empty:

    A A
    A x

Sums are found by linear programming. The search lets a cell hold a fraction of a star, and asks how
much it can hold at most. If that is less than a whole star, the dual solution gives each term a
weight, and those weights, scaled and rounded to whole numbers, are a sum. To favour sums of few
terms, the search lets each term be wrong by 1 / size: only a sum of about `size` terms or fewer
outweighs those errors. Each rounded sum is checked exactly before it is used.
"""

import itertools
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from .._support.deadline import Deadline
from ..board.cells import Cell
from ..board.grid import Grid
from .engine.finders import Finding
from .engine.rules import declare_rule
from .engine.simplex import (
    FALLS_SHORT,
    FRACTION_BITS,
    GAVE_UP,
    MOST_VARIABLES,
    ONE,
    REACHED,
    Tableau,
    raise_to_one,
)
from .engine.state import NOTHING, State

SUM = declare_rule("sum")  # A sum counts the cell more often than its total allows.

#: The most units and blocks in one argument, each counted as often as it is used.
LARGEST_SUM = 100
# For the score, each term adds this much to a step's size, as a line or region does in `blocks`.
_LOOKS_PER_TERM = 3
# Cells that had a sum in an earlier step are tried first. If one has a sum this small, the other
# cells are not tried.
_SMALL_ENOUGH = 24
# The sizes of sum, in terms, for which the linear programme is set up in turn.
_SIZES_SOUGHT = (60, 28, 16, 10)
# With this many open cells, trying the other cells is so slow that a sum of any size is accepted.
_MANY_CELLS = 150
# The sizes that are tried when those of _SIZES_SOUGHT give no sum.
_LAST_RESORT = (150, 90)
# The factors by which fractional weights are multiplied before they are rounded.
_MULTIPLES = np.arange(1, 13)[:, None]
#: One solve stops looking for sums once it has updated this many entries of the simplex's table.
WORK_BUDGET = 15_000_000_000


class Sum(NamedTuple):
    """One sum and the cells that it shows to be empty, numbered as on the ladder's own board."""

    #: How often each unit is added, or if negative taken away.
    units: dict[int, int]
    #: How often each block, given as its open cells, is added.
    blocks: dict[tuple[Cell, ...], int]
    empty: list[Cell]

    @property
    def size(self) -> int:
        return sum(map(abs, self.units.values())) + sum(self.blocks.values())


def _blocks(cells: Collection[Cell]) -> list[tuple[Cell, ...]]:
    """The open cells of each 2x2 block, unless another block has them all and more."""
    corners = sorted(
        {(row - up, column - left) for row, column in cells for up in (0, 1) for left in (0, 1)}
    )
    groups = {
        (row, column): frozenset(
            itertools.product((row, row + 1), (column, column + 1))
        ).intersection(cells)
        for row, column in corners
    }
    kept = (
        tuple(sorted(group))
        for (row, column), group in groups.items()
        if not any(
            group < groups.get((row + down, column + right), group)
            for down in (-1, 0, 1)
            for right in (-1, 0, 1)
        )
    )
    return list(dict.fromkeys(kept))


class Terms:
    """All that can go into a sum in one position: units added, units taken away, and blocks."""

    def __init__(self, state: State) -> None:
        side = state.side
        rows, columns = np.nonzero(state.open[:side, None] >> np.arange(side) & 1)
        self.cells: list[Cell] = list(zip(rows.tolist(), columns.tolist(), strict=True))
        places = {cell: place for place, cell in enumerate(self.cells)}
        self.units, self.blocks = np.flatnonzero(state.need[: state.units]), _blocks(places.keys())
        in_unit = state.cells[self.units][:, rows] >> columns & 1
        in_block = np.zeros((len(self.blocks), len(places)), np.int64)
        for number, block in enumerate(self.blocks):
            in_block[number, [places[cell] for cell in block]] = 1
        #: How often each term counts each cell, and how many stars it is worth.
        self.counts = np.vstack([in_unit, -in_unit, in_block])
        need = state.need[self.units]
        self.stars = np.concatenate([need, -need, np.ones(len(self.blocks), np.int64)])

    def load(self, table: Tableau, size: int) -> bool:
        """Set the simplex up for sums of about `size`. False if the position has no solution."""
        terms, cells = self.counts.shape
        table.constraints, table.variables, table.pinned = terms + 1, cells + 1, NOTHING
        entries = table.entries[: (terms + 1) * (cells + 2)].reshape(terms + 1, -1)
        # The simplex must start with every variable at 0, where no unit has its stars. So an extra
        # variable scales the stars of every term. It is raised from 0 to ONE, and pinned there.
        entries[:terms, :cells], entries[:terms, cells] = ONE * self.counts, -ONE * self.stars
        # Each term may be wrong by about 1 / size. The allowances differ a little, because ties
        # between rows can make the simplex go round in circles.
        entries[:terms, -1] = (ONE + np.arange(terms) * 37 % 101 * (ONE >> 10)) // size
        entries[terms, :cells], entries[terms, cells:] = 0, ONE
        table.column_name[: cells + 1] = np.arange(cells + 1)
        table.row_name[: terms + 1] = np.arange(terms + 1) + cells + 1
        table.has_reached[:] = table.lengths[:] = 0
        has_solution = raise_to_one(table, cells) == REACHED
        table.pinned = terms + cells + 1
        return has_solution

    def rounded(self, shares: Grid, cell: int) -> Sum | None:
        """The least multiple of the simplex's weights that rounds to a sum emptying the cell."""
        tries = np.maximum(_MULTIPLES * shares[: len(self.stars)] + ONE // 2 >> FRACTION_BITS, 0)
        used = np.flatnonzero(tries[-1])
        times, totals = tries[:, used] @ self.counts[used], tries @ self.stars
        for weights in tries[(times.min(axis=1) >= 0) & (times[:, cell] > totals)]:
            return self._summed(weights)
        return None

    def _summed(self, weights: Grid) -> Sum:
        """The sum that uses each term as often as its whole-number weight says."""
        added, taken, blocks = np.split(weights, [len(self.units), 2 * len(self.units)])
        times, total = weights @ self.counts, weights @ self.stars
        return Sum(
            {
                unit: net
                for unit, net in zip(self.units.tolist(), (added - taken).tolist(), strict=True)
                if net
            },
            {block: n for block, n in zip(self.blocks, blocks.tolist(), strict=True) if n},
            list(itertools.compress(self.cells, times > total)),
        )


class SumSearch:
    """Finds the sums of one solve."""

    def __init__(self) -> None:
        self._table = Tableau()
        self._had_sums: set[Cell] = set()

    def find(self, state: State, deadline: Deadline) -> Finding | None:
        if found := self._best_sum(state, deadline):
            return Finding(SUM, (), found.empty, _LOOKS_PER_TERM * found.size, 1, found)
        return None

    def _best_sum(self, state: State, deadline: Deadline) -> Sum | None:
        """The smallest sum that the search meets, or in a quick solve the first.

        There are up to three passes: the cells that had a sum earlier in this solve, then the other
        cells, and then all cells with larger sizes. A pass that finds a sum of at most
        `good_enough` terms is the last.
        """
        if state.open_count >= MOST_VARIABLES:
            return None
        terms, found = Terms(state), []
        candidates = np.array([not state.possible_stars[r] >> c & 1 for r, c in terms.cells])
        known = np.array([cell in self._had_sums for cell in terms.cells])
        for cells, sizes, good_enough in (
            (
                known,
                _SIZES_SOUGHT,
                _SMALL_ENOUGH if state.open_count < _MANY_CELLS else LARGEST_SUM,
            ),
            (candidates & ~known, _SIZES_SOUGHT, LARGEST_SUM),
            (candidates, _LAST_RESORT, LARGEST_SUM),
        ):
            for each in self._sums(state, terms, np.flatnonzero(cells).tolist(), sizes, deadline):
                self._had_sums.update(each.empty)
                found += [each] if each.size <= LARGEST_SUM else []
                if found and not state.careful:
                    return each
            if any(each.size <= good_enough for each in found):
                break
        return min(found, key=lambda each: (each.size, -len(each.empty)), default=None)

    def _sums(
        self,
        state: State,
        terms: Terms,
        candidates: list[int],
        sizes: Sequence[int],
        deadline: Deadline,
    ) -> Iterator[Sum]:
        """Yield the sums that empty some of the candidate cells, trying the largest size first.

        A cell with no sum of one size has no smaller sum, so it is not tried at the later sizes.
        """
        table = self._table
        for size in sizes:
            cells, candidates, is_loaded = candidates, [], False
            for cell in cells:
                deadline.check()
                state.sum_work, table.work = state.sum_work + table.work, 0
                if state.sum_work > WORK_BUDGET or not (
                    is_loaded or terms.load(table, size) or terms.load(table, size + 1)
                ):
                    return
                outcome = raise_to_one(table, cell)
                is_loaded = outcome != GAVE_UP
                if outcome == FALLS_SHORT:
                    candidates.append(cell)
                    if found := terms.rounded(table.shares, cell):
                        yield found
