"""The moves of a repair: carry an open cell into another region, or send a moved cell home."""

from .._support.jit import entry, kernel, lowest_bit
from ..techniques.engine.state import CELLS, NOTHING, UNLIMITED, State
from .draft import (
    COLUMN_STEPS,
    ROW_STEPS,
    SIDES,
    Draft,
    can_give,
    can_take,
    contacts,
    is_joint,
    move,
    region_beside,
)
from .moves import WINDING, nudge
from .rng import Stream, below

LONGEST_REACH = 4
TRIES = 30
HOMEWARD_IN_TEN, NUDGES_IN_TEN = 3, 1


@entry
def can_hand_over(draft: Draft, row: int, column: int, target: int) -> bool:
    """Whether a cell can join a region beside it without splitting its own."""
    if target == draft.region_of[row, column] or not can_take(draft, target):
        return False
    fits = can_give(draft, row, column) and contacts(draft, target, row, column) > 0
    return fits and not is_joint(draft, row, column)


@entry
def send_home(draft: Draft, stream: Stream) -> bool:
    """Return one moved cell to the region that it began in."""
    best_row = best_column = NOTHING
    lowest = UNLIMITED
    for row in range(draft.side):
        for column in range(draft.side):
            if can_hand_over(draft, row, column, draft.original[row, column]):
                rank = below(stream, CELLS)
                if rank < lowest:
                    best_row, best_column, lowest = row, column, rank
    if best_row != NOTHING:
        move(draft, best_row, best_column, draft.original[best_row, best_column])
    return best_row != NOTHING


@kernel
def reach_for(draft: Draft, stream: Stream, row: int, column: int) -> bool:
    """Have another region take a cell, and the cells in a straight line on the way to it."""
    direction, source = below(stream, SIDES), draft.region_of[row, column]
    down, right = ROW_STEPS[direction], COLUMN_STEPS[direction]
    for distance in range(LONGEST_REACH):
        target = region_beside(draft, row + distance * down, column + distance * right, direction)
        if target != source:
            for back in range(distance, -1, -1):
                if not can_hand_over(draft, row + back * down, column + back * right, target):
                    break
                move(draft, row + back * down, column + back * right, target)
            break
    return bool(draft.moves)


@kernel
def move_open_cell(draft: Draft, state: State, stream: Stream) -> bool:
    for _ in range(TRIES if state.open_count else 0):
        index = below(stream, state.open_count)
        for row in range(draft.side):
            cells = state.open[row]
            while cells and index > 0:
                cells, index = cells & cells - 1, index - 1
            if cells:
                if reach_for(draft, stream, row, lowest_bit(cells)):
                    return True
                break
    return False


@entry
def mend_move(draft: Draft, state: State, stream: Stream) -> bool:
    """Make one move on a draft whose solve is in `state`. False if no cell moved."""
    kind = below(stream, 10)
    if kind < HOMEWARD_IN_TEN and send_home(draft, stream):
        if below(stream, 2):  # Trading one move for another crosses ridges that neither can.
            move_open_cell(draft, state, stream)
        return True
    if kind < 10 - NUDGES_IN_TEN and move_open_cell(draft, state, stream):
        return True
    return nudge(draft, stream, WINDING, draft.side * draft.side)
