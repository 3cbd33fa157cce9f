"""What generating, repairing and sampling share: a draft, and the ladder's solve of it."""

from collections.abc import Callable, Iterable
from contextvars import ContextVar

import numpy as np

from .._support.deadline import Deadline
from ..board import Board
from ..board.cells import Cell, cells_in
from ..board.grid import FREE, REGION_LETTERS, VOID, Grid, lettering, square_rows
from ..board.rules import disagreement
from ..board.symmetry import turned, turned_cell
from ..ladder import BROKEN, SOLVED, Ladder
from ..techniques.catalogue import BLOCKS
from ..techniques.engine.state import UNLIMITED
from .draft import Draft, settle, start_solve
from .rng import Stream
from .steps.harden import RandomWalk, finds_second_solution, is_kept, walk_randomly

# Work is counted and not timed, so that a seed ends the same way on every machine. One unit is
# what a ladder run spends on one cell, and the figures below convert other jobs to that unit.
FLOOD_WORK = 10  # For each cell of a fresh start.
MEASURING_WORK = 1500  # For measuring the score or the hard steps of one solve.
_CALL_WORK = 100
_SEARCHES_PER_WORK = 2
_ENTRIES_PER_WORK = 50

#: A function to call with each new search, so that a command can show the search's progress.
WATCHER: ContextVar[Callable[["DraftSearch"], None] | None] = ContextVar("watcher", default=None)


class DraftSearch:
    """A draft board, and the ladder's view of it as its borders move."""

    def __init__(self, size: int, stars: int, stream: Stream, deadline: Deadline) -> None:
        self.deadline = deadline
        self.size, self.stars, self.stream = size, stars, stream
        self.draft = Draft()
        self.draft.side, self.draft.quota, self.draft.regions = size, stars, size
        self.draft.region_of[:] = VOID
        self.draft.order, self.draft.twin[FREE:] = 1, (FREE, VOID)
        #: The solve of the draft without its pending moves.
        self.ladder = Ladder(careful=False, deadline=self.deadline)
        #: The solve of the draft with its pending moves. It becomes `ladder` if they are kept.
        self.trial = Ladder(careful=False, deadline=self.deadline)
        #: The ladder runs and fresh starts so far.
        self.steps = 0
        self.work = 0
        if watch := WATCHER.get():
            watch(self)

    def give(self, stars: Iterable[Cell]) -> None:
        """Mark some stars as given, so that the ladder starts from them."""
        for row, column in stars:
            self.draft.given[row] |= 1 << column

    def spend(self) -> None:
        """Count one step against the budget, and raise if the time limit has passed."""
        self.steps += 1
        self.work += _CALL_WORK
        self.deadline.check()

    def count_runs(self, runs: int, searches: int) -> None:
        """Count a kernel's ladder runs, and the searching that the techniques did in them."""
        self.steps += runs
        self.work += runs * self.size**2 + searches // _SEARCHES_PER_WORK

    def try_solve(self, ceiling: int) -> int:
        """Run the ladder up to the rung `ceiling` on the draft, with its pending moves.

        Returns the number of cells left undecided, which is SOLVED if there are none. The slow
        rungs are skipped if a few guesses find a second solution, since no rung could then finish.
        """
        self.spend()
        start_solve(self.draft, self.trial.state)
        left = self.climb(min(ceiling, BLOCKS))
        if (
            left > SOLVED
            and ceiling > BLOCKS
            and not finds_second_solution(self.draft, self.trial.state, self.stream)
        ):
            left = self.climb(ceiling)
        self.work += self.size**2 + self.trial.state.work // _SEARCHES_PER_WORK
        self.work += self.trial.state.sum_work // _ENTRIES_PER_WORK
        return left

    def climb(self, ceiling: int) -> int:
        """Go on with the solve in `trial`."""
        left = self.trial.climb(ceiling)
        # A contradiction is a bug only if the draft has a known solution. A squeeze that frees the
        # stars erases that solution, and its moves may then make the draft unsolvable.
        if left == BROKEN and self.draft.solution.any():
            raise disagreement(self.board(), "the ladder found no solution")
        return left

    def walk(self, walk: RandomWalk) -> None:
        """Make a walk's random moves, until they run out or the wanted rung is needed.

        The kernel runs only the ladder's scans. If a move needs a higher rung to be judged, the
        kernel returns with the move pending, and the solve is finished here.
        """
        self.ladder.equip(walk.ceiling)
        self.trial.equip(walk.ceiling)
        while walk.moves_left and self.ladder.state.hardest < walk.lowest_rung:
            self.deadline.check()
            is_pending = walk_randomly(
                self.draft, self.ladder.state, self.trial.state, walk, self.stream
            )
            if walk.kept % 2:  # The kernel swapped the two solves for each move that it kept.
                self.ladder, self.trial = self.trial, self.ladder
            if is_pending:
                self.climb(walk.ceiling)
                self.settle(is_kept(self.trial.state, walk, self.stream))
        self.count_runs(walk.runs, walk.searches)

    def rework(self, ceiling: int, roughest: int) -> None:
        """Make random moves on a solvable draft, wherever it stays solvable."""
        walk = RandomWalk()
        walk.lowest_rung, walk.ceiling = UNLIMITED, ceiling
        walk.roughest, walk.moves_left = roughest, self.size**2 // 2
        self.walk(walk)

    def set_careful(self, careful: bool) -> None:
        """Have `try_solve` solve as a rating does, or as quickly as it can."""
        self.ladder.state.careful = self.trial.state.careful = careful

    def settle(self, keep: bool) -> bool:
        """Keep the pending moves and their solve, or take the moves back. Returns `keep`."""
        settle(self.draft, keep)
        if keep:
            self.ladder, self.trial = self.trial, self.ladder
        return keep

    def regions(self) -> Grid:
        """A live view of the draft's regions."""
        grid: Grid = self.draft.region_of[: self.size, : self.size]
        return grid

    def board(self, symmetry: int = 0) -> Board:
        """The draft as a board, in one of its eight turns and reflections. 0 leaves it as it is."""
        cells = turned(self.regions(), symmetry).astype(np.uint8).tobytes()
        letters = cells.translate(lettering(REGION_LETTERS)).decode()
        return Board(
            square_rows(letters, self.size), self.stars, self._cells(self.draft.given, symmetry)
        )

    def solution(self, symmetry: int = 0) -> tuple[Cell, ...]:
        return self._cells(self.draft.solution, symmetry)

    def _cells(self, rows: Grid, symmetry: int) -> tuple[Cell, ...]:
        stars = cells_in(rows[: self.size].tolist())
        return tuple(sorted([turned_cell(star, self.size, symmetry) for star in stars]))
