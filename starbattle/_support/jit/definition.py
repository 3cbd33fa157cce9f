"""Collects, as a `Definition`, everything that a kernel's machine code is made from.

The compiler is given a `Definition` and nothing else, and the cache files the result under the
definition's digest. So the key describes the code that was compiled: whatever the digest leaves
out, the compiler cannot see either. A definition is read from the functions and values in memory,
never from source files, since those may have changed after Python imported them.
"""

import dataclasses
import functools
import hashlib
from collections.abc import Callable
from types import CodeType, FunctionType
from typing import Any, TypeAlias, get_type_hints

import numpy as np

from .struct import Struct

Kernel: TypeAlias = Callable[..., Any]

#: The plain Python function of each kernel, by the object that its callers name. The two differ
#: only for an entry, whose callers name a wrapper.
SOURCES: dict[Kernel, Kernel] = {}


@dataclasses.dataclass(frozen=True, eq=False)
class Definition:
    """A kernel's bytecode and signature, with the constants and the other kernels that it names."""

    name: str
    code: CodeType
    argument_types: tuple[type, ...]
    result_type: type
    constants: dict[str, object]
    callees: dict[str, "Definition"]
    uses_vectors: bool

    @functools.cached_property
    def key(self) -> str:
        """The name and a digest of the rest, for the cache's file and the machine code's symbol.

        Line numbers and folders are left out, so that moving a kernel does not recompile it.
        """
        code = self.code
        parts = (
            (code.co_code, code.co_consts, code.co_names, code.co_exceptiontable),
            [_described_type(each) for each in (*self.argument_types, self.result_type)],
            {name: _described_constant(value) for name, value in self.constants.items()},
            {name: callee.key for name, callee in self.callees.items()},
            self.uses_vectors,
        )
        return f"{self.name}.{hashlib.sha256(repr(parts).encode()).hexdigest()[:16]}"


@functools.cache
def definition_of(function: Kernel) -> Definition:
    """The definition of a kernel as it stands when this process first needs it."""
    scope = function.__globals__
    named = {name: scope[name] for name in function.__code__.co_names if name in scope}
    *argument_types, result_type = get_type_hints(function).values()
    return Definition(
        name=f"{function.__module__.rpartition('.')[2]}.{function.__name__}",
        code=function.__code__,
        argument_types=tuple(argument_types),
        result_type=result_type,
        constants={
            name: value.copy() if isinstance(value, np.ndarray) else value
            for name, value in named.items()
            if isinstance(value, np.ndarray) or _is_integers(value)
        },
        callees={
            name: definition_of(SOURCES[value])
            for name, value in named.items()
            if isinstance(value, FunctionType) and value in SOURCES
        },
        # Vector instructions are slow to compile, and pay only in a module that asks for them.
        uses_vectors=scope.get("USES_VECTORS", False),
    )


def _is_integers(value: object) -> bool:
    """Whether a value is an integer, or a tuple that holds only integers and such tuples."""
    return all(map(_is_integers, value)) if isinstance(value, tuple) else isinstance(value, int)


def _described_constant(value: object) -> object:
    """An array is described by its bytes, because `repr` leaves out the middle of a long one."""
    if isinstance(value, np.ndarray):
        return value.dtype.str, value.shape, hashlib.sha256(value.tobytes()).digest()
    return value


@functools.cache
def _described_type(hint: type) -> str:
    """Machine code holds the offsets of a struct's fields, so its layout describes a struct."""
    if isinstance(hint, type) and issubclass(hint, Struct):
        return hashlib.sha256(repr(hint.layout.descr).encode()).hexdigest()
    return repr(hint)
