"""Ctrl-C while Numba compiles."""

import contextlib
import signal
import threading
from collections.abc import Callable, Iterator
from typing import Any

from numba.core import event


class _StartListener(event.Listener):  # type: ignore[misc]
    def __init__(self, react: Callable[[Any], None]) -> None:
        self.react = react

    def on_start(self, event: Any) -> None:
        self.react(event.data)

    def on_end(self, event: Any) -> None:
        pass


def _on(kind: str, react: Callable[[Any], None]) -> Any:
    return event.install_listener(kind, _StartListener(react))


@contextlib.contextmanager
def interrupts_between_passes() -> Iterator[None]:
    """Hold Ctrl-C for a safe moment: inside LLVM's callbacks it is lost, and breaks the build."""
    is_main = threading.current_thread() is threading.main_thread()
    if not is_main or signal.getsignal(signal.SIGINT) is not signal.default_int_handler:
        yield
        return
    heard: list[int] = []

    def deliver(_: Any = None) -> None:
        if heard and threading.current_thread() is threading.main_thread():
            raise KeyboardInterrupt

    signal.signal(signal.SIGINT, lambda number, _: heard.append(number))
    try:
        with _on("numba:run_pass", deliver):
            yield
    finally:
        signal.signal(signal.SIGINT, signal.default_int_handler)
    deliver()
