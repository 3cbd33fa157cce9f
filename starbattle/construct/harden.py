"""What steers a solvable draft towards a harder one."""

from .._support.jit import entry, lowest_bit
from ..techniques.catalogue import BLOCKS, CONFINEMENT
from ..techniques.engine.findings import mark_cell
from ..techniques.engine.rules import SUPPOSED
from ..techniques.engine.state import CELLS, UNLIMITED, State
from .draft import Draft
from .rng import Stream, below

RUNG_FACTOR = 8


@entry
def strain(state: State) -> int:
    """How hard a finished solve was: harder rungs, needed early and often, count for most."""
    total = 0
    for rung in range(BLOCKS, CONFINEMENT - 1, -1):
        total = total * RUNG_FACTOR + state.cells_at_rung[rung]
    return total


@entry
def guess_wrong_star(draft: Draft, state: State, stream: Stream) -> None:
    """Star a random open cell, outside the draft's solution if there is one."""
    best_row = best_column = lowest = UNLIMITED
    for row in range(draft.side):
        cells = state.open[row]
        while cells:
            column = lowest_bit(cells)
            cells &= cells - 1
            rank = below(stream, CELLS) + CELLS * (draft.solution[row] >> column & 1)
            if rank < lowest:
                best_row, best_column, lowest = row, column, rank
    mark_cell(state, best_row, best_column, 1, SUPPOSED, 0)
