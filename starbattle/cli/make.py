"""The commands that make puzzles: generate and repair."""

import contextlib
import os
import re
import sys
from collections.abc import Collection, Iterable
from pathlib import Path
from typing import Annotated

import typer

from .._support.arguments import one_of, whole_number
from .._support.seeds import checked_seed
from .._support.words import counted
from ..board.cells import Cell, cell_name
from ..errors import BudgetError, InputError
from ..formats import WRITE_FORMATS, dumps, file_text
from ..formats.shape_picture import read_shapes
from ..pack.pack_file import PackFile
from ..pack.plan import Plan, make_plan
from ..pack.stream import excluded, stream_pack
from ..puzzle import Puzzle
from ..render.terminal import Drawing, caption, plain_picture
from ..techniques.catalogue import DIFFICULTIES
from .console import NEGATIVE, notice, show, with_progress
from .inputs import Boards, From, SeedText, Source, Stars, TimeLimit

_FORMATS = ("text", *WRITE_FORMATS)
_FORMAT_OF_SUFFIX = {".txt": "line", ".sbn": "sbn"}
# A worker takes about a second to start, and this much work takes one core about three.
_WORTH_WORKERS = 4_000_000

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


def _usual_workers(plan: Plan) -> int:
    if (
        sum(count * recipe.size**4 + count * 4000 for recipe, count in plan.sections)
        < _WORTH_WORKERS
    ):
        return 1
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


def _print_puzzle(
    puzzle: Puzzle, stars: Collection[Cell] = (), flagged: Collection[Cell] = ()
) -> None:
    show(Drawing(puzzle, stars, flagged))
    print(*caption(puzzle), f"Line: {dumps(puzzle)}", sep="\n")


def _emit(puzzles: Iterable[Puzzle], format: str, file: PackFile | None, solution: bool) -> None:
    for number, puzzle in enumerate(puzzles):
        stars = puzzle.solution if solution else ()
        if format != "text":
            (sys.stdout.write if file is None else file.append)(file_text(puzzle, format))
        elif file is not None:
            file.append(f"{plain_picture(puzzle, stars)}\n\n")
        else:
            print(end="\n" if number else "")
            _print_puzzle(puzzle, stars)
        sys.stdout.flush()


def generate(
    size: Annotated[int | None, typer.Option(help="Cells along one side.")] = None,
    stars: Annotated[int | None, typer.Option(help="Stars in each row, column and region.")] = None,
    difficulty: Difficulty = None,
    technique: Annotated[str | None, typer.Option(help="The hardest technique needed.")] = None,
    shapes: Annotated[Path | None, typer.Option(help="A text picture of regions to keep.")] = None,
    seed: SeedText = None,
    count: Annotated[int | None, typer.Option(help="How many distinct puzzles (1).")] = None,
    mix: Annotated[str | None, typer.Option(help="Counts, as in easy=50,hard=20.")] = None,
    exclude: Annotated[list[Path] | None, typer.Option(help="A file of boards to avoid.")] = None,
    workers: Annotated[int | None, typer.Option(help="Processes (all cores if it pays).")] = None,
    scheduler: Annotated[str | None, typer.Option(help="A Dask scheduler's address.")] = None,
    format: Annotated[str | None, typer.Option(help=f"One of {', '.join(_FORMATS)}.")] = None,
    solution: Annotated[bool, typer.Option("--solution", help="Draw the stars too.")] = False,
    output: Annotated[Path | None, typer.Option("--output", "-o", help="A file to write.")] = None,
    resume: Annotated[bool, typer.Option("--resume", help="Carry on with the file.")] = False,
    force: Annotated[bool, typer.Option("--force", help="Overwrite the file.")] = False,
    time_limit: TimeLimit = None,
) -> int:
    """Make puzzles, each proved unique and rated."""
    if mix is not None and count is not None:
        raise InputError("--mix gives the counts: drop --count")
    if resume and (force or output is None):
        raise InputError("--resume needs -o FILE, and cannot go with --force")
    usual_format = "text" if output is None else _FORMAT_OF_SUFFIX.get(output.suffix, "jsonl")
    format = one_of("format", format or usual_format, _FORMATS)
    drawn = None
    if shapes is not None:
        side, drawn = read_shapes(shapes)
        if size not in (None, side):
            raise InputError(f"{shapes} is a {side}x{side} picture: drop --size {size}")
        size = side
    counts = (
        whole_number("count", 1 if count is None else count, 1) if mix is None else _parse_mix(mix)
    )
    plan = make_plan(counts, checked_seed(seed), size, stars, difficulty, technique, drawn)
    seen = excluded(exclude or ())
    stream_pack(plan, seen, 0, workers, None, time_limit)  # Refuse these before a file is touched.

    with contextlib.ExitStack() as stack:
        executor, done, file = None, 0, None
        if scheduler is not None:
            from ..pack.cluster import dask_executor

            executor, threads = stack.enter_context(dask_executor(scheduler))
            workers = workers or threads
        if output is not None:
            file = stack.enter_context(PackFile(output, may_exist=resume or force))
            if resume and seed is None and (stored := file.first_seed()) is not None:
                plan = Plan(plan.sections, stored)
            if resume:
                done = file.resume(plan, format, seen)
            else:
                file.start_afresh()
        if seed is None and (output is not None or format != "text"):
            notice(f"seed {plan.seed}")
        puzzles = stream_pack(
            plan, seen, done, workers or _usual_workers(plan), executor, time_limit
        )
        stack.enter_context(contextlib.closing(puzzles))
        is_watched = plan.count > 1 and (file is not None or not sys.stdout.isatty())
        shown = with_progress(puzzles, plan.count, done) if is_watched else puzzles
        _emit(stack.enter_context(contextlib.closing(shown)), format, file, solution)
    return 0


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
) -> int:
    """Move as few cells as it takes to make each board a proper puzzle."""
    from .. import repairs

    format, boards = one_of("format", format, _FORMATS), Boards(source, stars, from_format)
    for entry in boards:
        try:
            kept = [_parse_cell(text, entry.board.size) for text in keep or ()]
            puzzle = repairs.repair(
                entry.board, seed=seed, difficulty=difficulty, keep=kept, time_limit=time_limit
            )
            written = "" if format == "text" else file_text(puzzle, format)
        except BudgetError as error:
            boards.fail(f"{entry.place}: {error}", NEGATIVE)
            continue
        except InputError as error:
            boards.fail(f"{entry.place}: {error}")
            continue
        moved = repairs.moved_cells(entry.board, puzzle.board)
        summary = f"moved {counted(len(moved), 'cell')}: {' '.join(map(cell_name, moved))}"
        summary = f"{entry.place}: {summary if moved else 'already a proper puzzle, so unchanged'}"
        if written:
            notice(f"{summary} (seed {puzzle.seed})")
            sys.stdout.write(written)
            continue
        print(summary)
        if moved:
            print("Before, with the moved cells in brackets:")
            show(Drawing(entry.board, flagged=moved))
            print("After:")
        _print_puzzle(puzzle, flagged=moved)
    return boards.status
