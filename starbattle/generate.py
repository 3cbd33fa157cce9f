"""The generator: place stars, flood regions, reshape them, then run both checks."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import NamedTuple

from ._support.deadline import Deadline
from ._support.jit import address_of
from ._support.seeds import Seed, checked_seed
from .board.cells import Cell
from .board.rules import disagreement
from .board.units import split_regions
from .choices import Difficulty, Style, Symmetry, Technique
from .construct.constraints import CuttingConstraint, SolveConstraint
from .construct.constraints.region_size import SIZE_COST
from .construct.near_miss import NearMiss
from .construct.recipe import Recipe, make_recipe
from .construct.rng import below, seeded, tolerates
from .construct.search import FLOOD_WORK, MEASURING_WORK, DraftSearch
from .construct.steps.conform import conform, set_costs
from .construct.steps.flood import Flood, flood_regions
from .construct.steps.harden import Guesses, RandomWalk, dead_ends, hardness, move_a_few
from .construct.steps.moves import LEVEL, SMOOTH, WINDING, nudge, stir
from .construct.steps.settings import DESIGNED, PLAIN, for_board
from .construct.steps.squeeze import Squeeze, squeeze_move, squeeze_on
from .construct.steps.stars import StarSearch, place_stars
from .construct.steps.symmetric_stars import OrbitSearch, place_symmetric_stars
from .construct.steps.zones import lay_out_zones, share_out_regions
from .errors import BudgetError
from .ladder import SOLVED
from .puzzle import STREAM_SALT, Puzzle
from .rating import Rating
from .techniques.catalogue import BANDS, CHAIN, LAST_SCAN
from .techniques.engine.state import UNLIMITED
from .verify import certify

#: Ladder runs and fresh starts after which the search for a plain puzzle gives up.
STEP_BUDGET = 500_000
#: The work allowed for a designed 8x8, which takes some seconds. It grows with the size, cubed.
WORK_BUDGET = 50_000_000

# Moves without success before a fresh start, for each row of the board.
_HARDEN_PATIENCE = 100
_TUNE_PATIENCE = 30
_MOST_DEEP_EASING = 20  # The percentage of its dead ends that a move may give up.
_FEWEST_DEAD_ENDS = 10
_MOST_DEAD_ENDS = 40  # For each row of the board.
_MISS_PER_SETBACK = 3
_WRONG_RUNG = 25  # As a miss.
_CONFORMING_SWEEPS = 4
# Small boards are hard only with winding borders. Large ones would fray.
_WINDING_UP_TO = 9


def generate_puzzle(
    *,
    size: int | None = None,
    stars: int | None = None,
    difficulty: Difficulty | None = None,
    technique: Technique | None = None,
    score: tuple[float, float] | None = None,
    hard_steps: int | None = None,
    symmetry: Symmetry | None = None,
    style: Style | None = None,
    region_size: tuple[int, int] | None = None,
    shapes: Iterable[Iterable[Collection[int]]] | None = None,
    shapeless: bool | None = None,
    voids: int | Iterable[Collection[int]] | None = None,
    given: int | None = None,
    avoid_swastika: bool | None = None,
    seed: Seed | None = None,
    time_limit: float | None = None,
) -> Puzzle:
    """Make a puzzle with exactly one solution, exactly as it was asked for.

    With no options it is a medium 8x8 with one star. An option that is None counts as not given.

    Args:
        size: Cells along one side, from 4 to 25. Without it, the size suits the other options.
        stars: Stars in each row, column and region. Without it, the number suits the size.
        difficulty: "easy", "medium", "hard", "expert" or "extreme".
        technique: The hardest technique that the puzzle needs, in place of a difficulty:
            "counting", "neighbours", "confinement", "placement", "bands", "test_square",
            "blocks", "chain" or "sums".
        score: The lowest and the highest score that the puzzle's rating may have.
        hard_steps: The fewest steps of the solve that use the difficulty's own techniques.
        symmetry: The symmetry of the walls: "half-turn", "quarter-turn" or "diagonal".
        style: "maze" (no 2x2 block in a region), "compact" (short borders) or "islands"
            (figures in a sea).
        region_size: The fewest and the most cells in a region.
        shapes: Lists of (row, column) cells, counted from 0. Each list becomes one region.
        shapeless: Whether to make a board with no regions, and some black cells.
        voids: How many cells are void, or a list of them as (row, column) pairs. A void is a
            black cell, which is in no region and holds no star.
        given: How many stars are placed from the start.
        avoid_swastika: Whether to skip boards whose walls or regions form a swastika. They are
            skipped unless this is False.
        seed: Any integer or string. With the same options and generator version it gives the
            same puzzle. Without it a fresh one is drawn, and kept in `Puzzle.seed`.
        time_limit: Seconds allowed. It never changes the puzzle.

    Raises:
        InputError: An option is wrong, or no such puzzle can exist.
        BudgetError: The search gave up. For `time_limit` it is a `TimeLimitError`.

    >>> puzzle = sb.generate_puzzle(size=10, difficulty="hard", seed=42)
    >>> puzzle.board.stars, puzzle.rating.difficulty
    (2, 'hard')
    """
    deadline = Deadline(time_limit)
    recipe = make_recipe(
        deadline,
        size=size,
        stars=stars,
        difficulty=difficulty,
        technique=technique,
        score=score,
        hard_steps=hard_steps,
        symmetry=symmetry,
        style=style,
        region_size=region_size,
        shapes=shapes,
        shapeless=shapeless,
        voids=voids,
        given=given,
        avoid_swastika=avoid_swastika,
    )
    return Generation(recipe, checked_seed(seed), deadline).run()


class Outcome(NamedTuple):
    """How far a solve is from all that is wanted of it."""

    miss: int
    is_too_easy: bool


class Generation(DraftSearch):
    """The search for one puzzle."""

    def __init__(
        self, recipe: Recipe, seed: Seed, deadline: Deadline, given: Sequence[Cell] = ()
    ) -> None:
        """`given` are stars that a setter has placed."""
        stream = seeded(STREAM_SALT, *recipe.seed_key(), seed)
        super().__init__(recipe.size, recipe.stars, stream, deadline)
        self.recipe, self.seed = recipe, seed
        self._constraints = constraints = recipe.constraints()
        self._cutter = next((c for c in constraints if isinstance(c, CuttingConstraint)), None)
        self._is_designed = not self._cutter and any(each.is_design for each in constraints)
        self._gather_costs()
        self._pockets = lay_out_zones(self.draft, recipe.shapes, recipe.voids, recipe.limits)
        if not self._cutter:
            self.draft.random_move = address_of(nudge)
            self.draft.stuck_move = address_of(squeeze_move)
        for constraint in constraints:
            constraint.prepare(recipe, self)
        self._of_solve = [each for each in constraints if isinstance(each, SolveConstraint)]
        usual = DESIGNED if self._is_designed else PLAIN
        settings = next((each.settings for each in constraints if each.settings), usual)
        self._settings = for_board(settings, self.size, self.stars, self.draft.order > 1)
        self._near_miss = NearMiss(recipe)
        is_hemmed_in = self.draft.symmetry or recipe.voids or given
        self._star_search = OrbitSearch() if is_hemmed_in else StarSearch()
        self.give(given)
        if isinstance(self._star_search, OrbitSearch):
            self._star_search.fixed[:] = self.draft.given
        self._flood = Flood()
        self._flood.pull = self._settings.pull
        self._winds = recipe.size <= _WINDING_UP_TO
        self._squeezes = 0
        self.work_budget = WORK_BUDGET * max(self.size, 7) ** 3 // 8**3

    def _gather_costs(self) -> None:
        costs = (cost for each in self._constraints for cost in each.costs(self.recipe))
        self._costs = [SIZE_COST, *costs]
        if self._is_designed:
            set_costs(self.draft, self._costs)

    def run(self) -> Puzzle:
        while not self._is_spent():
            self.set_careful(False)
            if self.flood() and self.squeeze() and self.harden(self.recipe.rungs):
                for _ in self.tune():
                    if puzzle := self._certified():
                        return puzzle
        raise BudgetError(
            f"the search budget ran out before a puzzle was found ({self.recipe}, "
            f"seed {self.seed}): {self._near_miss}"
        )

    def _is_spent(self) -> bool:
        if not self.recipe.demands:
            return self.steps >= STEP_BUDGET
        return self.work >= self.work_budget

    def _certified(self) -> Puzzle | None:
        recipe = self.recipe
        # The plain star search runs from the top left; a random turn removes its bias.
        turn = 0 if self.draft.has_zones or self.draft.symmetry else below(self.stream, 8)
        board, solution = self.board(turn), self.solution(turn)
        broken = [
            type(each).__name__ for each in self._constraints if not each.is_met(recipe, board)
        ]
        if broken or ((recipe.demands or recipe.shapes) and split_regions(board)):
            raise disagreement(board, f"the search did not keep to {broken or 'whole regions'}")
        if any(each.passes_over(board) for each in self._constraints):
            self._gather_costs()
            return None
        return certify(board, solution, self.seed, recipe.rungs[-1], self._is_wanted, self.deadline)

    def _is_wanted(self, rating: Rating, rungs_used: list[int]) -> bool:
        return max(rungs_used) in self.recipe.rungs and all(
            each.is_met_by(self.recipe, rating, rungs_used) for each in self._of_solve
        )

    def flood(self) -> bool:
        """Try once to place the stars, and to grow regions of the right design round them."""
        self.spend()
        draft, stream, cells, search = self.draft, self.stream, self.size**2, self._star_search
        share_out_regions(draft, self._pockets, stream)
        self.work += FLOOD_WORK * cells
        if isinstance(search, OrbitSearch):
            is_placed = place_symmetric_stars(draft, search, stream)
        else:
            is_placed = place_stars(draft, search, stream)
        if not is_placed:
            return False
        is_cut = (
            self._cutter.cut(self) if self._cutter else flood_regions(draft, self._flood, stream)
        )
        if not is_cut or not all(each.after_flood(self) for each in self._constraints):
            return False
        return self._cutter is not None or self._shape_flood()

    def _shape_flood(self) -> bool:
        """Roughen a flood's borders, and bring its regions within their limits and their design."""
        draft, stream, cells = self.draft, self.stream, self.size**2
        if not self._is_designed:
            roughest, rounds = (WINDING, 2 * cells) if self._winds else (LEVEL, cells // 2)
            return stir(draft, stream, roughest, rounds)
        stir(draft, stream, LEVEL, cells // 2)
        if not conform(draft, stream, _CONFORMING_SWEEPS * cells):
            return True
        self.work += FLOOD_WORK * cells * self.size
        self._near_miss.note_costs(self._costs, draft.cost_excess[: draft.costs].tolist())
        return False

    def squeeze(self) -> bool:
        """Shrink regions until the ladder finishes the board."""
        squeeze, settings, top = Squeeze(), self._settings, self.recipe.rungs[-1]
        # The costly rungs are cheaper to reach by hardening, but some designs cannot begin without.
        self._squeezes += 1
        is_worth_it = self._winds or 2 * self._near_miss.fewest_open > self.size**2
        is_bold = self._is_designed and self._squeezes % (2 if is_worth_it else 16) == 0
        ceiling = squeeze.ceiling = min(top, LAST_SCAN if is_bold else BANDS)
        squeeze.patience, squeeze.nudge_one_in = (
            settings.patience * self.size,
            settings.nudge_one_in,
        )
        squeeze.roughest, squeeze.most_shed = settings.roughest, settings.most_shed
        squeeze.left = squeeze.best = self.try_solve(ceiling)
        self.settle(True)
        self.trial.equip(ceiling)
        while squeeze_on(self.draft, self.ladder.state, self.trial.state, squeeze, self.stream):
            self.deadline.check()
            if is_bold and top > ceiling and self.try_solve(top) == SOLVED:
                squeeze.left, ceiling = SOLVED, top
        self.count_runs(squeeze.runs, squeeze.searches)
        if squeeze.left > SOLVED:
            self._near_miss.fewest_open = min(self._near_miss.fewest_open, squeeze.best)
            return False
        self.settle(self.try_solve(ceiling) == SOLVED)
        for roughest in self._settings.reworking or ():
            self.rework(ceiling, roughest)
        for constraint in self._constraints:
            constraint.after_squeeze(self.recipe, self)
        return True

    def harden(self, rungs: range) -> bool:
        """Move borders, staying solvable and growing harder, until one of `rungs` is needed."""
        if rungs[0] > CHAIN:
            return self.deepen(rungs)
        if self.ladder.state.hardest in rungs:
            return True
        walk, patience = RandomWalk(), _HARDEN_PATIENCE * self.size
        walk.hardens, walk.lowest_rung, walk.ceiling = True, rungs[0], rungs[-1]
        walk.roughest = WINDING if self._winds or self._settings.winds else SMOOTH
        walk.hardness, walk.moves_left = hardness(self.ladder.state), patience
        self.walk(walk)
        self.work += (patience - walk.moves_left) * self.size**2
        if not walk.moves_left:
            self._near_miss.hardest = max(self._near_miss.hardest, self.ladder.state.hardest)
        return walk.moves_left > 0

    def deepen(self, rungs: range) -> bool:
        """Like `harden`, for rungs too slow to run on every move: a plain search stands in."""
        guesses, level, record = Guesses(), 1, _FEWEST_DEAD_ENDS
        for _ in range(_HARDEN_PATIENCE * self.size):
            self.spend()
            if not self._move_a_few():
                continue
            ends = dead_ends(self.draft, self.trial.state, guesses, _MOST_DEAD_ENDS * self.size, 1)
            self.count_runs(0, self.trial.state.work)
            if self.settle(100 * ends >= (100 - below(self.stream, _MOST_DEEP_EASING)) * level):
                level = ends
                if ends > record:
                    record = ends + ends // 8
                    if (
                        self.settle(self.try_solve(rungs[-1]) == SOLVED)
                        and self.ladder.state.hardest in rungs
                    ):
                        return True
        return False

    def tune(self) -> Iterator[None]:
        """Move borders towards the score and the hard steps. Stops at each draft that has them."""
        recipe = self.recipe
        if not self._of_solve:
            yield
            return
        self.set_careful(True)
        outcome, best, idle = self._measured(recipe.rungs[-1]), UNLIMITED, 0
        is_new = self.settle(outcome is not None)
        while outcome is not None and idle < _TUNE_PATIENCE * self.size:
            if is_new and not outcome.miss:
                yield
            best, idle = min(best, outcome.miss), 0 if outcome.miss < best else idle + 1
            ceiling = (
                recipe.rungs[-1]
                if outcome.is_too_easy
                else max(self.ladder.state.hardest, min(recipe.rungs[-1], BANDS))
            )
            tried = self._measured(ceiling) if self._move_a_few() else None
            is_new = tried is not None and tolerates(
                self.stream, -((outcome.miss - tried.miss) // _MISS_PER_SETBACK)
            )
            if self.settle(is_new):
                outcome = tried

    def _measured(self, ceiling: int) -> Outcome | None:
        if self.try_solve(ceiling) != SOLVED:
            return None
        self.work += MEASURING_WORK
        misses = {each: each.miss(self.recipe, self.trial) for each in self._of_solve}
        is_too_easy = any(miss.is_too_easy for miss in misses.values())
        total = sum(miss.amount for miss in misses.values())
        if self.trial.state.hardest not in self.recipe.rungs:
            return Outcome(total + _WRONG_RUNG, True)
        self._near_miss.note_misses(misses)
        return Outcome(total, is_too_easy)

    def _move_a_few(self) -> bool:
        self.work += self.size**2 if self._is_designed else 0
        return move_a_few(self.draft, self.stream, WINDING)
