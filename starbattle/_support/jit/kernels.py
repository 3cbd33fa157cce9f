"""Marks functions as kernels, and loads each entry when it is first needed."""

import ctypes
import functools
import importlib.util
import os
import sys
from collections.abc import Callable
from typing import Any, TypeAlias, TypeVar, cast, get_type_hints

from ..deadline import clock_stopped
from ..forks import NO_FORKING
from . import cache

Kernel: TypeAlias = Callable[..., Any]
_Function = TypeVar("_Function", bound=Kernel)

#: The source of each kernel, by the object that its callers name. They differ for an entry.
SOURCES: dict[Kernel, Kernel] = {}
_interpreted: list[Kernel] = []
_C_TYPES: dict[type, Any] = {int: ctypes.c_int64, bool: ctypes.c_bool, type(None): None}


def kernel(function: _Function) -> _Function:
    """Mark a function that only other kernels call."""
    SOURCES[function] = function
    return function


def entry(function: _Function) -> _Function:
    """Mark a kernel that Python calls too. It is cached on disk and releases the GIL."""

    @functools.wraps(function)
    def call(*arguments: Any) -> Any:
        return _loaded(function)[0](*arguments)

    SOURCES[call] = function
    return cast(_Function, call)


@functools.cache
def _is_switched_on() -> bool:
    """Asked once, since compiled kernels cannot call interpreted ones."""
    if importlib.util.find_spec("numba") is None:
        return False
    if "numba" in sys.modules:  # The host program may have changed its config.
        return not importlib.import_module("numba").config.DISABLE_JIT
    return os.environ.get("NUMBA_DISABLE_JIT", "") in ("", "0")


def _full_name(function: Kernel) -> str:
    return f"{function.__module__}.{function.__name__}"


def _compiled(function: Kernel, is_kept: bool) -> bytes:
    from .compiler import compile_entry  # Numba is slow to load.

    return compile_entry(function, _full_name(function), is_kept)


@functools.cache
def _loaded(function: Kernel) -> tuple[Kernel, int]:
    """What Python calls to run a kernel, and its address."""
    with NO_FORKING, clock_stopped():
        if not _is_switched_on():
            _interpreted.append(function)
            return function, len(_interpreted)  # As in machine code, no address is 0.
        from .machine_code import load, platform

        name = _full_name(function)
        address = load(cache.cached(name, platform(), functools.partial(_compiled, function)), name)
    *arguments, result = (
        _C_TYPES.get(a, ctypes.c_void_p) for a in get_type_hints(function).values()
    )
    return ctypes.CFUNCTYPE(result, *arguments)(address), address


def address_of(function: Kernel) -> int:
    """A number by which kernels can call a kernel that they are handed, with `call_at`.

    Numba compiles any other callee into each of its callers, whether or not it ever runs.
    """
    return _loaded(SOURCES[function])[1]


def call_at(address: int, *arguments: Any) -> int:
    return cast(int, _interpreted[address - 1](*arguments))


def _entries() -> list[Kernel]:
    return [source for called, source in list(SOURCES.items()) if called is not source]


def load_all() -> None:
    """Compile or load every entry imported so far, so that no later call pauses."""
    for source in _entries():
        _loaded(source)


def load_compiler_if_needed() -> None:
    """Import Numba now, if an entry imported so far would import it when it is called."""
    if any(map(_awaits_caching, _entries())):
        importlib.import_module(".compiler", __package__)


def is_compiled_yet(function: Kernel) -> bool:
    """False only if an entry has to be compiled, and will then be kept for other processes."""
    return not _awaits_caching(SOURCES[function])


def _awaits_caching(source: Kernel) -> bool:
    if not _is_switched_on():
        return False
    from .machine_code import platform

    return cache.awaits_caching(_full_name(source), platform())


def popcount(mask: int) -> int:
    """How many bits are set."""
    return int(mask).bit_count()


def lowest_bit(mask: int) -> int:
    """The index of the lowest set bit of a mask that is not zero."""
    return int(mask & -mask).bit_length() - 1
