"""Turn a flawed board into a proper puzzle by moving as few cells as can be found."""

from collections.abc import Collection, Iterable, Iterator

import numpy as np

from ._support.arguments import one_of
from ._support.deadline import Deadline
from ._support.jit import lowest_bit
from ._support.seeds import Seed, checked_seed
from .board import Board
from .board.cells import Cell, beside, checked_cells
from .board.grid import VOID, BoardLike, Grid, as_board
from .board.rules import check_answer, check_layout_exists
from .board.units import region_patches
from .construct.boards import check_offered, difficulties
from .construct.draft import index_regions, move, present
from .construct.moves import WINDING, can_hand_over, nudge
from .construct.repair_moves import Walk, mend_move, send_home, walk_on
from .construct.rng import below, seeded, tolerates
from .construct.workshop import Workshop
from .errors import BudgetError, InputError
from .ladder import BROKEN, SOLVED, Ladder
from .model import Solution, prove_by
from .puzzle import GENERATOR_VERSION, Puzzle
from .rating import Rating
from .techniques.catalogue import BANDS, BLOCKS, CHAIN, DIFFICULTIES, LAST_SCAN, rungs_of
from .techniques.chains import REFUTED
from .techniques.engine.findings import mark_cell
from .techniques.engine.rules import SUPPOSED
from .techniques.engine.state import UNLIMITED, rewind
from .verify import certify

# Budgets, in ladder runs on a 10x10 board; other sizes get the same number of cells judged.
_IMPROVING_BUDGET = 20_000
_GIVING_UP_BUDGET = 400_000
_BUDGET_CELLS = 100
_SEARCHES_PER_CELL = 8  # Chains on a hard board cost far more than its cells suggest.
_PATIENCE = 15  # Moves without progress in one attempt, for each row of the board.
_MOVE_COST = 3  # The open cells that a moved cell must pay for.
_FRESH_START_BIAS = 6  # The more cells the best repair moves, the more often it is revisited.
_GUESSES = 3000
_WALKS_PER_DESCENT = 3  # Only a descent looks for chains, and it is far slower.
_WALK_PATIENCE = 150
_WALK_RUNS_PER_STEP = 3
_NEAR_MISS = 3  # A repair this much larger than the best may still shrink past it.
_MOVES_PER_BUDGET = 5  # A large repair has more to gain, and is given longer.


def repair(
    board: BoardLike,
    *,
    seed: Seed | None = None,
    difficulty: str | None = None,
    keep: Iterable[Collection[int]] = (),
    time_limit: float | None = None,
) -> Puzzle:
    """Mend a board that has several solutions, or none, or that needs guessing.

    Few cells change region, and no region splits. A board that is fine comes back unchanged.

    Args:
        board: A board or a puzzle.
        seed: Any integer or string; fresh if not given.
        difficulty: If given, the result has exactly this one.
        keep: Regions that must not change, each named by one of its cells.
        time_limit: Seconds allowed.

    Raises:
        InputError: No repair can exist, or an argument is wrong.
        BudgetError: The search gave up. For `time_limit` it is a `TimeLimitError`.

    >>> sb.prove(sb.repair(sb.Board(["AAAA", "BBBB", "CCCC", "DDDD"]))).verdict
    'unique'
    """
    return repair_by(as_board(board), Deadline(time_limit), seed, difficulty, keep)


def repair_by(
    plain: Board,
    deadline: Deadline,
    seed: Seed | None,
    difficulty: str | None,
    keep: Iterable[Collection[int]],
) -> Puzzle:
    check_layout_exists(plain.size, plain.stars)
    rungs = range(CHAIN + 1)
    if difficulty is not None:
        difficulty = one_of("difficulty", difficulty, DIFFICULTIES)
        check_offered(difficulty, difficulties(plain.size, plain.stars), plain.size, plain.stars)
        rungs = rungs_of(difficulty, plain.stars)
    kept = {int(plain.regions[cell]) for cell in checked_cells("keep", keep, plain.size)}
    if VOID in kept:
        raise InputError(
            "keep names a void cell: name a cell of the region to keep", code="bad_cell"
        )
    return Repair(plain, checked_seed(seed), rungs, kept, deadline).run()


def forebears(before: Board, after: Board) -> Grid:
    """For each region of a repair, its number before. They are matched by the cells they share."""
    shared = np.zeros((before.size + 1,) * 2, np.int64)
    np.add.at(shared, (before.regions, after.regions), 1)
    same = np.full(before.size + 1, VOID)
    for _ in range(before.size + 1):
        region, successor = divmod(int(shared.argmax()), before.size + 1)
        same[successor] = region if region < before.size else VOID
        shared[region, :] = shared[:, successor] = -1
    return same


def moved_cells(before: Board, after: Board) -> list[Cell]:
    """The cells that changed region."""
    is_moved = forebears(before, after)[after.regions] != before.regions
    return [(row, column) for row, column in np.argwhere(is_moved).tolist()]


