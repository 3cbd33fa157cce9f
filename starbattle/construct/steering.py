"""Moves the borders of a solvable draft until it has a rare score, or is an extreme puzzle.

Hardening and tuning, in reshaping.py, run the ladder after every move. That takes too long for
three kinds of request: a score at the top of a board's range, a narrow range of scores together
with a half-turn and hard steps, and an extreme 14x14. For these, *steering* repeats two steps:

1. A *walk* makes many random border moves in compiled code. It keeps those that bring a quick
   estimate of hardness, from steps/guesswork.py, towards a goal.
2. The ladder solves the draft once. Its *miss*, which is how far the solve is from the request,
   decides whether the walk is kept, and sets the goal of the next walk.

A *window* is the range of scores that a request allows.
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

#: A draft is dropped after this many walks in a row that do not lower its smallest miss.
_MOST_WALKS_WITHOUT_PROGRESS = 60
#: An extreme puzzle must need the technique `sums`. A draft that does not yet need it is given
#: this miss, so that the next walk aims at a harder draft.
_NO_SUM_MISS = 13
#: Each sum makes a puzzle slower to rate, so a walk is undone if the draft needs more than this.
_MOST_SUMS = 2

# Steering changes which puzzle a seed gives, so it is used only where it saves the most time.
#: A window is high if its lowest score is at least this many times the score of an easy puzzle.
_HIGH_WITH_ONE_STAR, _HIGH_WITH_MORE_STARS = 4.5, 6
#: A high window is steered only on boards of these sizes.
_HIGH_SIZES = range(8, 12)
#: An extreme puzzle is steered only with this size and star count.
_EXTREME_BOARD = 14, 3
#: A narrow window with a half-turn and hard steps is steered with these sizes and star counts.
_NARROW_BOARDS = (10, 2), (11, 2), (12, 2), (14, 3)
#: A window is narrow if its highest score is at most this many times its lowest.
_NARROW_RATIO = 1.1
#: A solve is taken to need chains from this many times the score of an easy puzzle.
_NEEDS_CHAINS_FROM = 1.8


class Course(NamedTuple):
    """The settings for steering one kind of request. To change one changes what a seed gives."""

    #: Solves the draft and returns its miss, or None if the latest walk must be undone.
    judge: Callable[[Reshaping], Outcome | None]
    #: The most moves in one walk, for each row of the board.
    moves: int
    #: The largest factor by which one walk aims to raise or lower the estimate. 200 means twice.
    largest_factor_percent: int
    #: A walk aims beyond the nearer end of the window, by this percentage of the draft's score.
    margin_percent: int = 12


def _judge_by_rating(search: Reshaping) -> Outcome | None:
    """The miss of the draft's score and hard steps, or None if the ladder cannot solve the draft.

    Turning a board can change its score, so this solves the canonical form, as the rating will.
    """
    search.spend()
    ladder, _, left = solve(search.board(), search.deadline, search.recipe.rungs[-1])
    search.count_runs(1, ladder.state.work)
    return search.outcome_of(ladder) if left == SOLVED else None


def _judge_by_sums(search: Reshaping) -> Outcome | None:
    """A miss of 0 if the draft needs a sum, or None if it needs too many or cannot be solved.

    This uses the quick ladder. It solves the canonical form, as the final rating will, so that the
    two solves find much the same chains.
    """
    search.spend()
    ladder, sums = search.trial, 0
    ladder.load(Frame(search.board()).regions, search.stars)
    while search.climb(CHAIN) != SOLVED:
        if sums == _MOST_SUMS or not (finding := ladder.search(SUMS)):
            return None
        ladder.log(SUMS, finding)
        sums += 1
    return Outcome(0 if sums else _NO_SUM_MISS, True)


_ONE_STAR_SCORE = Course(_judge_by_rating, moves=16, largest_factor_percent=200)
# With more stars, a long walk often ends at a draft that chains cannot solve.
_MORE_STARS_SCORE = Course(_judge_by_rating, moves=4, largest_factor_percent=140)
_NARROW_SCORE = Course(_judge_by_rating, moves=2, largest_factor_percent=140, margin_percent=4)
_EXTREME = Course(_judge_by_sums, moves=8, largest_factor_percent=140)


def course_for(recipe: Recipe) -> Course | None:
    """The settings for steering a recipe, or None if it is to be hardened and tuned instead."""
    size, stars = recipe.size, recipe.stars
    if _is_narrow_with_half_turn(recipe):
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


def _is_narrow_with_half_turn(recipe: Recipe) -> bool:
    """Whether a recipe asks only for a half-turn, hard steps and a narrow score needing chains."""
    design, board = recipe.design, (recipe.size, recipe.stars)
    if recipe.demands.keys() != {"score", "hard_steps", "symmetry"} or board not in _NARROW_BOARDS:
        return False
    if recipe.shapes or recipe.difficulty or design["symmetry"] != "half-turn":
        return False
    low, high = design["score"] or (0, 0)
    return low >= _NEEDS_CHAINS_FROM * easy_score(*board) and high <= _NARROW_RATIO * low


def steer(search: Reshaping, course: Course) -> Iterator[None]:
    """Follow each walk with a solve, and yield whenever a new draft has a miss of 0.

    As with `Reshaping.tune`, the caller checks that draft, and resumes the search if it fails.
    """
    draft, guesses, walk = search.draft, Guesses(), AimedWalk()
    search.trial.equip(BLOCKS)
    walk.goal = UNLIMITED  # `guesswork` gives up far above the goal, and must not do so here.
    estimate = guesswork(draft, search.trial.state, guesses, walk)
    outcome, best, idle, is_new = course.judge(search), UNLIMITED, 0, True
    while outcome is not None and idle < _MOST_WALKS_WITHOUT_PROGRESS:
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
    """The estimate at which the draft should have the wanted score.

    The miss is a percentage of the score. The estimate grows about as the square of the score, so
    the factor is squared. A draft's first guess raises its estimate by as much as `cells` at once.
    So `cells` is added before multiplying, or a draft with no guess would get too low a goal.
    """
    percent = min(
        (100 + outcome.miss + course.margin_percent) ** 2 // 100, course.largest_factor_percent
    )
    if outcome.is_too_easy:
        return (estimate + cells) * percent // 100 - cells
    return max(estimate * 100 // percent, 1)
