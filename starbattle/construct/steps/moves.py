"""Border moves: a cell passes to a region beside it.

A cell with a star never moves, and no move splits a region, so the placed stars stay a solution.
Under a symmetry, the cell's images make the matching moves.
"""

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

# Limits on the `roughening` of one move. WINDING allows any move, and SMOOTHING allows only a
# move that makes the border smoother.
WINDING, SMOOTH, LEVEL, SMOOTHING = 12, 2, 0, -1


@kernel
def image_of(draft: Draft, row: int, column: int) -> tuple[int, int]:
    """The cell to which the draft's symmetry takes a cell, which is the next in its orbit."""
    last = draft.side - 1
    if draft.symmetry == HALF_TURN:
        return last - row, last - column
    return column, (last - row if draft.symmetry == QUARTER_TURN else row)


@kernel
def move_orbit(draft: Draft, row: int, column: int, target: int) -> bool:
    """Move a cell that the caller has checked, and its images. If one cannot move, none does."""
    moves = draft.moves
    move(draft, row, column, target)
    for _ in range(draft.order - 1):
        row, column = image_of(draft, row, column)
        target = draft.twin[target]
        if draft.region_of[row, column] != target:
            is_own_image = draft.move_row[moves] == row and draft.move_column[moves] == column
            is_apart = target >= 0 and not contacts(draft, target, row, column)
            if is_own_image or is_apart or would_split(draft, row, column):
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
    """Mend any harm that the pending moves did to a design. False if they were taken back."""
    return not draft.mender or call_at(draft.mender, draft, stream) != 0


@entry
def stir(draft: Draft, stream: Stream, roughest: int, rounds: int) -> bool:
    """Make random moves on a new flood. True if all its regions are then within their limits."""
    for _ in range(rounds):
        nudge(draft, stream, roughest, draft.side)
        settle(draft, True)
    misfits = 0
    for region in range(draft.side):
        misfits += not draft.smallest[region] <= draft.area[region] <= draft.largest[region]
    return misfits == 0


@kernel
def can_join(draft: Draft, row: int, column: int, target: int) -> bool:
    """Whether a cell can join a region beside it without splitting its own."""
    if target == draft.region_of[row, column] or not can_take(draft, target):
        return False
    fits = can_give(draft, row, column) and contacts(draft, target, row, column) > 0
    return fits and not would_split(draft, row, column)
