"""A campaign: a pack of many short sections, each with a narrow window of scores."""

import heapq
import math
import statistics
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import Executor
from dataclasses import replace
from typing import Unpack, cast

from .._support.arguments import number_span, true_or_false, whole_number
from .._support.seeds import Seed, checked_seed
from .._support.words import counted
from ..argument_names import argument, either
from ..construct.options import OPTIONS, Design, Options, checked, takes
from ..construct.recipe import Recipe, make_recipe
from ..construct.sizes import easy_score
from ..errors import BudgetError, InputError, TimeLimitError, impossible_if
from ..exclusions import Exclusions, listed_exclusions
from ..parallel.workers import WorkerSettings
from ..puzzle import Puzzle
from .earlier_packs import EarlierPacks, Ending, earlier_puzzles, ending_of
from .grading import graded, sample_scores
from .plan import Plan, Slot
from .series import plan_series
from .stream import stream_pack

#: A window is a range of scores, and its width is its highest score divided by its lowest. Two
#: windows of this width span less than 10%, so a level scores less than 10% above the one before.
_WINDOW = 1.045
_NARROWEST_WINDOW = 1.01
#: By default, the last level scores this many times as much as an easy puzzle of its size.
_LAST_OVER_EASY = 2.2
#: Where the scores come from a sample, the last level scores this many times the sample's median.
_LAST_OVER_SAMPLE = 1.3
_SAMPLES = 9
#: How many levels are made in advance, to see whether the default windows can be reached.
_LEVELS_TRIED = 6
_USUAL_SIZES = 5, 11
#: By default, a campaign after an earlier pack ends at least this many times as high as that did.
_LAST_OVER_EARLIER = 1.15


@takes(Design)
def generate_campaign(
    count: int | Mapping[str, int],
    *,
    sizes: tuple[int, int] | None = None,
    after: EarlierPacks | None = None,
    seed: Seed | None = None,
    exclude: Exclusions = (),
    distinct_solutions: bool = False,
    workers: int | None = None,
    executor: Executor | None = None,
    time_limit: float | None = None,
    **options: Unpack[Design],
) -> Iterator[Puzzle]:
    """Stream distinct levels in which neither the score nor the size ever falls.

    Given a mix of difficulties, it is a graded series: the difficulty never falls either, and no
    solution repeats. Otherwise `score` may give the scores at which the campaign begins and ends.

    Args:
        count: How many levels, or a mix such as `{"easy": 50, "hard": 20}`. With a number from
            150 up and one star count, no level scores over 10% above the one before.
        sizes: The first size and the last. Without it, 5 to 11, or the size that `after` reached.
        after: A pack or its path, or a list of either. The levels go on from the highest score
            and size there, a mix from the highest difficulty too, and those packs are excluded.
        seed, exclude, distinct_solutions, workers, executor, time_limit: As for `generate_pack`.
        options: Any option of `generate_puzzle` but `size` and `shapes`.

    Raises:
        InputError: An option is wrong, there are fewer levels than sizes, or the boards have too
            few solutions.
        BudgetError: Some size has too few puzzles with the scores that its levels need.
        WorkerError: As for `generate_pack`.

    >>> [level.board.size for level in sb.generate_campaign(6, sizes=(5, 7), seed=1)]
    [5, 5, 6, 6, 7, 7]
    >>> series = sb.generate_campaign({"easy": 2, "hard": 1}, sizes=(7, 7), seed=1)
    >>> [level.rating.difficulty for level in series]
    ['easy', 'easy', 'hard']
    """
    settings = WorkerSettings(workers, executor, time_limit)
    earlier = earlier_puzzles(after, time_limit)
    plan = plan_campaign(
        count, sizes, checked_seed(seed), time_limit, earlier, distinct_solutions, **options
    )
    exclusions = [*listed_exclusions(exclude), *earlier]
    return stream_pack(plan, plan.kept_out(exclusions), 0, settings)


