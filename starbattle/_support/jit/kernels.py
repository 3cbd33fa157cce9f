"""Marks functions as kernels, and loads each entry when it is first needed."""

import functools
import importlib.util
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, TypeAlias, TypeVar, cast

from ..deadline import clock_stopped
from ..forks import NO_FORKING

if TYPE_CHECKING:
    from .compiler import Compiler

Kernel: TypeAlias = Callable[..., Any]
_Function = TypeVar("_Function", bound=Kernel)

#: The source of each kernel, by the object that its callers name. They differ for an entry.
_sources: dict[Kernel, Kernel] = {}
_interpreted: list[Kernel] = []


def kernel(function: _Function) -> _Function:
    """Mark a function that only other kernels call."""
    _sources[function] = function
    return function


def entry(function: _Function) -> _Function:
    """Mark a kernel that Python calls too. It is cached on disk and releases the GIL."""

    @functools.wraps(function)
    def call(*arguments: Any) -> Any:
        return _loaded(function)[0](*arguments)

    _sources[call] = function
    return cast(_Function, call)


@functools.cache
def _compiler() -> "Compiler | None":
    if importlib.util.find_spec("numba") is None:
        return None
    from .compiler import Compiler, is_switched_on

    return Compiler(_sources) if is_switched_on() else None


@functools.cache
def _loaded(function: Kernel) -> tuple[Kernel, int]:
    """What Python calls to run a kernel, and its address."""
    with NO_FORKING, clock_stopped():
        if compiler := _compiler():
            return compiler.load(function)
        _interpreted.append(function)
        return function, len(_interpreted)  # As in machine code, no address is 0.


def address_of(function: Kernel) -> int:
    """A number by which kernels can call a kernel that they are handed, with `call_at`.

    Numba compiles any other callee into each of its callers, whether or not it ever runs.
    """
    return _loaded(_sources[function])[1]


def call_at(address: int, *arguments: Any) -> int:
    return cast(int, _interpreted[address - 1](*arguments))


def load_all() -> None:
    """Compile or load every entry imported so far, so that no later call pauses."""
    for called, source in list(_sources.items()):
        if called is not source:
            _loaded(source)


def is_compiled_yet(function: Kernel) -> bool:
    """False only if an entry has to be compiled, and will then be kept for other processes."""
    compiler = _compiler()
    return compiler is None or not compiler.awaits_caching(_sources[function])


def popcount(mask: int) -> int:
    """How many bits are set."""
    return int(mask).bit_count()


def lowest_bit(mask: int) -> int:
    """The index of the lowest set bit of a mask that is not zero."""
    return int(mask & -mask).bit_length() - 1
