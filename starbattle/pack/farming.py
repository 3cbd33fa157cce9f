"""Runs a job on each board of an input, in order, on as many cores as pay."""

import contextlib
import itertools
import os
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor, Future
from dataclasses import replace
from typing import TypeAlias, TypeVar

from .._support.arguments import whole_number
from ..errors import BudgetError, InputError
from ..formats.reading.reader import Entry
from .processes import ProcessPool, core_count
from .stream import MAX_WORKERS

_Result = TypeVar("_Result")
_Outcome: TypeAlias = _Result | InputError | BudgetError

_SECONDS_ALONE = 0.3  # A shorter job is over before a worker has started.
_SECONDS_PER_BATCH = 0.1
_BATCHES_PER_WORKER = 3


def _outcome(job: Callable[[Entry], _Result], entry: Entry) -> _Outcome[_Result]:
    try:
        return job(replace(entry, deadline=entry.deadline.resumed()))
    except (InputError, BudgetError) as error:
        return error


def _outcomes(job: Callable[[Entry], _Result], entries: list[Entry]) -> list[_Outcome[_Result]]:
    return [_outcome(job, entry) for entry in entries]


def in_order(
    job: Callable[[Entry], _Result], entries: Iterable[Entry], workers: int | None
) -> Iterator[tuple[Entry, _Outcome[_Result]]]:
    """Each entry with its result, or its error. This process works alone until others are ready."""
    count = core_count() if workers is None else whole_number("workers", workers, 1, MAX_WORKERS)
    source, spent, done = iter(entries), 0.0, 0
    with contextlib.ExitStack() as stack:
        pool, ready = None, []
        for entry in source:
            start = time.process_time()
            yield entry, _outcome(job, entry)
            spent, done = spent + (time.process_time() - start) * bool(done), done + 1
            if pool is None and count > 1 and spent > _SECONDS_ALONE:
                pool = stack.enter_context(ProcessPool(count))
                ready = [pool.submit(os.getpid) for _ in range(count)]
            if pool is not None and ready[0].done():
                length = max(int(_SECONDS_PER_BATCH * done / spent), 1)
                yield from _farmed(job, source, pool, count, length)


def _farmed(
    job: Callable[[Entry], _Result],
    source: Iterator[Entry],
    pool: Executor,
    workers: int,
    length: int,
) -> Iterator[tuple[Entry, _Outcome[_Result]]]:
    pending: deque[tuple[list[Entry], Future[list[_Outcome[_Result]]]]] = deque()
    while True:
        while len(pending) < workers * _BATCHES_PER_WORKER and (
            batch := list(itertools.islice(source, length))
        ):
            pending.append((batch, pool.submit(_outcomes, job, batch)))
        if not pending:
            return
        batch, future = pending.popleft()
        yield from zip(batch, future.result(), strict=True)
