"""The bench on which generating and repairing both move borders and consult the ladder."""

import numpy as np

from .._support.deadline import Deadline
from ..board import Board
from ..board.cells import Cell
from ..board.grid import VOID, Grid
from ..board.symmetry import turned
from ..ladder import BROKEN, SOLVED, Ladder
from ..techniques.catalogue import BANDS, BLOCKS
from ..techniques.engine.state import State, rewind
from ..verify import disagreement
from .draft import Draft, present, settle
from .harden import guess_wrong_star
from .rng import Stream, below

_RIVAL_GUESSES = 6
_MILLION = 1_000_000
# A table, because a floating-point exp() may differ between platforms.
_SETBACK_ODDS = (_MILLION, 367_879, 135_335, 49_787, 18_316, 6_738, 2_479, 912, 335, 123)


class Workshop:
    """A draft board, and the ladder's view of it as its borders move."""

    def __init__(self, size: int, stars: int, stream: Stream, deadline: Deadline) -> None:
        self.deadline = deadline
        self.size, self.stars, self.stream = size, stars, stream
        self.draft = Draft()
        self.draft.side, self.draft.quota = size, stars
        self.draft.region_of[:] = VOID
        #: The solve of the draft as it was last settled.
        self.ladder = Ladder(careful=False, deadline=self.deadline)
        self._spare = Ladder(careful=False, deadline=self.deadline)
        self.steps = 0
        #: Searches for a way to fill a unit, over all ladder runs.
        self.searches = 0

    def spend(self) -> None:
        self.steps += 1
        self.deadline.check()

    def judge(self, ceiling: int) -> int:
        """Run the ladder on the draft, unsettled moves included. Returns the cells left open."""
        self.spend()
        present(self.draft, self._spare.state)
        left = self._spare.climb(min(ceiling, BLOCKS))
        if left > SOLVED and ceiling > BLOCKS and not self._finds_rival():
            left = self._spare.climb(ceiling)
        self.searches += self._spare.state.work
        if left == BROKEN:
            raise disagreement(self.board(), "the ladder found no solution")
        return left

    def _finds_rival(self) -> bool:
        """Guess a few times at a second solution, which would make looking for chains futile."""
        state = self._spare.state
        steps, hardest = state.steps, state.hardest
        for _ in range(_RIVAL_GUESSES):
            left = state.open_count
            while left > SOLVED:
                guess_wrong_star(self.draft, state, self.stream)
                left = self._spare.climb(BANDS)
            rewind(state, steps)
            state.hardest = hardest
            if left == SOLVED:
                return True
        return False

    @property
    def judged(self) -> State:
        """The solve of the latest `judge`, until it is settled."""
        return self._spare.state

    def settle(self, keep: bool) -> bool:
        settle(self.draft, keep)
        if keep:
            self.ladder, self._spare = self._spare, self.ladder
        return keep

    def tolerates(self, rise: int) -> bool:
        """Whether to keep a move that makes things worse by `rise`: with chance exp(-rise)."""
        if rise <= 0:
            return True
        return rise < len(_SETBACK_ODDS) and below(self.stream, _MILLION) < _SETBACK_ODDS[rise]

    def regions(self) -> Grid:
        """A live view of the draft's regions."""
        grid: Grid = self.draft.region_of[: self.size, : self.size]
        return grid

    def board(self, symmetry: int = 0) -> Board:
        return Board(turned(self.regions(), symmetry), self.stars)

    def solution(self, symmetry: int = 0) -> tuple[Cell, ...]:
        starred = self.draft.solution[: self.size, None] >> np.arange(self.size) & 1
        rows, columns = turned(starred, symmetry).nonzero()
        return tuple(zip(rows.tolist(), columns.tolist(), strict=True))
