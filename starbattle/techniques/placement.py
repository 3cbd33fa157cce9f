"""`placement`: keep what every way to place one unit's stars agrees on."""

from .._support.jit import kernel
from .counting import NO_ROOM
from .engine.findings import contradict, report
from .engine.rules import declare_rule
from .engine.star_placements import MOST_CLOSED, NEWS, NO_NEWS, NO_WAY, SPACING, agree, take_unit
from .engine.state import STALE_PLACEMENT, State, is_oversized

EVERY_WAY = declare_rule("every_way")  # Every way to place the unit's stars agrees.


@kernel
def is_roomy(state: State, unit: int) -> bool:
    """Whether the unit's stars surely fit, whichever cell takes a star first."""
    # A star closes at most 3 cells of a line, and half of the rest can hold stars.
    closed, spacing = (3, 2) if unit < 2 * state.side else (MOST_CLOSED, SPACING)
    return bool(state.room[unit] - closed > spacing * (state.need[unit] - 1))


@kernel
def scan_placement(state: State) -> None:
    for unit in range(state.units - 1, -1, -1):  # Regions first: people see them first.
        if not state.stale[unit] & STALE_PLACEMENT:
            continue
        need, outcome = state.need[unit], NO_NEWS
        if need > 0 and not is_roomy(state, unit) and not is_oversized(state, unit):
            take_unit(state, unit)
            outcome = agree(state, need)
        if outcome == NO_WAY:
            contradict(state, NO_ROOM, unit, need)
            return
        if outcome == NEWS:
            stars_allowed = state.stars_allowed
            report(state, EVERY_WAY, unit, need, state.room[unit])
            if state.stars_allowed != stars_allowed:
                return  # A new star's neighbours must close before any other unit is judged.
        else:
            state.stale[unit] &= ~STALE_PLACEMENT
