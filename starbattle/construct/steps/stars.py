"""Places stars at random, so that none touch and each row, column and zone has its number.

This is a depth-first search through the cells in reading order. For each cell it tries a star and
no star, in a random order, and it backs up as soon as a row, a zone or a pair of columns has too
little room left. It gives up early, because a fresh start is quicker than undoing a bad first row.
symmetric_stars.py has the search for boards with a symmetry, listed voids or fixed stars.
"""

from typing import Annotated

from ..._support.jit import Ints, Struct, entry, kernel, popcount
from ...board.grid import MAX_SIZE
from ...techniques.engine.star_placements import spaced
from ...techniques.engine.state import CELLS, ROWS, widened
from ..draft import Draft
from ..rng import Stream, below

NODES_PER_CELL = 30  # The steps allowed before the search gives up, for each cell.
CHOICES = 2  # A cell has a star, or has none.


class StarSearch(Struct):
    column_need: Annotated[Ints, MAX_SIZE]
    zone_need: Annotated[Ints, MAX_SIZE]
    zone_cells: Annotated[Ints, MAX_SIZE, ROWS]
    zone_room: Annotated[Ints, MAX_SIZE, ROWS]  # A bound on the stars that fit from each row down.
    tried: Annotated[Ints, CELLS]  # How many of its choices each cell has tried.
    star_first: Annotated[Ints, CELLS]  # Whether each cell's first choice is a star.


@kernel
def reset_search(draft: Draft, search: StarSearch) -> None:
    side = draft.side
    for line in range(side):
        draft.solution[line] = 0
        search.column_need[line], search.zone_need[line] = draft.quota, draft.zone_quota[line]
    for zone in range(side):
        for row in range(side - 1, -1, -1):
            cells = 0
            for column in range(side):
                cells |= (draft.zone_of[row, column] == zone) << column
            search.zone_cells[zone, row] = cells
            paired = popcount(spaced(cells | search.zone_cells[zone, row + 1]))
            search.zone_room[zone, row] = paired + search.zone_room[zone, row + 2]
    search.tried[0] = 0


@kernel
def flip_star(draft: Draft, search: StarSearch, row: int, column: int) -> None:
    draft.solution[row] ^= 1 << column
    change = -1 if draft.solution[row] >> column & 1 else 1
    search.column_need[column] += change
    search.zone_need[draft.zone_of[row, column]] += change


@kernel
def free_from(draft: Draft, row: int, column: int) -> int:
    """The cells of a row, from `column` on, that touch no star."""
    return (1 << draft.side) - (1 << column) & ~widened(
        draft.solution[row - 1] | draft.solution[row]
    )


@kernel
def can_star(draft: Draft, search: StarSearch, row: int, column: int) -> bool:
    if not free_from(draft, row, column) >> column & 1:
        return False
    row_need = draft.quota - popcount(draft.solution[row])
    zone_need = search.zone_need[draft.zone_of[row, column]]
    return bool(row_need > 0 and search.column_need[column] > 0 and zone_need > 0)


@kernel
def can_finish(draft: Draft, search: StarSearch, row: int, column: int) -> bool:
    """Whether the row, the zone and the columns still have room, with this cell decided."""
    free, zone = free_from(draft, row, column + 1), draft.zone_of[row, column]
    if popcount(draft.solution[row]) + popcount(spaced(free)) < draft.quota:
        return False
    zone_room = popcount(spaced(free & search.zone_cells[zone, row]))
    if search.zone_need[zone] > zone_room + search.zone_room[zone, row + 1]:
        return False
    # Two neighbouring columns take at most one star in any two consecutive rows.
    left = max(column - 1, 0)
    need = search.column_need[column] + (search.column_need[left] if column else 0)
    rows = (
        draft.side - 1 - row - ((draft.solution[row] >> left | draft.solution[row] >> column) & 1)
    )
    return bool(need <= (max(rows, 0) + 1) // 2)


@kernel
def lay_pinwheel(draft: Draft, stream: Stream) -> None:
    """Place the stars of a board whose size is four times its star count.

    Such a board is so full that its stars can lie in only two ways, which are mirror images. Each
    quarter of the board holds a square grid of stars, and the four grids turn like a pinwheel.
    """
    half, mirrored = draft.side // 2, below(stream, 2)
    for row in range(draft.side):
        draft.solution[row] = 0
        for star in range(draft.quota):
            column = half * (row % 2) + 2 * star + (row < half)
            draft.solution[row] |= 1 << (draft.side - 1 - column if mirrored else column)


@entry
def place_stars(draft: Draft, search: StarSearch, stream: Stream) -> bool:
    """Try once to fill `solution`, giving each zone its quota."""
    side = draft.side
    if side == 4 * draft.quota and not draft.has_zones:
        lay_pinwheel(draft, stream)
        return True
    reset_search(draft, search)
    cell = 0
    for _ in range(NODES_PER_CELL * side * side):
        row, column = divmod(cell, side)
        if draft.solution[row] >> column & 1:
            flip_star(draft, search, row, column)
        if search.tried[cell] == CHOICES:
            if cell == 0:
                return False
            cell -= 1
            continue
        if search.tried[cell] == 0:
            # The chance is more than the column's need divided by the rows left, because many
            # of those rows will have a star that touches this column's cell.
            search.star_first[cell] = (
                below(stream, side - row) < 3 * search.column_need[column] // 2
            )
        is_star = search.star_first[cell] != search.tried[cell]
        search.tried[cell] += 1
        if is_star:
            if not can_star(draft, search, row, column):
                continue
            flip_star(draft, search, row, column)
        if can_finish(draft, search, row, column):
            cell += 1
            if cell == side * side:
                return True
            search.tried[cell] = 0
    return False
