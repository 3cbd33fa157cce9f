"""The search for a repair: every single move, and then many walks, each round one solution."""

from collections.abc import Container, Iterator

import numpy as np

from .._support.deadline import Deadline
from .._support.jit import address_of, lowest_bit
from .._support.seeds import Seed
from ..argument_names import argument
from ..board import Board
from ..board.cells import beside
from ..board.grid import FREE, VOID, Grid, region_count
from ..board.rules import is_answer
from ..board.swastikas import find_swastikas
from ..board.units import region_patches
from ..construct.draft import index_regions, move, start_solve
from ..construct.layouts.shapeless import move_black
from ..construct.rng import below, seeded
from ..construct.search import DraftSearch
from ..construct.steps.moves import WINDING, nudge
from ..errors import BudgetError, InputError
from ..ladder import BROKEN, SOLVED, Ladder
from ..model import Solution, prove_by
from ..puzzle import STREAM_SALT, Puzzle
from ..rating import Rating
from ..techniques.catalogue import BANDS, BLOCKS, CHAIN
from ..techniques.chains import REFUTED
from ..techniques.engine.findings import mark_cell
from ..techniques.engine.rules import SUPPOSED
from ..techniques.engine.state import UNLIMITED, rewind
from ..verify import certify
from .moves import Walk, can_move, moved_count, send_home, walk_on, weigh_move

# Budgets, in cells that the ladder has been run on.
_BUDGET_PER_MOVED_CELL = 1_500_000  # A large repair has more to gain, and is given longer.
_GIVING_UP_BUDGET = 100_000_000
_PATIENCE = 150  # Moves without progress in one walk, for each row of the board.
_CHAIN_COST = 10  # A walk that looks for chains makes this many times fewer moves.
_FRESH_START_BIAS = 6  # The more cells the best repair moves, the more often it is revisited.
_NEAR_MISS = 3  # A repair this much larger than the best may still shrink past it.
_GUESSES = 3000


