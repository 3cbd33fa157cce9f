"""Every format: its name, how it is recognised and read, and how it is written."""

import contextlib
import logging
import os
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from .._support.arguments import one_of
from .._support.deadline import Deadline
from .._support.files import FilePath
from ..argument_names import argument
from ..board.cells import Cell
from ..board.grid import Board, BoardLike, as_board, is_draft
from ..board.units import regions_at
from ..errors import InputError
from ..language import Language, catalogue_of
from ..language.messages import message, rules_of
from ..output.kinds import BOARDS, ending_of, kind_named
from ..puzzle import Puzzle
from .document import CLOSING, JOINER, opening, write_entry
from .drawing import DRAWING_READER
from .grid import write_grid
from .json_text import JSON_READER, RECORD_START
from .line import LINE_READER, write_line
from .pack_record import write_record
from .pack_table import PACK_TABLE_READER
from .penpa import PENPA_READER, check_penpa_holds, write_penpa
from .pzprv3 import PZPRV3_READER, write_pzprv3
from .reading.found import Found
from .reading.readers import OneLine, Section
from .sbn import SBN_READER, write_sbn
from .starb import STARB_READER
from .task import TASK_READER, write_task
from .url import URL_READER, write_url

_SEPARATORS = {".csv": ",", ".tsv": "\t"}

logger = logging.getLogger("starbattle")


class Writing(NamedTuple):
    """The settings for writing. Each format uses those that apply to it."""

    steps: bool = False
    language: Language = "en"
    title: str = "Star Battle"
    author: str = ""
    #: A cell of each region that is to have the theme's colour.
    theme: Sequence[Cell] = ()
    time_limit: float | None = None
    #: What stands between the cells of a grid, if the file's name asks for something.
    separator: str = ""
    #: The record that the board was read from. The keys that a user added to it are kept.
    stored: Mapping[str, Any] | None = None
    #: The flag of a puzz.link variant that the board was read with.
    variant: str = ""


class Format(NamedTuple):
    """How one format is recognised, read and written."""

    name: str
    #: None if no opening marks the format. The scanner finds a grid by its shape, and leaves XML
    #: to guessing/, which also takes any table that is not a pack.
    reader: OneLine | Section | None
    #: None for a format that is only read.
    write: Callable[[BoardLike, Writing], str] | None = None
    #: Whether a file of many has a puzzle on each line.
    one_line: bool = False
    aliases: tuple[str, ...] = ()
    #: The endings of a file's name that ask for this format.
    endings: tuple[str, ...] = ()

    #: Whether it stores the rating and the seed too.
    holds_records: bool = False
    #: Whether it can say that a puzzle has variant rules.
    holds_variants: bool = False
    #: `opening` stands before the first puzzle of a file, `joiner` before each later one, and
    #: `closing` after the last.
    opening: str = ""
    joiner: str = ""
    closing: str = ""
    #: The settings that `write` is called with. `written_format` fills them in.
    writing: Writing = Writing()

    def text(self, source: BoardLike) -> str:
        """One puzzle's text, without what surrounds it in a file."""
        assert self.write is not None
        return self.write(source, self.writing)

    def of_version(self, version: int) -> "Format":
        """The same format, with `version` in its opening, if it has an opening.

        A JSON document opens with the highest format version that any of its puzzles needs.
        """
        return self._replace(opening=opening(version)) if self.opening else self

    def keeping(self, stored: Mapping[str, Any] | None, variant: str = "") -> "Format":
        """The same format, for a board that was read from a record or with a variant's flag."""
        if not stored and not variant:
            return self
        return self._replace(writing=self.writing._replace(stored=stored, variant=variant))

    def refusal_of(self, found: Found) -> InputError | None:
        """An error if the puzzle has variant rules and this format cannot record that."""
        if found.variant and not self.holds_variants:
            return InputError(
                f"the {self.name} format cannot say that this puzzle has variant rules: use url, "
                f"or delete the {found.variant} if the standard rules are meant",
                code="cannot_hold",
            )
        return None

    def framed(self, text: str, place: int) -> str:
        """A puzzle's text with what surrounds it in a file. `place` counts puzzles from 0."""
        return (self.joiner if place else self.opening) + text + ("\n" if self.one_line else "\n\n")

    def file_text(self, source: BoardLike, place: int = 0) -> str:
        return self.framed(self.text(source), place)


def _of_board(write: Callable[[Board], str]) -> Callable[[BoardLike, Writing], str]:
    """Adapt a writer that needs only the board."""
    return lambda source, _: write(as_board(source))


def _with_labels(write: Callable[[BoardLike], str]) -> Callable[[BoardLike, Writing], str]:
    """Adapt a writer that keeps the labels which the regions were read with."""
    return lambda source, _: write(source)


