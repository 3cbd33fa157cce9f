"""Streams a pack's puzzles in order, from this process or from workers."""

import contextlib
import functools
import itertools
from collections.abc import Generator, Iterator, Mapping
from concurrent.futures import Executor
from typing import TypeAlias, Unpack

from .._support.seeds import Seed, checked_seed
from ..construct.options import Options, takes
from ..errors import StarBattleError, WorkerError
from ..exclusions import Exclusions, Fingerprints
from ..parallel.processes import ProcessPool
from ..parallel.workers import BATCHES_PER_WORKER, WorkerSettings, in_order
from ..puzzle import GENERATOR_VERSION, Puzzle
from ..warming import load_engine
from .plan import Plan, Slot, by_score, make_plan

_Made: TypeAlias = list[Puzzle | StarBattleError]

_CELLS_PER_BATCH = 2000  # A tenth of a second or so, which hides the cost of a round trip.


@takes(Options)
def generate_pack(
    count: int | Mapping[str, int],
    *,
    seed: Seed | None = None,
    exclude: Exclusions = (),
    distinct_solutions: bool = False,
    workers: int | None = None,
    executor: Executor | None = None,
    time_limit: float | None = None,
    **options: Unpack[Options],
) -> Iterator[Puzzle]:
    """Stream distinct puzzles. They depend only on the options, the exclusions and the seed.

    Args:
        count: How many, or a mix such as `{"easy": 50, "hard": 20}`.
        seed: Any integer or string; fresh if not given.
        exclude: Boards to keep out, as for `generate_puzzle`.
        distinct_solutions: Whether to repeat no solution, of this pack or of an excluded board.
        workers: A number of local processes or, with `executor`, how many of its own to keep busy.
        executor: Any `concurrent.futures.Executor`.
        time_limit: Seconds allowed for each puzzle.
        options: Any option of `generate_puzzle`, such as `size` or `difficulty`.

    Raises:
        InputError: An option is wrong. It is raised at once, before any puzzle.
        BudgetError: A search gave up, or the board ran out of distinct puzzles.
        WorkerError: A worker kept dying, or could not be reached.

    >>> [p.rating.difficulty for p in sb.generate_pack({"easy": 2, "hard": 1}, size=6, seed=1)]
    ['easy', 'easy', 'hard']
    """
    plan = make_plan(count, checked_seed(seed), time_limit, distinct_solutions, **options)
    return stream_pack(
        plan, plan.kept_out(exclude), 0, WorkerSettings(workers, executor, time_limit)
    )


def stream_pack(
    plan: Plan, seen: Fingerprints, start: int, settings: WorkerSettings
) -> Generator[Puzzle, None, None]:
    """The plan's puzzles from place `start` on."""
    with contextlib.ExitStack() as stack:
        pool, busy, time_limit = settings.executor, settings.workers, settings.time_limit
        if pool is None and (processes := min(busy, plan.count - start)) > 1:
            load_engine()  # Compile here, once, so that the workers only load.
            pool = stack.enter_context(ProcessPool(processes))
        if pool is None:
            firsts: Iterator[tuple[Slot, Puzzle | StarBattleError]] = (
                (slot, slot.make(0, time_limit)) for slot in plan.slots(start)
            )
        else:
            make = functools.partial(make_batch, GENERATOR_VERSION, time_limit=time_limit)
            made = in_order(make, _batches(plan, start, busy), pool, busy)
            firsts = stack.enter_context(contextlib.closing(made))
        puzzles = (slot.fill(_checked(puzzle), seen, time_limit) for slot, puzzle in firsts)
        if not plan.is_ramp:
            yield from puzzles
            return
        for begin, end in itertools.pairwise(plan.edges):  # A ramp starts where a section does.
            yield from by_score(itertools.islice(puzzles, end - begin if begin >= start else 0))


def make_batch(version: int, slots: list[Slot], time_limit: float | None) -> _Made:
    """A worker's task. An error takes its puzzle's place, so that those before it are kept."""
    if version != GENERATOR_VERSION:
        raise _version_error(GENERATOR_VERSION, version)
    made: _Made = []
    try:
        made.extend(slot.make(0, time_limit) for slot in slots)
    except StarBattleError as error:
        made.append(error)
    return made


def _checked(made: Puzzle | StarBattleError) -> Puzzle:
    if isinstance(made, StarBattleError):
        raise made
    if made.generator != GENERATOR_VERSION:
        raise _version_error(made.generator, GENERATOR_VERSION)
    return made


def _version_error(theirs: int | None, ours: int) -> WorkerError:
    return WorkerError(
        f"a worker has generator version {theirs}, and this pack needs version {ours}: "
        "install the same release of starbattle on every worker"
    )


def _batches(plan: Plan, start: int, workers: int) -> Iterator[list[Slot]]:
    fair_share = (plan.count - start) // (workers * BATCHES_PER_WORKER)
    slots = plan.slots(start)
    for first in slots:
        length = min(_CELLS_PER_BATCH // first.recipe.size**2, fair_share)
        yield [first, *itertools.islice(slots, max(length - 1, 0))]
