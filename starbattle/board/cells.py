"""Cells: their names, their neighbours, and the patches that they form."""

import itertools
import re
from collections.abc import Collection, Iterable
from typing import TypeAlias

import numpy as np

from .._support.jit import lowest_bit
from .._support.words import shown
from ..argument_names import either
from ..errors import InputError

Cell: TypeAlias = tuple[int, int]

_NAME = "r([1-9][0-9]?)c([1-9][0-9]?)"


def cell_name(cell: Cell) -> str:
    """A cell as people read it: r1c1 is the top left."""
    return f"r{cell[0] + 1}c{cell[1] + 1}"


def parse_cells(name: str, text: str) -> list[Cell]:
    """The cells that a person has named."""
    if not re.fullmatch(rf"(?:[\s,;]*{_NAME})+[\s,;]*", text, re.I):
        raise InputError(f"{name} takes cells such as r2c5, not {shown(text)}", code="bad_cell")
    return [(int(row) - 1, int(column) - 1) for row, column in re.findall(_NAME, text, re.I)]


def span_name(cells: Collection[Cell]) -> str:
    """The rectangle round some cells, by its corners: "r1c1-r2c2"."""
    rows, columns = zip(*cells, strict=True)
    corners = dict.fromkeys([(min(rows), min(columns)), (max(rows), max(columns))])
    return "-".join(map(cell_name, corners))


def runs_of(cells: Collection[Cell], shortest: int) -> list[list[Cell]]:
    """Split cells into straight runs of at least some length, and single cells."""
    left, runs = set(cells), []
    for row, column in sorted(cells):
        if (row, column) in left:
            across = zip(itertools.repeat(row), itertools.count(column))
            down = zip(itertools.count(row), itertools.repeat(column))
            ways = (list(itertools.takewhile(left.__contains__, way)) for way in (across, down))
            run = max(ways, key=len)
            runs.append(run if len(run) >= shortest else run[:1])
            left.difference_update(runs[-1])
    return runs


def beside(cell: Cell) -> set[Cell]:
    """The four cells that share an edge with a cell, on the board or off it."""
    row, column = cell
    return {(row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1)}


def touching(first: Cell, second: Cell) -> bool:
    return max(abs(first[0] - second[0]), abs(first[1] - second[1])) == 1


def patches(cells: Iterable[Cell]) -> list[list[Cell]]:
    """Split cells into the groups that are joined edge to edge, in reading order."""
    left = set(cells)
    groups = []
    for start in sorted(left):
        if start in left:
            left.remove(start)
            group = [start]
            for cell in group:
                joined = beside(cell) & left
                group += joined
                left -= joined
            groups.append(sorted(group))
    return groups


def listed_cells(name: str, cells: Iterable[Collection[int]], size: int | None) -> list[Cell]:
    """The (row, column) pairs in `cells`, sorted. Given a size, off-board ones are refused."""
    try:
        pairs = [(row, column) for row, column in cells]
    except (TypeError, ValueError):
        raise InputError(f"{name} must be (row, column) pairs, such as [(0, 2), (1, 4)]") from None
    for pair in pairs:
        if not all(isinstance(x, int | np.integer) for x in pair):
            raise InputError(f"{name}: a row and a column must be integers, not {shown(pair)}")
        if size is not None and not all(0 <= x < size for x in pair):
            raise InputError(
                f"{name}: {shown(pair)} is off the board; "
                f"rows and columns run from 0 to {size - 1}",
                code="bad_cell",
            )
    return sorted((int(row), int(column)) for row, column in pairs)


def checked_cells(name: str, cells: Iterable[Collection[int]], size: int | None) -> list[Cell]:
    """Like `listed_cells`, but with each cell only once."""
    return list(dict.fromkeys(listed_cells(name, cells, size)))


def option_cells(name: str, cells: Iterable[Collection[int]], size: int) -> list[Cell]:
    """Like `checked_cells`, for an argument that is also a flag, whose users count from r1c1."""
    try:
        return checked_cells(name, cells, size)
    except InputError as error:
        # A flag's cells have passed `parse_cells`, so here one of them must be off the board.
        advice = f"--{name} names a cell off the board: use cells from r1c1 to r{size}c{size}"
        raise error.reworded(lambda message: either(python=message, command=advice)) from None


def cells_in(rows: Iterable[int]) -> list[Cell]:
    """The cells of a bit mask for each row, in reading order."""
    cells = []
    for row, mask in enumerate(rows):
        while mask:
            cells.append((row, lowest_bit(mask)))
            mask &= mask - 1
    return cells
