"""Fixed-size records of int64 fields, which Numba passes between kernels as one pointer."""

from typing import Any, ClassVar, get_args, get_type_hints

import numpy as np

# An int64 array field. Its shape is declared as `Annotated[Ints, rows, columns]`.
Ints = Any

_WORD_BYTES = 8


class Struct:
    """Subclass this and annotate the fields. A new instance is all zeros."""

    layout: ClassVar[np.dtype[np.void]]

    def __init_subclass__(cls) -> None:
        hints = get_type_hints(cls, include_extras=True)
        shapes = {name: get_args(hint)[1:] for name, hint in hints.items() if name != "layout"}
        cls.layout = np.dtype([(name, np.int64, shape) for name, shape in shapes.items()])
        offset = 0
        for name, shape in shapes.items():
            setattr(cls, name, _array(offset, shape) if shape else _number(offset // _WORD_BYTES))
            offset += cls.layout[name].itemsize

    def __init__(self) -> None:
        # Numba finds a record through `.data`. A real NumPy record would rebuild its format
        # string on each call, which takes longer than solving a small board.
        self.data = np.zeros(self.layout.itemsize // _WORD_BYTES, np.int64).data


def _number(index: int) -> property:
    def write(struct: Struct, value: int) -> None:
        struct.data[index] = int(value)

    return property(lambda struct: struct.data[index], write)


def _array(offset: int, shape: tuple[int, ...]) -> property:
    return property(lambda struct: np.ndarray(shape, np.int64, struct.data, offset))
