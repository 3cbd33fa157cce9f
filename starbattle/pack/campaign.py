"""A campaign: a pack of many short sections, each with a narrow window of scores."""

import math
import statistics
from collections.abc import Iterator
from concurrent.futures import Executor
from typing import Unpack, cast

from .._support.arguments import number_span, whole_number
from .._support.seeds import Seed, checked_seed
from .._support.words import counted
from ..argument_names import argument, either
from ..construct.options import OPTIONS, Design, Options, checked, takes
from ..construct.recipe import Recipe, make_recipe
from ..errors import InputError
from ..exclusions import Exclusions, excluded
from ..parallel.workers import WorkerSettings
from ..puzzle import Puzzle
from .plan import Plan, Slot
from .stream import stream_pack

_WINDOW = 1.045  # Two windows side by side span under a tenth.
_NARROWEST_WINDOW = 1.01
_LAST_OVER_EASY = 2.2
_LAST_OVER_SAMPLE = 1.3
_SAMPLES = 9
USUAL_SIZES = 5, 11


@takes(Design)
def generate_campaign(
    count: int,
    *,
    sizes: tuple[int, int] = USUAL_SIZES,
    seed: Seed | None = None,
    exclude: Exclusions = (),
    workers: int | None = None,
    executor: Executor | None = None,
    time_limit: float | None = None,
    **options: Unpack[Design],
) -> Iterator[Puzzle]:
    """Stream distinct levels in which neither the score nor the size ever falls.

    Here `score` is the scores at which the campaign begins and ends.

    Args:
        count: How many levels. From 150 up, none scores over 10% above the one before.
        sizes: The first size and the last. Every size between them appears.
        seed, exclude, workers, executor, time_limit: As for `generate_pack`.
        options: Any option of `generate_puzzle` but `size` and `shapes`.

    Raises:
        InputError: An option is wrong, or there are fewer levels than sizes.
        BudgetError: Some size has too few puzzles with the scores that fall to it.
        WorkerError: As for `generate_pack`.

    >>> [level.board.size for level in sb.generate_campaign(6, sizes=(5, 7), seed=1)]
    [5, 5, 6, 6, 7, 7]
    """
    plan = plan_campaign(count, sizes, checked_seed(seed), time_limit, **options)
    return stream_pack(plan, excluded(exclude), 0, WorkerSettings(workers, executor, time_limit))


def plan_campaign(
    count: int, sizes: object, seed: Seed, time_limit: float | None, **options: Unpack[Options]
) -> Plan:
    given = checked(options)
    smallest, largest = number_span("sizes", sizes, OPTIONS["size"].check)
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
    if not 1 <= first * _NARROWEST_WINDOW ** len(boards) <= last < math.inf:
        raise InputError(
            f"a campaign cannot climb through {counted(len(boards), 'size')} from a score of "
            f"{first:g} to {last:g}: set {argument('score')} to its two ends, "
            f"such as {either(python='(15, 90)', command='15-90')}",
            code="impossible",
        )
    steps = min(count, max(len(boards), math.ceil(math.log(last / first, _WINDOW))))
    sections = (
        (
            recipe(smallest + step * len(boards) // steps, window),
            count * (step + 1) // steps - count * step // steps,
        )
        for step, window in enumerate(_windows(first, last, steps))
    )
    return Plan(tuple(sections), seed, is_ramp=True)


def _windows(first: float, last: float, steps: int) -> Iterator[tuple[float, float]]:
    """Windows that climb by equal ratios and do not overlap, with their ends on whole tenths."""
    width = min(_WINDOW, (last / first) ** (1 / steps))
    for step in range(steps):
        low = first * (last / width / first) ** (step / max(steps - 1, 1))
        lowest, highest = math.ceil(round(10 * low, 6)), math.floor(round(10 * low * width, 6))
        yield lowest / 10, max(lowest, highest) / 10


def _usual_ends(first: Recipe, last: Recipe, time_limit: float | None) -> tuple[float, float]:
    """From an easy puzzle on the first board to a hard one on the last."""
    low, high = _easy_score(first), _LAST_OVER_EASY * _easy_score(last)
    if first.difficulty is None and first.demands.keys() == {"score"}:
        return low, high
    # Other options move the scores that can be had, so take a sample.
    low, sampled = (
        _median_score(first, time_limit),
        _LAST_OVER_SAMPLE * _median_score(last, time_limit),
    )
    return low, max(
        sampled, _LAST_OVER_SAMPLE * low, 0 if first.difficulty else high / _LAST_OVER_SAMPLE
    )


def _easy_score(recipe: Recipe) -> float:
    """A fit to the median scores of easy puzzles."""
    return float(round(1.25 * recipe.size**1.5 * recipe.stars**0.75))


def _median_score(recipe: Recipe, time_limit: float | None) -> float:
    return statistics.median(
        Slot(recipe, "sample", n).make(0, time_limit).rating.score or 0 for n in range(_SAMPLES)
    )
