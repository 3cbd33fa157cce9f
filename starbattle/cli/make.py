"""The commands that make puzzles: generate, and warm."""

import contextlib
import re
import sys
from collections.abc import Collection, Iterable, Iterator
from pathlib import Path
from typing import Annotated, Any, cast

import typer

from .. import warming
from .._support.arguments import whole_number
from .._support.files import check_not_read
from .._support.jit.cache import FOLDERS_USED
from .._support.seeds import checked_seed
from .._support.words import printable
from ..board.cells import Cell
from ..construct.options import Options
from ..errors import InputError
from ..formats import dumps
from ..formats.registry import Format, format_of_path
from ..formats.shape_picture import read_shapes
from ..pack.cluster import dask_executor
from ..pack.pack_file import PackFile
from ..pack.plan import Plan, make_plan, usual_workers
from ..pack.stream import MAX_WORKERS, Crew, excluded, stream_pack
from ..puzzle import Puzzle
from ..render.terminal import Drawing, caption, plain_picture
from .console import notice, show, with_progress
from .flags import parsed_options, with_option_flags
from .inputs import SeedText, TimeLimit
from .outputs import FORMAT_HELP, Force, Output, chosen_format


def _parse_mix(text: str) -> dict[str, int]:
    mix: dict[str, int] = {}
    for part in text.split(","):
        match = re.fullmatch(r"\s*(\w+)\s*[=:]\s*([0-9]{1,12})\s*", part)
        if match is None or match[1].lower() in mix:
            raise InputError(
                f"--mix names each difficulty once, as in easy=50,hard=20, not {text!r}"
            )
        mix[match[1].lower()] = int(match[2])
    return mix


def _print_puzzle(puzzle: Puzzle, stars: Collection[Cell]) -> None:
    show(Drawing(puzzle, stars))
    print(*caption(puzzle), f"Line: {dumps(puzzle)}", sep="\n")


def _print_all(puzzles: Iterable[Puzzle], format: Format | None, solution: bool) -> None:
    for number, puzzle in enumerate(puzzles):
        if format is None:
            print(end="\n" if number else "")
            _print_puzzle(puzzle, puzzle.solution if solution else ())
        else:
            sys.stdout.write(format.file_text(puzzle))
        sys.stdout.flush()


def _pictures(solution: bool) -> Format:
    return Format(
        "text",
        None,
        lambda puzzle: plain_picture(puzzle, cast(Puzzle, puzzle).solution if solution else ()),
    )


def _shapes_from(path: Path, size: int | None) -> Options:
    side, shapes = read_shapes(path)
    if size not in (None, side):
        raise InputError(f"{path} is a {side}x{side} picture: drop --size {size}")
    return {"size": side, "shapes": shapes}


@contextlib.contextmanager
def _crew(
    plan: Plan, workers: int | None, scheduler: str | None, time_limit: float | None
) -> Iterator[Crew]:
    local = Crew(usual_workers(plan) if workers is None else workers, None, time_limit)
    if scheduler is None:
        yield local
        return
    with dask_executor(scheduler) as (executor, threads):
        yield Crew(workers or min(threads, MAX_WORKERS), executor, time_limit)


@with_option_flags
def generate(
    *,
    shapes: Annotated[Path | None, typer.Option(help="A text picture of regions to keep.")] = None,
    seed: SeedText = None,
    count: Annotated[int | None, typer.Option(help="How many distinct puzzles (1).")] = None,
    mix: Annotated[str | None, typer.Option(help="Counts, as in easy=50,hard=20.")] = None,
    exclude: Annotated[list[Path] | None, typer.Option(help="A file of boards to avoid.")] = None,
    workers: Annotated[int | None, typer.Option(help="Processes (all cores if it pays).")] = None,
    scheduler: Annotated[str | None, typer.Option(help="A Dask scheduler's address.")] = None,
    format: Annotated[str | None, typer.Option(help=FORMAT_HELP)] = None,
    solution: Annotated[bool, typer.Option("--solution", help="Draw the stars too.")] = False,
    output: Output = None,
    resume: Annotated[bool, typer.Option("--resume", help="Carry on with the file.")] = False,
    force: Force = False,
    time_limit: TimeLimit = None,
    **flags: Any,
) -> None:
    """Make puzzles, each proved unique and rated."""
    if mix is not None and count is not None:
        raise InputError("--mix gives the counts: drop --count")
    if resume and output is None:
        raise InputError("--resume needs -o FILE")
    layout = chosen_format(format or ("text" if output is None else format_of_path(output)))
    options = parsed_options(flags)
    if shapes is not None:
        options |= _shapes_from(shapes, options.get("size"))
    counts = (
        whole_number("count", 1 if count is None else count, 1) if mix is None else _parse_mix(mix)
    )
    plan, done = make_plan(counts, checked_seed(seed), **options), 0
    seen = excluded(exclude or ())
    with contextlib.ExitStack() as stack:
        crew, file = stack.enter_context(_crew(plan, workers, scheduler, time_limit)), None
        if output is not None:
            check_not_read(output, [shapes, *(exclude or ())])
            file = stack.enter_context(
                PackFile(output, layout or _pictures(solution), resume=resume, force=force)
            )
            plan, done = file.begin(plan, seen, has_seed=seed is not None)
        if seed is None and (file or layout):
            notice(f"seed {plan.seed}")
        puzzles = stack.enter_context(contextlib.closing(stream_pack(plan, seen, done, crew)))
        if plan.count > 1 and (file or not sys.stdout.isatty()):
            puzzles = stack.enter_context(
                contextlib.closing(with_progress(puzzles, plan.count, done))
            )
        if file:
            file.extend(puzzles)
        else:
            _print_all(puzzles, layout, solution)


def warm() -> None:
    """Compile every kernel now, so that no later run pauses."""
    warming.warm()
    if None in FOLDERS_USED:
        raise InputError("no cache could be written: set NUMBA_CACHE_DIR to a writable folder")
    print(
        printable(
            f"Ready. The kernels are in: {', '.join(map(str, FOLDERS_USED)) or 'plain Python'}"
        )
    )