class Repair(Workshop):
    """Many short searches, each round one solution. The smallest repair wins."""

    def __init__(
        self, board: Board, seed: Seed, rungs: range, kept: set[int], deadline: Deadline
    ) -> None:
        stream = seeded(GENERATOR_VERSION, repr(board), str(rungs), str(sorted(kept)), seed)
        super().__init__(board.size, board.stars, stream, deadline)
        self.source, self.seed, self.rungs = board, seed, rungs
        self.original = board.regions
        self.draft.original[: self.size, : self.size] = self.original
        self.draft.frozen = sum(1 << region for region in kept)
        self.draft.smallest[:], self.draft.largest[:] = 1, self.size * self.size
        self._patches = [len(parts) for parts in region_patches(board)]
        self._guesser = Ladder(careful=False)
        self._proof = prove_by(board, self.deadline)
        self.best: Puzzle | None = None
        self.fewest, self._attempts = UNLIMITED, 0
        self._best_regions = self.original

    def run(self) -> Puzzle:
        if self._proof.verdict == "unknown":
            raise self.deadline.error()
        self._reset(self.original)
        self._offer_if_solved()
        if self.best is None and self.draft.frozen.bit_count() >= self.size - 1:
            raise InputError(
                "keep leaves no two regions free to trade cells: keep fewer", code="impossible"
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
        budget = min(
            _GIVING_UP_BUDGET,
            _IMPROVING_BUDGET * max(self.fewest, _MOVES_PER_BUDGET) // _MOVES_PER_BUDGET,
        )
        cells_judged = self.steps * self.size * self.size + self.searches // _SEARCHES_PER_CELL
        return cells_judged > budget * _BUDGET_CELLS

    def _reset(self, regions: Grid) -> None:
        self.regions()[:] = regions
        self.draft.solution[:] = 0
        index_regions(self.draft)

    def _moved(self) -> int:
        return int(np.count_nonzero(self.regions() != self.original))

    def _solve_afresh(self, ceiling: int) -> int:
        """Like `judge`, for a draft that may have no solution."""
        self.spend()
        present(self.draft, self._guesser.state)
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
            if not self._choose_solution() or check_answer(self.board(), self.solution()):
                self.draft.solution[:] = 0
                return False
            left = self.judge(CHAIN)
        elif left == SOLVED:
            self.draft.solution[:] = self._guesser.state.starred
        if left == SOLVED:
            self._offer()
        self.draft.solution[:] = 0
        return left != BROKEN

    def _offer(self) -> None:
        """Keep the draft as the best repair, if it moves fewer cells and passes both checks."""
        moved = self._moved()
        is_foreign = self._proof.solutions and check_answer(self.source, self.solution())
        if moved < self.fewest and not is_foreign and not self._splits_a_region():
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

    def _splits_a_region(self) -> bool:
        regions = self.regions()
        parts = region_patches(self.board())
        return any(len(part) > self._patches[regions[part[0][0]]] for part in parts)

    def _single_moves(self) -> Iterator[tuple[int, int, int]]:
        padded = self.draft.region_of
        for row in range(self.size):
            for column in range(self.size):
                for target in sorted({int(padded[cell]) for cell in beside((row, column))}):
                    if can_hand_over(self.draft, row, column, target):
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
                nudge(self.draft, self.stream, WINDING, self.size * self.size)
        self.settle(True)

    def _start_afresh(self, starts: list[tuple[int, int, int]]) -> None:
        self._reset(self.original)
        if self._proof.verdict == "none":
            self._loosen(starts)
        if self._choose_solution():
            self._attempt()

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
        self._attempt()

    def _attempt(self) -> None:
        self._attempts += 1
        if (
            self.best is not None
            and self.rungs[0] <= LAST_SCAN
            and self._attempts % (_WALKS_PER_DESCENT + 1)
        ):
            self._walk()
        elif self._descend():
            self._undo_needless_moves()
            self._offer()

    def _walk(self) -> None:
        """Look for smaller repairs with the quick rungs alone, which try far more moves."""
        walk = Walk()
        walk.easiest = self.rungs[0]
        walk.ceiling = min(max(BANDS + self._attempts % 3, walk.easiest), self.rungs[-1])
        walk.price = 2 + below(self.stream, 3)
        walk.cost = walk.lowest = walk.fewest = UNLIMITED
        self.judge(walk.ceiling)
        self.settle(True)
        self.spare.equip(walk.ceiling)
        while walk.idle < _WALK_PATIENCE * self.size:
            self.deadline.check()
            walk.fewest = min(walk.fewest, self.fewest + _NEAR_MISS)
            if walk_on(self.draft, self.ladder.state, self.spare.state, walk, self.stream):
                walk.fewest = self._moved()
                regions = self.regions().copy()
                self._undo_needless_moves()
                self._offer()
                self.regions()[:] = regions
                index_regions(self.draft)
                self.judge(walk.ceiling)
                self.settle(True)
        self.steps += walk.runs // _WALK_RUNS_PER_STEP

    def _descend(self) -> bool:
        """Move cells, each at a price, until the ladder finishes at a wanted rung."""
        ceiling, left = self.rungs[-1], self.judge(min(self.rungs[-1], BLOCKS))
        self.settle(True)
        price = _MOVE_COST if self.best else 0  # First find any repair, then a small one.
        cost = lowest = left + price * self._moved()
        idle = 0
        while left != SOLVED or self.ladder.state.hardest not in self.rungs:
            idle += 1
            if idle > _PATIENCE * self.size or self._is_spent():
                return False
            self.spend()
            if mend_move(self.draft, self.ladder.state, self.stream):
                outcome = self.judge(ceiling)
                outcome_cost = outcome + price * self._moved()
                if self.settle(tolerates(self.stream, (outcome_cost - cost) // 2)):
                    left, cost = outcome, outcome_cost
                    if cost < lowest:
                        lowest, idle = cost, 0
        return True

    def _undo_needless_moves(self) -> None:
        moved = UNLIMITED
        while self._moved() < moved:
            moved = self._moved()
            for row, column in np.argwhere(self.regions() != self.original).tolist():
                home = int(self.original[row, column])
                if can_hand_over(self.draft, row, column, home):
                    move(self.draft, row, column, home)
                    solved = self.judge(self.rungs[-1]) == SOLVED
                    self.settle(solved and self.spare.state.hardest in self.rungs)