class Repair(DraftSearch):
    """Many short searches, each round one solution. The smallest repair wins."""

    def __init__(
        self,
        board: Board,
        seed: Seed,
        rungs: range,
        kept: set[int],
        excluded: Container[Board],
        deadline: Deadline,
    ) -> None:
        stream = seeded(STREAM_SALT, repr(board), str(rungs), str(sorted(kept)), seed)
        super().__init__(board.size, board.stars, stream, deadline)
        self.source, self.seed, self.rungs = board, seed, rungs
        self.original, self._excluded = board.regions, excluded
        self._nudge = move_black if board.shapeless else nudge
        self.draft.random_move, self.draft.most_black = address_of(self._nudge), self.size**2
        self.draft.regions = region_count(board)
        self.give(board.given)
        self.draft.original[: self.size, : self.size] = self.original
        self.draft.frozen = sum(1 << region for region in kept)
        self.draft.smallest[:], self.draft.largest[:] = 1, self.size * self.size
        self._patches = [len(parts) for parts in region_patches(board)]
        self._own_swastikas = find_swastikas(board.regions)
        self._guesser = Ladder(careful=False)
        self._proof = prove_by(board, self.deadline)
        self.best: Puzzle | None = None
        self.fewest = UNLIMITED
        self._best_regions = self.original

    def run(self) -> Puzzle:
        if self._proof.verdict == "unknown":
            raise self.deadline.error()
        self._reset(self.original)
        self._offer_if_solved()
        if self.best is None and self.draft.frozen.bit_count() >= self.size - 1:
            raise InputError(
                f"{argument('keep')} leaves no two regions free to trade cells: keep fewer",
                code="impossible",
            )
        starts = [] if self.best else self._try_single_moves()
        while self.fewest > 2 and not self._is_spent():
            if self.best is not None and below(self.stream, 2 * self.fewest) > _FRESH_START_BIAS:
                self._revisit_best(self.best)
            else:
                self._start_afresh(starts)
        if self.best is None:
            raise BudgetError(
                "the search budget ran out before this board was repaired: "
                "try another seed or difficulty, or keep fewer regions"
            )
        return self.best

    def _is_spent(self) -> bool:
        return self.work > min(_GIVING_UP_BUDGET, _BUDGET_PER_MOVED_CELL * self.fewest)

    def _reset(self, regions: Grid) -> None:
        self.regions()[:] = regions
        self.draft.solution[:] = 0
        index_regions(self.draft)

    def _solve_afresh(self, ceiling: int) -> int:
        """Like `try_solve`, for a draft that may have no solution."""
        self.spend()
        start_solve(self.draft, self._guesser.state)
        return self._guesser.climb(ceiling)

    def _guess_solution(self) -> bool:
        """Search at random for a solution of the draft, and make it the draft's own.

        CP-SAT would be quicker, but its choice of solution must never decide a seed's puzzle.
        """
        state, guesses = self._guesser.state, []
        left = self._solve_afresh(BLOCKS)
        for _ in range(_GUESSES):
            if left == SOLVED:
                self.draft.solution[:] = state.starred
                return True
            self.spend()
            if left != BROKEN:
                rows = state.open[: self.size].tolist()
                row = min(
                    (r for r in range(self.size) if rows[r]), key=lambda r: rows[r].bit_count()
                )
                for _ in range(below(self.stream, rows[row].bit_count())):
                    rows[row] &= rows[row] - 1
                guesses.append((state.steps, row, lowest_bit(rows[row])))
                mark_cell(state, *guesses[-1][1:], 1, SUPPOSED, 0)
            elif guesses:
                steps, *cell = guesses.pop()
                rewind(state, steps)
                mark_cell(state, cell[0], cell[1], 0, REFUTED, 0)
            else:
                return False
            left = self._guesser.climb(BANDS)
        return False

    def _offer_if_solved(self) -> bool:
        """Offer the draft if the ladder finishes it. False if no solution was found for it."""
        left = self._solve_afresh(min(self.rungs[-1], BLOCKS))
        if left > SOLVED and self.rungs[-1] == CHAIN:
            if not self._choose_solution() or not is_answer(self.board(), self.solution()):
                self.draft.solution[:] = 0
                return False
            left = self.try_solve(CHAIN)
        elif left == SOLVED:
            self.draft.solution[:] = self._guesser.state.starred
        if left == SOLVED:
            self._offer()
        self.draft.solution[:] = 0
        return left != BROKEN

    def _offer(self) -> None:
        """Keep the draft as the best repair, if it moves fewer cells and passes both checks."""
        moved = moved_count(self.draft)
        is_foreign = self._proof.solutions and not is_answer(self.source, self.solution())
        is_better = moved < self.fewest and self.board() not in self._excluded
        if is_better and not is_foreign and self._keeps_its_looks():
            puzzle = certify(
                self.board(),
                self.solution(),
                self.seed,
                self.rungs[-1],
                self._is_wanted,
                self.deadline,
            )
            if puzzle is not None:
                self.best, self.fewest = puzzle, moved
                self._best_regions = self.regions().copy()

    def _is_wanted(self, _: Rating, rungs_used: list[int]) -> bool:
        return max(rungs_used) in self.rungs

    def _keeps_its_looks(self) -> bool:
        """Whether the moves have split no region, and have drawn no swastika."""
        has_no_new_swastika = find_swastikas(self.regions()) <= self._own_swastikas
        return has_no_new_swastika and not self._splits_a_region()

    def _splits_a_region(self) -> bool:
        regions = self.regions()
        parts = region_patches(self.board())
        return any(len(part) > self._patches[regions[part[0][0]]] for part in parts)

    def _single_moves(self) -> Iterator[tuple[int, int, int]]:
        padded = self.draft.region_of
        for row in range(self.size):
            for column in range(self.size):
                near = {int(padded[cell]) for cell in beside((row, column))}
                for target in sorted(near) if self.draft.regions else (VOID, FREE):
                    if can_move(self.draft, row, column, target):
                        yield row, column, target

    def _try_single_moves(self) -> list[tuple[int, int, int]]:
        """Try every repair of one cell. Returns the moves that leave the board a solution."""
        hopeful = []
        for single in self._single_moves():
            move(self.draft, *single)
            if self._offer_if_solved():
                hopeful.append(single)
            self.settle(False)
            if self.best is not None or self._is_spent():
                break
        return hopeful

    def _loosen(self, starts: list[tuple[int, int, int]]) -> None:
        """Move cells of a board with no solution, in the hope that it then has one."""
        if starts:
            move(self.draft, *starts[below(self.stream, len(starts))])
        else:
            reach = min(2 + self.steps // self.size, self.size * self.size // 2)
            for _ in range(2 + below(self.stream, reach)):
                self._nudge(self.draft, self.stream, WINDING, self.size * self.size)
        self.settle(True)

    def _start_afresh(self, starts: list[tuple[int, int, int]]) -> None:
        self._reset(self.original)
        if self._proof.verdict == "none":
            self._loosen(starts)
        if self._choose_solution():
            self._walk()

    def _choose_solution(self) -> bool:
        if self._proof.verdict != "unique":
            return self._guess_solution()
        self._adopt(self._proof.solutions[0])
        return True

    def _adopt(self, solution: Solution) -> None:
        for row, column in solution:
            self.draft.solution[row] |= 1 << column

    def _revisit_best(self, best: Puzzle) -> None:
        """Send some of the best repair's cells home, and look for a cheaper way to finish."""
        self._reset(self._best_regions)
        self._adopt(best.solution)
        for _ in range(2 + below(self.stream, self.fewest // 2 + 1)):
            send_home(self.draft, self.stream)
        self._walk()

    def _walk(self) -> None:
        """Move cells, each at a price, and offer each repair that is met on the way."""
        walk, rungs = Walk(), self.rungs
        # A low ceiling tries far more moves, and a high one accepts more boards.
        lowest = min(max(BANDS, rungs[0]), rungs[-1])
        walk.easiest, walk.ceiling = rungs[0], lowest + below(self.stream, rungs[-1] + 1 - lowest)
        walk.price = 2 + below(self.stream, 3) if self.best else 0  # Any repair will do at first.
        walk.cost = walk.lowest = walk.fewest = UNLIMITED
        self._resume(self.regions().copy(), walk)
        patience = _PATIENCE * self.size // (_CHAIN_COST if walk.ceiling > BLOCKS else 1)
        while walk.idle < patience and (walk.price or not self.best):
            self.deadline.check()
            walk.fewest = min(walk.fewest, self.fewest + _NEAR_MISS)
            solves = self.draft, self.ladder.state, self.trial.state, walk, self.stream
            if walk_on(*solves):
                self.climb(walk.ceiling)
                if weigh_move(*solves):
                    walk.fewest, regions = moved_count(self.draft), self.regions().copy()
                    self._undo_needless_moves()
                    self._offer()
                    self._resume(regions, walk)
        self.count_runs(walk.runs, walk.searches)

    def _resume(self, regions: Grid, walk: Walk) -> None:
        self.regions()[:] = regions
        index_regions(self.draft)
        self.try_solve(walk.ceiling)
        self.settle(True)
        self.trial.equip(walk.ceiling)

    def _undo_needless_moves(self) -> None:
        moved = UNLIMITED
        while moved_count(self.draft) < moved:
            moved = moved_count(self.draft)
            for row, column in np.argwhere(self.regions() != self.original).tolist():
                home = int(self.original[row, column])
                if can_move(self.draft, row, column, home):
                    move(self.draft, row, column, home)
                    solved = self.try_solve(self.rungs[-1]) == SOLVED
                    self.settle(solved and self.trial.state.hardest in self.rungs)
