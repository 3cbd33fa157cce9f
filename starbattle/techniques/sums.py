"""`sums`: add some units and 2x2 blocks, and take other units away.

A unit holds exactly its need, and a block at most one star. If no open cell is taken away more
often than it is added, then a cell that is counted more times than there are stars in the total is
empty.

The search lets stars be fractions, and lets each unit and block be wrong by 1 / size. A cell that
still cannot hold a whole star has a sum of about that size: the dual of that linear programme.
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

SUM = declare_rule("sum")

#: The most units and blocks in one argument, each counted as often as it is used.
LARGEST_SUM = 100
_LOOKS_PER_TERM = 3  # What a step's size counts for each unit or block, as `blocks` does.
# Among the cells that had sums before, one this small spares a search of the rest.
_SMALL_ENOUGH = 24
_SIZES_SOUGHT = (60, 28, 16, 10)
_MANY_CELLS = 150  # With more open, that search is so slow that any sum spares it.
_LAST_RESORT = (150, 90)
_MULTIPLES = np.arange(1, 13)[:, None]
#: Entries of the simplex's table that one solve may work on.
WORK_BUDGET = 15_000_000_000


class Sum(NamedTuple):
    """An argument, in the ladder's own numbering of units and cells."""

    #: How often each unit is added, or if negative taken away.
    units: dict[int, int]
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
        # The last variable scales every term's stars. It rises from 0 to ONE, and is pinned there.
        entries[:terms, :cells], entries[:terms, cells] = ONE * self.counts, -ONE * self.stars
        entries[:terms, -1] = (
            ONE + np.arange(terms) * 37 % 101 * (ONE >> 10)
        ) // size  # Uneven, against ties.
        entries[terms, :cells], entries[terms, cells:] = 0, ONE
        table.column_name[: cells + 1] = np.arange(cells + 1)
        table.row_name[: terms + 1] = np.arange(terms + 1) + cells + 1
        table.has_reached[:] = table.lengths[:] = 0
        has_solution = raise_to_one(table, cells) == REACHED
        table.pinned = terms + cells + 1
        return has_solution

    def rounded(self, shares: Grid, cell: int) -> Sum | None:
        """The least multiple of the simplex's answer that rounds to a sum which empties a cell."""
        tries = np.maximum(_MULTIPLES * shares[: len(self.stars)] + ONE // 2 >> FRACTION_BITS, 0)
        used = np.flatnonzero(tries[-1])
        times, totals = tries[:, used] @ self.counts[used], tries @ self.stars
        for weights in tries[(times.min(axis=1) >= 0) & (times[:, cell] > totals)]:
            return self._summed(weights)
        return None

    def _summed(self, weights: Grid) -> Sum:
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
        """The smallest sum that the search meets; for a quick solve, the first."""
        if state.open_count >= MOST_VARIABLES:
            return None
        terms, found = Terms(state), []
        hopeful = np.array([not state.unsettled_cells[r] >> c & 1 for r, c in terms.cells])
        known = np.array([cell in self._had_sums for cell in terms.cells])
        for cells, sizes, good_enough in (
            (
                known,
                _SIZES_SOUGHT,
                _SMALL_ENOUGH if state.open_count < _MANY_CELLS else LARGEST_SUM,
            ),
            (hopeful & ~known, _SIZES_SOUGHT, LARGEST_SUM),
            (hopeful, _LAST_RESORT, LARGEST_SUM),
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
        hopeful: list[int],
        sizes: Sequence[int],
        deadline: Deadline,
    ) -> Iterator[Sum]:
        """Sums of falling sizes. A cell with none of one size has none smaller."""
        table = self._table
        for size in sizes:
            cells, hopeful, is_loaded = hopeful, [], False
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
                    hopeful.append(cell)
                    if found := terms.rounded(table.shares, cell):
                        yield found
