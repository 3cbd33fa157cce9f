"""Rotations and reflections, and the one form that stands for all eight."""

import functools
import hashlib
from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .cells import Cell
from .grid import (
    FREE,
    FREE_BYTE,
    VOID_BYTE,
    Board,
    BoardLike,
    Grid,
    as_board,
    cell_bytes,
    region_count,
    square_rows,
)
from .units import FREE_AREA, UNIT_KINDS, Unit


def turned(grid: NDArray[Any], symmetry: int) -> NDArray[Any]:
    """One of the eight rotations and reflections of a grid, numbered 0 to 7."""
    transpose, flip_rows, flip_columns = symmetry & 4, symmetry & 2, symmetry & 1
    return (grid.T if transpose else grid)[:: -1 if flip_rows else 1, :: -1 if flip_columns else 1]


def turned_cell(cell: Cell, size: int, symmetry: int) -> Cell:
    """Where `turned` puts a cell."""
    row, column = cell[::-1] if symmetry & 4 else cell
    return size - 1 - row if symmetry & 2 else row, size - 1 - column if symmetry & 1 else column


def _orientations(cells: bytes, size: int) -> Iterator[bytes]:
    """A square of bytes in each order of `turned`."""
    for rows in square_rows(cells, size), [cells[column::size] for column in range(size)]:
        upright, upended = b"".join(rows), b"".join(rows[::-1])
        yield from (upright, upended[::-1], upended, upright[::-1])


def _orientation_keys(board: Board) -> list[bytes]:
    """The cells in each order, numbered from 1 by first appearance, and then any given stars.

    A void is 0, and a free cell keeps its byte.
    """
    size, regions, keys = board.size, range(region_count(board)), []
    numbers = bytes(range(len(regions) + 1))
    for form in _orientations(cell_bytes(board), size):
        order = bytes([VOID_BYTE, *sorted(regions, key=form.index)])
        keys.append(form.translate(bytes.maketrans(order, numbers)))
    if not board.given:
        return keys
    given = bytes(divmod(place, size) in board.given for place in range(size * size))
    return [key + stars for key, stars in zip(keys, _orientations(given, size), strict=True)]


def canonical_form(board: Board) -> tuple[int, Grid]:
    """The one grid that stands for all eight forms of a board, and the symmetry that gives it."""
    keys = _orientation_keys(board)
    least = min(keys)
    cells = np.frombuffer(least, np.uint8, board.size**2).astype(np.int64)
    return keys.index(least), np.where(cells == FREE_BYTE, FREE, cells - 1).reshape(board.size, -1)


def fingerprint_number(board: Board) -> int:
    """A 64-bit number that rotation, reflection and relabelling leave unchanged."""
    key = bytes([board.stars]) + min(_orientation_keys(board))
    return int.from_bytes(hashlib.blake2b(key, digest_size=8).digest(), "big")


@functools.cache
def turned_places(size: int, symmetry: int) -> Grid:
    """For each cell of a turned grid, the place in reading order that it came from."""
    return turned(np.arange(size**2).reshape(size, size), symmetry)


class Frame:
    """Maps between a board and the canonical form of it that the ladder solves."""

    def __init__(self, board: Board) -> None:
        self.board = board
        self._symmetry, self.regions = canonical_form(board)
        self._places = turned_places(board.size, self._symmetry)

    def outward(self, cell: Cell) -> Cell:
        """The board's cell for a cell of the canonical form."""
        return divmod(self._places.item(cell), self.board.size)

    def inward(self, cell: Cell) -> Cell:
        """The canonical form's cell for a cell of the board."""
        return turned_cell(cell, self.board.size, self._symmetry)

    def region(self, index: int) -> Unit:
        """The board's region for a canonical number. One past the last is the free area."""
        if index == region_count(self.board):
            return FREE_AREA
        place = self._places.flat[np.argmax(self.regions == index)]
        return Unit("region", int(self.board.regions.flat[place]))

    def unit(self, number: int) -> Unit:
        kind, index = divmod(number, self.board.size)
        if UNIT_KINDS[kind] == "region":
            return self.region(index)
        ends = (
            [(index, 0), (index, self.board.size - 1)]
            if UNIT_KINDS[kind] == "row"
            else [(0, index), (self.board.size - 1, index)]
        )
        (row, column), (far_row, _) = map(self.outward, ends)
        return Unit("row", row) if row == far_row else Unit("column", column)


def fingerprint(board: BoardLike) -> str:
    """A board's lasting id: 16 hex digits that rotation, reflection and relabelling leave alone.

    Args:
        board: A board or a puzzle. Its star count and given stars are part of the id.

    Raises:
        InputError: It is neither.

    >>> rows = ["AABB", "ABBC", "ABCC", "DDDD"]
    >>> sb.fingerprint(sb.Board(rows)) == sb.fingerprint(sb.Board(rows[::-1]))
    True
    """
    return f"{fingerprint_number(as_board(board)):016x}"
