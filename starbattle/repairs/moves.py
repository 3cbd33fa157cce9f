"""The moves of a repair: carry an open cell into another region, or send a moved cell home."""

from .._support.jit import Struct, call_at, entry, kernel, lowest_bit
from ..board.grid import VOID
from ..construct.draft import (
    COLUMN_STEPS,
    ROW_STEPS,
    SIDES,
    Draft,
    region_beside,
    settle,
    start_solve,
)
from ..construct.layouts.shapeless import can_flip
from ..construct.rng import Stream, below, tolerates
from ..construct.steps.harden import finds_second_solution
from ..construct.steps.moves import WINDING, can_join, move_orbit
from ..construct.steps.squeeze import MOVES_PER_CALL, remember
from ..techniques.catalogue import BLOCKS
from ..techniques.engine.scanning import SOLVED, advance
from ..techniques.engine.state import CELLS, NOTHING, UNLIMITED, State

LONGEST_REACH = 4
TRIES = 30
OPEN_CELL_WEIGHT = 64
HOMEWARD_IN_TEN, NUDGES_IN_TEN = 3, 1


@entry
def can_move(draft: Draft, row: int, column: int, target: int) -> bool:
    """Whether a cell can go to `target`, which on a shapeless board is VOID or FREE."""
    if draft.regions:
        return can_join(draft, row, column, target)
    return can_flip(draft, row, column, target)


@entry
def carry(draft: Draft, row: int, column: int, target: int) -> bool:
    """Move a cell, and under a symmetry its images. False if they cannot all move."""
    return can_move(draft, row, column, target) and move_orbit(draft, row, column, target)


@entry
def send_home(draft: Draft, stream: Stream) -> bool:
    """Return one moved cell to the region that it began in."""
    best_row = best_column = NOTHING
    lowest = UNLIMITED
    for row in range(draft.side):
        for column in range(draft.side):
            if can_move(draft, row, column, draft.original[row, column]):
                rank = below(stream, CELLS)
                if rank < lowest:
                    best_row, best_column, lowest = row, column, rank
    return best_row != NOTHING and carry(
        draft, best_row, best_column, draft.original[best_row, best_column]
    )


@kernel
def reach_for(draft: Draft, stream: Stream, row: int, column: int) -> bool:
    """Have another region take a cell, with those in a straight line on the way. Or blacken it."""
    if not draft.regions:
        carry(draft, row, column, VOID)
        return bool(draft.moves)
    direction, source = below(stream, SIDES), draft.region_of[row, column]
    down, right = ROW_STEPS[direction], COLUMN_STEPS[direction]
    for distance in range(LONGEST_REACH):
        target = region_beside(draft, row + distance * down, column + distance * right, direction)
        if target != source:
            for back in range(distance, -1, -1):
                if not carry(draft, row + back * down, column + back * right, target):
                    break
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


@kernel
def mend_move(draft: Draft, state: State, stream: Stream) -> bool:
    """Make one move on a draft whose solve is in `state`. False if no cell moved."""
    kind = below(stream, 10)
    if kind < HOMEWARD_IN_TEN and send_home(draft, stream):
        if below(stream, 2):  # Trading one move for another crosses ridges that neither can.
            move_open_cell(draft, state, stream)
        return True
    if kind < 10 - NUDGES_IN_TEN and move_open_cell(draft, state, stream):
        return True
    return call_at(draft.random_move, draft, stream, WINDING, draft.side * draft.side) != 0


class Walk(Struct):
    """A search round one solution, which pays for each moved cell and each cell left open."""

    ceiling: int
    easiest: int  # The lowest rung that may be the hardest.
    price: int  # Of a moved cell.
    fewest: int  # Only a repair that moves fewer cells than this is worth reporting.
    cost: int
    lowest: int
    idle: int
    runs: int
    searches: int


@entry
def moved_count(draft: Draft) -> int:
    moved = 0
    for row in range(draft.side):
        for column in range(draft.side):
            moved += draft.region_of[row, column] != draft.original[row, column]
    return moved


@kernel
def square_root(number: int) -> int:
    root = 0
    while root * root < number:
        root += 1
    return root


@entry
def weigh_move(draft: Draft, settled: State, trial: State, walk: Walk, stream: Stream) -> bool:
    """Keep or undo the move that `trial` has solved. True if it gives a repair worth reporting."""
    walk.runs, walk.searches = walk.runs + 1, walk.searches + trial.work
    left, moved = trial.open_count, moved_count(draft)
    is_better = left == SOLVED and moved < walk.fewest and trial.hardest >= walk.easiest
    # The last open cells are far harder to lose than the first.
    cost = walk.price * moved + square_root(OPEN_CELL_WEIGHT * left)
    keep = is_better or tolerates(stream, cost - walk.cost)
    settle(draft, keep)
    if keep:
        remember(settled, trial)
        walk.cost = cost
        if cost < walk.lowest:
            walk.lowest, walk.idle = cost, 0
    return is_better


@entry
def walk_on(draft: Draft, settled: State, trial: State, walk: Walk, stream: Stream) -> bool:
    """Try some moves. True if the last is unsettled: the scans solved it, or a chain might."""
    for _ in range(MOVES_PER_CALL):
        walk.idle += 1
        if mend_move(draft, settled, stream):
            start_solve(draft, trial)
            if advance(trial, min(walk.ceiling, BLOCKS), UNLIMITED) == SOLVED or (
                walk.ceiling > BLOCKS and not finds_second_solution(draft, trial, stream)
            ):
                return True
            weigh_move(draft, settled, trial, walk, stream)
    return False
