"""Border moves. The stars stay put, regions stay connected, and a symmetry is kept."""

from ..._support.jit import call_at, entry, kernel
from ..draft import (
    HALF_TURN,
    QUARTER_TURN,
    SIDES,
    Draft,
    can_give,
    can_take,
    closeness,
    contacts,
    move,
    region_beside,
    settle,
    take_back,
    would_split,
)
from ..rng import Stream, below

# Limits on how much one move may roughen a border.
WINDING, SMOOTH, LEVEL, SMOOTHING = 12, 2, 0, -1


@kernel
def image_of(draft: Draft, row: int, column: int) -> tuple[int, int]:
    """The next cell of an orbit."""
    last = draft.side - 1
    if draft.symmetry == HALF_TURN:
        return last - row, last - column
    return column, (last - row if draft.symmetry == QUARTER_TURN else row)


@kernel
def move_orbit(draft: Draft, row: int, column: int, target: int) -> bool:
    """Move a cell that is free to go, and its images too. If one cannot go, none does."""
    moves = draft.moves
    move(draft, row, column, target)
    for _ in range(draft.order - 1):
        row, column = image_of(draft, row, column)
        target = draft.twin[target]
        if draft.region_of[row, column] != target:
            is_own_image = draft.move_row[moves] == row and draft.move_column[moves] == column
            is_apart = target >= 0 and not contacts(draft, target, row, column)
            if is_own_image or is_apart or (draft.regions and would_split(draft, row, column)):
                take_back(draft, moves)
                return False
            move(draft, row, column, target)
    return True


@kernel
def roughening(draft: Draft, row: int, column: int, target: int) -> int:
    """How much more ragged the border gets if a cell goes to `target`. Negative is smoother."""
    source = draft.region_of[row, column]
    return closeness(draft, source, row, column) - closeness(draft, target, row, column)


@entry
def nudge(draft: Draft, stream: Stream, roughest: int, tries: int) -> bool:
    """Move one random border cell, roughening the border by no more than `roughest`."""
    for _ in range(tries):
        row, column = below(stream, draft.side), below(stream, draft.side)
        target = region_beside(draft, row, column, below(stream, SIDES))
        if target == draft.region_of[row, column] or not can_take(draft, target):
            continue
        suits = can_give(draft, row, column) and roughening(draft, row, column, target) <= roughest
        if suits and not would_split(draft, row, column) and move_orbit(draft, row, column, target):
            return True
    return False


@kernel
def keeps_design(draft: Draft, stream: Stream) -> bool:
    """Mend what the unsettled moves did to the design, if there is one, or take them back."""
    return not draft.mender or call_at(draft.mender, draft, stream) != 0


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
def can_move(draft: Draft, row: int, column: int, target: int) -> bool:
    """Whether a cell can join a region beside it without splitting its own."""
    if not draft.regions:  # Any cell but a star's can turn black, or open.
        is_star = (draft.solution[row] | draft.given[row]) >> column & 1
        return bool(target != draft.region_of[row, column] and not is_star)
    if target == draft.region_of[row, column] or not can_take(draft, target):
        return False
    fits = can_give(draft, row, column) and contacts(draft, target, row, column) > 0
    return fits and not would_split(draft, row, column)
