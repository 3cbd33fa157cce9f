"""The ladder: human techniques tried easiest first, with no guess and no sight of the solution.

Generating, rating, explaining and hinting all climb it.
"""

import functools
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ._support.deadline import Deadline
from ._support.jit import entry, kernel, lowest_bit
from ._support.jit.kernels import address_of, call_at
from .board import Board
from .board.cells import Cell, cells_in
from .board.grid import Grid
from .board.symmetry import Frame
from .techniques.catalogue import (
    BLOCKS,
    CATALOGUE,
    CHAIN,
    COUNTING,
    LAST_SCAN,
    TEST_SQUARE,
    TRIAL,
    Scan,
    Search,
)
from .techniques.chains import REFUTED, Lookahead, Suppositions, Tally, trim_chain
from .techniques.engine.findings import apply_simplest, forget_band, mark_cell, take_step
from .techniques.engine.rules import GIVEN, SUPPOSED
from .techniques.engine.state import NOTHING, UNLIMITED, State, rewind, start
from .techniques.sums import Sum, SumSearch

SOLVED, BROKEN = 0, -1  # Any other outcome is the number of cells left open.

#: Searches for a way to fill a unit, after which one solve gives up.
WORK_BUDGET = 200_000_000
_WORK_PER_CALL = 20_000  # About a millisecond.
_LOOKS_PER_TERM = 3  # What a step's size counts for each unit or block, as `blocks` does.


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
    """A cell where a star leads to a contradiction."""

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
        self.state.careful = careful
        self.deadline = deadline or Deadline()
        self._equipped, self._tally = NOTHING, Tally()
        #: How each `chain` and `trial` step was found, by its place in the log.
        self.refutations: dict[int, Refutation] = {}
        #: Likewise, the argument of each `sums` step.
        self.arguments: dict[int, Sum] = {}
        self._searches: dict[int, SumSearch] = {}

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
            self.deadline.check()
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
            case Search() as search:
                return self._argue(rung, search)
            case Scan():
                raise AssertionError("in the catalogue, scans come before all other techniques")

    def _argue(self, rung: int, search: Search) -> bool:
        state = self.state
        if rung not in self._searches:
            self._searches[rung] = search.begin()
        if argument := self._searches[rung].find(state, self.deadline):
            self.arguments[state.steps] = argument
            for row, column in argument.empty:
                state.found_dots[row] |= 1 << column
            state.rung, state.hardest = rung, max(state.hardest, rung)
            take_step(state, search.rule, _LOOKS_PER_TERM * argument.size)
        return argument is not None

    def _refute(self, rung: int, suppositions: Suppositions) -> bool:
        """Dot a cell where a star leads to a contradiction, if there is one."""
        state, tally = self.state, self._tally
        for lookahead in suppositions.lookaheads:
            tally.ceiling, tally.stars, tally.check_room, tally.hasty = lookahead
            tally.most_links, tally.found, tally.next_row = suppositions.most_links, 0, 0
            while _try_rows(state, tally, min(state.work + _WORK_PER_CALL, WORK_BUDGET)):
                if state.work > WORK_BUDGET:
                    break
                self.deadline.check()
            if tally.found:
                cell = tally.row, tally.column
                self.refutations[state.steps] = Refutation(cell, lookahead)
                state.rung, state.findings = rung, tally.found
                state.hardest = max(state.hardest, rung)
                mark_cell(state, *cell, 0, REFUTED, tally.links * state.side)
                return True
        return False

    def rungs_used(self) -> list[int]:
        """The rung of each step so far."""
        return list(self.state.step_rung[: self.state.steps].tolist())

    def stars(self) -> tuple[Cell, ...]:
        return tuple(cells_in(self.state.starred[: self.state.side].tolist()))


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


@kernel
def _try_row(state: State, tally: Tally, row: int) -> bool:
    """Suppose a star on each open cell of a row. True if there is no need to look further."""
    steps, cells = state.steps, state.open[row]
    while cells:
        column = lowest_bit(cells)
        cells &= cells - 1
        links = _suppose(state, row, column, tally.ceiling, tally.stars, bool(tally.check_room))
        rewind(state, steps)
        if 0 < links <= tally.most_links:
            if not tally.found or links < tally.links:
                tally.links, tally.row, tally.column = links, row, column
            tally.found += 1
            if tally.hasty or not state.careful:
                return True
    return False


@entry
def _try_rows(state: State, tally: Tally, pause: int) -> bool:
    """Try the next rows, until the work passes `pause`. False once the search is over."""
    while tally.next_row < state.side and not _try_row(state, tally, tally.next_row):
        tally.next_row += 1
        if state.work > pause:
            return True
    return False


class Solve(NamedTuple):
    """A careful solve of a board's canonical form, so that all eight forms solve alike."""

    ladder: Ladder
    frame: Frame
    #: SOLVED, BROKEN or the cells left open.
    left: int


def begin(
    frame: Frame, deadline: Deadline, stars: Sequence[Cell] = (), dots: Sequence[Cell] = ()
) -> Ladder:
    """A careful ladder on a canonical form, with a player's marks."""
    ladder = Ladder(careful=True, deadline=deadline)
    ladder.load(frame.regions, frame.board.stars)
    ladder.mark(map(frame.inward, stars), star=True)
    ladder.mark(map(frame.inward, dots), star=False)
    return ladder


def first_solve(board: Board, deadline: Deadline, ceiling: int = TRIAL) -> Solve:
    """The solve that every release has made. It has blind spots: see `corrected`."""
    ladder = begin(frame := Frame(board), deadline)
    return Solve(ladder, frame, ladder.climb(ceiling))


def corrected(first: Solve) -> Solve:
    """A solve without blind spots, if that needs less; or else the first solve itself."""
    hardest = first.ladder.state.hardest if first.left == SOLVED else len(CATALOGUE)
    if hardest <= TEST_SQUARE:
        return first
    ladder = begin(first.frame, first.ladder.deadline)
    ladder.state.sees_all = True
    # The rungs past `chain` gain nothing: it has found whatever `test_square` missed.
    left = ladder.climb(min(hardest - 1, CHAIN))
    return Solve(ladder, first.frame, left) if left == SOLVED else first


def solve(board: Board, deadline: Deadline) -> Solve:
    """The solve that a board's rating and explanation come from."""
    return corrected(first_solve(board, deadline))
