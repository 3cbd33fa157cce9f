"""Reads a board from anything that the library reads, with the reader's notices."""

import contextlib
import io
import itertools
import logging
import threading
from collections.abc import Iterator
from typing import Any, NamedTuple, cast

from ..board.grid import usual_stars
from ..errors import InputError
from ..formats.reader import Entry, read_stream
from ..formats.reading.text import HEAD_BYTES
from .draft import as_drawn, draft_line

MOST_BYTES = 20_000_000
SECONDS_PER_BOARD = 20


class Opened(NamedTuple):
    entry: Entry
    #: Whether anything follows the first board: another, or text that could not be read.
    has_more: bool
    notes: list[str]

    def for_page(self) -> dict[str, Any]:
        line = draft_line(as_drawn(self.entry.board, self.entry.found))
        return {"line": line, "notes": self.notes, "revision": ""}


class _Notices(logging.Handler):
    """Collects what the library logs on one thread, which serves one request."""

    def __init__(self) -> None:
        super().__init__()
        self.notes: list[str] = []
        self._thread = threading.get_ident()

    def emit(self, record: logging.LogRecord) -> None:
        if record.thread == self._thread:
            self.notes.append(record.getMessage())


@contextlib.contextmanager
def collecting_notices() -> Iterator[list[str]]:
    logger, notices = logging.getLogger("starbattle"), _Notices()
    logger.addHandler(notices)
    try:
        yield notices.notes
    finally:
        logger.removeHandler(notices)


def first_board(content: bytes, name: str) -> Opened:
    """A board whose star count cannot be inferred gets the usual one, which the page can change."""
    try:
        return _first_board(content, name, None)
    except InputError as error:
        if error.code != "star_count":
            raise
    stars = usual_stars(len(_first_board(content, name, 1).entry.found.rows))
    opened = _first_board(content, name, stars)
    opened.notes.append(f"the star count is not clear, so it was set to {stars}: check it")
    return opened


def _first_board(content: bytes, name: str, stars: int | None) -> Opened:
    stream = io.BufferedReader(cast(Any, io.BytesIO(content)), 16 * HEAD_BYTES)
    entries = read_stream(stream, name, stars, None, SECONDS_PER_BOARD)
    with collecting_notices() as notes, contextlib.closing(entries):
        first = next(entries, InputError(f"no puzzle found in {name}", code="no_puzzle"))
        if not isinstance(first, Entry):
            raise first
        notes = list(notes)
        has_more = any(True for _ in itertools.islice(entries, 1))
    return Opened(first, has_more, notes + ["this is the first board of several"] * has_more)
