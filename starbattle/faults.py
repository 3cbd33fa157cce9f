"""What is wrong with a setter's drawing, whatever its number of solutions."""

import itertools
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from ._support.deadline import Deadline
from ._support.words import counted, listed, printable
from .board.cells import Cell, cell_name
from .board.grid import REGION_LETTERS, Board, is_draft, region_count
from .board.room import room
from .board.swastikas import find_swastikas
from .board.units import FREE_AREA, Unit, region_cells, region_patches, unit_cells, void_cells
from .construct.steps.zones import Pocket, pockets
from .explanation.narrator import at
from .language import catalogue_of
from .model import surely_no_layout

_MOST_NAMED = 4


@dataclass(frozen=True)
class Fault:
    """One thing that a setter should redraw. `Analysis.faults` lists them.

    Attributes:
        kind: "no_room" for a row, column or region that cannot hold its stars; "split" for a region
            in several pieces; "pocket" for free cells that cannot be cut into whole regions; or
            "swastika".
        cells: Where it is. For a split region, the cells outside its largest piece.
        text: The cause and the cure, in English.

    >>> [fault] = sb.analyse(sb.Board(["-A---", "AA---", "-----", "-----", "-----"])).faults
    >>> fault.kind, fault.cells
    ('pocket', ((0, 0),))
    """

    kind: Literal["no_room", "split", "pocket", "swastika"]
    cells: tuple[Cell, ...]
    text: str


def faults_of(
    board: Board,
    deadline: Deadline,
    labels: Sequence[str] = REGION_LETTERS,
    *,
    has_solution: bool = True,
) -> tuple[Fault, ...]:
    """Every fault of a board. `labels` name its regions."""
    cramped = [_lack_of_room(board, unit, labels) for unit in units_without_room(board)]
    # If the board has no solution at all, a search for stars that suit the pockets would fail too,
    # and wrongly blame them. So that search is then left out.
    unfillable = _unfillable_pockets(board, deadline, has_solution and not cramped)
    return (*cramped, *_split_regions(board, labels), *unfillable, *_swastikas(board))


def named(units: Sequence[Unit], labels: Sequence[str]) -> str:
    """Some units in English, as in "rows 1 and 2 and region K"."""
    return printable(catalogue_of().phrase(at(units), labels))


def units_without_room(board: Board) -> list[Unit]:
    """The rows, columns and regions that could not hold their stars even on their own."""
    return [
        unit
        for unit, cells in unit_cells(board).items()
        if unit != FREE_AREA and room(cells, board.stars) < board.stars
    ]


def _lack_of_room(board: Board, unit: Unit, labels: Sequence[str]) -> Fault:
    stars = "its star" if board.stars == 1 else f"{board.stars} stars that do not touch"
    text = f"{named([unit], labels)} has no room for {stars}"
    if unit.kind == "region":
        return Fault("no_room", tuple(unit_cells(board)[unit]), f"{text}: enlarge it")
    every_cell = itertools.product(range(board.size), range(board.size))
    line = tuple(cell for cell in every_cell if cell[unit.kind == "column"] == unit.number)
    return Fault("no_room", line, f"{text}: open some of its voids")


def _split_regions(board: Board, labels: Sequence[str]) -> Iterator[Fault]:
    for region, pieces in enumerate(region_patches(board)):
        _, *strays = sorted(pieces, key=len, reverse=True)
        if strays:
            yield Fault(
                "split",
                tuple(sorted(itertools.chain(*strays))),
                f"{named([Unit('region', region)], labels)} is split into {len(pieces)} pieces: "
                f"join it up at {_places(strays)}, or give those cells to another region",
            )


def _places(areas: Sequence[Sequence[Cell]]) -> str:
    names = [cell_name(min(area)) for area in areas]
    return listed(names[:_MOST_NAMED] + ["elsewhere"] * (len(names) > _MOST_NAMED))


def _unfillable_pockets(board: Board, deadline: Deadline, tries_stars: bool) -> Iterator[Fault]:
    """The pockets, or connected areas of free cells, that cannot be cut into whole regions.

    No region can reach from one pocket to another, so each needs the stars of whole regions.
    `tries_stars` adds a brief search for such stars to the checks that only count.
    """
    if not is_draft(board):
        return
    size, stars, drawn = board.size, board.stars, tuple(map(tuple, region_cells(board)))
    free = pockets(drawn, void_cells(board), size, stars, (1, size * size))
    missing = size - region_count(board)
    if cramped := [pocket for pocket in free if not pocket.most]:
        for cells, _, _ in cramped:
            yield Fault(
                "pocket",
                tuple(sorted(cells)),
                f"the pocket of {counted(len(cells), 'free cell')} at {_places([cells])} has no "
                f"room for a region's {stars} stars: give it to a region beside it, or open it",
            )
    elif len(free) > missing or (
        tries_stars and len(free) > 1 and _no_stars_suit(board, free, deadline)
    ):
        _, *smaller = sorted((pocket.cells for pocket in free), key=len, reverse=True)
        yield Fault(
            "pocket",
            tuple(sorted(itertools.chain(*smaller))),
            f"the free cells lie in {len(free)} pockets, which cannot be cut into the "
            f"{counted(missing, 'region')} still to draw: open or fill at {_places(smaller)}",
        )


def _no_stars_suit(board: Board, free: Sequence[Pocket], deadline: Deadline) -> bool:
    """Whether a brief search proves that no solution gives each pocket whole regions' stars."""
    areas = [(tuple(cells), range(1, 2)) for cells in region_cells(board)]
    areas += [(tuple(pocket.cells), range(1, pocket.most + 1)) for pocket in free]
    areas += [(void_cells(board), range(1))]
    return surely_no_layout(deadline, board.size, board.stars, tuple(areas), (), board.given)


def _swastikas(board: Board) -> Iterator[Fault]:
    for kind, centre in sorted(find_swastikas(board.regions)):
        what = "the walls form" if kind == "walls" else "a region forms"
        text = f"{what} a swastika round {cell_name(centre)}: straighten one of its arms"
        yield Fault("swastika", (centre,), text)
