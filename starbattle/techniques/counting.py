"""`counting` and `neighbours`: the rules of the puzzle, applied directly.

`counting` compares a unit's need with its open cells. If the unit needs no more stars, its open
cells are empty. If it has just as many open cells as it needs stars, they all hold stars.
`neighbours` puts a dot on each open cell that touches a star.
"""

from .._support.jit import kernel, lowest_bit
from .engine.findings import contradict, report
from .engine.rules import declare_rule
from .engine.state import STALE_COUNTING, State, widened

FULL = declare_rule("full")  # The unit has all its stars.
JUST_ENOUGH = declare_rule("just_enough")  # The unit has as many open cells as it needs stars.
TOUCHING = declare_rule("touching")  # The cells round a star are empty.
NO_ROOM = declare_rule("no_room")  # The unit cannot fit its stars.
OVERFULL = declare_rule("overfull")  # The unit has too many stars.


@kernel
def can_fill(state: State, unit: int) -> bool:
    """Whether stars on all the unit's open cells would touch no star, nor each other."""
    above = 0
    for row in range(state.top[unit], state.bottom[unit]):
        here = state.cells[unit, row] & state.open[row]
        stars = state.starred[row - 1] | state.starred[row] | state.starred[row + 1]
        if here & (here << 1 | widened(above | stars)):
            return False
        above = here
    return True


@kernel
def count_unit(state: State, unit: int) -> None:
    """Report the marks, or the contradiction, that follow from one unit's need and room."""
    need, room = state.need[unit], state.room[unit]
    if need < 0:
        contradict(state, OVERFULL, unit, need)
    elif room < need:
        contradict(state, NO_ROOM, unit, need)
    elif room and not need:
        for row in range(state.top[unit], state.bottom[unit]):
            state.found_dots[row] = state.cells[unit, row] & state.open[row]
        report(state, FULL, unit, need, 0)
    elif room and room == need and can_fill(state, unit):
        for row in range(state.top[unit], state.bottom[unit]):
            state.found_stars[row] = state.cells[unit, row] & state.open[row]
        report(state, JUST_ENOUGH, unit, need, room)
    else:
        state.stale[unit] &= ~STALE_COUNTING


@kernel
def scan_counting(state: State) -> None:
    """Count each unit that has changed, unless it has cells to spare or is finished."""
    for unit in range(state.units):
        if 0 < state.need[unit] < state.room[unit] or not state.need[unit] | state.room[unit]:
            state.stale[unit] &= ~STALE_COUNTING
        elif state.stale[unit] & STALE_COUNTING and not state.broken:
            count_unit(state, unit)


@kernel
def scan_neighbours(state: State) -> None:
    """Report one step for each star that still touches an open cell."""
    for row in range(state.side):
        stars = state.unchecked_stars[row]
        while stars:
            column = lowest_bit(stars)
            stars &= stars - 1
            exposed = 0
            for near in range(row - 1, row + 2):
                state.found_dots[near] = state.open[near] & widened(1 << column)
                exposed |= state.found_dots[near]
            if exposed:
                # The log holds the star's row as the step's unit, and its column as the count.
                report(state, TOUCHING, row, column, 1)
            else:
                state.unchecked_stars[row] ^= 1 << column
