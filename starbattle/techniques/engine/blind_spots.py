"""Blind spots: cells that `test_square` passes over, because released seeds depend on it.

In each row they are the cells of the last group that reached that row, in any scan or earlier
solve. They can hide a finding, and never make a false one. Where they would cost a board its true
rating, `ladder.corrected` solves it again without them.

This is the only thing that one scan leaves for another. A scan may use its scratch fields as it
likes, but must go on calling `note_blind_spots` for the same groups in the same order.
"""

from ..._support.jit import kernel
from .state import State

CLEARED_ROWS = 2  # Above and below the group.


@kernel
def note_blind_spots(state: State, top: int, bottom: int) -> None:
    """Make the group in hand, which was sought in rows `top` to `bottom`, their blind spots."""
    first = min(top, state.group_top - CLEARED_ROWS)
    for row in range(first, max(bottom, state.group_bottom + CLEARED_ROWS)):
        state.blind_spots[row] = state.group[row]


@kernel
def blind_spots_in(state: State, row: int) -> int:
    return 0 if state.sees_all else int(state.blind_spots[row])
