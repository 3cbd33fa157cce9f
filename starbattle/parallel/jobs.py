"""Runs a job on each board of an input, in order, and adds processes if the job proves long."""

import contextlib
import functools
import itertools
import time
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from typing import Generic, NamedTuple, TypeAlias, TypeVar

from .._support.arguments import whole_number
from .._support.cores import core_count
from ..errors import BudgetError, InputError
from ..formats.reader import Entry
from .processes import ProcessPool
from .workers import MAX_WORKERS, in_order

_Result = TypeVar("_Result")
_Outcome: TypeAlias = _Result | InputError | BudgetError

# A job gets helper processes only after this long, since a shorter one ends before they can start.
_SECONDS_ALONE = 0.3
_SECONDS_PER_BATCH = 0.05


class Job(NamedTuple, Generic[_Result]):
    """Something to do to each board, such as proving it."""

    run: Callable[[Entry], _Result]
    #: Loads what `run` needs, in a helper that has just started.
    prepare: Callable[[], None]


def _outcomes(run: Callable[[Entry], _Result], entries: list[Entry]) -> list[_Outcome[_Result]]:
    outcomes: list[_Outcome[_Result]] = []
    for entry in entries:
        try:
            outcomes.append(run(replace(entry, deadline=entry.deadline.resumed())))
        except (InputError, BudgetError) as error:
            outcomes.append(error)
    return outcomes


def run_job(
    job: Job[_Result], entries: Iterable[Entry], workers: int | None, *, is_long: bool = False
) -> Iterator[tuple[Entry, _Outcome[_Result]]]:
    """Each entry with its result, or its error.

    This process is one of the workers, and the only one until a helper is ready. Helpers start
    once the job has taken a while, or at once if the input `is_long`.
    """
    count = 0 if workers is None else whole_number("workers", workers, 1, MAX_WORKERS)
    source, spent = iter(entries), 0.0
    with contextlib.ExitStack() as stack:
        pool = None
        for done, entry in enumerate(source):
            is_worth_helpers = is_long or spent > _SECONDS_ALONE
            if pool is None and is_worth_helpers and (count := count or core_count()) > 1:
                pool = stack.enter_context(ProcessPool(count - 1, job.prepare))
                # These empty tasks start the helpers. A helper is ready when its task is done.
                ready = [pool.submit(int) for _ in range(count - 1)]
            # CPU time is no use here, because Windows counts it in steps of 16 milliseconds.
            start = time.perf_counter()
            (outcome,) = _outcomes(job.run, [entry])
            # The first entry is not timed, since most of its time goes on loading libraries.
            spent += time.perf_counter() - start if done else 0
            yield entry, outcome
            if pool is not None and spent and ready[0].done():
                length = max(int(_SECONDS_PER_BATCH * done / spent), 1)
                run = functools.partial(_outcomes, job.run)
                yield from in_order(run, _batched(source, length), pool, count - 1, helps=True)


def _batched(entries: Iterator[Entry], length: int) -> Iterator[list[Entry]]:
    while batch := list(itertools.islice(entries, length)):
        yield batch
