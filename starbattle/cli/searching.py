"""Shows on a terminal how a long search for one puzzle is going."""

import contextlib
import sys
import threading
import time
from collections.abc import Generator, Iterator

from .._support.words import counted
from ..construct.search import WATCHER, DraftSearch
from ..puzzle import Puzzle

#: The progress line appears only after a search has run for this many seconds.
QUIET_SECONDS = 2.0
_SECONDS_BETWEEN_LINES = 0.5


class _SearchLine:
    """A line on standard error that is written over as the search goes on."""

    def __init__(self) -> None:
        self._began, self._width = time.monotonic(), 0
        self._search: DraftSearch | None = None
        self.has_ended = threading.Event()

    def watch(self, search: DraftSearch) -> None:
        self._search = search

    def show_until_ended(self) -> None:
        pause = QUIET_SECONDS
        while not self.has_ended.wait(pause):
            # A search that runs on another machine never calls `watch`, so its count is unknown.
            tried = f", {counted(self._search.steps, 'draft')} tried" if self._search else ""
            self._write(f"starbattle: searching for {time.monotonic() - self._began:.0f} s{tried}")
            pause = _SECONDS_BETWEEN_LINES
        if self._width:
            self._write("")

    def _write(self, text: str) -> None:
        """Write the line and move the cursor to its start, so that later output replaces it."""
        print(text.ljust(self._width), end="\r", file=sys.stderr, flush=True)
        self._width = len(text)


@contextlib.contextmanager
def _search_shown() -> Iterator[None]:
    line = _SearchLine()
    thread = threading.Thread(target=line.show_until_ended, daemon=True)
    token = WATCHER.set(line.watch)
    thread.start()
    try:
        yield
    finally:
        line.has_ended.set()
        thread.join()
        WATCHER.reset(token)


def with_search_line(puzzles: Iterator[Puzzle]) -> Generator[Puzzle, None, None]:
    """Show the time and the drafts of each long search, if standard error is a terminal."""
    if not sys.stderr.isatty():
        yield from puzzles
        return
    while True:
        with _search_shown():
            puzzle = next(puzzles, None)
        if puzzle is None:
            return
        yield puzzle
