"""Makes a pack straight into a file, or carries on with one."""

import contextlib
import functools
from collections.abc import Callable, Generator, Iterable, Mapping
from concurrent.futures import Executor
from typing import Unpack

from .._support.files import FilePath
from .._support.seeds import Seed, checked_seed
from ..choices import WriteFormat
from ..construct.options import Options, takes
from ..exclusions import Exclusions, Fingerprints, listed_exclusions
from ..formats.registry import Format, format_for_file, written_format
from ..output.destination import Input
from ..parallel.workers import WorkerSettings
from ..puzzle import Puzzle
from .pack_file import PackFile
from .plan import Plan, make_plan
from .stream import stream_pack


@takes(Options)
def write_pack(
    count: int | Mapping[str, int],
    path: FilePath,
    *,
    format: WriteFormat | None = None,
    resume: bool = False,
    force: bool = False,
    seed: Seed | None = None,
    exclude: Exclusions = (),
    distinct_solutions: bool = False,
    workers: int | None = None,
    executor: Executor | None = None,
    time_limit: float | None = None,
    **options: Unpack[Options],
) -> int:
    """Write the puzzles of `generate_pack` as they are made. Returns how many were added.

    Args:
        count: How many the finished file holds, or a mix.
        path: The file.
        format: As for `dumps`. Without it, the name's ending chooses: .json, .txt ("line"),
            .sbn, .csv or .tsv ("grid"), and else "jsonl".
        resume: Carry on with the file, to the same bytes as a run that was never interrupted.
        force: Replace the file.
        seed: As for `generate_pack`. To resume a jsonl file, it can be left out.
        exclude, distinct_solutions, workers, executor, time_limit: As for `generate_pack`.
        options: Any option of `generate_puzzle`, such as `size` or `difficulty`.

    Raises:
        InputError: The file exists, is being written, is not the start of this pack, or has
            a name such as "a.pdf" that promises something else.
        BudgetError, WorkerError: As for `generate_pack`. The finished puzzles stay in the file.

    >>> sb.write_pack(3, "pack.jsonl", size=6)
    3
    >>> sb.write_pack(5, "pack.jsonl", size=6, resume=True)
    2
    """
    plan = make_plan(count, checked_seed(seed), time_limit, distinct_solutions, **options)
    settings = WorkerSettings(workers, executor, time_limit)
    return write_plan(
        plan,
        functools.partial(stream_pack, settings=settings),
        path,
        written_format(format_for_file(path, format, resume=resume), path),
        exclude=exclude,
        resume=resume,
        force=force,
        has_seed=seed is not None,
        time_limit=time_limit,
    )


def write_plan(
    plan: Plan,
    stream: Callable[[Plan, Fingerprints, int], Generator[Puzzle, None, None]],
    path: FilePath,
    format: Format,
    *,
    exclude: Exclusions,
    resume: bool,
    force: bool,
    has_seed: bool,
    time_limit: float | None,
    other_inputs: Iterable[Input] = (),
) -> int:
    """Give a file the puzzles of a plan that it lacks, and return how many were added.

    `stream` makes the puzzles, and takes the first three arguments of `stream_pack`. Unless the
    caller `has_seed`, a resumed file's own seed replaces the plan's. The file may be neither an
    excluded file nor one of `other_inputs`.
    """
    exclusions = listed_exclusions(exclude)
    seen = plan.kept_out(exclusions)
    inputs = [*exclusions, *other_inputs]
    with PackFile(path, format, resume=resume, force=force, inputs=inputs) as file:
        plan, done = file.begin(plan, seen, time_limit, has_seed=has_seed)
        with contextlib.closing(stream(plan, seen, done)) as puzzles:
            file.extend(puzzles)
    return plan.count - done
