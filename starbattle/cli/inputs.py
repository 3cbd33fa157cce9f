"""INPUT: a file, `-`, or the puzzle's own text."""

import contextlib
import io
import itertools
import os
import sys
from collections.abc import Iterator, Sequence
from typing import Annotated, TypeVar, cast

import typer

from .._support.deadline import Deadline
from ..audit import PROVING, FirstLines
from ..errors import BudgetError, InputError, StarBattleError
from ..formats.reader import Entries, Entry, names_a_file, read_source, read_stream
from ..formats.registry import READ_FORMATS, Format
from ..formats.screenshots.judging import misread
from ..language import LANGUAGES
from ..parallel.jobs import Job, run_job
from ..puzzle import Puzzle
from .console import has_failed, notice, report_error

_Result = TypeVar("_Result")

INPUT_HELP = "A file, - for standard input, or the puzzle's text or URL itself."

Source = Annotated[str, typer.Argument(metavar="INPUT", help=INPUT_HELP)]
Sources = Annotated[
    list[str], typer.Argument(metavar="INPUT...", help=f"{INPUT_HELP} There may be several.")
]
Stars = Annotated[int | None, typer.Option(help="Stars per region; overrides the text's own.")]
From = Annotated[
    str | None,
    typer.Option("--from", help=f"Skip detection, and read as: {', '.join(READ_FORMATS)}."),
]
Json = Annotated[bool, typer.Option("--json", help="Print one JSON object for each board.")]
TimeLimit = Annotated[float | None, typer.Option(help="Seconds allowed for each puzzle.")]
Workers = Annotated[int | None, typer.Option(help="Processes (all cores if it pays).")]
LanguageName = Annotated[
    str, typer.Option("--language", help=f"One of {', '.join(LANGUAGES)}, or a catalogue file.")
]
Theme = Annotated[
    str | None, typer.Option(help="Regions to share one colour, by a cell of each: r1c1,r5c5.")
]
SeedText = Annotated[str | None, typer.Option(help="Any integer or text; fresh if not given.")]

_LONG_BYTES = 200_000


def _entries_of(
    source: str, stars: int | None, format: str | None, time_limit: float | None
) -> Entries:
    """The entries of one INPUT, each of which knows its file."""
    if source == "-":
        stream = cast(io.BufferedReader, sys.stdin.buffer)
        entries = read_stream(stream, "standard input", stars, format, time_limit)
    else:
        entries = read_source(source, stars, format, time_limit)
    file = source if source != "-" and names_a_file(source, format) else None
    for entry in entries:
        if isinstance(entry, Entry):
            entry.file = file
        yield entry


def _entries_or_fault(
    source: str, stars: int | None, format: str | None, time_limit: float | None
) -> Entries:
    """The entries of one INPUT among several. One that cannot be read does not hide the others."""
    try:
        yield from _entries_of(source, stars, format, time_limit)
    except StarBattleError as error:
        yield error


class Boards:
    """The boards of one INPUT or of several. A bad board or file is reported and passed over."""

    def __init__(
        self,
        source: str | Sequence[str],
        stars: int | None,
        format: str | None,
        time_limit: float | None = None,
        *,
        shows_pictures: bool = True,
        written_as: Format | None = None,
    ) -> None:
        self._written_as = written_as
        self._shows_pictures = shows_pictures
        sources = [source] if isinstance(source, str) else source
        if sources.count("-") > 1:
            raise InputError("standard input can be read only once: give - once")
        #: The path or the descriptor of the first INPUT, which no output may replace.
        self.file: str | int = sys.stdin.fileno() if sources[0] == "-" else sources[0]
        self._is_long = sum(map(os.path.getsize, filter(os.path.isfile, sources))) > _LONG_BYTES
        settings = stars, format, Deadline(time_limit).limit
        read = _entries_of if len(sources) == 1 else _entries_or_fault
        self._entries = (entry for each in sources for entry in read(each, *settings))

    def __iter__(self) -> Iterator[Entry]:
        for entry in self._entries:
            if isinstance(entry, StarBattleError):
                report_error(entry)
                continue
            if self._written_as and (refusal := self._written_as.refusal_of(entry.found)):
                report_error(refusal, entry.place)
                continue
            if entry.is_picture and self._shows_pictures:
                notice(f"{entry.place}: read this board; check it against the picture")
                print(entry.board, file=sys.stderr)
            yield entry

    def results(self, job: Job[_Result], workers: int | None) -> Iterator[tuple[Entry, _Result]]:
        """Each board with what a job makes of it, in order. A failure is reported instead."""
        for entry, outcome in run_job(job, self, workers, is_long=self._is_long):
            if isinstance(outcome, StarBattleError):
                report_error(_for_entry(outcome, entry), entry.place)
            else:
                yield entry, outcome

    def all_proved(self, most: int, product: str, workers: int | None) -> list[Puzzle]:
        """Every board, for a product that must not silently lack one. Each fault is reported."""
        entries = list(itertools.islice(self, most + 1))
        if len(entries) > most:
            raise InputError(
                f"a {product} holds at most {most:,} puzzles: split them into volumes",
                code="too_large",
            )
        return self.proved(entries, workers)

    def proved(self, entries: Sequence[Entry], workers: int | None) -> list[Puzzle]:
        """Like `all_proved`, for some of the boards."""
        puzzles, first_line = [], FirstLines()
        outcomes = run_job(PROVING, entries, workers, is_long=self._is_long)
        for number, (entry, outcome) in enumerate(outcomes, 1):
            if earlier := first_line.of(entry):
                notice(f"{entry.place}: puzzle {number} repeats {earlier}")
            if isinstance(outcome, StarBattleError):
                report_error(_for_entry(outcome, entry), f"{entry.place}: puzzle {number}")
            else:
                puzzles.append(outcome)
        if has_failed():
            raise InputError(
                "nothing was written: mend or remove the puzzles named above", code="no_puzzle"
            )
        return puzzles


def _for_entry(error: StarBattleError, entry: Entry) -> StarBattleError:
    """The error to report. A picture has no typo, so several solutions suggest a misreading."""
    if entry.is_picture and isinstance(error, InputError) and error.code == "several_solutions":
        return misread(entry.board, "what was read has several solutions")
    return error


@contextlib.contextmanager
def carrying_on(entry: Entry) -> Iterator[None]:
    """Report what goes wrong with one board, and let the command go on to the next."""
    try:
        yield
    except (InputError, BudgetError) as error:
        report_error(_for_entry(error, entry), entry.place)
