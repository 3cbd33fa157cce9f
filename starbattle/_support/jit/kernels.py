"""Marks functions as kernels, and loads each entry when it is first needed.

A process runs either all of its kernels as machine code, or all of them interpreted, because
machine code cannot call an interpreted kernel. If one kernel cannot be loaded, the process says so
and interprets every kernel from then on. The results are the same.
"""

import contextlib
import ctypes
import functools
import importlib.util
import os
import sys
import textwrap
from collections.abc import Iterator
from typing import Any, TypeVar, cast

from ..deadline import clock_stopped
from ..forks import NO_FORKING
from . import cache, toolchain
from .definition import SOURCES, Definition, Kernel, definition_of

_Function = TypeVar("_Function", bound=Kernel)

# A struct, which is not listed here, is passed as a pointer.
_C_TYPES: dict[type, Any] = {int: ctypes.c_int64, bool: ctypes.c_bool, type(None): None}

# The Python function behind every address that has been handed out, for `call_at` to interpret.
_sources_by_address: dict[int, Kernel] = {}
_has_failed = False


class ForbiddenInKernelError(Exception):
    """A kernel does something that machine code cannot. It is a mistake in starbattle's source."""


def kernel(function: _Function) -> _Function:
    """Mark a function that only other kernels call."""
    SOURCES[function] = function
    return function


def entry(function: _Function) -> _Function:
    """Mark a kernel that Python calls too. It is cached on disk and releases the GIL."""

    @functools.wraps(function)
    def call(*arguments: Any) -> Any:
        loaded = _loaded(function)[0]
        # After a failure, the arguments may hold addresses that only the interpreter can call.
        return (function if _has_failed else loaded)(*arguments)

    SOURCES[call] = function
    return cast(_Function, call)


@functools.cache
def _is_switched_on() -> bool:
    """Whether Numba is installed and enabled. The first answer holds for the whole process."""
    if importlib.util.find_spec("numba") is None:
        return False
    if "numba" in sys.modules:  # The host program may have changed Numba's config.
        return not importlib.import_module("numba").config.DISABLE_JIT
    return os.environ.get("NUMBA_DISABLE_JIT", "") in ("", "0")


@contextlib.contextmanager
def _interpreting_on_failure() -> Iterator[None]:
    """If the block fails, skip the rest of it, tell the user, and interpret from now on.

    Any exception counts, since a broken or mismatched Numba or LLVM can raise any kind.
    """
    global _has_failed
    with NO_FORKING:
        try:
            yield
        except ForbiddenInKernelError:
            raise
        except Exception as error:
            if not _has_failed:
                _has_failed = True
                cache.FOLDERS_USED.clear()
                cause = textwrap.shorten(f"{type(error).__name__}: {error}", 300)
                print(
                    f"starbattle: kernels cannot be loaded ({cause}), so they run as plain Python: "
                    "the results are the same, but far slower",
                    file=sys.stderr,
                )


def runs_machine_code() -> bool:
    """Whether kernels are switched on, none has failed, and the system lets them run."""
    if _has_failed or not _is_switched_on():
        return False
    with _interpreting_on_failure():
        from .machine_code import check_system

        check_system()
    return not _has_failed


def _platform() -> str:
    """Everything that machine code depends on, besides the definition of its kernel."""
    from .machine_code import platform

    return platform() + toolchain.description()


def _compiled(definition: Definition, can_be_kept: bool) -> bytes:
    from .compiler import compile_entry  # Numba is slow to load.

    return compile_entry(definition, can_be_kept)


@functools.cache
def _loaded(function: Kernel) -> tuple[Kernel, int]:
    """What Python calls to run an entry, and the address by which other kernels call it."""
    # An entry that runs interpreted has no machine code, but `call_at` still needs a number for it.
    # Its `id` serves, since that can never be the address of another entry's machine code.
    run, address = function, id(function)
    with NO_FORKING, clock_stopped():
        if runs_machine_code():
            with _interpreting_on_failure():
                run, address = _as_machine_code(definition_of(function))
    _sources_by_address[address] = function
    return run, address


def _as_machine_code(definition: Definition) -> tuple[Kernel, int]:
    from .machine_code import load

    code = cache.cached(definition.key, _platform, functools.partial(_compiled, definition))
    address = load(code, definition.key)
    types = (definition.result_type, *definition.argument_types)
    signature = ctypes.CFUNCTYPE(*(_C_TYPES.get(each, ctypes.c_void_p) for each in types))
    return signature(address), address


def address_of(function: Kernel) -> int:
    """A number, never 0, by which a kernel can call an entry with `call_at`.

    Numba compiles any other callee into each of its callers, whether or not it ever runs.
    """
    return _loaded(SOURCES[function])[1]


def call_at(address: int, *arguments: Any) -> int:
    """Call the entry that `address_of` gave this address for."""
    return cast(int, _sources_by_address[address](*arguments))


def entries() -> list[Kernel]:
    """The Python function of every entry that has been imported so far."""
    return [source for called, source in list(SOURCES.items()) if called is not source]


def load_all() -> None:
    """Compile or load every entry imported so far, so that no later call pauses."""
    for source in entries():
        _loaded(source)


def load_compiler_if_needed() -> None:
    """Import Numba now, if an entry imported so far would import it when it is called."""
    if any(map(_awaits_caching, entries())):
        with _interpreting_on_failure():
            importlib.import_module(".compiler", __package__)


def is_worth_precompiling(function: Kernel) -> bool:
    """Whether an entry is missing from the cache, and another process could compile it into it."""
    return _awaits_caching(SOURCES[function])


def _awaits_caching(source: Kernel) -> bool:
    if runs_machine_code():
        with _interpreting_on_failure():
            return cache.awaits_caching(definition_of(source).key, _platform())
    return False


def popcount(mask: int) -> int:
    """How many bits are set."""
    return int(mask).bit_count()


def lowest_bit(mask: int) -> int:
    """The index of the lowest set bit of a mask that is not zero."""
    return int(mask & -mask).bit_length() - 1
