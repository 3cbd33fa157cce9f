"""The ladder: human techniques tried easiest first, with no guess and no sight of the solution.

Each technique is a rung, numbered by its place in techniques/catalogue.py. A solve takes a step
from the lowest rung that has one, and then starts again from the bottom. It ends when no cell is
open, when it meets a contradiction, or when no rung up to its `ceiling` has a step.

The lower rungs are scans, which the compiled loop `advance` runs. Only when no scan has a step does
`Ladder.climb` try the higher rungs: chains, sums and trials. Generating, rating, explaining and
hinting all use this one ladder.
"""

import functools
from collections.abc import Iterable
from typing import NamedTuple

from ._support.deadline import Deadline
from ._support.jit import address_of
from .board import Board
from .board.cells import Cell, cells_in
from .board.grid import Grid
from .board.symmetry import Frame
from .techniques.catalogue import CATALOGUE, LAST_SCAN, TRIAL
from .techniques.engine.finders import Finding, Scan, Search, Searcher
from .techniques.engine.findings import mark_cell, take_step
from .techniques.engine.rules import PLAYED
from .techniques.engine.scanning import BROKEN, SOLVED, advance, scan_once
from .techniques.engine.state import NOTHING, UNLIMITED, State, start

__all__ = ["BROKEN", "SOLVED", "Ladder", "Solve", "begin", "solve"]


@functools.cache
def _addresses(ceiling: int) -> list[int]:
    """Where each scan's machine code is, up to `ceiling`. A rung that is not a scan has 0."""
    finders = (each.finder for each in CATALOGUE[: ceiling + 1])
    return [address_of(each.run) if isinstance(each, Scan) else 0 for each in finders]


class Ladder:
    """Solves one board at a time, and keeps a log of the steps in `state`.

    A careful ladder finds every step that a rung offers, counts them, and takes only the simplest,
    as ratings and explanations need. A quick ladder (`careful=False`) takes each step as soon as it
    finds it, which is enough for the generator to see how far a board solves.
    """

    def __init__(self, *, careful: bool, deadline: Deadline | None = None) -> None:
        self.state = State()
        self.state.careful = careful
        self.deadline = deadline or Deadline()
        self._equipped = NOTHING
        self._searchers: dict[int, Searcher] = {}
        #: The evidence for each step that a search found, by its place in the log.
        self.evidence: dict[int, object] = {}

    def load(self, regions: Grid, stars: int, given: Iterable[Cell] = ()) -> None:
        """Start a new solve of these regions, with `stars` in each unit and some stars given."""
        state, size = self.state, len(regions)
        state.side, state.quota, state.regions = size, stars, max(regions.max() + 1, 0)
        state.region_of[:size, :size], state.given[:] = regions, 0
        for row, column in given:
            state.given[row] |= 1 << column
        start(state)

    def equip(self, ceiling: int) -> None:
        """Load the scans up to `ceiling`, so that the compiled loop `advance` can call them.

        Scans are loaded on demand, because an easy request need never compile the harder ones.
        """
        if ceiling > self._equipped:
            self.state.scans[: ceiling + 1] = _addresses(ceiling)
            self._equipped = ceiling

    def mark(self, cells: Iterable[Cell], *, star: bool) -> None:
        """Make a player's marks, on those of the cells that are open."""
        for row, column in cells:
            if self.state.open[row] >> column & 1:
                mark_cell(self.state, row, column, int(star), PLAYED, 0)

    def climb(self, ceiling: int = TRIAL, last_step: int = UNLIMITED) -> int:
        """Solve with the rungs up to `ceiling`, and stop early once the log has `last_step` steps.

        Returns SOLVED, BROKEN if the position has no solution, or else the number of open cells.
        """
        state = self.state
        self.equip(ceiling)
        while True:
            self.deadline.check()
            outcome = advance(state, min(ceiling, LAST_SCAN), last_step)
            if outcome <= SOLVED or state.steps >= last_step:
                return outcome
            if not any(map(self._take_step, range(LAST_SCAN + 1, ceiling + 1))):
                return outcome

    def _take_step(self, rung: int) -> bool:
        """Take one step of one technique. Returns False if the technique has none."""
        state = self.state
        if isinstance(CATALOGUE[rung].finder, Scan):
            return scan_once(state, rung) or bool(state.broken)
        if finding := self.search(rung):
            self.log(rung, finding)
        return finding is not None

    def search(self, rung: int) -> Finding | None:
        """The step that a rung above the scans has in this position. It is not yet taken."""
        finder = CATALOGUE[rung].finder
        assert isinstance(finder, Search)
        if rung not in self._searchers:
            self._searchers[rung] = finder.begin()
        return self._searchers[rung].find(self.state, self.deadline)

    def log(self, rung: int, finding: Finding) -> None:
        """Make the marks that a search has found, and add its step to the log."""
        state = self.state
        self.evidence[state.steps] = finding.evidence
        for rows, cells in (state.found_stars, finding.stars), (state.found_dots, finding.dots):
            for row, column in cells:
                rows[row] |= 1 << column
        state.rung, state.findings, state.hardest = rung, finding.choices, max(state.hardest, rung)
        take_step(state, finding.rule, finding.size)

    def rungs_used(self) -> list[int]:
        """The rung of each step so far."""
        return list(self.state.step_rung[: self.state.steps].tolist())

    def stars(self) -> tuple[Cell, ...]:
        return tuple(cells_in(self.state.starred[: self.state.side].tolist()))


class Solve(NamedTuple):
    """A careful solve of a board's canonical form, which `frame` maps to the board as given.

    A board can be turned and mirrored in eight ways. All eight have the same canonical form, so
    they get the same steps and the same rating.
    """

    ladder: Ladder
    frame: Frame
    #: SOLVED, BROKEN or the number of cells left open.
    left: int


def begin(
    frame: Frame, deadline: Deadline, stars: Iterable[Cell] = (), dots: Iterable[Cell] = ()
) -> Ladder:
    """A careful ladder on a canonical form, with a player's marks."""
    ladder = Ladder(careful=True, deadline=deadline)
    ladder.load(frame.regions, frame.board.stars, map(frame.inward, frame.board.given))
    ladder.mark(map(frame.inward, stars), star=True)
    ladder.mark(map(frame.inward, dots), star=False)
    return ladder


def solve(board: Board, deadline: Deadline, ceiling: int = TRIAL) -> Solve:
    """The solve that a board's rating and explanation come from."""
    ladder = begin(frame := Frame(board), deadline)
    return Solve(ladder, frame, ladder.climb(ceiling))
