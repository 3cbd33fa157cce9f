"""Time limits. Loading and compiling kernels does not count against them."""

import contextlib
import functools
import math
import time
from collections.abc import Callable, Iterator
from typing import Concatenate, ParamSpec, TypeVar

from ..errors import TimeLimitError
from .arguments import positive_number

_Arguments = ParamSpec("_Arguments")
_Result = TypeVar("_Result")

_seconds_stopped = 0.0


def _now() -> float:
    return time.monotonic() - _seconds_stopped


@contextlib.contextmanager
def clock_stopped() -> Iterator[None]:
    """Give every deadline back the time that this block takes."""
    global _seconds_stopped
    start = _now()
    try:
        yield
    finally:
        _seconds_stopped += _now() - start


def remembered(
    search: Callable[Concatenate["Deadline", _Arguments], _Result],
) -> Callable[Concatenate["Deadline", _Arguments], _Result]:
    """Keep a search's latest results by its arguments, whatever the deadline that comes first."""
    results: Callable[..., list[_Result]] = functools.lru_cache(maxsize=64)(lambda *_, **__: [])

    @functools.wraps(search)
    def call(deadline: Deadline, /, *args: _Arguments.args, **kwargs: _Arguments.kwargs) -> _Result:
        if not (found := results(*args, **kwargs)):
            found.append(search(deadline, *args, **kwargs))
        return found[0]

    return call


class Deadline:
    """A time limit in seconds, or none, counted from now."""

    def __init__(self, time_limit: float | None = None) -> None:
        self.limit = None if time_limit is None else positive_number("time_limit", time_limit)
        self._end = _now() + (math.inf if self.limit is None else self.limit)
        self._kept = self.limit or math.inf

    def keep_the_rest(self) -> None:
        """Note the time that is left, for work that may wait its turn or go to another process."""
        self._kept = self.left()

    def resumed(self) -> "Deadline":
        again = Deadline(self.limit)
        again._end = _now() + self._kept
        return again

    def cancel(self) -> None:
        """End the time now. Another thread may call this, to stop the work."""
        self._end = -math.inf

    def left(self) -> float:
        """Seconds that remain: infinite without a limit, and never negative."""
        return max(self._end - _now(), 0.0)

    def check(self) -> None:
        if _now() >= self._end:
            raise self.error()

    def error(self) -> TimeLimitError:
        return TimeLimitError(f"the time limit of {self.limit} s ran out: allow more time")
