"""Makes a draft solvable, by shrinking regions where the ladder is stuck.

The weights were tuned together for CPU time per puzzle; benchmarks/speed.py shows the effect.
"""

from ..._support.jit import Struct, call_at, entry, kernel, lowest_bit
from ...techniques.engine.scanning import SOLVED, advance
from ...techniques.engine.state import NOTHING, UNLIMITED, State, region_unit
from ..draft import (
    SIDES,
    Draft,
    can_give,
    can_take,
    region_beside,
    settle,
    start_solve,
    would_split,
)
from ..rng import Stream, below, tolerates
from .moves import keeps_design, move_orbit, roughening

MOVES_PER_CALL = 64
REGION_NOISE = 16  # In open cells per missing star.
# A move's rank is its roughening plus these. The lowest is taken.
CELL_NOISE = 10
DECIDED_CELL = 16  # Giving away a cell that is already dotted teaches the ladder nothing.
TIGHT_TAKER = -4
TIGHT_ROOM = 3  # Open cells per missing star.
BULKY_TAKER = 20  # For each board's width of cells past one and a half.


class Squeeze(Struct):
    """How a squeeze is to go, as in `Settings`, and how many cells it has left open."""

    ceiling: int
    patience: int  # Moves without a new best, after which it gives up.
    nudge_one_in: int
    roughest: int
    most_shed: int
    left: int
    best: int
    idle: int
    runs: int
    searches: int


@kernel
def tightest_region(draft: Draft, state: State, stream: Stream) -> int:
    """An unfinished region with few open cells for each missing star, give or take."""
    best, lowest = NOTHING, UNLIMITED
    for region in range(draft.side):
        unit = region_unit(state, region)
        need = state.need[unit]
        if (
            need
            and draft.area[region] > draft.smallest[region] - draft.slack
            and not draft.frozen >> region & 1
        ):
            rank = state.room[unit] // need + below(stream, REGION_NOISE)
            if rank < lowest:
                best, lowest = region, rank
    return best


@kernel
def rank_move(draft: Draft, state: State, row: int, column: int, target: int) -> int:
    unit = region_unit(state, target)
    rank = roughening(draft, row, column, target)
    rank += 0 if state.open[row] >> column & 1 else DECIDED_CELL
    rank += TIGHT_TAKER if state.room[unit] < TIGHT_ROOM * state.need[unit] else 0
    bulk = max(draft.area[target] - 3 * draft.side // 2, 0)
    return int(rank + BULKY_TAKER * bulk // draft.side)


@kernel
def shed_cell(draft: Draft, state: State, stream: Stream, region: int) -> bool:
    """Hand one of a region's cells to a neighbour."""
    best_row = best_column = best_target = NOTHING
    lowest = UNLIMITED
    for row in range(draft.side):
        cells = draft.cells[region, row]
        while cells:
            column = lowest_bit(cells)
            cells &= cells - 1
            for direction in range(SIDES if can_give(draft, row, column) else 0):
                target = region_beside(draft, row, column, direction)
                if target != region and can_take(draft, target):
                    rank = rank_move(draft, state, row, column, target) + below(stream, CELL_NOISE)
                    if rank < lowest and not would_split(draft, row, column):
                        best_row, best_column, best_target, lowest = row, column, target, rank
    return best_target != NOTHING and move_orbit(draft, best_row, best_column, best_target)


@entry
def squeeze_move(draft: Draft, state: State, squeeze: Squeeze, stream: Stream) -> bool:
    """Move some cells of a draft on which the ladder, in `state`, is stuck. False if none moved."""
    region = tightest_region(draft, state, stream)
    if region == NOTHING or below(stream, squeeze.nudge_one_in) == 0:
        return (
            call_at(draft.random_move, draft, stream, squeeze.roughest, draft.side * draft.side)
            != 0
        )
    for _ in range(1 + below(stream, squeeze.most_shed)):
        if not shed_cell(draft, state, stream, region):
            break
    return bool(draft.moves)


@kernel
def remember(settled: State, trial: State) -> None:
    """Copy what the next move will want to know of a solve."""
    for row in range(trial.side):
        settled.open[row] = trial.open[row]
        unit = region_unit(trial, row)
        settled.need[unit], settled.room[unit] = trial.need[unit], trial.room[unit]


@entry
def squeeze_on(
    draft: Draft, settled: State, trial: State, squeeze: Squeeze, stream: Stream
) -> bool:
    """Try some moves. False once the board is solved, or patience has run out."""
    for _ in range(MOVES_PER_CALL):
        if squeeze.left <= SOLVED or squeeze.idle >= squeeze.patience:
            return False
        squeeze.idle += 1
        if call_at(draft.stuck_move, draft, settled, squeeze, stream) and keeps_design(
            draft, stream
        ):
            squeeze.runs += 1
            start_solve(draft, trial)
            left = advance(trial, squeeze.ceiling, UNLIMITED)
            squeeze.searches += trial.work
            keep = tolerates(stream, left - squeeze.left)
            settle(draft, keep)
            if keep:
                remember(settled, trial)
                squeeze.left = left
                if left < squeeze.best:
                    squeeze.best, squeeze.idle = left, 0
    return True