def plan_campaign(
    count: int | Mapping[str, int],
    sizes: object,
    seed: Seed,
    time_limit: float | None,
    earlier: Sequence[Puzzle] = (),
    distinct_solutions: bool = False,
    **options: Unpack[Options],
) -> Plan:
    given, ending = checked(options), ending_of(earlier)
    distinct_solutions = true_or_false("distinct_solutions", distinct_solutions)
    smallest, largest = _size_range(sizes, ending)
    if ending and largest == ending.size:
        given.setdefault("stars", ending.stars)
    if isinstance(count, Mapping):
        return plan_series(count, range(smallest, largest + 1), seed, time_limit, given, ending)
    ends, count = given.pop("score", None), whole_number("count", count, 1)

    def recipe(size: int, window: tuple[float, float] = (0, math.inf)) -> Recipe:
        return make_recipe(**cast(Options, {**given, "size": size, "score": window}))

    boards = [recipe(size) for size in range(smallest, largest + 1)]
    if count < len(boards):
        raise InputError(
            f"{len(boards)} sizes need at least {len(boards)} levels: raise {argument('count')}",
            code="impossible",
        )
    first, last = ends or _usual_ends(boards[0], boards[-1], time_limit)
    if ending and ending.score > first:
        first, last = ending.score, last if ends else max(last, _LAST_OVER_EARLIER * ending.score)
    if not 1 <= first * _NARROWEST_WINDOW ** len(boards) <= last < math.inf:
        raise InputError(
            f"a campaign cannot climb through {counted(len(boards), 'size')} from a score of "
            f"{first:g} to {last:g}: set {argument('score')} to its two ends, "
            f"such as {either(python='(15, 90)', command='15-90')}",
            code=impossible_if(last < first),
        )
    steps = min(count, max(len(boards), math.ceil(math.log(last / first, _WINDOW))))
    sections = (
        (
            recipe(smallest + step * len(boards) // steps, window),
            count * (step + 1) // steps - count * step // steps,
        )
        for step, window in enumerate(_windows(first, last, steps))
    )
    plan = Plan(tuple(sections), seed, is_ramp=True, distinct_solutions=distinct_solutions)
    # Scores jump where the star count rises. An even climb makes up for that on the boards just
    # before, which a difficulty or a design may not allow. Each size then keeps its usual scores.
    may_fall_short = boards[0].stars != boards[-1].stars and not _is_plain(boards[0])
    if ends or not may_fall_short or _reaches_its_steepest_levels(plan, time_limit):
        return plan
    usual = graded(boards, ending.score if ending else 0, time_limit)
    shares = (count * (n + 1) // len(usual) - count * n // len(usual) for n in range(len(usual)))
    return replace(plan, sections=tuple(zip(usual, shares, strict=True)))


def _reaches_its_steepest_levels(plan: Plan, time_limit: float | None) -> bool:
    """Whether those levels can be made whose scores are highest for their boards."""

    def steepness(slot: Slot) -> float:
        lowest, _ = slot.recipe.design["score"] or (0, 0)
        return lowest / easy_score(slot.recipe.size, slot.recipe.stars)

    try:
        for slot in heapq.nlargest(_LEVELS_TRIED, plan.slots(), key=steepness):
            slot.make(0, time_limit)
    except TimeLimitError:
        raise
    except BudgetError:
        return False
    return True


def _is_plain(recipe: Recipe) -> bool:
    return recipe.difficulty is None and recipe.demands.keys() == {"score"}


def _size_range(sizes: object, ending: Ending | None) -> tuple[int, int]:
    """The first size and the last. Sizes that an earlier pack has left behind are passed over."""
    if sizes is None:
        return (ending.size, ending.size) if ending else _USUAL_SIZES
    smallest, largest = number_span("sizes", sizes, OPTIONS["size"].check)
    if ending and largest < ending.size:
        raise InputError(
            f"the earlier pack reaches size {ending.size}, so the campaign cannot end at size "
            f"{largest}: raise {either(python='sizes', command='--size')}, or use "
            f"{argument('exclude')} in place of {argument('after')}",
            code="conflicting_options",
        )
    return max(smallest, ending.size if ending else 0), largest


def _windows(first: float, last: float, steps: int) -> Iterator[tuple[float, float]]:
    """Windows that climb by equal ratios and do not overlap, with their ends on whole tenths."""
    width = min(_WINDOW, (last / first) ** (1 / steps))
    for step in range(steps):
        low = first * (last / width / first) ** (step / max(steps - 1, 1))
        lowest, highest = math.ceil(round(10 * low, 6)), math.floor(round(10 * low * width, 6))
        yield lowest / 10, max(lowest, highest) / 10


def _usual_ends(first: Recipe, last: Recipe, time_limit: float | None) -> tuple[float, float]:
    """From an easy puzzle on the first board to a hard one on the last."""
    low = easy_score(first.size, first.stars)
    high = _LAST_OVER_EASY * easy_score(last.size, last.stars)
    if _is_plain(first):
        return low, high
    # Other options move the scores that can be had, so take a sample.
    low, sampled = (
        _median_score(first, time_limit),
        _LAST_OVER_SAMPLE * _median_score(last, time_limit),
    )
    return low, max(
        sampled, _LAST_OVER_SAMPLE * low, 0 if first.difficulty else high / _LAST_OVER_SAMPLE
    )


def _median_score(recipe: Recipe, time_limit: float | None) -> float:
    return statistics.median(sample_scores(recipe, _SAMPLES, time_limit))
