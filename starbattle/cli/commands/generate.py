"""`starbattle generate`: makes one puzzle, a pack, a campaign or a calendar."""

import contextlib
import functools
import re
import sys
from collections.abc import Collection, Generator, Iterable, Iterator
from pathlib import Path
from typing import Annotated, Any, cast

import typer

from ... import warming
from ..._support.arguments import number_span, parse_span, whole_number
from ..._support.seeds import Seed, checked_seed
from ...board.cells import Cell
from ...construct.options import OPTIONS, Options
from ...errors import InputError
from ...exclusions import Fingerprints
from ...formats import dumps
from ...formats.registry import Format, format_for_file
from ...formats.shape_picture import read_shapes
from ...pack.calendar import plan_calendar
from ...pack.campaign import plan_campaign
from ...pack.earlier_packs import earlier_puzzles
from ...pack.plan import Plan, make_plan, usual_workers
from ...pack.stream import stream_pack
from ...pack.writing import write_plan
from ...parallel.cluster import dask_executor
from ...parallel.workers import MAX_WORKERS, WorkerSettings
from ...puzzle import Puzzle
from ...render.terminal import Drawing, caption, plain_picture
from ..console import notice, show, with_progress
from ..flags import parsed_options, with_option_flags
from ..inputs import LanguageName, SeedText, TimeLimit, Workers
from ..outputs import FORMAT_HELP, Force, Output, Steps, chosen_format, written_to
from ..searching import with_search_line

_USUAL_LEVELS, _USUAL_DAYS = 100, 365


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
    if format is not None:
        with written_to(None, format) as write:
            for puzzle in puzzles:
                write(puzzle, None)
                sys.stdout.flush()
        return
    for number, puzzle in enumerate(puzzles):
        print(end="\n" if number else "")
        _print_puzzle(puzzle, puzzle.solution if solution else ())
        sys.stdout.flush()


def _parse_sizes(text: str) -> tuple[int, int]:
    if isinstance(span := parse_span(text), str):
        raise InputError(f"--size takes a number such as 10, or with --ramp 5-11, not {text!r}")
    return number_span("--size", span, OPTIONS["size"].check)


def _with_one_size(options: Options, size: str | None) -> Options:
    if size is None:
        return options
    smallest, largest = _parse_sizes(size)
    if smallest != largest:
        raise InputError(
            f"--size {size} is a range: add --ramp, or give one size",
            code="conflicting_options",
        )
    if options.get("size", smallest) != smallest:
        raise InputError(
            f"the shapes are a picture of size {options['size']}: drop --size {size}",
            code="conflicting_options",
        )
    return {**options, "size": smallest}


def _check_calendar_flags(calendar: str | None, week: str | None, has_levels: bool) -> None:
    if calendar is None and week is not None:
        raise InputError(
            "--week is for a calendar: add --calendar and its first date",
            code="conflicting_options",
        )
    if calendar is not None and has_levels:
        raise InputError(
            "a calendar's difficulties come from --week: drop --ramp and --mix",
            code="conflicting_options",
        )


def _plan(
    count: int | None,
    mix: str | None,
    ramp: bool,
    size: str | None,
    seed: Seed,
    time_limit: float | None,
    earlier: list[Puzzle],
    distinct_solutions: bool,
    options: Options,
) -> Plan:
    """The pack or the campaign that the flags ask for. Flags that conflict are refused."""
    if mix is not None and count is not None:
        raise InputError(
            "--mix gives the counts: drop --count",
            code="conflicting_options",
        )
    if ramp:
        sizes = None if size is None else _parse_sizes(size)
        if "shapes" in options:
            raise InputError(
                "--shapes fits one size, and --ramp climbs through several: drop one",
                code="conflicting_options",
            )
        levels = (_USUAL_LEVELS if count is None else count) if mix is None else _parse_mix(mix)
        return plan_campaign(
            levels, sizes, seed, time_limit, earlier, distinct_solutions, **options
        )
    options = _with_one_size(options, size)
    counts = (
        whole_number("count", 1 if count is None else count, 1) if mix is None else _parse_mix(mix)
    )
    return make_plan(counts, seed, time_limit, distinct_solutions, **options)


def _picture_format(solution: bool) -> Format:
    """The format of a file that holds the pictures which a terminal would show."""
    return Format(
        "text",
        None,
        lambda puzzle, _: plain_picture(puzzle, cast(Puzzle, puzzle).solution if solution else ()),
    )


@contextlib.contextmanager
def _worker_settings(
    plan: Plan, workers: int | None, scheduler: str | None, time_limit: float | None
) -> Iterator[WorkerSettings]:
    local = WorkerSettings(usual_workers(plan) if workers is None else workers, None, time_limit)
    if scheduler is None:
        yield local
        return
    with dask_executor(scheduler) as (executor, threads):
        yield WorkerSettings(workers or min(threads, MAX_WORKERS), executor, time_limit)


