"""Turns what the scanner finds into boards, with the place that each came from."""

import io
import itertools
import logging
import os
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass
from typing import IO, Any, TypeAlias, cast

from ..._support.arguments import one_of, whole_number
from ..._support.deadline import Deadline, clock_stopped
from ..._support.files import FilePath
from ..._support.words import counted, printable
from ...board.grid import REGION_LETTERS, Board
from ...errors import InputError, StarBattleError, TimeLimitError
from ..registry import READ_FORMATS
from ..screenshots import PICTURE_START, read_picture
from .found import Found
from .scanner import Scanner
from .text import HEAD_BYTES, Lines, decoded

_SECONDS_TO_INFER = 60
_LONGEST_LABEL = 100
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
    #: The time limit for all work on this board. Inferring its star count was the first part.
    deadline: Deadline
    #: The grid as the text has it.
    rows: Sequence[Sequence[Hashable]]
    label: str
    is_picture: bool

    @property
    def labels(self) -> list[str]:
        """What the text calls each region; letters, if it gives only walls."""
        cells = zip(self.board.regions.ravel().tolist(), itertools.chain(*self.rows), strict=True)
        named = {region: label for region, label in cells if isinstance(label, str)}
        return [named.get(region, REGION_LETTERS[region]) for region in range(self.board.size)]


Entries: TypeAlias = Iterator[Entry | StarBattleError]


def infer_stars(board: Board, deadline: Deadline) -> tuple[int, str]:
    """The star count that a grid must have been meant for, and the reason."""
    with clock_stopped():
        from ...model import prove_by  # OR-Tools takes a second to load.

    verdicts: dict[int, str] = {}
    allowed = Deadline(_SECONDS_TO_INFER) if deadline.limit is None else deadline
    for stars in range(1, board.size // 4 + 1):
        verdicts[stars] = prove_by(Board(board.regions, stars), allowed).verdict
        deadline.check()
    unique = [stars for stars, verdict in verdicts.items() if verdict == "unique"]
    solvable = [stars for stars, verdict in verdicts.items() if verdict != "none"]
    if "unknown" in verdicts.values():
        why = "trying each count took too long"
    elif len(unique) == 1:
        return unique[0], "exactly one solution"
    elif len(solvable) == 1:
        return solvable[0], "any solution"
    else:
        why = f"{' and '.join(map(str, solvable))} fit" if solvable else "no count has a solution"
    raise InputError(
        f"the text gives no star count, and {why}: pass --stars (stars= in Python)",
        code="star_count",
    )


def _board(found: Found, stars: int | None, place: str, deadline: Deadline) -> Board:
    if found.note:
        logger.warning("%s: %s", place, found.note)
    if stars is not None or found.stars is not None:
        return Board(found.rows, found.stars if stars is None else stars)
    if found.likely_stars and 4 * found.likely_stars <= len(found.rows):
        stars = found.likely_stars
        logger.warning("%s: took the %s above the board as its star count", place, stars)
        return Board(found.rows, stars)
    stars, reason = infer_stars(Board(found.rows, 1), deadline)
    logger.warning(
        "%s: no star count given; took %s, the only count that gives %s",
        place,
        counted(stars, "star"),
        reason,
    )
    return Board(found.rows, stars)


def _entry(
    found: Found | InputError,
    line: int,
    place: str,
    stars: int | None,
    time_limit: float | None,
    is_picture: bool = False,
) -> Entry | StarBattleError:
    try:
        if isinstance(found, InputError):
            raise found
        deadline = _NO_LIMIT if time_limit is None else Deadline(time_limit)
        board = _board(found, stars, place, deadline)
    except InputError as error:
        return error.at(place, None if is_picture else line)
    except TimeLimitError as error:
        return TimeLimitError(f"{place}: while seeking its star count, {error} or pass --stars")
    if time_limit is not None:
        deadline.keep_the_rest()
    label = found.label[:_LONGEST_LABEL]
    return Entry(board, line, place, found.record, deadline, found.rows, label, is_picture)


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
    prefix, is_empty = f"{printable(name)}, " if name else "", True
    try:
        for line, found in Scanner(Lines(stream), forced):
            is_empty = False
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


def strictly(entries: Entries) -> Iterator[Entry]:
    """The entries up to the first error, which is raised."""
    for entry in entries:
        if isinstance(entry, StarBattleError):
            raise entry
        yield entry
