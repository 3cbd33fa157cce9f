"""Streams a pack's puzzles in order, from this process or from workers."""

import contextlib
import itertools
import os
from collections import deque
from collections.abc import Generator, Iterable, Iterator, Mapping
from concurrent.futures import Executor, Future
from typing import Any, TypeAlias, Unpack, cast

from .._support.arguments import whole_number
from .._support.deadline import Deadline
from .._support.files import FilePath
from .._support.seeds import Seed, checked_seed
from ..board.grid import BoardLike, as_board
from ..construct.options import Options, takes
from ..errors import InputError, StarBattleError, WorkerError
from ..formats import iter_boards
from ..puzzle import GENERATOR_VERSION, Puzzle
from ..warming import load_engine
from .plan import Fingerprints, Plan, Slot, by_score, make_plan
from .processes import ProcessPool

MAX_WORKERS = 1024

Exclusions: TypeAlias = FilePath | Iterable[BoardLike | FilePath]
_Made: TypeAlias = list[Puzzle | StarBattleError]

_CELLS_PER_BATCH = 2000  # A tenth of a second or so, which hides the cost of a round trip.
_BATCHES_PER_WORKER = 4
_ASSUMED_WORKERS = 16  # An executor does not say how many it has.


@takes(Options)
def generate_pack(
    count: int | Mapping[str, int],
    *,
    seed: Seed | None = None,
    exclude: Exclusions = (),
    workers: int | None = None,
    executor: Executor | None = None,
    time_limit: float | None = None,
    **options: Unpack[Options],
) -> Iterator[Puzzle]:
    """Stream distinct puzzles. They depend only on the options, the exclusions and the seed.

    Args:
        count: How many, or a mix such as `{"easy": 50, "hard": 20}`.
        seed: Any integer or string; fresh if not given.
        exclude: Boards, puzzles or paths of files to keep out, with their mirror images.
        workers: A number of local processes or, with `executor`, how many of its own to keep busy.
        executor: Any `concurrent.futures.Executor`.
        time_limit: Seconds allowed for each puzzle.

    Raises:
        InputError: An option is wrong. It is raised at once, before any puzzle.
        BudgetError: A search gave up, or the board ran out of distinct puzzles.
        WorkerError: A worker kept dying, or could not be reached.

    >>> [p.rating.difficulty for p in sb.generate_pack({"easy": 2, "hard": 1}, size=6, seed=1)]
    ['easy', 'easy', 'hard']
    """
    plan = make_plan(count, checked_seed(seed), **options)
    return stream_pack(plan, excluded(exclude), 0, Crew(workers, executor, time_limit))


class Crew:
    """Who makes a pack's puzzles, and how long each may take. None of it changes them."""

    def __init__(
        self, workers: int | None, executor: Executor | None, time_limit: float | None
    ) -> None:
        if executor is not None and not hasattr(executor, "submit"):
            raise InputError("executor must be a concurrent.futures.Executor")
        usual = 1 if executor is None else _ASSUMED_WORKERS
        self.workers = whole_number(
            "workers", usual if workers is None else workers, 1, MAX_WORKERS
        )
        self.executor, self.time_limit = executor, Deadline(time_limit).limit


def listed_exclusions(exclude: Exclusions) -> list[BoardLike | FilePath]:
    is_many = isinstance(exclude, Iterable) and not isinstance(exclude, str)
    return list(cast(Iterable[Any], exclude if is_many else [exclude]))


def excluded(exclude: Exclusions) -> Fingerprints:
    seen = Fingerprints()
    for item in listed_exclusions(exclude):
        for board in iter_boards(item) if isinstance(item, str | os.PathLike) else [as_board(item)]:
            seen.add(board)
    return seen


def stream_pack(
    plan: Plan, seen: Fingerprints, start: int, crew: Crew
) -> Generator[Puzzle, None, None]:
    """The plan's puzzles from place `start` on."""
    with contextlib.ExitStack() as stack:
        pool, busy, time_limit = crew.executor, crew.workers, crew.time_limit
        if pool is None and (processes := min(busy, plan.count - start)) > 1:
            load_engine()  # Compile here, once, so that the workers only load.
            pool = stack.enter_context(ProcessPool(processes))
        if pool is None:
            firsts = ((slot, slot.make(0, time_limit)) for slot in plan.slots(start))
        else:
            firsts = _farm_out(_batches(plan, start, busy), pool, busy, time_limit)
        stack.enter_context(contextlib.closing(firsts))
        puzzles = (slot.fill(puzzle, seen, time_limit) for slot, puzzle in firsts)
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


def _version_error(theirs: int | None, ours: int) -> WorkerError:
    return WorkerError(
        f"a worker has generator version {theirs}, and this pack needs version {ours}: "
        "install the same release of starbattle on every worker"
    )


def _batches(plan: Plan, start: int, workers: int) -> Iterator[list[Slot]]:
    fair_share = (plan.count - start) // (workers * _BATCHES_PER_WORKER)
    slots = plan.slots(start)
    for first in slots:
        length = min(_CELLS_PER_BATCH // first.recipe.size**2, fair_share)
        yield [first, *itertools.islice(slots, max(length - 1, 0))]


def _farm_out(
    batches: Iterator[list[Slot]], pool: Executor, workers: int, time_limit: float | None
) -> Generator[tuple[Slot, Puzzle], None, None]:
    pending: deque[tuple[list[Slot], Future[_Made]]] = deque()
    try:
        while True:
            with _blaming_workers():
                for batch in itertools.islice(
                    batches, workers * _BATCHES_PER_WORKER - len(pending)
                ):
                    pending.append(
                        (batch, pool.submit(make_batch, GENERATOR_VERSION, batch, time_limit))
                    )
                if not pending:
                    return
                made = pending[0][1].result()
            for slot, puzzle in zip(pending.popleft()[0], made, strict=True):
                if isinstance(puzzle, StarBattleError):
                    raise puzzle
                if puzzle.generator != GENERATOR_VERSION:
                    raise _version_error(puzzle.generator, GENERATOR_VERSION)
                yield slot, puzzle
    finally:
        for _, future in pending:
            future.cancel()


@contextlib.contextmanager
def _blaming_workers() -> Iterator[None]:
    try:
        yield
    except StarBattleError:
        raise
    except Exception as error:
        raise WorkerError(
            f"a worker failed ({type(error).__name__}: {error}): "
            "check that the workers are running and have this release of starbattle"
        ) from error
