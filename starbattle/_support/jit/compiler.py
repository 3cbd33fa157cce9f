"""Turns kernels into machine code, through Numba's public API alone."""

import contextlib
import functools
import gc
import sys
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from types import FunctionType
from typing import Any, TypeAlias, get_type_hints

import numba

from . import cache
from .interrupts import interrupts_between_passes
from .intrinsics import INTRINSICS
from .locator import caching_in, configured, platform
from .struct import Struct

# Kernels never allocate or divide by zero, so they need no reference counts and no checks.
_OPTIONS = {"_nrt": False, "error_model": "numpy"}

_Function: TypeAlias = Callable[..., Any]


class Compiler:
    """Each kernel has one signature, from its annotations, so that it is compiled only once.

    Left to itself, Numba would compile a copy for each constant that a caller passes.
    """

    def __init__(self, sources: Mapping[object, _Function]) -> None:
        self._sources = sources
        self._callees: dict[_Function, Any] = {}
        self._loaded: list[Any] = []  # They own the machine code.

    def entry(self, function: _Function) -> _Function:
        signature = _signature(function)
        jit = functools.partial(numba.njit, [signature], nogil=True, no_cfunc_wrapper=True)
        # Numba's dispatch on argument types is skipped: it outlasts most kernels.
        native: _Function = self._load(function, jit).get_overload(signature)
        return native

    def address(self, function: _Function) -> int:
        jit = functools.partial(numba.cfunc, numba.void(*_signature(function)))
        return int(self._load(function, jit).address)

    def _load(self, function: _Function, jit: _Function) -> Any:
        """A function as machine code, from the cache if a sound copy is there."""
        name = f"{function.__module__}.{function.__name__}"
        with cache.shelf(name, platform()) as shelf, interrupts_between_passes(), _briskly():
            if not shelf.is_stocked:
                _say_compiling(shelf.folder is not None)
                function = self._linked(function)
            self._loaded.append(_built(function, jit, shelf.folder))
        return self._loaded[-1]

    def _linked(self, function: _Function) -> _Function:
        """A copy of a kernel that calls compiled kernels in place of Python's."""
        scope = {**function.__globals__, **INTRINSICS}
        for name in function.__code__.co_names:
            if isinstance(callee := scope.get(name), FunctionType) and callee in self._sources:
                scope[name] = self._callee(self._sources[callee])
        return FunctionType(function.__code__, scope)

    def _callee(self, function: _Function) -> Any:
        if function not in self._callees:
            options = {**_OPTIONS, "no_cpython_wrapper": True, "no_cfunc_wrapper": True}
            jit = numba.njit([_signature(function)], **options)
            self._callees[function] = jit(self._linked(function))
        return self._callees[function]


def _built(function: _Function, jit: _Function, folder: Path | None) -> Any:
    if folder is not None:
        with contextlib.suppress(OSError), caching_in(folder):  # The disk may be full.
            return jit(cache=True, **_OPTIONS)(function)
    return jit(**_OPTIONS)(function)


@contextlib.contextmanager
def _briskly() -> Iterator[None]:
    """Spare the compiler Python's garbage collector, and vector loops that no kernel gains by."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        with configured("LOOP_VECTORIZE", 0):
            yield
    finally:
        if was_enabled:
            gc.enable()


def _signature(function: Callable[..., Any]) -> tuple[Any, ...]:
    hints = get_type_hints(function)
    del hints["return"]
    return tuple(
        numba.from_dtype(hint.layout) if issubclass(hint, Struct) else numba.typeof(hint())
        for hint in hints.values()
    )


@functools.cache
def _say_compiling(is_kept: bool) -> None:
    often = "once" if is_kept else "on every run until NUMBA_CACHE_DIR is writable"
    print(
        f"starbattle: compiling kernels as they are needed (up to half a minute, {often})",
        file=sys.stderr,
    )
