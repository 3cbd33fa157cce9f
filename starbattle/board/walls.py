"""Walls between regions, and the areas that they enclose.

Walls are bytes of 0 and 1, in reading order. A set of cells is an integer with a byte for each
cell, so that one shift moves them all.
"""

import functools
import itertools
import math
from typing import NamedTuple

from .grid import FREE_BYTE, MAX_SIZE, VOID_BYTE, Board, cell_bytes, region_count

_CELLS = [1 << 8 * place for place in range(MAX_SIZE**2)]
_IS_NONZERO = bytes([0, *[1] * 255])


class Walls(NamedTuple):
    #: After each cell but the last of its row.
    right: bytes
    #: Under each cell but those of the last row.
    below: bytes

    @property
    def size(self) -> int:
        return math.isqrt(len(self.right)) + 1


def _as_set(flags: bytes) -> int:
    return int.from_bytes(flags, "little")


@functools.cache
def _block(size: int, rows: int, columns: int) -> int:
    return _as_set((b"\1" * columns).ljust(size, b"\0") * rows)


@functools.lru_cache(maxsize=1)  # A writer looks for split regions, and then for the walls.
def _changes(regions: bytes, size: int) -> tuple[bytes, bytes]:
    """For each cell, whether the next is in another region, and whether the one under it is."""
    cells = _as_set(regions)
    across = (cells ^ cells >> 8).to_bytes(size * size, "little")
    down = (cells ^ cells >> 8 * size).to_bytes(size * size, "little")
    return across.translate(_IS_NONZERO), down.translate(_IS_NONZERO)


def _openings(across: bytes, down: bytes, size: int) -> tuple[int, int]:
    """The cells that are open to their right, and those that are open below."""
    return (
        _block(size, size, size - 1) & ~_as_set(across),
        _block(size, size - 1, size) & ~_as_set(down),
    )


def _flooded(wet: int, openings: tuple[int, int], size: int) -> int:
    (across, down), row, before = openings, 8 * size, 0
    while wet != before:
        before = wet
        wet |= (wet & across) << 8 | wet >> 8 & across
        wet |= (wet & down) << row | wet >> row & down
    return wet


def walls_round(board: Board) -> Walls:
    size = board.size
    across, down = _changes(cell_bytes(board), size)
    right = bytearray(across)
    del right[size - 1 :: size]
    return Walls(bytes(right), down[:-size])


def split_numbers(board: Board) -> list[int]:
    """The regions that lie in more than one piece."""
    size, cells = board.size, cell_bytes(board)
    first_cells = sum(map(_CELLS.__getitem__, map(cells.index, range(region_count(board)))))
    wet = _flooded(first_cells, _openings(*_changes(cells, size), size), size)
    if not (dry := _block(size, size, size) ^ wet):
        return []
    return sorted(
        set(itertools.compress(cells, dry.to_bytes(len(cells), "little"))) - {VOID_BYTE, FREE_BYTE}
    )


def areas_within(walls: Walls) -> tuple[int, bytes]:
    """How many areas the walls enclose, and for each cell its area's number, modulo 256."""
    size, width = walls.size, walls.size - 1
    across = b"\1".join([walls.right[row * width : (row + 1) * width] for row in range(size)])
    openings, dry = _openings(across, walls.below, size), _block(size, size, size)
    count = numbers = 0
    while dry:
        area = _flooded(dry & -dry, openings, size)
        dry ^= area
        numbers += area * (count % 256)
        count += 1
    return count, numbers.to_bytes(size * size, "little")
