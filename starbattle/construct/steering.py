"""Reshapes a squeezed draft towards a solve that is rare, or that is slow to measure.

Hardening and tuning, in reshaping.py, run the ladder after every move. That takes too long for a
score at the top of a board's range, for a narrow one among other options, or for an extreme 14x14.
Steering takes their place there. A compiled walk makes many moves by a quick estimate, from
steps/guesswork.py. Only then does the ladder judge the draft, and its verdict sets the next goal.
"""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from ..board.symmetry import Frame
from ..ladder import SOLVED, solve
from ..techniques.catalogue import BLOCKS, CHAIN, SUMS
from ..techniques.engine.state import UNLIMITED
from .draft import index_regions
from .recipe import Recipe
from .reshaping import Outcome, Reshaping
from .sizes import easy_score
from .steps.guesswork import AimedWalk, guesswork, walk_to_goal
from .steps.harden import Guesses

#: The walks allowed without coming nearer, before a fresh start.
_PATIENCE = 60
#: The miss of a draft that needs no sum yet. It sets how far the next walk aims.
_NO_SUM_MISS = 13
#: Rating an extreme puzzle takes longer with each sum, so a draft that needs more is taken back.
_MOST_SUMS = 2

# Steering changes a seed's puzzle, so it is kept to the requests where it gains the most.
#: A window is high if it begins at this many times the score of an easy puzzle.
_HIGH_WITH_ONE_STAR, _HIGH_WITH_MORE_STARS = 4.5, 6
_HIGH_SIZES = range(8, 12)
_EXTREME_BOARD = 14, 3
#: With a half-turn and hard steps, a window is steered on these boards if it is narrow, and begins
#: at so many times the score of an easy puzzle that the solve needs chains.
_MIXED_BOARDS = (10, 2), (11, 2), (12, 2), (14, 3)
_NARROW, _NEEDS_CHAINS = 1.1, 1.8


class Course(NamedTuple):
    """How to steer one kind of request. Seeds depend on every figure here."""

    #: How near the draft is to what is wanted, or None if the latest walk must be taken back.
    judge: Callable[[Reshaping], Outcome | None]
    #: The most moves in one walk, for each row of the board.
    moves: int
    #: One walk aims to multiply or divide the estimate by no more than this percentage.
    longest_stride: int
    #: A walk aims this percentage of the score past the near end of the window.
    overshoot: int = 12


def _rated(search: Reshaping) -> Outcome | None:
    """Solve the draft in its canonical form, as the final rating will, since turns alter scores."""
    search.spend()
    ladder, _, left = solve(search.board(), search.deadline, search.recipe.rungs[-1])
    search.count_runs(1, ladder.state.work)
    return search.outcome_of(ladder) if left == SOLVED else None


def _needs_few_sums(search: Reshaping) -> Outcome | None:
    """Solve the canonical form quickly. Its chains are then most like those of the rating."""
    search.spend()
    ladder, sums = search.trial, 0
    ladder.load(Frame(search.board()).regions, search.stars)
    while search.climb(CHAIN) != SOLVED:
        if sums == _MOST_SUMS or not (finding := ladder.search(SUMS)):
            return None
        ladder.log(SUMS, finding)
        sums += 1
    return Outcome(0 if sums else _NO_SUM_MISS, True)


_ONE_STAR_SCORE = Course(_rated, moves=16, longest_stride=200)
# With more stars, a long walk often ends at a draft that chains cannot solve.
_MORE_STARS_SCORE = Course(_rated, moves=4, longest_stride=140)
_NARROW_SCORE = Course(_rated, moves=2, longest_stride=140, overshoot=4)
_EXTREME = Course(_needs_few_sums, moves=8, longest_stride=140)


def course_for(recipe: Recipe) -> Course | None:
    """How to steer a recipe, or None if it is to be hardened and tuned."""
    size, stars = recipe.size, recipe.stars
    if _is_narrow_and_mixed(recipe):
        return _NARROW_SCORE
    if recipe.shapes or recipe.demands.keys() - {"score"}:
        return None
    if (window := recipe.design.get("score")) is None:
        return _EXTREME if recipe.rungs[0] == SUMS and (size, stars) == _EXTREME_BOARD else None
    high_from = _HIGH_WITH_ONE_STAR if stars == 1 else _HIGH_WITH_MORE_STARS
    is_high = window[0] >= high_from * easy_score(size, stars)
    if not is_high or size not in _HIGH_SIZES or recipe.rungs[-1] != CHAIN:
        return None
    return _ONE_STAR_SCORE if stars == 1 else _MORE_STARS_SCORE


def _is_narrow_and_mixed(recipe: Recipe) -> bool:
    design, board = recipe.design, (recipe.size, recipe.stars)
    if recipe.demands.keys() != {"score", "hard_steps", "symmetry"} or board not in _MIXED_BOARDS:
        return False
    if recipe.shapes or recipe.difficulty or design["symmetry"] != "half-turn":
        return False
    low, high = design["score"] or (0, 0)
    return low >= _NEEDS_CHAINS * easy_score(*board) and high <= _NARROW * low


def steer(search: Reshaping, course: Course) -> Iterator[None]:
    """Walk and judge by turns. Like `Reshaping.tune`, it yields whenever the draft may do."""
    draft, guesses, walk = search.draft, Guesses(), AimedWalk()
    search.trial.equip(BLOCKS)
    walk.goal = UNLIMITED
    estimate = guesswork(draft, search.trial.state, guesses, walk)
    outcome, best, idle, is_new = course.judge(search), UNLIMITED, 0, True
    while outcome is not None and idle < _PATIENCE:
        if is_new and not outcome.miss:
            yield
        best, idle = min(best, outcome.miss), 0 if outcome.miss < best else idle + 1
        before = search.regions().copy()
        walk.reached, walk.goal = estimate, _next_goal(course, estimate, outcome, search.size**2)
        walk.moves_left, walk.runs, walk.searches = course.moves * search.size, 0, 0
        while walk_to_goal(draft, search.trial.state, guesses, walk, search.stream):
            search.deadline.check()
        search.count_runs(walk.runs, walk.searches)
        tried = course.judge(search)
        if is_new := tried is not None and search.prefers(tried, outcome):
            outcome, estimate = tried, walk.reached
        else:
            search.regions()[:] = before
            index_regions(draft)


def _next_goal(course: Course, estimate: int, outcome: Outcome, cells: int) -> int:
    """The estimate that should close the miss, which is a percentage of the score.

    The goal of `guesswork` must be able to reach a first guess, which adds up to `cells` at once.
    """
    stride = min((100 + outcome.miss + course.overshoot) ** 2 // 100, course.longest_stride)
    if outcome.is_too_easy:
        return (estimate + cells) * stride // 100 - cells
    return max(estimate * 100 // stride, 1)
