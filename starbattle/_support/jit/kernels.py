"""Marks functions as kernels. Numba loads only when one is first called."""

import contextlib
import functools
import importlib.util
import os
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, Any, TypeVar, cast

from ..deadline import clock_stopped
from ..forks import NO_FORKING

if TYPE_CHECKING:
    from .compiler import Compiler

_Function = TypeVar("_Function", bound=Callable[..., Any])
_Subject = TypeVar("_Subject")

_COMPILED = (
    os.environ.get("NUMBA_DISABLE_JIT", "0") in ("", "0")
    and importlib.util.find_spec("numba") is not None
)


#: The source of each kernel, by the object that its callers name.
_sources: dict[object, Callable[..., Any]] = {}
_loaders: list[Callable[[], object]] = []
_interpreted: list[Callable[[Any], None]] = []


def kernel(function: _Function) -> _Function:
    """Mark a function that only other kernels call."""
    _sources[function] = function
    return function


@contextlib.contextmanager
def _compiler() -> Iterator["Compiler"]:
    with NO_FORKING, clock_stopped():
        yield _the_compiler()


@functools.cache
def _the_compiler() -> "Compiler":
    from .compiler import Compiler

    return Compiler(_sources)


def entry(function: _Function) -> _Function:
    """Mark a kernel that Python calls too. It is cached on disk and releases the GIL."""
    if not _COMPILED:
        return function
    native: Callable[..., Any] | None = None

    def load() -> Callable[..., Any]:
        nonlocal native
        with _compiler() as compiler:
            native = native or compiler.entry(function)
            return native

    @functools.wraps(function)
    def call(*arguments: Any) -> Any:
        return (native or load())(*arguments)

    _loaders.append(load)
    _sources[call] = function
    return cast(_Function, call)


@functools.cache
def address_of(function: Callable[[_Subject], None]) -> int:
    """A number by which kernels can call a kernel, with `call_at`.

    Numba compiles a callee into each of its callers. A large one is better compiled once, apart.
    """
    if not _COMPILED:
        _interpreted.append(function)
        return _interpreted.index(function)
    with _compiler() as compiler:
        return compiler.address(function)


def call_at(address: int, subject: object) -> None:
    _interpreted[address](subject)


def load_all() -> None:
    """Compile or load every entry imported so far, so that no later call pauses."""
    for load in _loaders:
        load()
