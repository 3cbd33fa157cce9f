"""Reshapes a new draft, whatever its layout, until the ladder solves it in the way that is wanted.

A draft that has just been cut has its placed stars as one solution, but usually has many others.
Three searches move the borders, one after another. Only the first may change the solution.

1. `squeeze` takes choices away where the ladder is stuck, until the ladder finishes the board. The
   ladder never guesses, so the board then has one solution.
2. `harden` makes random moves that keep the board solvable, and prefers those that make the solve
   harder, until the solve needs the wanted rung.
3. `tune` goes on with such moves until the score and the count of hard steps are as wanted.

For a few requests, the search in steering.py takes the place of `harden` and `tune`.

The layout supplies the moves. So on a shapeless board, a "border move" turns a cell black or open.
"""

from collections.abc import Iterator
from typing import NamedTuple

from .._support.deadline import Deadline
from ..ladder import SOLVED, Ladder
from ..techniques.catalogue import BANDS, CHAIN, LAST_SCAN
from ..techniques.engine.state import UNLIMITED
from .constraints.base import SolveConstraint
from .near_miss import NearMiss
from .recipe import Recipe
from .rng import Stream, below, tolerates
from .search import MEASURING_WORK, DraftSearch
from .steps.harden import Guesses, RandomWalk, dead_ends, hardness, move_a_few
from .steps.moves import SMOOTH, WINDING
from .steps.settings import WINDING_UP_TO, Settings, with_free_stars
from .steps.squeeze import Squeeze, squeeze_on

# The moves allowed without success before a fresh start, for each row of the board.
_HARDEN_PATIENCE = 100
_TUNE_PATIENCE = 30
#: The largest percentage of a board's dead ends that one move may give up.
_MOST_DEAD_ENDS_LOST = 20
#: A board with no more dead ends than this is not worth a run of the slowest rungs.
_FEWEST_DEAD_ENDS = 10
#: A board with this many dead ends for each row is taken to be too hard for the ladder.
_MOST_DEAD_ENDS = 40
#: Each rise of this much in the miss makes a move e times less likely to be kept.
_MISS_PER_SETBACK = 3
#: What is added to the miss of a solve whose hardest rung is not a wanted one.
_WRONG_RUNG_MISS = 25


class Outcome(NamedTuple):
    """How far a solve is from all that is wanted of it. `miss` is 0 when all is met."""

    miss: int
    is_too_easy: bool


