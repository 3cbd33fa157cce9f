"""`test_square`: a star here would at once leave some unit no room."""

from .._support.jit import kernel, lowest_bit
from .engine.findings import report
from .engine.rules import declare_rule
from .engine.star_placements import find_way, take_unit
from .engine.state import State, is_oversized, unit_through, widened

CROWDS_OUT = declare_rule("crowds_out")  # A star on the cell would leave the unit no room.


@kernel
def cast_shadow(state: State, row: int, column: int) -> None:
    """Add to `shadow` the cells that a star here closes: its neighbours, and units it fills."""
    for near in range(row - 1, row + 2):
        state.shadow[near] |= widened(1 << column)
    for kind in range(3):
        unit = unit_through(state, kind, row, column)
        if state.need[unit] == 1:
            for other in range(state.top[unit], state.bottom[unit]):
                state.shadow[other] |= state.cells[unit, other]


@kernel
def clear_shadow(state: State) -> None:
    for row in range(state.side):
        state.shadow[row] = 0


@kernel
def keep_threats(state: State, need: int) -> None:
    """Keep in doubt only the cells that clash with the first `need` stars of the way."""
    clear_shadow(state)
    for row in range(state.group_top, state.group_bottom):
        stars = state.way[row]
        while stars and need:
            cast_shadow(state, row, lowest_bit(stars))
            stars &= stars - 1
            need -= 1
    for row in range(state.side):
        state.doubtful[row] &= state.shadow[row]


@kernel
def try_square(state: State, unit: int, row: int, column: int) -> None:
    own = state.cells[unit, row] >> column & 1
    need = state.need[unit]
    clear_shadow(state)
    cast_shadow(state, row, column)
    for other in range(state.group_top, state.group_bottom):
        state.pool[other] = state.group[other] & ~state.shadow[other]
    if find_way(state, need - own) < 0:
        state.found_dots[row] = 1 << column
        report(state, CROWDS_OUT, unit, need - own, state.room[unit])
    elif not own:
        keep_threats(state, need)


@kernel
def keep_clashes(state: State, row: int, column: int) -> int:
    """Keep in doubt only the cells that a star here closes. Returns 0 if none is left."""
    region = unit_through(state, 2, row, column)
    along = -int(state.need[row] == 1)
    down = int(state.need[state.side + column] == 1) << column
    within, left = -int(state.need[region] == 1), 0
    for other in range(state.side):
        closed = down | within & state.cells[region, other] | (along if other == row else 0)
        state.doubtful[other] &= closed | (widened(1 << column) if abs(other - row) <= 1 else 0)
        left |= state.doubtful[other]
    return left


@kernel
def crowd_out_last_star(state: State, unit: int) -> None:
    """Closing is mutual: a cell closes all of a unit's cells if each of those closes it."""
    take_unit(state, unit)
    for row in range(state.side):
        state.doubtful[row] = state.open[row] & ~state.cells[unit, row]
    for row in range(state.group_top, state.group_bottom):
        cells = state.group[row]
        while cells:
            if not keep_clashes(state, row, lowest_bit(cells)):
                return
            cells &= cells - 1
    for row in range(state.side):
        while state.doubtful[row]:
            state.found_dots[row] = state.doubtful[row] & -state.doubtful[row]
            state.doubtful[row] ^= state.found_dots[row]
            report(state, CROWDS_OUT, unit, 1, state.room[unit])


@kernel
def try_squares_against(state: State, unit: int) -> None:
    take_unit(state, unit)
    for row in range(state.side):
        state.doubtful[row] = state.open[row]
    if find_way(state, state.need[unit]) >= 0:
        keep_threats(state, state.need[unit])
    room = state.room[unit]
    for row in range(state.side):
        while state.doubtful[row] and state.room[unit] == room:  # The group must stay true.
            column = lowest_bit(state.doubtful[row])
            state.doubtful[row] ^= 1 << column
            try_square(state, unit, row, column)


@kernel
def scan_test_square(state: State) -> None:
    for unit in range(state.units - 1, -1, -1):
        if state.need[unit] == 1:
            crowd_out_last_star(state, unit)
        elif state.need[unit] and not is_oversized(state, unit):
            try_squares_against(state, unit)
        if state.findings and not state.careful:
            return  # The new dots may leave another unit no room, which easier rungs must say.
