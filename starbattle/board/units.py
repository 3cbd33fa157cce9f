"""Units: rows, columns, regions, and the free cells of a board that has some regions."""

import functools
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import NamedTuple

from ..argument_names import argument
from ..errors import InputError
from .cells import Cell, cell_name, option_cells, patches
from .grid import FREE, FREE_BYTE, REGION_LETTERS, VOID, VOID_BYTE, Board, cell_bytes, region_count
from .walls import split_numbers

UNIT_KINDS = ("row", "column", "region", "free")


class Unit(NamedTuple):
    """A row, column or region, numbered from 0; or the free area."""

    kind: str
    number: int

    def __str__(self) -> str:
        name = REGION_LETTERS[self.number] if self.kind == "region" else self.number + 1
        return f"{self.kind} {name}"


FREE_AREA = Unit("free", 0)


def in_order(units: Iterable[Unit]) -> tuple[Unit, ...]:
    return tuple(sorted(units, key=lambda unit: (UNIT_KINDS.index(unit.kind), unit.number)))


def area_unit(region: int) -> Unit:
    return FREE_AREA if region == FREE else Unit("region", region)


def stars_in(board: Board, unit: Unit) -> int:
    """The free area takes the stars of the regions that are not drawn."""
    return board.stars * (board.size - region_count(board) if unit == FREE_AREA else 1)


@functools.lru_cache(maxsize=4)
def unit_cells(board: Board) -> Mapping[Unit, Sequence[Cell]]:
    """The cells of every unit, without the voids."""
    units: dict[Unit, list[Cell]] = {
        Unit(kind, number): [] for kind in ("row", "column") for number in range(board.size)
    }
    for row, regions in enumerate(board.regions.tolist()):
        for column, region in enumerate(regions):
            if region != VOID:
                for unit in Unit("row", row), Unit("column", column), area_unit(region):
                    units.setdefault(unit, []).append((row, column))
    if board.shapeless:  # There the free area is the whole board, and says nothing.
        del units[FREE_AREA]
    return units


def region_cells(board: Board) -> list[list[Cell]]:
    """The cells of each region, in reading order."""
    regions: list[list[Cell]] = [[] for _ in range(region_count(board))]
    for place, region in enumerate(cell_bytes(board)):
        if region < FREE_BYTE:
            regions[region].append(divmod(place, board.size))
    return regions


def void_cells(board: Board) -> tuple[Cell, ...]:
    places = (place for place, region in enumerate(cell_bytes(board)) if region == VOID_BYTE)
    return tuple(divmod(place, board.size) for place in places)


def regions_at(name: str, cells: Iterable[Collection[int]], board: Board) -> frozenset[int]:
    """The regions that the argument `name` picks out, each by one of its cells."""
    regions = {cell: int(board.regions[cell]) for cell in option_cells(name, cells, board.size)}
    for cell, region in regions.items():
        if region < 0:
            raise InputError(
                f"{argument(name)} names a void or free cell, {cell_name(cell)}: "
                "name a cell of each region",
                code="bad_cell",
            )
    return frozenset(regions.values())


def region_patches(board: Board) -> list[list[list[Cell]]]:
    """The patches of each region. A split region has more than one."""
    split = split_numbers(board)
    return [
        patches(cells) if n in split else [cells] for n, cells in enumerate(region_cells(board))
    ]


def split_regions(board: Board) -> list[Unit]:
    return [Unit("region", number) for number in split_numbers(board)]
