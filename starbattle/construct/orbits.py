"""Symmetry: the cells that must change together, and moves that take them all."""

from .._support.jit import kernel
from .draft import HALF_TURN, QUARTER_TURN, Draft, contacts, is_joint, move, take_back


@kernel
def image_of(draft: Draft, row: int, column: int) -> tuple[int, int]:
    """The next cell of an orbit."""
    last = draft.side - 1
    if draft.symmetry == HALF_TURN:
        return last - row, last - column
    return column, (last - row if draft.symmetry == QUARTER_TURN else row)


@kernel
def hand_over(draft: Draft, row: int, column: int, target: int) -> bool:
    """Move a cell that is free to go, and its images too. If one cannot go, none does."""
    moves = draft.moves
    move(draft, row, column, target)
    for _ in range(draft.order - 1):
        row, column = image_of(draft, row, column)
        target = draft.twin[target]
        if draft.region_of[row, column] != target:
            is_own_image = draft.move_row[moves] == row and draft.move_column[moves] == column
            if (
                is_own_image
                or not contacts(draft, target, row, column)
                or is_joint(draft, row, column)
            ):
                take_back(draft, moves)
                return False
            move(draft, row, column, target)
    return True
