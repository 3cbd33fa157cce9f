"""The search for a repair: every single move, and then many walks, each round one solution."""

from collections.abc import Container, Iterator

import numpy as np

from .._support.deadline import Deadline
from .._support.jit import address_of, lowest_bit
from .._support.words import listed
from ..argument_names import argument
from ..board import Board
from ..board.cells import beside
from ..board.grid import FREE, VOID, Grid, region_count
from ..board.looks import images
from ..board.rules import is_answer
from ..board.swastikas import find_swastikas
from ..board.units import region_patches
from ..construct.constraints.base import SolveConstraint
from ..construct.constraints.region_size import count_misfit
from ..construct.draft import index_regions, start_solve
from ..construct.layouts.shapeless import move_black
from ..construct.options import constraints_of
from ..construct.rng import below, seeded, tolerates
from ..construct.search import MEASURING_WORK, DraftSearch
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
from .moves import Walk, can_move, carry, moved_count, send_home, walk_on, weigh_move
from .opening import opening_length, opening_rung, steps_too_early, with_only
from .request import Request

# Budgets, in cells that the ladder has been run on.
_BUDGET_PER_MOVED_CELL = 1_500_000  # A large repair has more to gain, and is given longer.
_FULL_BUDGET_FROM = 8  # A smaller board has far fewer repairs to compare, and is given less.
_GIVING_UP_BUDGET = 100_000_000
_PATIENCE = 150  # Moves without progress in one walk, for each row of the board.
_CHAIN_COST = 10  # A walk that looks for chains makes this many times fewer moves.
_FRESH_START_BIAS = 6  # The more cells the best repair moves, the more often it is revisited.
_NEAR_MISS = 3  # A repair this much larger than the best may still shrink past it.
_GUESSES = 3000
_TUNING_MOVES = 30  # Moves that `_tune` may try, for each row of the board.
# A solve's miss is its distance from the request, as in construct/reshaping.py.
_EARLY_STEP = 10  # The miss for each step that comes before the setter's opening.
_WRONG_RUNG = 25  # The miss of a solve whose hardest rung is not a wanted one.
_MISS_PER_SETBACK = 3  # Each rise of this much makes a move e times less likely to be kept.


