"""The Numba side of `kernel` and `entry`. The only importer of Numba."""

import contextlib
import functools
import pickle
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from typing import Any, get_type_hints

import numba
from numba.core import event, types
from numba.core.caching import FunctionCache
from numba.core.cgutils import true_bit
from numba.core.registry import CPUDispatcher
from numba.core.types.misc import unliteral
from numba.extending import intrinsic, overload

from . import cache
from .struct import Struct

# Kernels never allocate or divide by zero, so they need no reference counts and no checks.
_OPTIONS = {"nopython": True, "_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}

_pending: list["Entry"] = []
_turn = threading.RLock()


class Kernel(CPUDispatcher):  # type: ignore[misc]
    """A kernel that is compiled once, into its callers."""

    def __init__(self, function: Callable[..., Any], *, from_python: bool = False) -> None:
        options = {**_OPTIONS, "nogil": from_python, "no_cpython_wrapper": not from_python}
        super().__init__(function, targetoptions=options)

    def get_call_template(self, args: Any, kws: Any) -> Any:
        # Numba would compile a copy for each constant that a caller passes.
        return super().get_call_template(tuple(map(unliteral, args)), kws)


class _KernelCache(FunctionCache):  # type: ignore[misc]
    def load_overload(self, sig: Any, target_context: Any) -> Any:
        # Numba would first import its whole NumPy library, which no kernel uses: half a second.
        try:
            return self._load_overload(sig, target_context)
        except (OSError, EOFError, pickle.UnpicklingError):
            with contextlib.suppress(OSError):
                self.flush()  # The files are damaged, so compile afresh.
            return None

    def save_overload(self, sig: Any, data: Any) -> None:
        with contextlib.suppress(OSError):  # A full disk costs only the next run's time.
            super().save_overload(sig, data)


class Entry(Kernel):
    """A kernel that Python calls."""

    def __init__(self, function: Callable[..., Any]) -> None:
        super().__init__(function, from_python=True)
        self.native: Callable[..., Any] | None = None
        _pending.append(self)
        if (folder := cache.directory()) is not None:
            # Numba reads this setting here alone, so the host program's own cache is unaffected.
            previous, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(folder)
            try:
                self._cache = _KernelCache(function)
            finally:
                numba.config.CACHE_DIR = previous

    def __call__(self, *args: Any) -> Any:
        # There is one signature, so Numba's dispatch on argument types is skipped.
        if self.native is None:
            compile_all()
        assert self.native is not None
        return self.native(*args)

    def declared_signature(self) -> tuple[Any, ...]:
        hints = get_type_hints(self.py_func)
        del hints["return"]
        return tuple(
            numba.from_dtype(hint.layout) if issubclass(hint, Struct) else numba.typeof(hint())
            for hint in hints.values()
        )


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
def _interrupts_between_passes() -> Iterator[None]:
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


def _notice(compilation: Any) -> None:
    if isinstance(compilation["dispatcher"], Kernel):
        _announce()


@functools.cache
def _announce() -> None:
    often = "once" if cache.directory() else "on every run until NUMBA_CACHE_DIR is writable"
    print(f"starbattle: compiling kernels (about half a minute, {often})", file=sys.stderr)


def compile_all() -> None:
    if not _pending:
        return
    with _turn, cache.exclusive(), _interrupts_between_passes(), _on("numba:compile", _notice):
        while _pending:
            waiting = _pending[0]
            waiting.native = waiting.compile(waiting.declared_signature())
            waiting.disable_compile()
            _pending.pop(0)


def use_bit_instructions(popcount: Callable[[int], int], lowest_bit: Callable[[int], int]) -> None:
    """Have kernels use the processor's own instructions for these two functions."""
    _implement(popcount, lambda builder, mask: builder.ctpop(mask))
    _implement(lowest_bit, lambda builder, mask: builder.cttz(mask, true_bit))


def _implement(function: Callable[[int], int], emit: Callable[[Any, Any], Any]) -> None:
    def typer(_context: Any, mask: Any) -> Any:
        return types.int64(types.int64), lambda _c, builder, _s, args: emit(builder, *args)

    instruction = intrinsic(typer)
    overload(function, strict=False)(lambda mask: lambda mask: instruction(mask))
