"""Turns what the scanner finds into boards, with the place that each came from."""

import contextlib
import io
import itertools
import logging
import os
import re
from collections.abc import Generator, Iterable, Iterator
from dataclasses import dataclass
from typing import IO, Any, TypeAlias, cast

from .._support.arguments import one_of, whole_number
from .._support.deadline import Deadline
from .._support.files import FilePath
from .._support.words import printable
from ..argument_names import either
from ..board.grid import FREE_LABEL, REGION_LETTERS, Board, region_count
from ..errors import InputError, StarBattleError, TimeLimitError
from .reading.found import Found
from .reading.text import HEAD_BYTES, Lines, decoded
from .registry import READ_FORMATS
from .scanner import Result, Scanner, one_line_format
from .screenshots.judging import Reading, best_reading
from .screenshots.picture import PICTURE_START, read_picture
from .star_count import infer_stars

_MOST_FAULTS_IN_A_ROW = 5
_GUESS_NOTE = "guessed a board from its shape, in text of no known format: check it"
_FILE_NAME = re.compile(r"[^\n?]*\.(?:txt|jsonl?|sbn|[ct]sv|png|jpe?g|webp)", re.I)
# Signs that an argument is a puzzle and not a path: JSON, numbers with commas, or several lines.
_PUZZLE_TEXT = re.compile(r"[\[{]|[0-9]+,[0-9]|.*\n")
_NO_LIMIT = Deadline()

logger = logging.getLogger("starbattle")


@dataclass(slots=True)
class Entry:
    """One board of an input."""

    board: Board
    line: int
    #: The file and the line, for messages.
    place: str
    #: The whole record, if the board came from a pack.
    record: dict[str, Any] | None
    #: The time limit for all work on this board, less any time spent inferring its star count.
    deadline: Deadline
    #: What the reader found, with the text's own labels and marks.
    found: Found
    is_picture: bool
    #: The file, as it was named on the command line. None if the board came from anywhere else.
    file: str | None = None

    @property
    def label(self) -> str | None:
        return self.found.label or None

    @property
    def labels(self) -> list[str]:
        """What the text calls each region; letters, if it gives only walls."""
        cells = zip(
            self.board.regions.ravel().tolist(), itertools.chain(*self.found.rows), strict=True
        )
        named = {region: label for region, label in cells if isinstance(label, str)}
        taken = {label.upper() for label in named.values()}
        for region, label in named.items():
            if label == FREE_LABEL and region >= 0:  # These cells make a region, so name it.
                named[region] = next(each for each in REGION_LETTERS if each not in taken)
        return [
            named.get(region, REGION_LETTERS[region]) for region in range(region_count(self.board))
        ]


#: Faults are yielded and not raised, so that one bad board does not hide those after it.
Entries: TypeAlias = Generator[Entry | StarBattleError, None, None]


def _board(found: Found, stars: int | None, place: str, deadline: Deadline) -> Board:
    """Make the board, with the caller's star count, or else the text's, or else an inferred one."""
    if found.note:
        logger.warning("%s: %s", place, found.note)
    stars = found.stars if stars is None else stars
    if stars is None:
        stars, reason = infer_stars(found, deadline)
        logger.warning("%s: %s", place, reason)
    return Board(found.rows, stars, found.given)


def _entry(
    found: Found | list[Reading] | InputError,
    line: int,
    place: str,
    stars: int | None,
    time_limit: float | None,
    is_picture: bool = False,
) -> Entry | StarBattleError:
    """The entry for what was found, or else its fault with the place added."""
    try:
        if isinstance(found, InputError):
            raise found
        deadline = _NO_LIMIT if time_limit is None else Deadline(time_limit)
        if isinstance(found, list):
            found = best_reading(found, stars, deadline)
        board = _board(found, stars, place, deadline)
    except InputError as error:
        return error.at(place, None if is_picture else line)
    except TimeLimitError as error:
        if is_picture and stars is not None:
            return TimeLimitError(f"{place}: while checking how it was read, {error}")
        return TimeLimitError(
            f"{place}: while seeking its star count, {error} "
            f"or pass {either(python='stars=', command='--stars')}"
        )
    if time_limit is not None:
        deadline.keep_the_rest()
    return Entry(board, line, place, found.record, deadline, found, is_picture)


def _with_few_faults(results: Iterable[Result]) -> Iterator[Result]:
    """The results, with each long run of faults cut to its first few and a count of the rest."""
    for is_fault, run in itertools.groupby(results, lambda each: isinstance(each[1], InputError)):
        left = iter(run)
        yield from itertools.islice(left, _MOST_FAULTS_IN_A_ROW if is_fault else None)
        if rest := [line for line, _ in left]:
            verdict = f"{len(rest):,} more faults follow, up to line {rest[-1]:,}"
            yield rest[0], InputError(f"{verdict}: is this a file of puzzles?", code="no_puzzle")


