"""Random moves on a solvable draft, and what steers them towards a harder one."""

from typing import Annotated

from ..._support.jit import Ints, Struct, call_at, entry, kernel, lowest_bit
from ...techniques.catalogue import BANDS, BLOCKS, CONFINEMENT
from ...techniques.chains import REFUTED
from ...techniques.engine.findings import mark_cell
from ...techniques.engine.rules import SUPPOSED
from ...techniques.engine.scanning import BROKEN, SOLVED, advance
from ...techniques.engine.state import CELLS, NOTHING, UNLIMITED, State, rewind
from ..draft import Draft, settle, start_solve
from ..rng import Stream, below
from .moves import keeps_design
from .squeeze import MOVES_PER_CALL

RUNG_FACTOR = 8
SOLUTION_GUESSES = 6
CELLS_PER_NUDGE = 60
MOST_EASING = 60  # The percentage of its hardness that a move may give up.


class RandomWalk(Struct):
    """Random moves that keep a draft solvable: how they are to go, and how far they have come."""

    hardens: int  # If not, the moves only vary the borders.
    lowest_rung: int  # It ends once the solve needs this.
    ceiling: int
    roughest: int
    moves_left: int
    hardness: int  # Of the draft as it was last settled.
    runs: int
    searches: int
    kept: int  # Moves kept in the latest call. After each, the two solves change places.


@entry
def hardness(state: State) -> int:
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
def finds_second_solution(draft: Draft, state: State, stream: Stream) -> bool:
    """Guess a few times at a second solution, which would make looking for chains futile."""
    steps, hardest, careful = state.steps, state.hardest, state.careful
    state.careful, left = 0, BROKEN
    for _ in range(SOLUTION_GUESSES):
        if left != SOLVED:
            left = state.open_count
            while left > SOLVED:
                guess_wrong_star(draft, state, stream)
                left = advance(state, BANDS, UNLIMITED)
            rewind(state, steps)
    state.hardest, state.careful = hardest, careful
    return left == SOLVED


@entry
def move_a_few(draft: Draft, stream: Stream, roughest: int) -> bool:
    """Move a few border cells at random. False if the design would not allow it."""
    cells = draft.side * draft.side
    for _ in range(1 + below(stream, 1 + cells // CELLS_PER_NUDGE)):
        call_at(draft.random_move, draft, stream, roughest, cells)
    return keeps_design(draft, stream)


@kernel
def walk_move(draft: Draft, walk: RandomWalk, stream: Stream) -> bool:
    if walk.hardens:
        return move_a_few(draft, stream, walk.roughest)
    tries = 4 * draft.side * draft.side
    has_moved = call_at(draft.random_move, draft, stream, walk.roughest, tries) != 0
    return has_moved and keeps_design(draft, stream)


@entry
def is_kept(trial: State, walk: RandomWalk, stream: Stream) -> bool:
    """Whether to keep the move that `trial` has judged. Hardening may ease the board a little."""
    walk.runs += 1
    walk.searches += trial.work
    if not walk.hardens:
        return not trial.open_count
    outcome = hardness(trial)
    is_hard_enough = 100 * outcome >= (100 - below(stream, MOST_EASING)) * walk.hardness
    if trial.open_count or not (is_hard_enough or trial.hardest >= walk.lowest_rung):
        return False
    walk.hardness = outcome
    return True


@entry
def walk_randomly(
    draft: Draft, settled: State, trial: State, walk: RandomWalk, stream: Stream
) -> bool:
    """Try some moves. True if the last is unsettled, because the scans alone cannot judge it."""
    walk.kept = 0
    for _ in range(min(MOVES_PER_CALL, walk.moves_left)):
        if settled.hardest >= walk.lowest_rung:
            break
        walk.moves_left -= 1
        if walk_move(draft, walk, stream):
            start_solve(draft, trial)
            left = advance(trial, min(walk.ceiling, BLOCKS), UNLIMITED)
            is_open = left > SOLVED and walk.ceiling > BLOCKS
            if left == BROKEN or (is_open and not finds_second_solution(draft, trial, stream)):
                return True
            keep = is_kept(trial, walk, stream)
            settle(draft, keep)
            if keep:
                settled, trial = trial, settled
                walk.kept += 1
    return False


class Guesses(Struct):
    """The stars supposed so far in a search, each with the step at which it was."""

    solutions: int  # How many the search has met.
    step: Annotated[Ints, CELLS]
    row: Annotated[Ints, CELLS]
    column: Annotated[Ints, CELLS]


@kernel
def tightest_row(state: State) -> int:
    best, fewest = NOTHING, UNLIMITED
    for row in range(state.side):
        if state.need[row] and state.room[row] < fewest:
            best, fewest = row, state.room[row]
    return best


@entry
def dead_ends(draft: Draft, state: State, guesses: Guesses, most: int, wanted: int) -> int:
    """The leaves of a plain search; 0 if it has `most`, or over `wanted` solutions.

    It is far quicker than the rungs past `blocks`, and grows with the need for them.
    """
    start_solve(draft, state)
    depth = guesses.solutions = ends = 0
    while guesses.solutions <= wanted and ends < most:
        left = advance(state, BANDS, UNLIMITED)
        if left > SOLVED:
            row = tightest_row(state)
            guesses.step[depth], guesses.row[depth], guesses.column[depth] = (
                state.steps,
                row,
                lowest_bit(state.open[row]),
            )
            mark_cell(state, row, guesses.column[depth], 1, SUPPOSED, 0)
            depth += 1
            continue
        ends += 1
        guesses.solutions += left == SOLVED
        if not depth:
            return ends if guesses.solutions <= wanted else 0
        depth -= 1
        rewind(state, guesses.step[depth])
        mark_cell(state, guesses.row[depth], guesses.column[depth], 0, REFUTED, 0)
    return 0
