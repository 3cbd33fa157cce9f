"""`placement`: make the marks on which all the ways to place one unit's stars agree.

A cell that every way uses holds a star. A cell on which a star would spoil every way is empty,
whether it is in the unit or beside it. Here region A needs one star and has two open cells. Each
cell `x` touches both of them, so it is empty:

    . x x .
    . A A .
    . x x .

Only the rule against touching is used, so the needs of other units play no part.
"""

from .._support.jit import kernel
from .counting import NO_ROOM
from .engine.findings import contradict, report
from .engine.rules import declare_rule
from .engine.star_placements import (
    MOST_CLOSED,
    NEW_MARKS,
    NO_MARKS,
    NO_WAY,
    SPACING,
    find_agreement,
    take_unit,
)
from .engine.state import STALE_PLACEMENT, State, is_oversized

EVERY_WAY = declare_rule("every_way")  # Every way to place the unit's stars agrees.


@kernel
def is_roomy(state: State, unit: int) -> bool:
    """Whether the unit has so many open cells that no cell can be forced, and no search is due."""
    # A star anywhere closes at most `closed` of the unit's cells. At least one in `spacing` of the
    # remaining cells can hold a star, and if that meets the need, the first star spoils nothing.
    closed, spacing = (3, 2) if unit < 2 * state.side else (MOST_CLOSED, SPACING)
    return bool(state.room[unit] - closed > spacing * (state.need[unit] - 1))


@kernel
def scan_placement(state: State) -> None:
    """Report what the ways agree on, for each unit that has changed since it was last seen."""
    for unit in range(state.units - 1, -1, -1):  # Regions first: people see them first.
        if not state.stale[unit] & STALE_PLACEMENT:
            continue
        need, outcome = state.need[unit], NO_MARKS
        if need > 0 and not is_roomy(state, unit) and not is_oversized(state, unit):
            take_unit(state, unit)
            outcome = find_agreement(state, need)
        if outcome == NO_WAY:
            contradict(state, NO_ROOM, unit, need)
            return
        if outcome == NEW_MARKS:
            stars_allowed = state.stars_allowed
            report(state, EVERY_WAY, unit, need, state.room[unit])
            if state.stars_allowed != stars_allowed:
                return  # A new star's neighbours must close before any other unit is judged.
        else:
            state.stale[unit] &= ~STALE_PLACEMENT
