"""The commands that make puzzles: generate and repair."""

import contextlib
import re
import sys
from collections.abc import Collection, Iterable, Iterator
from pathlib import Path
from typing import Annotated, Any, cast

import typer

from .. import warming
from .._support.arguments import one_of, whole_number
from .._support.files import check_not_read
from .._support.jit.cache import FOLDERS_USED
from .._support.seeds import checked_seed
from .._support.words import counted, printable
from ..board.cells import Cell, cell_name
from ..construct.options import Options
from ..errors import InputError
from ..formats import dumps
from ..formats.reading.reader import Entry
from ..formats.registry import WRITE_FORMATS, Format, format_of_path
from ..formats.shape_picture import read_shapes
from ..pack.cluster import dask_executor
from ..pack.pack_file import PackFile
from ..pack.plan import Plan, make_plan, usual_workers
from ..pack.stream import MAX_WORKERS, Crew, excluded, stream_pack
from ..puzzle import Puzzle
from ..render.terminal import Drawing, caption, plain_picture
from ..techniques.catalogue import DIFFICULTIES
from .console import notice, show, with_progress
from .flags import parsed_options, with_option_flags
from .inputs import Boards, From, SeedText, Source, Stars, TimeLimit, carrying_on
from .outputs import Force, Output

_FORMATS = ("text", *WRITE_FORMATS)

Difficulty = Annotated[str | None, typer.Option(help=f"One of {', '.join(DIFFICULTIES)}.")]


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


def _print_puzzle(
    puzzle: Puzzle, stars: Collection[Cell] = (), flagged: Collection[Cell] = ()
) -> None:
    show(Drawing(puzzle, stars, flagged))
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


def _chosen_format(name: str) -> Format | None:
    """None stands for pictures."""
    return WRITE_FORMATS.get(one_of("format", name, _FORMATS))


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
    format: Annotated[str | None, typer.Option(help=f"One of {', '.join(_FORMATS)}.")] = None,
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
    layout = _chosen_format(format or ("text" if output is None else format_of_path(output)))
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


def _parse_cell(text: str, size: int) -> Cell:
    match = re.fullmatch(r"\s*r?([0-9]{1,3})\s*[c,]\s*([0-9]{1,3})\s*", text, re.I)
    if match is None or not all(1 <= int(number) <= size for number in match.groups()):
        raise InputError(f"--keep takes a cell from r1c1 to r{size}c{size}, not {text!r}")
    return int(match[1]) - 1, int(match[2]) - 1


def repair(
    source: Source,
    difficulty: Difficulty = None,
    keep: Annotated[
        list[str] | None, typer.Option(help="A cell, such as r2c5, whose region must not change.")
    ] = None,
    seed: SeedText = None,
    format: Annotated[str, typer.Option(help=f"One of {', '.join(_FORMATS)}.")] = "text",
    time_limit: TimeLimit = None,
    stars: Stars = None,
    from_format: From = None,
) -> None:
    """Move as few cells as it takes to make each board a proper puzzle."""
    from .. import repairs  # OR-Tools takes a second to load.

    layout, boards = _chosen_format(format), Boards(source, stars, from_format, time_limit)
    for entry in boards:
        with carrying_on(entry):
            kept = [_parse_cell(text, entry.board.size) for text in keep or ()]
            puzzle = repairs.repair_by(entry.board, entry.deadline, seed, difficulty, kept)
            _print_repair(entry, puzzle, repairs.moved_cells(entry.board, puzzle.board), layout)


def _print_repair(entry: Entry, puzzle: Puzzle, moved: list[Cell], layout: Format | None) -> None:
    summary = f"moved {counted(len(moved), 'cell')}: {' '.join(map(cell_name, moved))}"
    summary = f"{entry.place}: {summary if moved else 'already a proper puzzle, so unchanged'}"
    if layout:
        sys.stdout.write(layout.file_text(puzzle))
        notice(f"{summary} (seed {puzzle.seed})")
        return
    print(summary)
    if moved:
        print("Before, with the moved cells in brackets:")
        show(Drawing(entry.board, flagged=moved))
        print("After:")
    _print_puzzle(puzzle, flagged=moved)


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
