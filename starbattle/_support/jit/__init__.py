"""What kernels are written with: two decorators, C-like structs and bit tricks.

Kernels are plain Python over int64. They run compiled by Numba, or interpreted with the same
results where Numba is switched off or not installed. Numba loads only to compile one.
"""

from .kernels import (
    address_of,
    call_at,
    entry,
    is_compiled_yet,
    kernel,
    load_all,
    load_compiler_if_needed,
    lowest_bit,
    popcount,
)
from .struct import Bytes, Ints, ScratchBytes, ScratchInts, Struct

__all__ = [
    "Bytes",
    "Ints",
    "ScratchBytes",
    "ScratchInts",
    "Struct",
    "address_of",
    "call_at",
    "entry",
    "is_compiled_yet",
    "kernel",
    "load_all",
    "load_compiler_if_needed",
    "lowest_bit",
    "popcount",
]