def _write_entry(source: BoardLike, writing: Writing) -> str:
    words = catalogue_of(writing.language) if writing.steps else None
    return write_entry(source, Deadline(writing.time_limit), words, writing.stored)


def _write_penpa(source: BoardLike, writing: "Writing") -> str:
    from ..model import prove_by  # OR-Tools is slow to load.

    board, deadline = as_board(source), Deadline(writing.time_limit)
    check_penpa_holds(board)
    theme = regions_at("theme", writing.theme, board)
    solution: Sequence[Cell]
    if is_draft(board):
        solution = ()
    elif isinstance(source, Puzzle):
        solution = source.solution
    elif (proof := prove_by(board, deadline)).verdict == "unique":
        solution = proof.solutions[0]
    else:
        deadline.check()
        logger.warning("the board has not exactly one solution, so its link checks no answer")
        solution = ()
    said = [rules_of(board)]
    said += [message("penpa.given", given=len(board.given))] if board.given else []
    said += [message("penpa.free")] if is_draft(board) else []
    rules = " ".join(map(catalogue_of(writing.language).text, said))
    return write_penpa(board, solution, writing.title, writing.author, rules, theme)


#: Detection takes the first format that claims a text. So "penpa" and "sbn" stand before "url",
#: which claims every link.
FORMATS = (
    Format(
        "jsonl",
        JSON_READER,
        lambda source, writing: write_record(source, Deadline(writing.time_limit), writing.stored),
        one_line=True,
        endings=(".jsonl",),
        holds_records=True,
    ),
    Format(
        "json",
        JSON_READER,
        _write_entry,
        one_line=True,
        endings=(".json",),
        holds_records=True,
        opening=opening(1),
        joiner=JOINER,
        closing=CLOSING,
    ),
    Format("line", LINE_READER, _with_labels(write_line), one_line=True, endings=(".txt",)),
    Format("sbn", SBN_READER, _of_board(write_sbn), one_line=True, endings=(".sbn",)),
    Format("penpa", PENPA_READER, _write_penpa, one_line=True),
    Format(
        "url",
        URL_READER,
        lambda source, writing: write_url(as_board(source), writing.variant),
        one_line=True,
        holds_variants=True,
    ),
    Format("task", TASK_READER, _with_labels(write_task), one_line=True),
    Format("pzprv3", PZPRV3_READER, _of_board(write_pzprv3)),
    Format("xml", None),
    Format("starb", STARB_READER),
    Format("drawing", DRAWING_READER),
    Format("table", PACK_TABLE_READER),
    Format(
        "grid",
        None,
        lambda source, writing: write_grid(source, writing.separator),
        aliases=("janko", "csv", "tsv"),
        endings=tuple(_SEPARATORS),
    ),
)
READ_FORMATS = {name: each for each in FORMATS for name in (each.name, *each.aliases)}
ONE_LINE_READERS = [each.reader for each in FORMATS if isinstance(each.reader, OneLine)]
#: Reads a text that has to be a one-line puzzle, but begins like none. Only a task string needs no
#: prefix.
UNPREFIXED_READER = TASK_READER
WRITE_FORMATS = {each.name: each for each in FORMATS if each.write}
ONE_LINE_FORMATS = [name for name, each in WRITE_FORMATS.items() if each.one_line]


def written_format(name: str, path: FilePath | None = None, **writing: Any) -> Format:
    """A format that can be written, perhaps to `path`, with any of the settings in `Writing`."""
    separator = "" if path is None else _SEPARATORS.get(ending_of(path), "")
    format = WRITE_FORMATS[one_of("format", name, WRITE_FORMATS)]._replace(
        writing=Writing(separator=separator, **writing)
    )
    if format.writing.language != "en":
        catalogue_of(format.writing.language)  # A faulty catalogue is refused before any work.
    if format.writing.steps and format.write is not _write_entry:
        raise InputError(
            f"only the json format holds steps: ask for that, or drop {argument('steps')}",
            code="conflicting_options",
        )
    if format.writing.theme and format.write is not _write_penpa:
        raise InputError(
            f"only the penpa format holds colours: ask for that, or drop {argument('theme')}",
            code="conflicting_options",
        )
    return format


def format_of_path(path: FilePath) -> str | None:
    """The format that a name's ending asks for. A name such as a.pdf is refused."""
    kind_named(path, BOARDS)
    return next((each.name for each in FORMATS if ending_of(path) in each.endings), None)


def format_for_file(path: FilePath, asked: str | None, *, resume: bool) -> str:
    """The format of a pack's file: the one asked for, or else the one that its name asks for."""
    named = format_of_path(path)
    if asked is None and resume and os.path.isfile(path):
        # A pack of records is carried on as what it is, whatever it is called.
        with contextlib.suppress(OSError), open(path, "rb") as stream:
            if RECORD_START.match(stream.read(64).decode("utf-8-sig", "replace")):
                return "jsonl"
    return asked or named or "jsonl"
