"""Fixed-size records of integer fields, which Numba passes between kernels as one pointer."""

import ctypes
from typing import Annotated, Any, ClassVar, get_args, get_type_hints

import numpy as np

# An int64 array field. Its shape is declared as `Annotated[Ints, rows, columns]`.
Ints = Annotated[Any, np.int64]
# An array field of values up to 255. Clearing a large table of int64 takes longer than a small
# solve does.
Bytes = Annotated[Any, np.uint8]

# Array fields that are always written before they are read, and so need no clearing. They must be
# the last fields of their struct.
ScratchInts = Annotated[Any, np.int64, "scratch"]
ScratchBytes = Annotated[Any, np.uint8, "scratch"]

_WORD_BYTES = 8


class Struct:
    """Subclass this and annotate the fields.

    A new instance is all zeros, except that its scratch fields hold whatever was in memory.
    """

    layout: ClassVar[np.dtype[np.void]]
    cleared_words: ClassVar[int]

    def __init_subclass__(cls) -> None:
        hints = get_type_hints(cls, include_extras=True)
        del hints["layout"], hints["cleared_words"]
        cls.layout = np.dtype([(name, *_element_and_shape(hint)) for name, hint in hints.items()])
        offset = 0
        for name, hint in hints.items():
            field = cls.layout[name]
            assert field.itemsize % _WORD_BYTES == 0, f"{name} must fill whole words"
            setattr(cls, name, _array(offset, field) if field.shape else _number(offset))
            offset += field.itemsize
            if "scratch" not in get_args(hint):
                cls.cleared_words = offset // _WORD_BYTES

    def __init__(self) -> None:
        words = np.empty(self.layout.itemsize // _WORD_BYTES, np.int64)
        words[: self.cleared_words] = 0
        self.data = words.data
        # When a struct is an argument of a C function, ctypes passes this attribute in its place.
        self._as_parameter_ = ctypes.byref(ctypes.c_char.from_buffer(self.data))


def _element_and_shape(hint: Any) -> tuple[type, tuple[int, ...]]:
    _, element, *shape = get_args(hint) or (int, np.int64)
    return element, tuple(length for length in shape if length != "scratch")


def _number(offset: int) -> property:
    index = offset // _WORD_BYTES

    def write(struct: Struct, value: int) -> None:
        struct.data[index] = int(value)

    return property(lambda struct: struct.data[index], write)


def _array(offset: int, field: np.dtype[Any]) -> property:
    shape, element = field.shape, field.base
    return property(lambda struct: np.ndarray(shape, element, struct.data, offset))
