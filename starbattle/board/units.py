"""Rows, columns and regions."""

import functools
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from .cells import Cell, patches
from .grid import REGION_LETTERS, VOID, VOID_BYTE, Board, cell_bytes
from .walls import split_numbers

UNIT_KINDS = ("row", "column", "region")


class Unit(NamedTuple):
    """A row, column or region, numbered from 0."""

    kind: str
    number: int

    def __str__(self) -> str:
        name = REGION_LETTERS[self.number] if self.kind == "region" else self.number + 1
        return f"{self.kind} {name}"


@functools.lru_cache(maxsize=4)
def unit_cells(board: Board) -> Mapping[Unit, Sequence[Cell]]:
    """The cells of every row, column and region, without the voids."""
    units: dict[Unit, list[Cell]] = {
        Unit(kind, number): [] for kind in UNIT_KINDS for number in range(board.size)
    }
    for row, regions in enumerate(board.regions.tolist()):
        for column, region in enumerate(regions):
            if region != VOID:
                for kind, number in zip(UNIT_KINDS, (row, column, region), strict=True):
                    units[Unit(kind, number)].append((row, column))
    return units


def region_cells(board: Board) -> list[list[Cell]]:
    """The cells of each region, in reading order."""
    regions: list[list[Cell]] = [[] for _ in range(board.size)]
    for place, region in enumerate(cell_bytes(board)):
        if region != VOID_BYTE:
            regions[region].append(divmod(place, board.size))
    return regions


def region_patches(board: Board) -> list[list[list[Cell]]]:
    """The patches of each region. A split region has more than one."""
    split = split_numbers(board)
    return [
        patches(cells) if n in split else [cells] for n, cells in enumerate(region_cells(board))
    ]


def split_regions(board: Board) -> list[Unit]:
    return [Unit("region", number) for number in split_numbers(board)]