class Repair(DraftSearch):
    """Many short searches, each round one solution. The smallest repair wins."""

    def __init__(self, request: Request, excluded: Container[Board], deadline: Deadline) -> None:
        board, seed, rungs, kept = request.board, request.seed, request.rungs, request.kept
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
        self._request, self._recipe = request, request.recipe()
        self._constraints = constraints_of({**request.design, "avoid_swastika": False})
        self._scores = [each for each in self._constraints if isinstance(each, SolveConstraint)]
        self._symmetry = request.design.get("symmetry")
        self._prepare_design()
        self._patches = [len(parts) for parts in region_patches(board)]
        self._own_swastikas = find_swastikas(board.regions)
        self._guesser = Ladder(careful=False)
        self._proof = prove_by(board, self.deadline)
        self._has_solution = self._proof.verdict != "none"
        self._opening_rung = 0
        if request.keep_opening and kept and self._has_solution:
            self._opening_rung = opening_rung(with_only(board, kept), rungs[-1], deadline)
        self.best: Puzzle | None = None
        self.fewest = UNLIMITED
        self._best_regions = self.original

    def _prepare_design(self) -> None:
        draft = self.draft
        for constraint in self._constraints:
            constraint.refuse(self._recipe)
            constraint.prepare(self._recipe, self)
        if limits := self._request.design.get("region_size"):
            draft.smallest[:], draft.largest[:] = limits
        for cell in np.ndindex(self.size, self.size) if self._symmetry else ():
            # `twin` gives each region's image under `image_of`, which the moves use. `images` turns
            # the board the opposite way, so it gives the cell whose image is `cell`.
            [before] = images([(cell[0], cell[1])], self.size, str(self._symmetry))
            draft.twin[self.original[before]] = self.original[cell]
        for _ in range(draft.order - 1):  # The images of a kept region cannot change either.
            kept = [region for region in range(draft.regions) if draft.frozen >> region & 1]
            draft.frozen |= sum(1 << int(draft.twin[region]) for region in kept)

    def run(self) -> Puzzle:
        if self._proof.verdict == "unknown":
            raise self.deadline.error()
        self._reset(self.original)
        if self._symmetry and self._has_solution:
            # A symmetric puzzle's only solution is symmetric too. So a board with no symmetric
            # solution is treated as having none, and `_guess_solution` finds only symmetric ones.
            self._has_solution = self._guess_solution()
            self._reset(self.original)
        self._offer_if_solved()
        if self.best is None and self.draft.frozen.bit_count() >= self.size - 1:
            raise InputError(
                f"{argument('keep')} leaves no two regions free to trade cells: keep fewer",
                code="impossible",
            )
        if self.best is None and not any(self._single_moves()):
            raise InputError(
                "no cell is free to change its region: keep fewer regions, open some voids, "
                f"or widen any {argument('region_size')}",
                code="unsupported",
            )
        starts = [] if self.best else self._try_single_moves()
        while self.fewest > 2 and not self._is_spent():
            if self.best is not None and below(self.stream, 2 * self.fewest) > _FRESH_START_BIAS:
                self._revisit_best(self.best)
            else:
                self._start_afresh(starts)
        if self.best is None:
            cures = ["try another seed or difficulty", *(each.cure for each in self._constraints)]
            cures += ["keep fewer regions"] if self.draft.frozen else []
            cures += [f"drop {argument('keep_opening')}"] if self._request.keep_opening else []
            raise BudgetError(
                f"the search budget ran out before this board was repaired: {listed(cures, 'or')}"
            )
        return self.best

    def _is_spent(self) -> bool:
        per_cell = _BUDGET_PER_MOVED_CELL * min(self.size, _FULL_BUDGET_FROM) ** 4
        return self.work > min(_GIVING_UP_BUDGET, per_cell // _FULL_BUDGET_FROM**4 * self.fewest)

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
            if left >= SOLVED and self._symmetry:
                left = self._made_symmetric(left, self._symmetry)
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

    def _made_symmetric(self, left: int, symmetry: str) -> int:
        """Add the images of the guesser's stars, and solve on. BROKEN if one is ruled out."""
        guesser = self._guesser
        while left != BROKEN:
            stars = guesser.stars()
            if not (missing := sorted(set(images(stars, self.size, symmetry)) - set(stars))):
                break
            row, column = missing[0]
            if not guesser.state.open[row] >> column & 1:
                return BROKEN
            mark_cell(guesser.state, row, column, 1, SUPPOSED, 0)
            left = guesser.climb(BANDS)
        return left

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
        is_foreign = self._has_solution and not is_answer(self.source, self.solution())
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
            if puzzle is not None and self._keeps_opening(puzzle.board):
                self.best, self.fewest = puzzle, moved
                self._best_regions = self.regions().copy()

    def _is_wanted(self, rating: Rating, rungs_used: list[int]) -> bool:
        has_score = all(each.is_met_by(self._recipe, rating, rungs_used) for each in self._scores)
        return has_score and max(rungs_used) in self.rungs

    def _keeps_opening(self, board: Board) -> bool:
        request = self._request
        return (
            not request.keep_opening
            or opening_length(self.source, board, request.own, self.deadline) > 0
        )

    def _keeps_its_looks(self) -> bool:
        """Whether the moves have kept the design, split no region, and drawn no swastika."""
        if not all(each.is_met(self._recipe, self.board()) for each in self._constraints):
            return False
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
            if carry(self.draft, *single) and self._offer_if_solved():
                hopeful.append(single)
            self.settle(False)
            if self.best is not None or self._is_spent():
                break
        return hopeful

    def _loosen(self, starts: list[tuple[int, int, int]]) -> None:
        """Move cells of a board with no solution, in the hope that it then has one."""
        if starts:
            carry(self.draft, *starts[below(self.stream, len(starts))])
        else:
            reach = min(2 + self.steps // self.size, self.size * self.size // 2)
            for _ in range(2 + below(self.stream, reach)):
                self._nudge(self.draft, self.stream, WINDING, self.size * self.size)
        self.settle(True)

    def _start_afresh(self, starts: list[tuple[int, int, int]]) -> None:
        self._reset(self.original)
        if not self._has_solution:
            self._loosen(starts)
        if self._choose_solution() and self._fit_sizes():
            self._walk()

    def _fit_sizes(self) -> bool:
        """Move cells until each region's size is within `region_size`. False if that fails."""
        misfit = count_misfit(self.draft) if self.draft.regions else 0
        for _ in range(_PATIENCE * self.size):
            if not misfit:
                break
            self.spend()
            nudge(self.draft, self.stream, WINDING, self.size**2)
            after = count_misfit(self.draft)
            if self.settle(
                after < misfit or (after == misfit and not below(self.stream, self.size))
            ):
                misfit = after
        return not misfit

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
                    if self._tune():
                        self._offer()
                    self._resume(regions, walk)
        self.count_runs(walk.runs, walk.searches)

    def _resume(self, regions: Grid, walk: Walk) -> None:
        self.regions()[:] = regions
        index_regions(self.draft)
        self.try_solve(walk.ceiling)
        self.settle(True)
        self.trial.equip(walk.ceiling)

    def _undo_needless_moves(self, *, with_wishes: bool = False) -> None:
        moved = UNLIMITED
        while moved_count(self.draft) < moved:
            moved = moved_count(self.draft)
            for row, column in np.argwhere(self.regions() != self.original).tolist():
                home = int(self.original[row, column])
                if carry(self.draft, row, column, home):
                    self.settle(self._miss(with_wishes=with_wishes) == 0)

    def _tune(self) -> bool:
        """Move a solved draft toward the score and the opening. True if it has them."""
        if not self._scores and not self._request.keep_opening:
            return True
        self.set_careful(True)
        miss = self._miss(with_wishes=True)
        for _ in range(_TUNING_MOVES * self.size):
            if miss in (0, UNLIMITED):
                break
            self._nudge(self.draft, self.stream, WINDING, self.size**2)
            tried = self._miss(with_wishes=True)
            is_near = tried != UNLIMITED and tolerates(
                self.stream, -((miss - tried) // _MISS_PER_SETBACK)
            )
            if self.settle(is_near):
                miss = tried
        if not miss:
            self._undo_needless_moves(with_wishes=True)
        self.set_careful(False)
        return not miss

    def _miss(self, *, with_wishes: bool) -> int:
        """How far the solve is from the wanted rungs. `with_wishes` adds score and opening."""
        if self.try_solve(self.rungs[-1]) != SOLVED:
            return UNLIMITED
        miss = 0 if self.trial.state.hardest in self.rungs else _WRONG_RUNG
        if with_wishes:
            self.work += MEASURING_WORK
            miss += sum(each.miss(self._recipe, self.trial).amount for each in self._scores)
        if with_wishes and self._request.keep_opening:
            has_moved = self.regions() != self.original
            changed = {*self.regions()[has_moved].tolist(), *self.original[has_moved].tolist()}
            own = sum(1 << region for region in self._request.own - changed)
            miss += _EARLY_STEP * steps_too_early(self.trial, own, self._opening_rung)
        return miss
