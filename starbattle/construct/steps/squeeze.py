"""Makes a draft solvable, by shrinking regions where the ladder is stuck.

A region with few undecided cells has few places for its stars, so the ladder can reason from it.
The squeeze picks an unfinished region that is already nearly decided, and hands some of its
starless cells to its neighbours. Then it runs the ladder again. The move is kept if no more cells
are left undecided than before, and now and then even if more are, to get out of a dead end.

If a design forbids small regions, the ladder can reason only from a region whose shape forces its
stars into certain cells. The stars that were placed at the start seldom lie in those cells. So a
squeeze may *free the stars*: it forgets the placed stars, and lets any cell change its region. The
draft may then lose every solution, so a move is also undone if the ladder finds a contradiction.
When the ladder finishes the board, the stars that it has placed become the draft's solution.

`squeeze_on` is the loop for every layout, and `squeeze_move` is the move of a flooded board. The
weights were tuned together for CPU time per puzzle; benchmarks/speed.py shows the effect.
"""

from ..._support.jit import Struct, call_at, entry, kernel, lowest_bit
from ...techniques.engine.scanning import BROKEN, SOLVED, advance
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

#: A kernel returns after this many moves, so that Python can see Ctrl-C and the time limit.
MOVES_PER_CALL = 64
#: A region's rank is its open cells for each missing star, plus a random number below this.
REGION_NOISE = 16

# The move with the lowest rank is made. Its rank is its roughening, plus the terms below.
#: A random number below this is added.
CELL_NOISE = 10
#: Added for a cell that the ladder has ruled out, since to give it away tells the ladder nothing.
DECIDED_CELL = 16
#: Added if the region that takes the cell has under TIGHT_ROOM open cells for each missing star.
TIGHT_TAKER = -4
TIGHT_ROOM = 3
#: Added for each row's worth of cells by which the taking region exceeds one and a half rows.
BULKY_TAKER = 20


class Squeeze(Struct):
    """The settings of one squeeze, most of which `Settings` explains, and its progress."""

    ceiling: int  # The highest rung that the ladder may use.
    patience: int  # Moves without a new best, after which it gives up.
    nudge_one_in: int
    roughest: int
    most_shed: int
    cells_per_setback: int
    frees_stars: int
    left: int  # The cells that the ladder leaves undecided on the draft.
    best: int  # The lowest that `left` has been.
    idle: int  # The moves since `best` last fell.
    runs: int  # The ladder runs, and the searching in them, for `DraftSearch.count_runs`.
    searches: int


@kernel
def tightest_region(draft: Draft, state: State, stream: Stream) -> int:
    """An unfinished region that can shrink, with about the fewest open cells per missing star."""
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
    """Copy from a kept move's solve the parts by which the next move is chosen."""
    for row in range(trial.side):
        settled.open[row] = trial.open[row]
        unit = region_unit(trial, row)
        settled.need[unit], settled.room[unit] = trial.need[unit], trial.room[unit]


@kernel
def is_worth_keeping(squeeze: Squeeze, stream: Stream, left: int) -> bool:
    """Whether to keep a move after which the ladder leaves `left` cells undecided."""
    if left == BROKEN and squeeze.frees_stars:
        return False
    return tolerates(stream, -((squeeze.left - left) // squeeze.cells_per_setback))


@entry
def squeeze_on(
    draft: Draft, settled: State, trial: State, squeeze: Squeeze, stream: Stream
) -> bool:
    """Try a batch of moves. False once the board is solved, or patience has run out.

    `settled` holds the solve of the draft as it stands, and `trial` is used to judge each move.
    """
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
            keep = is_worth_keeping(squeeze, stream, left)
            settle(draft, keep)
            if keep:
                remember(settled, trial)
                squeeze.left = left
                if left < squeeze.best:
                    squeeze.best, squeeze.idle = left, 0
    return True
