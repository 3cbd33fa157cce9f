"""Time limits."""

import math
import time

from ..errors import TimeLimitError
from .arguments import positive_number


class Deadline:
    """A time limit in seconds, or none, counted from now."""

    def __init__(self, time_limit: float | None = None) -> None:
        self.limit = None if time_limit is None else positive_number("time_limit", time_limit)
        self.restart()

    def restart(self) -> None:
        self._end = time.monotonic() + (math.inf if self.limit is None else self.limit)

    def left(self) -> float:
        """Seconds that remain: infinite without a limit, and never negative."""
        return max(self._end - time.monotonic(), 0.0)

    def check(self) -> None:
        if time.monotonic() >= self._end:
            raise self.error()

    def error(self) -> TimeLimitError:
        return TimeLimitError(f"the time limit of {self.limit} s ran out: allow more time")
