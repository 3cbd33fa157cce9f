"""What steers a solvable draft towards a harder one."""

from .._support.jit import entry, kernel, lowest_bit
from ..ladder import BROKEN, SOLVED, advance
from ..techniques.catalogue import BANDS, BLOCKS, CONFINEMENT
from ..techniques.engine.findings import mark_cell
from ..techniques.engine.rules import SUPPOSED
from ..techniques.engine.state import CELLS, UNLIMITED, State, rewind
from .draft import Draft
from .rng import Stream, below

RUNG_FACTOR = 8
RIVAL_GUESSES = 6


@entry
def strain(state: State) -> int:
    """How hard a finished solve was: harder rungs, needed early and often, count for most."""
    total = 0
    for rung in range(BLOCKS, CONFINEMENT - 1, -1):
        total = total * RUNG_FACTOR + state.cells_at_rung[rung]
    return total


@kernel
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


@entry
def finds_rival(draft: Draft, state: State, stream: Stream) -> bool:
    """Guess a few times at a second solution, which would make looking for chains futile."""
    steps, hardest, careful = state.steps, state.hardest, state.careful
    state.careful, left = 0, BROKEN
    for _ in range(RIVAL_GUESSES):
        if left != SOLVED:
            left = state.open_count
            while left > SOLVED:
                guess_wrong_star(draft, state, stream)
                left = advance(state, BANDS, UNLIMITED, False)
            rewind(state, steps)
    state.hardest, state.careful = hardest, careful
    return left == SOLVED