class Reshaping(DraftSearch):
    """A draft with its recipe's layout and constraints, and the searches that reshape it."""

    def __init__(self, recipe: Recipe, stream: Stream, deadline: Deadline) -> None:
        super().__init__(recipe.size, recipe.stars, stream, deadline)
        self.recipe, self.near_miss = recipe, NearMiss(recipe)
        self.constraints = recipe.constraints()
        self.solve_constraints = [c for c in self.constraints if isinstance(c, SolveConstraint)]
        for constraint in self.constraints:
            constraint.prepare(recipe, self)
        self.layout = recipe.layout(recipe, self, self.constraints, self.near_miss)
        self._is_small = recipe.size <= WINDING_UP_TO
        self._squeezes = 0

    def squeeze(self) -> bool:
        """Shrink regions until the ladder finishes the board. False asks for a fresh start."""
        settings = self.layout.settings
        if self._squeeze_by(settings):
            return True
        return settings.frees_stars_when_stuck and self._squeeze_by(with_free_stars(settings))

    def _squeeze_by(self, settings: Settings) -> bool:
        squeeze, top = Squeeze(), self.recipe.rungs[-1]
        self._squeezes += 1
        uses_every_rung = self._squeezes_with_every_rung()
        ceiling = squeeze.ceiling = min(top, LAST_SCAN if uses_every_rung else BANDS)
        squeeze.patience = settings.patience * self.size
        squeeze.nudge_one_in = settings.nudge_one_in
        squeeze.roughest, squeeze.most_shed = settings.roughest, settings.most_shed
        squeeze.cells_per_setback = settings.cells_per_setback
        squeeze.frees_stars = settings.frees_stars
        squeeze.left = squeeze.best = self.try_solve(ceiling)
        self.settle(True)
        self.trial.equip(ceiling)
        if settings.frees_stars:
            # A cell with a star of the solution may not move, so the solution is erased.
            self.draft.solution[:] = 0
        while squeeze_on(self.draft, self.ladder.state, self.trial.state, squeeze, self.stream):
            self.deadline.check()
            # The kernel runs only scans, so any higher rung is tried here, between its calls.
            if uses_every_rung and top > ceiling and self.try_solve(top) == SOLVED:
                squeeze.left, ceiling = SOLVED, top
        self.count_runs(squeeze.runs, squeeze.searches)
        if squeeze.left > SOLVED:
            self.near_miss.fewest_open = min(self.near_miss.fewest_open, squeeze.best)
            return False
        self.settle(self.try_solve(ceiling) == SOLVED)
        if settings.frees_stars:
            self.draft.solution[: self.size] = self.ladder.state.starred[: self.size]
        for roughest in settings.reworking:
            self.rework(ceiling, roughest)
        self.layout.after_squeeze()
        return True

    def _squeezes_with_every_rung(self) -> bool:
        """Whether this squeeze may use the slow rungs above `bands`.

        It is usually quicker to squeeze with the fast rungs and then to harden. But some designs
        have no board that the fast rungs solve, so every 16th squeeze of a design uses them all.
        Every second one does if the board is small, or if no squeeze has yet decided half of it.
        """
        is_far_off = 2 * self.near_miss.fewest_open > self.size**2
        period = 2 if self._is_small or is_far_off else 16
        return self.layout.keeps_a_design and self._squeezes % period == 0

    def harden(self) -> bool:
        """Move borders until the solve needs a wanted rung. False asks for a fresh start."""
        rungs = self.recipe.rungs
        if rungs[0] > CHAIN:
            return self._harden_by_dead_ends()
        if self.ladder.state.hardest in rungs:
            return True
        walk, patience = RandomWalk(), _HARDEN_PATIENCE * self.size
        walk.hardens, walk.lowest_rung, walk.ceiling = True, rungs[0], rungs[-1]
        walk.roughest = WINDING if self._is_small or self.layout.settings.winds else SMOOTH
        walk.hardness, walk.moves_left = hardness(self.ladder.state), patience
        self.walk(walk)
        self.work += (patience - walk.moves_left) * self.size**2
        if not walk.moves_left:
            self.near_miss.hardest = max(self.near_miss.hardest, self.ladder.state.hardest)
        return walk.moves_left > 0

    def _harden_by_dead_ends(self) -> bool:
        """Harden towards the rungs above `chain`, which are too slow to run after every move.

        The number of dead ends in a plain backtracking search is a quick estimate of hardness, so
        moves are kept by that number. The ladder runs only when the number is clearly a new record.
        """
        rungs, guesses, kept_ends, record = self.recipe.rungs, Guesses(), 1, _FEWEST_DEAD_ENDS
        for _ in range(_HARDEN_PATIENCE * self.size):
            self.spend()
            if not self._move_a_few():
                continue
            ends = dead_ends(self.draft, self.trial.state, guesses, _MOST_DEAD_ENDS * self.size, 1)
            self.count_runs(0, self.trial.state.work)
            percent_to_keep = 100 - below(self.stream, _MOST_DEAD_ENDS_LOST)
            if not self.settle(100 * ends >= percent_to_keep * kept_ends):
                continue
            kept_ends = ends
            if ends > record:
                record = ends + ends // 8
                is_solved = self.settle(self.try_solve(rungs[-1]) == SOLVED)
                if is_solved and self.ladder.state.hardest in rungs:
                    return True
        return False

    def tune(self) -> Iterator[None]:
        """Move borders towards the wanted score and hard steps. Yields whenever the draft has them.

        A move that brings the solve nearer is kept, and one that does not is kept now and then.
        The caller checks each draft that is yielded, and resumes the search if the draft fails.
        """
        if not self.solve_constraints:
            yield
            return
        top = self.recipe.rungs[-1]
        self.set_careful(True)
        outcome, best, idle = self._measured(top), UNLIMITED, 0
        is_new = self.settle(outcome is not None)
        while outcome is not None and idle < _TUNE_PATIENCE * self.size:
            if is_new and not outcome.miss:
                yield
            best, idle = min(best, outcome.miss), 0 if outcome.miss < best else idle + 1
            # A board that is hard enough has no use for slow rungs that it does not yet need.
            ceiling = (
                top if outcome.is_too_easy else max(self.ladder.state.hardest, min(top, BANDS))
            )
            tried = self._measured(ceiling) if self._move_a_few() else None
            is_new = tried is not None and self.prefers(tried, outcome)
            if self.settle(is_new):
                outcome = tried

    def prefers(self, tried: Outcome, kept: Outcome) -> bool:
        """Whether to keep a new draft: always if its miss is no larger, and otherwise by chance."""
        return tolerates(self.stream, -((kept.miss - tried.miss) // _MISS_PER_SETBACK))

    def _measured(self, ceiling: int) -> Outcome | None:
        """How near the draft's solve comes to what is wanted, or None if the ladder is stuck."""
        return self.outcome_of(self.trial) if self.try_solve(ceiling) == SOLVED else None

    def outcome_of(self, ladder: Ladder) -> Outcome:
        """How near a solve comes to what is wanted. The ladder must have run in careful mode."""
        self.work += MEASURING_WORK
        misses = {each: each.miss(self.recipe, ladder) for each in self.solve_constraints}
        is_too_easy = any(miss.is_too_easy for miss in misses.values())
        total = sum(miss.amount for miss in misses.values())
        if ladder.state.hardest not in self.recipe.rungs:
            return Outcome(total + _WRONG_RUNG_MISS, True)
        self.near_miss.note_misses(misses)
        return Outcome(total, is_too_easy)

    def _move_a_few(self) -> bool:
        if self.layout.keeps_a_design:
            self.work += self.size**2  # Mending the design takes about as long as a ladder run.
        return move_a_few(self.draft, self.stream, WINDING)
