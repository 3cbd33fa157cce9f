"""What kernels are written with: two decorators, C-like structs and bit tricks.

Kernels are plain Python over int64. They run compiled by Numba, or interpreted with the same
results under NUMBA_DISABLE_JIT=1 and where Numba is not installed.
"""

import importlib.util
import os
from collections.abc import Callable
from typing import Any, TypeVar, cast

from .struct import Bytes, Ints, Struct

__all__ = ["Bytes", "Ints", "Struct", "compile_all", "entry", "kernel", "lowest_bit", "popcount"]

_Function = TypeVar("_Function", bound=Callable[..., Any])

_COMPILED = (
    os.environ.get("NUMBA_DISABLE_JIT", "0") in ("", "0")
    and importlib.util.find_spec("numba") is not None
)
if _COMPILED:
    from . import backend


def kernel(function: _Function) -> _Function:
    """Mark a function that only other kernels call."""
    return cast(_Function, backend.Kernel(function)) if _COMPILED else function


def entry(function: _Function) -> _Function:
    """Mark a kernel that Python calls too. It is cached on disk and releases the GIL."""
    return cast(_Function, backend.Entry(function)) if _COMPILED else function


def compile_all() -> None:
    """Compile or load every entry imported so far, so that no later call pauses."""
    if _COMPILED:
        backend.compile_all()


def popcount(mask: int) -> int:
    """How many bits are set."""
    return int(mask).bit_count()


def lowest_bit(mask: int) -> int:
    """The index of the lowest set bit of a mask that is not zero."""
    return int(mask & -mask).bit_length() - 1


if _COMPILED:
    backend.use_bit_instructions(popcount, lowest_bit)
