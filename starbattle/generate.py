"""The generator: place stars, flood regions, reshape them, then run both checks."""

import functools
from collections.abc import Iterator
from typing import Unpack

from ._support.deadline import Deadline
from ._support.seeds import Seed, checked_seed
from .construct.aim import Outcome, outcome_of
from .construct.briefing import lay_out_zones, set_design, share_out_regions
from .construct.flaws import conform, measure_flaws
from .construct.flood import Flood, flood_regions
from .construct.harden import Guesses, Ramble, dead_ends, shake, strain
from .construct.inspection import broken_design, takes_the_effort
from .construct.moves import LEVEL, SMOOTH, WINDING, stir
from .construct.options import Options, takes
from .construct.recipe import Recipe, make_recipe
from .construct.rng import below, seeded, tolerates
from .construct.shortfall import Shortfall
from .construct.squeeze import Progress, squeeze_on
from .construct.stars import StarSearch, place_stars
from .construct.symmetric_stars import OrbitSearch, place_symmetric_stars
from .construct.tactics import tactics_for
from .construct.workshop import FLOOD_WORK, MEASURING_WORK, Workshop
from .errors import BudgetError
from .ladder import SOLVED
from .puzzle import GENERATOR_VERSION, Puzzle
from .techniques.catalogue import BANDS, CHAIN, LAST_SCAN
from .techniques.engine.state import UNLIMITED
from .verify import certify, disagreement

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
_CONFORMING_SWEEPS = 4
# Small boards are hard only with winding borders. Large ones would fray.
_WINDING_UP_TO = 9


@takes(Options)
def generate_puzzle(
    *, seed: Seed | None = None, time_limit: float | None = None, **options: Unpack[Options]
) -> Puzzle:
    """Make a puzzle with exactly one solution, exactly as it was asked for.

    With no options it is a medium 8x8 with one star.

    Args:
        seed: Any integer or string. With the same options it gives the same puzzle, in every
            release. Without it a fresh one is drawn, and kept in `Puzzle.seed`.
        time_limit: Seconds allowed. It never changes the puzzle.

    Raises:
        InputError: An option is wrong, or no such puzzle can exist.
        BudgetError: The search gave up. For `time_limit` it is a `TimeLimitError`.

    >>> puzzle = sb.generate_puzzle(size=10, difficulty="hard", seed=42)
    >>> puzzle.board.stars, puzzle.rating.difficulty
    (2, 'hard')
    """
    return Generation(make_recipe(**options), checked_seed(seed), Deadline(time_limit)).run()


