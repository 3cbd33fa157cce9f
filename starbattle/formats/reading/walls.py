"""What the formats that store walls, not labels, have in common."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...board.grid import Board, Grid
from ...board.units import split_regions
from ...errors import InputError
from .found import refuse_voids


def walls_of(board: Board, format_name: str) -> tuple[Grid, Grid]:
    """Where there is a wall to the right of each cell, and where there is one below."""
    refuse_voids(board, format_name)
    if split := split_regions(board):
        raise InputError(
            f"the {format_name} format stores walls, so it cannot hold a split region "
            f"({split[0]}): use line or grid"
        )
    regions = board.regions
    return regions[:, 1:] != regions[:, :-1], regions[1:] != regions[:-1]


def regions_within(right: NDArray[Any], below: NDArray[Any]) -> list[list[int]]:
    """Number the areas that the walls enclose. There must be as many as rows."""
    size = len(right)
    to_right, to_below = right.tolist(), below.tolist()
    regions = [[-1] * size for _ in range(size)]
    count = 0
    for start in range(size * size):
        stack = [divmod(start, size)]
        if regions[start // size][start % size] >= 0:
            continue
        while stack:
            row, column = stack.pop()
            if regions[row][column] < 0:
                regions[row][column] = count
                if column + 1 < size and not to_right[row][column]:
                    stack.append((row, column + 1))
                if column and not to_right[row][column - 1]:
                    stack.append((row, column - 1))
                if row + 1 < size and not to_below[row][column]:
                    stack.append((row + 1, column))
                if row and not to_below[row - 1][column]:
                    stack.append((row - 1, column))
        count += 1
    if count != size:
        raise InputError(
            f"the walls enclose {count} regions, but a {size}x{size} board needs {size}: "
            "the text is damaged or cut off, so copy it again"
        )
    return regions


def to_digits(bits: Sequence[int], alphabet: str) -> str:
    """Write bits, high bit first, with zeros at the end to fill the last digit."""
    width = len(alphabet).bit_length() - 1
    padded = np.frombuffer(bytes(bits) + bytes(-len(bits) % width), np.uint8).reshape(-1, width)
    values = np.packbits(padded, axis=1).ravel() >> 8 - width
    return "".join([alphabet[value] for value in values.tolist()])


def from_digits(digits: str, wanted: int, alphabet: str, name: str) -> Grid:
    """The bits of the first `wanted` digits."""
    width = len(alphabet).bit_length() - 1
    for digit in digits[:wanted]:
        if digit not in alphabet:
            raise InputError(f"{digit!r} cannot stand in {name}: it is cut off or damaged")
    if len(digits) < wanted:
        raise InputError(
            f"{name} is cut off: it has {len(digits)} of its {wanted} wall characters, "
            "so copy it again in full"
        )
    values = np.array([alphabet.index(digit) for digit in digits[:wanted]], np.int64)
    bits: Grid = (values[:, None] >> np.arange(width - 1, -1, -1) & 1).ravel()
    return bits
