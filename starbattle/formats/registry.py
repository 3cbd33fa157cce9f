"""Every format: its name, how it is recognised and read, and how it is written."""

import functools
import re
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import NamedTuple

from .._support.arguments import one_of
from .._support.deadline import Deadline
from .._support.files import FilePath
from ..board.grid import Board, BoardLike, as_board
from ..errors import InputError
from .document import CLOSING, JOINER, OPENING, write_entry
from .drawing import begins_drawing, read_drawing
from .grid import write_grid
from .json_text import begins_json, read_json
from .line import LINE_START, read_line, write_line
from .pack_record import write_record
from .penpa import PENPA_START, read_penpa
from .pzprv3 import begins_pzprv3, read_pzprv3, write_pzprv3
from .reading.found import Found
from .reading.text import Lines
from .sbn import SBN_START, read_sbn, write_sbn
from .source import begins_xml, read_xml
from .starb import begins_starb, read_starb
from .table import begins_table, read_table
from .task import TASK_START, read_task, write_task
from .url import URL_START, read_url, write_url


class OneLine(NamedTuple):
    """Reads a puzzle that stands on one line."""

    start: re.Pattern[str]
    read: Callable[[str], Found]


class Section(NamedTuple):
    """Reads puzzles that take several lines. It may yield a text in a one-line format."""

    begins: Callable[[Lines], bool]
    read: Callable[[Lines], Iterable[Found | InputError | str]]


class Format(NamedTuple):
    name: str
    #: None for a grid, which has no opening of its own: the scanner finds it by its shape.
    reader: OneLine | Section | None
    write: Callable[[BoardLike], str] | None = None
    #: Whether a file of many has a puzzle on each line.
    one_line: bool = False
    aliases: tuple[str, ...] = ()
    #: The ending of a file's name that asks for this format.
    suffix: str | None = None

    #: Whether it stores the rating and the seed too.
    holds_records: bool = False
    #: What stands before the first puzzle of a file, before each other one, and after the last.
    opening: str = ""
    joiner: str = ""
    closing: str = ""

    def text(self, source: BoardLike) -> str:
        assert self.write is not None
        return self.write(source)

    def framed(self, text: str, place: int) -> str:
        """A puzzle's text as it stands at some place in a file of many."""
        return (self.joiner if place else self.opening) + text + ("\n" if self.one_line else "\n\n")

    def file_text(self, source: BoardLike, place: int = 0) -> str:
        return self.framed(self.text(source), place)


def _of_board(write: Callable[[Board], str]) -> Callable[[BoardLike], str]:
    return lambda source: write(as_board(source))


FORMATS = (
    Format(
        "jsonl",
        Section(begins_json, read_json),
        write_record,
        one_line=True,
        suffix=".jsonl",
        holds_records=True,
    ),
    Format(
        "json",
        Section(begins_json, read_json),
        write_entry,
        one_line=True,
        holds_records=True,
        opening=OPENING,
        joiner=JOINER,
        closing=CLOSING,
    ),
    Format("line", OneLine(LINE_START, read_line), write_line, True, suffix=".txt"),
    Format("sbn", OneLine(SBN_START, read_sbn), _of_board(write_sbn), True, suffix=".sbn"),
    Format("penpa", OneLine(PENPA_START, read_penpa)),
    Format("url", OneLine(URL_START, read_url), _of_board(write_url), True),
    Format("task", OneLine(TASK_START, read_task), write_task, True),
    Format("pzprv3", Section(begins_pzprv3, read_pzprv3), _of_board(write_pzprv3)),
    Format("xml", Section(begins_xml, read_xml)),
    Format("starb", Section(begins_starb, read_starb)),
    Format("drawing", Section(begins_drawing, read_drawing)),
    Format("table", Section(begins_table, read_table)),
    Format("grid", None, write_grid, aliases=("janko", "csv", "tsv")),
)
READ_FORMATS = {name: each for each in FORMATS for name in (each.name, *each.aliases)}
WRITE_FORMATS = {each.name: each for each in FORMATS if each.write}
ONE_LINE_FORMATS = [name for name, each in WRITE_FORMATS.items() if each.one_line]


def written_format(name: str, steps: bool = False, time_limit: float | None = None) -> Format:
    format = WRITE_FORMATS[one_of("format", name, WRITE_FORMATS)]
    if steps and format.write is not write_entry:
        raise InputError(
            "only the json format holds steps: ask for that, or drop steps",
            code="conflicting_options",
        )
    if not format.holds_records:
        return format
    write = (
        functools.partial(write_entry, steps=steps) if format.write is write_entry else write_record
    )
    return format._replace(write=lambda source: write(source, Deadline(time_limit)))


def format_of_path(path: FilePath, usual: str = "jsonl") -> str:
    return next((each.name for each in FORMATS if each.suffix == Path(path).suffix), usual)
