"""Kernels, the inner loops: what they are written with, and how they are compiled and loaded.

Kernels are plain Python over int64. They run compiled by Numba, or interpreted with the same
results where Numba is switched off or not installed. Numba loads only to compile one.

The first call of an entry goes through these modules:

1. `kernels` decides between machine code and the interpreter.
2. `definition` takes down the entry's bytecode and all that it uses, and makes a key of that.
3. `cache` looks for the key, in a folder that belongs to this CPU and this `toolchain`.
4. `compiler` has Numba compile the definition, if the cache lacks it.
5. `machine_code` loads the result into memory, where ctypes calls it.
"""

from .kernels import (
    address_of,
    call_at,
    entry,
    is_worth_precompiling,
    kernel,
    load_all,
    load_compiler_if_needed,
    lowest_bit,
    popcount,
    runs_machine_code,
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
    "is_worth_precompiling",
    "kernel",
    "load_all",
    "load_compiler_if_needed",
    "lowest_bit",
    "popcount",
    "runs_machine_code",
]
