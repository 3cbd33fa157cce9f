"""Shares batches of work out, and brings their results back in order."""

import contextlib
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import Executor, Future
from typing import TypeVar

from .._support.arguments import whole_number
from .._support.deadline import Deadline
from ..errors import InputError, StarBattleError, WorkerError

_Item = TypeVar("_Item")
_Result = TypeVar("_Result")

MAX_WORKERS = 1024
BATCHES_PER_WORKER = 4
# An executor does not say how many workers it has, so this many are kept busy.
_ASSUMED_WORKERS = 16
# Results leave in order, so finished batches wait behind a slow one: at most this many per worker.
_MOST_WAITING = 40


class WorkerSettings:
    """Where puzzles are made, and how long each may take. No setting changes the puzzles."""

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


def in_order(
    run: Callable[[list[_Item]], list[_Result]],
    batches: Iterable[list[_Item]],
    pool: Executor,
    workers: int,
    *,
    helps: bool = False,
) -> Generator[tuple[_Item, _Result], None, None]:
    """Each item with its result. If this process `helps`, it works while the pool is busy."""
    pending: deque[tuple[list[_Item], Future[list[_Result]]]] = deque()
    most_sent = workers * BATCHES_PER_WORKER
    most_pending = _MOST_WAITING * (workers + 1) if helps else most_sent

    def oldest() -> Iterator[tuple[_Item, _Result]]:
        with _blaming_workers():
            results = pending[0][1].result()
        return zip(pending.popleft()[0], results, strict=True)

    try:
        for batch in batches:
            if helps and sum(not future.done() for _, future in pending) >= most_sent:
                pending.append((batch, Future()))
                pending[-1][1].set_result(run(batch))
            else:
                with _blaming_workers():
                    pending.append((batch, pool.submit(run, batch)))
            while pending and (pending[0][1].done() or len(pending) >= most_pending):
                yield from oldest()
        while pending:
            yield from oldest()
    finally:
        for _, future in pending:
            future.cancel()


@contextlib.contextmanager
def _blaming_workers() -> Iterator[None]:
    """Turn an executor's own exceptions into WorkerError."""
    try:
        yield
    except StarBattleError:
        raise
    except Exception as error:
        raise WorkerError(
            f"a worker failed ({type(error).__name__}: {error}): "
            "check that the workers are running and have this release of starbattle"
        ) from error
