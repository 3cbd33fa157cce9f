"""The deadlines of the requests in progress, by the names that the page gives them."""

import contextlib
import functools
import threading
from collections.abc import Iterator

from .._support.deadline import Deadline

SECONDS_PER_REQUEST = 60
_SECONDS_TO_STOP = 3


class Jobs:
    def __init__(self) -> None:
        # A deadline is made on first mention, since a cancellation may overtake its request.
        self._deadline_of = functools.lru_cache(1024)(lambda _: Deadline(SECONDS_PER_REQUEST))
        self._running: list[Deadline] = []
        self._changed = threading.Condition()

    @contextlib.contextmanager
    def running(self, name: str | None) -> Iterator[Deadline]:
        with self._changed:
            self._running.append(deadline := self._deadline_of(name or object()))
        try:
            yield deadline
        finally:
            with self._changed:
                self._running.remove(deadline)
                self._changed.notify_all()

    def cancel(self, name: str) -> None:
        with self._changed:
            self._deadline_of(name).cancel()

    def stop_all(self) -> None:
        """Cancel every job and wait for it, so that the process does not end during one."""
        with self._changed:
            for deadline in self._running:
                deadline.cancel()
            self._changed.wait_for(lambda: not self._running, _SECONDS_TO_STOP)