class Generation(Workshop):
    """The search for one puzzle."""

    def __init__(self, recipe: Recipe, seed: Seed, deadline: Deadline) -> None:
        stream = seeded(GENERATOR_VERSION, *recipe.seed_key(), seed)
        super().__init__(recipe.size, recipe.stars, stream, deadline)
        self.recipe, self.seed = recipe, seed
        self._tactics, self._shortfall = tactics_for(recipe), Shortfall(recipe)
        set_design(self.draft, recipe)
        self._pockets = lay_out_zones(self.draft, recipe)
        self._star_search = OrbitSearch() if self.draft.symmetry else StarSearch()
        self._flood = Flood()
        self._flood.pull = self._tactics.pull
        self._winds = recipe.size <= _WINDING_UP_TO
        self._squeezes = 0
        self.work_budget = WORK_BUDGET * max(self.size, 7) ** 3 // 8**3

    def run(self) -> Puzzle:
        while not self._is_spent():
            self.take_care(False)
            if self.flood() and self.squeeze() and self.harden(self.recipe.rungs):
                for _ in self.tune():
                    if puzzle := self._certified():
                        return puzzle
        raise BudgetError(
            f"the search budget ran out before a puzzle was found ({self.recipe}, "
            f"seed {self.seed}): {self._shortfall}"
        )

    def _is_spent(self) -> bool:
        if not self.recipe.wishes:
            return self.steps >= STEP_BUDGET
        return self.work >= self.work_budget

    def _certified(self) -> Puzzle | None:
        recipe = self.recipe
        # The plain star search runs from the top left; a random turn removes its bias.
        turn = 0 if recipe.shapes or self.draft.symmetry else below(self.stream, 8)
        board, solution = self.board(turn), self.solution(turn)
        if option := broken_design(recipe, board):
            raise disagreement(board, f"the search did not keep to {option}")
        is_wanted = functools.partial(takes_the_effort, recipe)
        return certify(board, solution, self.seed, recipe.rungs[-1], is_wanted, self.deadline)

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
        if not is_placed or not flood_regions(draft, self._flood, stream):
            return False
        if not draft.is_designed:
            roughest, rounds = (WINDING, 2 * cells) if self._winds else (LEVEL, cells // 2)
            return stir(draft, stream, roughest, rounds)
        stir(draft, stream, LEVEL, cells // 2)
        measure_flaws(draft)
        flaws_left = conform(draft, stream, _CONFORMING_SWEEPS * cells)
        self.work += FLOOD_WORK * cells * self.size if flaws_left else 0
        self._shortfall.note_flaws(draft)
        return not flaws_left

    def squeeze(self) -> bool:
        """Shrink regions until the ladder finishes the board."""
        progress, tactics, top = Progress(), self._tactics, self.recipe.rungs[-1]
        # The costly rungs are cheaper to reach by hardening, but some designs cannot begin without.
        self._squeezes += 1
        is_worth_it = self._winds or 2 * self._shortfall.fewest_open > self.size**2
        is_bold = self.draft.is_designed and self._squeezes % (2 if is_worth_it else 16) == 0
        ceiling = progress.ceiling = min(top, LAST_SCAN if is_bold else BANDS)
        progress.patience, progress.nudge_one_in = (
            tactics.patience * self.size,
            tactics.nudge_one_in,
        )
        progress.roughest, progress.most_shed = tactics.roughest, tactics.most_shed
        progress.left = progress.best = self.judge(ceiling)
        self.settle(True)
        self.spare.equip(ceiling)
        while squeeze_on(self.draft, self.ladder.state, self.spare.state, progress, self.stream):
            self.deadline.check()
            if is_bold and top > ceiling and self.judge(top) == SOLVED:
                progress.left, ceiling = SOLVED, top
        self.count_runs(progress.runs, progress.searches)
        if progress.left > SOLVED:
            self._shortfall.fewest_open = min(self._shortfall.fewest_open, progress.best)
            return False
        self.settle(self.judge(ceiling) == SOLVED)
        for roughest in self._tactics.reworking:
            self.rework(ceiling, roughest)
        return True

    def rework(self, ceiling: int, roughest: int) -> None:
        """Move the borders of a solvable draft at random, wherever it stays solvable."""
        ramble = Ramble()
        ramble.lowest_rung, ramble.ceiling = UNLIMITED, ceiling
        ramble.roughest, ramble.moves_left = roughest, self.size**2 // 2
        self.ramble(ramble)

    def harden(self, rungs: range) -> bool:
        """Move borders, staying solvable and growing harder, until one of `rungs` is needed."""
        if rungs[0] > CHAIN:
            return self.deepen(rungs)
        if self.ladder.state.hardest in rungs:
            return True
        ramble, patience = Ramble(), _HARDEN_PATIENCE * self.size
        ramble.hardens, ramble.lowest_rung, ramble.ceiling = True, rungs[0], rungs[-1]
        ramble.roughest = WINDING if self._winds or self.draft.is_maze else SMOOTH
        ramble.strain, ramble.moves_left = strain(self.ladder.state), patience
        self.ramble(ramble)
        self.work += (patience - ramble.moves_left) * self.size**2
        if not ramble.moves_left:
            self._shortfall.hardest = max(self._shortfall.hardest, self.ladder.state.hardest)
        return ramble.moves_left > 0

    def deepen(self, rungs: range) -> bool:
        """Like `harden`, for rungs too slow to run on every move: a plain search stands in."""
        guesses, level, record = Guesses(), 1, _FEWEST_DEAD_ENDS
        for _ in range(_HARDEN_PATIENCE * self.size):
            self.spend()
            if not self._shake():
                continue
            ends = dead_ends(self.draft, self.spare.state, guesses, _MOST_DEAD_ENDS * self.size, 1)
            self.count_runs(0, self.spare.state.work)
            if self.settle(100 * ends >= (100 - below(self.stream, _MOST_DEEP_EASING)) * level):
                level = ends
                if ends > record:
                    record = ends + ends // 8
                    if (
                        self.settle(self.judge(rungs[-1]) == SOLVED)
                        and self.ladder.state.hardest in rungs
                    ):
                        return True
        return False

    def tune(self) -> Iterator[None]:
        """Move borders towards the score and the hard steps. Stops at each draft that has them."""
        recipe = self.recipe
        if not recipe.wishes.keys() & {"score", "hard_steps"}:
            yield
            return
        self.take_care(True)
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
            tried = self._measured(ceiling) if self._shake() else None
            is_new = tried is not None and tolerates(
                self.stream, -((outcome.miss - tried.miss) // _MISS_PER_SETBACK)
            )
            if self.settle(is_new):
                outcome = tried

    def _measured(self, ceiling: int) -> Outcome | None:
        if self.judge(ceiling) != SOLVED:
            return None
        self.work += MEASURING_WORK
        outcome = outcome_of(self.recipe, self.spare)
        self._shortfall.note_outcome(outcome)
        return outcome

    def _shake(self) -> bool:
        self.work += self.size**2 if self.draft.is_designed else 0
        return shake(self.draft, self.stream, WINDING)