def _stream_with_notices(
    plan: Plan,
    seen: Fingerprints,
    start: int,
    *,
    settings: WorkerSettings,
    tells_seed: bool,
    shows_progress: bool,
) -> Generator[Puzzle, None, None]:
    """The puzzles of `stream_pack`, with the seed and their progress on standard error."""
    if tells_seed:
        notice(f"seed {plan.seed}")
    with contextlib.ExitStack() as stack:
        if settings.workers == 1:
            hardest = max(recipe.rungs[-1] for recipe, _ in plan.sections)
            stack.enter_context(warming.compiling_on_two_cores(hardest))
        puzzles = stack.enter_context(contextlib.closing(stream_pack(plan, seen, start, settings)))
        if shows_progress and plan.count > 1:
            puzzles = with_progress(puzzles, plan.count, start)
        elif settings.workers == 1 or plan.count == 1:
            puzzles = with_search_line(puzzles)
        yield from puzzles


@with_option_flags
def generate(
    *,
    size: Annotated[
        str | None, typer.Option(help="Cells along one side; 5-11 with --ramp.")
    ] = None,
    ramp: Annotated[
        bool, typer.Option("--ramp", help="Levels that climb; with --mix, graded.")
    ] = False,
    calendar: Annotated[
        str | None, typer.Option(metavar="DATE", help="A puzzle a day from this YYYY-MM-DD.")
    ] = None,
    week: Annotated[
        str | None, typer.Option(help="With --calendar, seven difficulties from Monday.")
    ] = None,
    shapes: Annotated[Path | None, typer.Option(help="A text picture of regions to keep.")] = None,
    seed: SeedText = None,
    count: Annotated[
        int | None, typer.Option(help="How many (1; --ramp 100; --calendar 365).")
    ] = None,
    mix: Annotated[str | None, typer.Option(help="Counts, as in easy=50,hard=20.")] = None,
    exclude: Annotated[
        list[str] | None, typer.Option(help="Files, boards or ids to avoid.")
    ] = None,
    after: Annotated[
        list[Path] | None, typer.Option(help="With --ramp, packs to go on from.")
    ] = None,
    distinct_solutions: Annotated[
        bool, typer.Option("--distinct-solutions", help="Repeat no solution.")
    ] = False,
    workers: Workers = None,
    scheduler: Annotated[str | None, typer.Option(help="A Dask scheduler's address.")] = None,
    format: Annotated[str | None, typer.Option(help=FORMAT_HELP)] = None,
    solution: Annotated[bool, typer.Option("--solution", help="Draw the stars too.")] = False,
    steps: Steps = False,
    language: LanguageName = "en",
    output: Output = None,
    resume: Annotated[bool, typer.Option("--resume", help="Carry on with the file.")] = False,
    force: Force = False,
    time_limit: TimeLimit = None,
    **flags: Any,
) -> None:
    """Make puzzles, each proved unique and rated."""
    if resume and output is None:
        raise InputError("--resume needs -o FILE", code="conflicting_options")
    if after and not ramp:
        raise InputError(
            "--after goes on with a campaign: add --ramp, or use --exclude",
            code="conflicting_options",
        )
    _check_calendar_flags(calendar, week, has_levels=ramp or mix is not None)
    if output is not None:
        format = format_for_file(output, format, resume=resume)
    layout = chosen_format(format or "text", output, steps, language=language)
    options = parsed_options(flags)
    if shapes is not None:
        options["size"], options["shapes"], voids = read_shapes(shapes)
        if voids and options.setdefault("voids", voids) != voids:
            raise InputError(
                "the picture has voids of its own: drop --voids", code="conflicting_options"
            )
    earlier = earlier_puzzles(after or None, time_limit)
    pack_seed = checked_seed(seed)
    if calendar is None:
        plan = _plan(
            count, mix, ramp, size, pack_seed, time_limit, earlier, distinct_solutions, options
        )
    else:
        plan = plan_calendar(
            calendar,
            _USUAL_DAYS if count is None else count,
            None if week is None else week.split(","),
            pack_seed,
            time_limit,
            distinct_solutions,
            _with_one_size(options, size),
        )
        if layout and not layout.holds_records:
            notice(f"the {layout.name} format has no place for the dates: jsonl and json keep them")
    exclusions = [*(exclude or ()), *earlier]
    with _worker_settings(plan, workers, scheduler, time_limit) as settings:
        stream = functools.partial(
            _stream_with_notices,
            settings=settings,
            # A picture on the screen has its seed in its caption.
            tells_seed=seed is None and (output is not None or layout is not None),
            shows_progress=output is not None or not sys.stdout.isatty(),
        )
        if output is None:
            with contextlib.closing(stream(plan, plan.kept_out(exclusions), 0)) as puzzles:
                _print_all(puzzles, layout, solution)
        else:
            write_plan(
                plan,
                stream,
                output,
                layout or _picture_format(solution),
                exclude=exclusions,
                resume=resume,
                force=force,
                has_seed=seed is not None,
                time_limit=time_limit,
                other_inputs=[shapes, language, *(after or ())],
            )
