"""The ladder: human techniques tried easiest first, with no guess and no sight of the solution.

Generating, rating, explaining and hinting all climb this one ladder.
"""

import functools
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ._support.deadline import Deadline
from ._support.jit import entry
from ._support.jit.kernels import address_of, call_at
from .board import Board
from .board.cells import Cell
from .board.grid import Grid
from .board.symmetry import Frame
from .techniques.catalogue import (
    BLOCKS,
    CATALOGUE,
    COUNTING,
    LAST_SCAN,
    TRIAL,
    Scan,
)
from .techniques.chains import REFUTED, Lookahead, Suppositions, trim_chain
from .techniques.engine.findings import apply_simplest, forget_band, mark_cell
from .techniques.engine.rules import GIVEN, SUPPOSED
from .techniques.engine.state import NOTHING, UNLIMITED, State, rewind, start

SOLVED, BROKEN = 0, -1  # Any other outcome is the number of cells left open.

#: Searches for a way to fill a unit, after which one solve gives up.
WORK_BUDGET = 200_000_000


_SCANS = [each.finder.run for each in CATALOGUE if isinstance(each.finder, Scan)]


@entry
def advance(state: State, ceiling: int, last_step: int, check_room: bool) -> int:
    """Take the easiest step, again and again, among the rungs that suppose nothing.

    With `check_room`, a position that is stuck is then searched for a band with no room.
    """
    rung = COUNTING
    while not state.broken and state.steps < last_step and (rung <= ceiling or check_room):
        only_room = rung > ceiling
        state.rung, state.findings, state.only_room = BLOCKS if only_room else rung, 0, only_room
        forget_band(state)
        call_at(state.scans[state.rung], state)
        if state.findings and not state.broken:
            if state.careful:
                apply_simplest(state)
            state.hardest = max(state.hardest, rung)
            state.cells_at_rung[rung] += state.open_count
            rung = COUNTING
        elif only_room or not state.open_count:
            break
        else:
            rung += 1
    return BROKEN if state.broken else state.open_count


class Refutation(NamedTuple):
    """A cell where a star leads to a contradiction. The simplest sorts first."""

    links: int
    cell: Cell
    lookahead: Lookahead


@functools.cache
def _addresses(ceiling: int) -> list[int]:
    return [address_of(scan) for scan in _SCANS[: ceiling + 1]]


class Ladder:
    """One solve at a time. A careful ladder takes the simplest step of each rung and counts
    its choices; a quick one takes every step as it finds it."""

    def __init__(self, *, careful: bool, deadline: Deadline | None = None) -> None:
        self.state = State()
        self.state.careful = self._careful = careful
        self._deadline = deadline or Deadline()
        self._equipped = NOTHING
        #: How each `chain` and `trial` step was found, by its place in the log.
        self.refutations: dict[int, Refutation] = {}

    def load(self, regions: Grid, stars: int) -> None:
        state, size = self.state, len(regions)
        state.side, state.quota = size, stars
        state.region_of[:size, :size] = regions
        start(state)

    def equip(self, ceiling: int) -> None:
        """Give `advance` the scans up to `ceiling`. The harder ones may never need compiling."""
        if ceiling > self._equipped:
            self.state.scans[: len(_SCANS[: ceiling + 1])] = _addresses(ceiling)
            self._equipped = ceiling

    def mark(self, cells: Iterable[Cell], *, star: bool) -> None:
        for row, column in cells:
            mark_cell(self.state, row, column, int(star), GIVEN, 0)

    def climb(self, ceiling: int = TRIAL, last_step: int = UNLIMITED) -> int:
        """Solve as far as the rungs up to `ceiling` go: SOLVED, BROKEN or the cells left open."""
        state = self.state
        self.equip(ceiling)
        while True:
            outcome = advance(state, min(ceiling, LAST_SCAN), last_step, False)
            if outcome <= SOLVED or ceiling <= LAST_SCAN or state.steps >= last_step:
                return outcome
            if not any(map(self._search, range(LAST_SCAN + 1, ceiling + 1))):
                return outcome

    def _search(self, rung: int) -> bool:
        """Take one step of a technique that is more than a scan, if there is one."""
        match CATALOGUE[rung].finder:
            case Suppositions() as suppositions:
                return self._refute(rung, suppositions)
            case Scan():
                raise AssertionError("in the catalogue, scans come before all other techniques")

    def _refute(self, rung: int, suppositions: Suppositions) -> bool:
        """Dot a cell where a star leads to a contradiction, if there is one."""
        state = self.state
        for lookahead in suppositions.lookaheads:
            found = []
            for refutation in self._refutations(lookahead):
                if refutation.links <= suppositions.most_links:
                    found.append(refutation)
                    if not self._careful or lookahead.hasty:
                        break
            if found:
                best = self.refutations[state.steps] = min(found)
                state.rung, state.findings = rung, len(found)
                state.hardest = max(state.hardest, rung)
                mark_cell(state, *best.cell, 0, REFUTED, best.links * state.side)
                return True
        return False

    def _refutations(self, lookahead: Lookahead) -> Iterator[Refutation]:
        state = self.state
        size, steps = state.side, state.steps
        for row, cells in enumerate(state.open[:size].tolist()):
            for column in range(size):
                if cells >> column & 1:
                    links = suppose(state, (row, column), lookahead)
                    rewind(state, steps)
                    if links:
                        yield Refutation(links, (row, column), lookahead)
            self._deadline.check()
            if state.work > WORK_BUDGET:
                return

    def stars(self) -> tuple[Cell, ...]:
        size = self.state.side
        rows = enumerate(self.state.starred[:size].tolist())
        return tuple((row, c) for row, stars in rows for c in range(size) if stars >> c & 1)


def suppose(state: State, cell: Cell, lookahead: Lookahead) -> int:
    """Put a star on a cell and follow it. Returns the links to a contradiction, or 0 for none."""
    return _suppose(state, *cell, lookahead.ceiling, lookahead.stars, lookahead.check_room)


@entry
def _suppose(
    state: State, row: int, column: int, ceiling: int, stars: int, check_room: bool
) -> int:
    supposed, careful, hardest = state.steps, state.careful, state.hardest
    state.careful, state.stars_allowed = 0, stars
    mark_cell(state, row, column, 1, SUPPOSED, 0)
    advance(state, ceiling, UNLIMITED, check_room)
    state.careful, state.hardest = careful, hardest
    return trim_chain(state, supposed) if state.broken else 0


def begin(board: Board, deadline: Deadline | None = None) -> tuple[Ladder, Frame]:
    """A careful ladder on the board's canonical form, so that all eight forms solve alike."""
    ladder, frame = Ladder(careful=True, deadline=deadline), Frame(board)
    ladder.load(frame.regions, board.stars)
    return ladder, frame
