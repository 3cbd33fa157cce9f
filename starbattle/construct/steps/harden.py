"""Random moves on a solvable draft, and the measures that steer them towards a harder one.

A squeezed board is usually easy. The walk here makes a few random moves and runs the ladder again.
It takes the moves back if the ladder cannot finish, or if the solve has become much easier. A solve
counts as harder when it turns to higher rungs, and does so while more cells are undecided. So the
board drifts towards the point where the lower rungs are not enough, and the walk ends there.

The same walk, without the preference for hardness, varies or smooths the borders of a board.
"""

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

#: In `hardness`, each rung counts this many times as much as the rung below it.
RUNG_FACTOR = 8
SOLUTION_GUESSES = 6
#: `move_a_few` makes one move, and up to one more for each time this many cells fit on the board.
CELLS_PER_NUDGE = 60
#: The largest percentage of a board's hardness that one move may give up.
MOST_EASING = 60


class RandomWalk(Struct):
    """Random moves that keep a draft solvable: how they are to go, and how far they have come."""

    hardens: int  # Whether harder boards are preferred. If not, the moves only vary the borders.
    lowest_rung: int  # The walk ends once the solve needs this rung, or a higher one.
    ceiling: int  # The highest rung that the ladder may use.
    roughest: int
    moves_left: int
    hardness: int  # The hardness of the draft without its pending moves.
    runs: int  # The ladder runs, and the searching in them, for `DraftSearch.count_runs`.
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
    """Try a batch of moves. True if the last is pending, because scans alone cannot judge it."""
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
    """The stars that `dead_ends` has guessed, each with the solve's step to go back to."""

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
    """Count the branches of a backtracking search that guesses wherever the fast rungs are stuck.

    The count grows with the need for the rungs above `blocks`, and is far quicker than they are.
    It is 0 if there are `most` branches or more, or more than `wanted` solutions.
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
