"""What kernels are written with: two decorators, C-like structs and bit tricks.

Kernels are plain Python over int64. They run compiled by Numba, or interpreted with the same
results under NUMBA_DISABLE_JIT=1 and where Numba is not installed.
"""

from .bits import lowest_bit, popcount
from .kernels import address_of, call_at, entry, kernel, load_all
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
    "kernel",
    "load_all",
    "lowest_bit",
    "popcount",
]
