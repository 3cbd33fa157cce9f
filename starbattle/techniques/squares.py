"""`test_square`: a cell is empty if a star on it would at once leave some unit no room.

A star closes the cells that it touches, and the rest of each unit whose last star it is. On this
one-star board a star at `?` would close the top row and touch the lower A. Region A would have no
cell left, so `?` is empty:

    A A A ?
    . . A .

Trying every cell against every unit would be slow. So the scan finds one way to place a unit's
stars, and tries only the cells on which a star would spoil that way. `state.maybe_dots` holds the
cells that are still to be tried.
"""

from .._support.jit import kernel, lowest_bit
from .engine.findings import report
from .engine.rules import declare_rule
from .engine.star_placements import find_way, take_unit
from .engine.state import State, is_oversized, unit_through, widened

CROWDS_OUT = declare_rule("crowds_out")  # A star on the cell would leave the unit no room.


@kernel
def add_closed_cells(state: State, row: int, column: int) -> None:
    """Add to `closed_by_stars` the neighbours of a star here, and the units that it would fill."""
    for near in range(row - 1, row + 2):
        state.closed_by_stars[near] |= widened(1 << column)
    for kind in range(3):
        unit = unit_through(state, kind, row, column)
        if state.need[unit] == 1:
            for other in range(state.top[unit], state.bottom[unit]):
                state.closed_by_stars[other] |= state.cells[unit, other]


@kernel
def clear_closed_cells(state: State) -> None:
    for row in range(state.side):
        state.closed_by_stars[row] = 0


@kernel
def narrow_by_way(state: State, need: int) -> None:
    """Keep in `maybe_dots` only the cells that clash with the first `need` stars of `state.way`.

    A star on any other cell leaves that way whole, so the unit would still have room.
    """
    clear_closed_cells(state)
    for row in range(state.group_top, state.group_bottom):
        stars = state.way[row]
        while stars and need:
            add_closed_cells(state, row, lowest_bit(stars))
            stars &= stars - 1
            need -= 1
    for row in range(state.side):
        state.maybe_dots[row] &= state.closed_by_stars[row]


@kernel
def try_square(state: State, unit: int, row: int, column: int) -> None:
    """Report a dot on the cell if a star there would leave the unit too little room."""
    own = state.cells[unit, row] >> column & 1
    need = state.need[unit]
    clear_closed_cells(state)
    add_closed_cells(state, row, column)
    for other in range(state.group_top, state.group_bottom):
        state.pool[other] = state.group[other] & ~state.closed_by_stars[other]
    if find_way(state, need - own) < 0:
        state.found_dots[row] = 1 << column
        report(state, CROWDS_OUT, unit, need - own, state.room[unit])
    elif not own:
        narrow_by_way(state, need)


@kernel
def narrow_by_star(state: State, row: int, column: int) -> int:
    """Keep in `maybe_dots` only the cells that a star here closes. Returns 0 if none is left."""
    region = unit_through(state, 2, row, column)
    # Negating a truth value gives a mask of all cells or of none.
    along = -int(state.need[row] == 1)
    down = int(state.need[state.side + column] == 1) << column
    within, left = -int(state.need[region] == 1), 0
    for other in range(state.side):
        closed = down | within & state.cells[region, other] | (along if other == row else 0)
        state.maybe_dots[other] &= closed | (widened(1 << column) if abs(other - row) <= 1 else 0)
        left |= state.maybe_dots[other]
    return left


@kernel
def crowd_out_last_star(state: State, unit: int) -> None:
    """Report each cell on which a star would close all the open cells of a unit that needs one.

    A star on one cell closes a second cell just when a star on the second closes the first. So the
    cells sought are those that every open cell of the unit would close.
    """
    take_unit(state, unit)
    for row in range(state.side):
        state.maybe_dots[row] = state.open[row] & ~state.cells[unit, row]
    for row in range(state.group_top, state.group_bottom):
        cells = state.group[row]
        while cells:
            if not narrow_by_star(state, row, lowest_bit(cells)):
                return
            cells &= cells - 1
    for row in range(state.side):
        while state.maybe_dots[row]:
            state.found_dots[row] = state.maybe_dots[row] & -state.maybe_dots[row]
            state.maybe_dots[row] ^= state.found_dots[row]
            report(state, CROWDS_OUT, unit, 1, state.room[unit])


@kernel
def try_squares_against(state: State, unit: int) -> None:
    """Report each cell on which a star would leave too little room for the unit's stars."""
    take_unit(state, unit)
    for row in range(state.side):
        state.maybe_dots[row] = state.open[row]
    if find_way(state, state.need[unit]) >= 0:
        narrow_by_way(state, state.need[unit])
    # A quick solve makes each dot at once. A dot in the unit puts the group out of date, so the
    # loop stops when the unit's room changes.
    room = state.room[unit]
    for row in range(state.side):
        while state.maybe_dots[row] and state.room[unit] == room:
            column = lowest_bit(state.maybe_dots[row])
            state.maybe_dots[row] ^= 1 << column
            try_square(state, unit, row, column)


@kernel
def scan_test_square(state: State) -> None:
    """Test cells against each unit that still needs a star, regions first."""
    for unit in range(state.units - 1, -1, -1):
        if state.need[unit] == 1:
            crowd_out_last_star(state, unit)
        elif state.need[unit] and not is_oversized(state, unit):
            try_squares_against(state, unit)
        if state.findings and not state.careful:
            return  # The new dots may leave another unit no room, which easier rungs must say.
