"""Turns what the scanner finds into boards, with the place that each came from."""

import io
import logging
import os
from collections.abc import Iterator
from dataclasses import dataclass
from typing import IO, Any

from ..._support.arguments import one_of, whole_number
from ..._support.files import FilePath
from ..._support.words import counted
from ...board.grid import Board
from ...errors import InputError
from .found import Found
from .scanner import READ_FORMATS, Scanner
from .text import LineError, Lines, decoded

_SECONDS_PER_STAR_COUNT = 20

logger = logging.getLogger("starbattle")


@dataclass(frozen=True)
class Entry:
    """One board of an input."""

    board: Board
    line: int
    #: The file and the line, for messages.
    place: str
    #: The whole record, if the board came from a pack.
    record: dict[str, Any] | None


def infer_stars(board: Board) -> tuple[int, str]:
    """The star count that a grid must have been meant for, and the reason."""
    from ...model import prove

    verdicts = {
        stars: prove(Board(board.regions, stars), time_limit=_SECONDS_PER_STAR_COUNT).verdict
        for stars in range(1, board.size // 4 + 1)
    }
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
    raise InputError(f"the text gives no star count, and {why}: pass --stars (stars= in Python)")


def _board(found: Found, stars: int | None, place: str) -> Board:
    if stars is not None or found.stars is not None:
        return Board(found.rows, found.stars if stars is None else stars)
    stars, reason = infer_stars(Board(found.rows, 1))
    logger.warning(
        "%s: no star count given; took %s, the only count that gives %s",
        place,
        counted(stars, "star"),
        reason,
    )
    return Board(found.rows, stars)


def read_stream(
    stream: IO[str], name: str | None, stars: int | None, format: str | None
) -> Iterator[Entry | InputError]:
    """Each board in turn, or the error that spoils it, so that one bad board hides no others."""
    forced = None if format is None else one_of("format", format, READ_FORMATS)
    stars = None if stars is None else whole_number("stars", stars, 1)
    prefix, is_empty = f"{name}, " if name else "", True
    try:
        for line, found in Scanner(Lines(stream), forced):
            is_empty, place = False, f"{prefix}line {line}"
            try:
                if isinstance(found, InputError):
                    raise found
                entry = Entry(_board(found, stars, place), line, place, found.record)
            except InputError as error:
                yield InputError(f"{place}: {error}")
            else:
                yield entry
    except LineError as error:
        yield InputError(f"{prefix}line {error.number}: {error}")
    else:
        if is_empty:
            yield InputError(
                f"no puzzle found in {name or 'the text'}: expected a grid, a puzz.link URL, "
                "an SBN string or a line such as 5x1.AABBC..."
            )


def read_text(
    text: str, stars: int | None = None, format: str | None = None
) -> Iterator[Entry | InputError]:
    if not isinstance(text, str):
        raise InputError(f"expected text, not {type(text).__name__}: to read a file, use load")
    return read_stream(io.StringIO(text, newline=None), None, stars, format)


def open_text(path: FilePath) -> IO[str]:
    """Open a file in whichever encoding it has."""
    if not isinstance(path, str | os.PathLike):
        raise InputError(f"expected a file's path, not {type(path).__name__}")
    name = os.fspath(path)
    try:
        stream = open(name, "rb")  # noqa: SIM115 - the caller closes it
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or error
        raise InputError(f"cannot read {name[:200]}: {cause}; check the path") from None
    try:
        return decoded(stream)
    except InputError as error:
        stream.close()
        raise InputError(f"{name}: {error}") from None


def read_file(
    path: FilePath, stars: int | None = None, format: str | None = None
) -> Iterator[Entry | InputError]:
    with open_text(path) as stream:
        yield from read_stream(stream, os.fspath(path), stars, format)


def strictly(entries: Iterator[Entry | InputError]) -> Iterator[Entry]:
    """The entries up to the first error, which is raised."""
    for entry in entries:
        if isinstance(entry, InputError):
            raise entry
        yield entry
