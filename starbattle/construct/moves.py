"""Border moves. The stars stay put, regions stay connected, and a symmetry is kept."""

from .._support.jit import entry, kernel
from .draft import (
    SIDES,
    Draft,
    can_give,
    can_take,
    contacts,
    embrace,
    is_joint,
    region_beside,
    settle,
)
from .orbits import hand_over
from .rng import Stream, below

# Limits on how much one move may roughen a border.
WINDING, SMOOTH, LEVEL, SMOOTHING = 12, 2, 0, -1


@kernel
def roughening(draft: Draft, row: int, column: int, target: int) -> int:
    """How much more ragged the border gets if a cell goes to `target`. Negative is smoother."""
    source = draft.region_of[row, column]
    return embrace(draft, source, row, column) - embrace(draft, target, row, column)


@entry
def nudge(draft: Draft, stream: Stream, roughest: int, tries: int) -> bool:
    """Move one random border cell, roughening the border by no more than `roughest`."""
    for _ in range(tries):
        row, column = below(stream, draft.side), below(stream, draft.side)
        target = region_beside(draft, row, column, below(stream, SIDES))
        if target == draft.region_of[row, column] or not can_take(draft, target):
            continue
        suits = can_give(draft, row, column) and roughening(draft, row, column, target) <= roughest
        if suits and not is_joint(draft, row, column) and hand_over(draft, row, column, target):
            return True
    return False


@entry
def stir(draft: Draft, stream: Stream, roughest: int, rounds: int) -> bool:
    """Nudge a fresh flood. True if all its regions are then within their size limits."""
    for _ in range(rounds):
        nudge(draft, stream, roughest, draft.side)
        settle(draft, True)
    misfits = 0
    for region in range(draft.side):
        misfits += not draft.smallest[region] <= draft.area[region] <= draft.largest[region]
    return misfits == 0


@entry
def can_hand_over(draft: Draft, row: int, column: int, target: int) -> bool:
    """Whether a cell can join a region beside it without splitting its own."""
    if target == draft.region_of[row, column] or not can_take(draft, target):
        return False
    fits = can_give(draft, row, column) and contacts(draft, target, row, column) > 0
    return fits and not is_joint(draft, row, column)
