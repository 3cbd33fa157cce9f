"""What sentences call cells, lines and regions."""

import itertools
from collections.abc import Collection, Mapping, Sequence
from typing import TypeAlias

from .._support.arguments import whole_number
from .._support.words import listed
from ..board.cells import Cell, cell_name
from ..board.grid import REGION_LETTERS, Board
from ..board.units import Unit
from ..errors import InputError

RegionNames: TypeAlias = Sequence[str] | Mapping[int, str]

NOTATION = (
    "r2c5 is the cell in row 2, column 5, and r2c5-r3c6 is the rectangle between those two cells. "
    "An open cell is one with no mark yet. A 2x2 block holds at most one star."
)

_MOST_CELLS_SPELT = 5
_SHORTEST_RUN = 3


def span_name(cells: Collection[Cell]) -> str:
    """The rectangle round some cells, by its corners: "r1c1-r2c2"."""
    rows, columns = zip(*cells, strict=True)
    corners = dict.fromkeys([(min(rows), min(columns)), (max(rows), max(columns))])
    return "-".join(map(cell_name, corners))


def cell_names(cells: Collection[Cell], joiner: str = "and") -> str:
    """Every one of some cells. In a long list, a straight run goes by its two ends."""
    left, names = set(cells), []
    for row, column in sorted(cells):
        if (row, column) in left:
            across = itertools.takewhile(
                left.__contains__, zip(itertools.repeat(row), itertools.count(column))
            )
            down = itertools.takewhile(
                left.__contains__, zip(itertools.count(row), itertools.repeat(column))
            )
            run = max(list(across), list(down), key=len)
            if len(cells) <= _MOST_CELLS_SPELT or len(run) < _SHORTEST_RUN:
                run = run[:1]
            names.append(span_name(run))
            left.difference_update(run)
    return listed(names, joiner)


def region_labels(board: Board, names: RegionNames | None) -> list[str]:
    """A label for each region: its letter, or the caller's word without "the" and "region"."""
    labels = list(REGION_LETTERS[: board.size])
    if names is None:
        return labels
    is_whole_list = isinstance(names, Sequence) and len(names) == board.size
    if not is_whole_list and not isinstance(names, Mapping):
        raise InputError(
            f"region_names must be a list of {board.size} names, in the order of the numbers in "
            "board.regions, or a dict from those numbers to names"
        )
    for number, name in names.items() if isinstance(names, Mapping) else enumerate(names):
        region = whole_number("a key of region_names", number, 0, board.size - 1)
        if not isinstance(name, str) or not name.strip():
            raise InputError(f'region_names takes words such as "purple", not {name!r}')
        labels[region] = name.strip().removeprefix("the ").removesuffix(" region")
    return labels


def unit_names(units: Sequence[Unit], labels: Sequence[str]) -> str:
    """Units of one kind: "row 3", "rows 3 to 6", "regions A and D", "the purple region"."""
    kind = units[0].kind + "s" * (len(units) > 1)
    if units[0].kind == "region":
        names = [labels[unit.number] for unit in units]
        are_codes = all(len(name) == 1 or name.isdigit() for name in names)
        return f"{kind} {listed(names)}" if are_codes else f"the {listed(names)} {kind}"
    names = []
    for _, pairs in itertools.groupby(enumerate(units), lambda pair: pair[1].number - pair[0]):
        run = [str(unit.number + 1) for _, unit in pairs]
        names += [f"{run[0]} to {run[-1]}"] if len(run) >= _SHORTEST_RUN else run
    return f"{kind} {listed(names)}"