def _read_lines(
    stream: IO[str],
    name: str | None,
    stars: int | None,
    format: str | None,
    time_limit: float | None,
) -> Entries:
    """Each board in turn, or the error that spoils it, so that one bad board hides no others."""
    forced = None if format is None else READ_FORMATS[one_of("format", format, READ_FORMATS)]
    stars = None if stars is None else whole_number("stars", stars, 1)
    time_limit = Deadline(time_limit).limit
    prefix, is_empty, has_guessed = f"{printable(name)}, " if name else "", True, False
    try:
        for line, found in _with_few_faults(Scanner(Lines(stream), forced)):
            is_empty = False
            if isinstance(found, Found) and found.is_guess and not has_guessed:
                has_guessed = True
                logger.warning("%sline %s: %s", prefix, line, _GUESS_NOTE)
            yield _entry(found, line, f"{prefix}line {line}", stars, time_limit)
    except InputError as error:  # The rest of the text cannot be read.
        yield error.at(f"{prefix}line {error.line}")
    else:
        if is_empty:
            yield InputError(
                f"no puzzle found in {name or 'the text'}: expected a grid, a puzz.link URL, "
                "an SBN string or a line such as 5x1.AABBC...",
                code="no_puzzle",
            )


def read_stream(
    stream: io.BufferedReader,
    name: str,
    stars: int | None,
    format: str | None,
    time_limit: float | None = None,
) -> Entries:
    """The boards in a text or a picture."""
    try:
        is_picture = PICTURE_START.match(stream.peek())
        content = list(read_picture(stream)) if is_picture else decoded(stream)
    except InputError as error:
        raise error.at(name) from None
    if isinstance(content, list):
        for number, found in enumerate(content, 1):
            place = printable(name) + f", board {number}" * (len(content) > 1)
            yield _entry(found, number, place, stars, time_limit, is_picture=True)
    else:
        with content:
            yield from _read_lines(content, name, stars, format, time_limit)


def read_text(
    text: str, stars: int | None = None, format: str | None = None, time_limit: float | None = None
) -> Entries:
    if not isinstance(text, str):
        raise InputError(f"expected text, not {type(text).__name__}: to read a file, use load")
    return _read_lines(io.StringIO(text, newline=None), None, stars, format, time_limit)


def _opened(path: FilePath) -> io.BufferedReader:
    if not isinstance(path, str | os.PathLike):
        raise InputError(f"expected a file's path, not {type(path).__name__}")
    name = os.fspath(path)
    try:
        return cast(io.BufferedReader, open(name, "rb", 16 * HEAD_BYTES))
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or error
        raise InputError(
            f"cannot read {name[:200]}: {cause}; check the path", code="cannot_read"
        ) from None


def open_text(path: FilePath) -> IO[str]:
    """Open a file in whichever encoding it has."""
    stream = _opened(path)
    try:
        return decoded(stream)
    except InputError as error:
        stream.close()
        raise error.at(os.fspath(path)) from None


def read_file(
    path: FilePath,
    stars: int | None = None,
    format: str | None = None,
    time_limit: float | None = None,
) -> Entries:
    with _opened(path) as stream:
        yield from read_stream(stream, os.fspath(path), stars, format, time_limit)


def names_a_file(source: FilePath, format: str | None) -> bool:
    """Whether a source is a path. If it names no file and looks like a puzzle, it is the text."""
    text = source if isinstance(source, str) and not os.path.exists(source) else ""
    is_puzzle = format or one_line_format(text.strip()) or _PUZZLE_TEXT.match(text)
    return not (text and is_puzzle and not _FILE_NAME.fullmatch(text))


class _Borrowed(io.RawIOBase):
    """A caller's stream of bytes, which stays open when our readers close this one."""

    def __init__(self, stream: IO[bytes]) -> None:
        self._stream = stream

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        data = self._stream.read(len(buffer))
        buffer[: len(data)] = data
        return len(data)


def read_open_stream(stream: IO[Any], time_limit: float | None) -> Entries:
    """The boards in a stream of text or of bytes that the caller has opened, and will close."""
    name = stream.name if isinstance(getattr(stream, "name", None), str) else ""
    name = name or "the stream"
    try:
        if isinstance(stream.read(0), str):
            yield from _read_lines(stream, name, None, None, time_limit)
        else:
            buffered = io.BufferedReader(cast(Any, _Borrowed(stream)), 16 * HEAD_BYTES)
            yield from read_stream(buffered, name, None, None, time_limit)
    except StarBattleError:
        raise
    except (OSError, ValueError, EOFError) as error:
        raise InputError(
            f"cannot read {name}: {error}; check how it was opened", code="cannot_read"
        ) from None


def read_source(
    source: FilePath, stars: int | None, format: str | None, time_limit: float | None
) -> Entries:
    """The boards of a file; or of the text itself, if it names none and looks like a puzzle."""
    if names_a_file(source, format):
        return read_file(source, stars, format, time_limit)
    return read_text(cast(str, source), stars, format, time_limit)


def only_entry(entries: Entries) -> Entry:
    """The one entry of an input. A fault or a second board is raised as an error."""
    with contextlib.closing(entries):
        first, *others = itertools.islice(strictly(entries), 2)
    for second in others:
        raise InputError(
            f"{second.place}: the text holds a second board: use load for several",
            code="several_boards",
            line=second.line,
        )
    return first


def strictly(entries: Entries) -> Iterator[Entry]:
    """The entries up to the first error, which is raised."""
    # An error's traceback keeps `entries` alive, and with it the open file, unless it is closed.
    with contextlib.closing(entries):
        for entry in entries:
            if isinstance(entry, StarBattleError):
                raise entry
            yield entry
