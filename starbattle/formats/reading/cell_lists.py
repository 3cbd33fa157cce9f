"""Regions given as lists of cells."""

from collections.abc import Sequence
from typing import Any

from ...board.cells import Cell
from ...board.grid import check_size
from ...errors import InputError
from .literals import plain_key

_AXES = (("row", "col"), ("row", "column"), ("r", "c"), ("y", "x"))


def whole(value: Any) -> int | None:
    """The small number that 1, 1.0 or "1" stands for."""
    text = str(value).removesuffix(".0") if isinstance(value, str | int | float) else ""
    return int(text) if text.isdecimal() and len(text) < 6 else None


def as_cell(value: Any) -> Cell | None:
    """The cell that [2, 3] or {"row": 2, "col": 3} stands for. None for any other value."""
    if isinstance(value, dict):
        named = {plain_key(key).lower(): each for key, each in value.items()}
        value = next(([named[y], named[x]] for y, x in _AXES if y in named and x in named), None)
    if not isinstance(value, list) or len(value) != 2:
        return None
    row, column = map(whole, value)
    return None if row is None or column is None else (row, column)


def only_list(value: Any) -> Any:
    """The one list inside wrappers such as {"cells": [...]}."""
    while as_cell(value) is None:
        if isinstance(value, dict):
            inside = [each for each in value.values() if isinstance(each, list | dict)]
        elif isinstance(value, list) and len(value) == 1 and isinstance(value[0], dict):
            inside = [] if as_cell(value[0]) else value
        else:
            inside = []
        if len(inside) != 1:
            break
        value = inside[0]
    return value


def cell_lists(values: Sequence[Any]) -> list[list[Cell]] | None:
    """The cells of each value, if the values look like the regions of a board. Otherwise None.

    A few cells may be missing or repeated, so that `rows_of_cells` can then name the fault.
    """
    regions = []
    for value in map(only_list, values):
        cells = list(map(as_cell, value)) if isinstance(value, list) else [None]
        if None in cells:
            return None
        regions.append([cell for cell in cells if cell])
    size, covered = len(regions), {cell for cells in regions for cell in cells}
    is_tiling = sum(map(len, regions)) < len(covered) + size
    return regions if is_tiling and abs(len(covered) - size * size) < size else None


def rows_of_cells(regions: Sequence[Sequence[Cell]]) -> list[list[int]]:
    """The grid that the regions tile. They may count from 0 or from 1."""
    size = len(regions)
    check_size(size)
    first = min((min(cell) for cells in regions for cell in cells), default=0)
    owner: dict[Cell, int] = {}
    span = range(first, first + size)
    for number, cells in enumerate(regions):
        for cell in cells:
            if owner.setdefault(cell, number) != number:
                raise InputError(
                    f"cell {cell} is in two regions: take it out of one", code="region_count"
                )
            if max(cell) not in span:
                raise InputError(
                    f"cell {cell} is off a board of {size} regions: add those missing",
                    code="region_count",
                )
    if missing := [(row, column) for row in span for column in span if (row, column) not in owner]:
        raise InputError(f"cell {missing[0]} is in no region: add it to one", code="region_count")
    return [[owner[row, column] for column in span] for row in span]
