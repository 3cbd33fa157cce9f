"""A quick estimate of how hard a draft is, and a walk that moves borders until it meets a goal."""

from ..._support.jit import Struct, entry, kernel, lowest_bit
from ...techniques.catalogue import BANDS, BLOCKS, CONFINEMENT
from ...techniques.chains import REFUTED
from ...techniques.engine.findings import mark_cell
from ...techniques.engine.rules import SUPPOSED
from ...techniques.engine.scanning import SOLVED, advance
from ...techniques.engine.state import NOTHING, UNLIMITED, State, rewind
from ..draft import Draft, settle, start_solve
from ..rng import Stream, below
from .harden import Guesses, move_a_few
from .moves import WINDING
from .squeeze import MOVES_PER_CALL

#: `guesswork` counts the undecided cells at each guess in full. Its weighted count of those at each
#: step of a scan is divided by this number, so that the guesses matter most.
GUESS_WEIGHT = 128
#: `guesswork` gives up on a draft once its estimate reaches this many times the goal.
FAR_PAST_GOAL = 3
#: A walk ends as soon as the estimate is within this percentage of its goal.
NEAR_ENOUGH = 10
#: A move away from the goal may be kept, if it loses less than this percentage of the estimate.
MOST_LOST = 25


class AimedWalk(Struct):
    """The goal and the progress of a *walk*: random moves that bring `guesswork` towards a goal."""

    goal: int
    reached: int  # The draft's estimate after the latest move that was kept.
    moves_left: int
    runs: int  # The ladder runs, and the searching in them, for `DraftSearch.count_runs`.
    searches: int


@kernel
def cell_to_guess(draft: Draft, state: State) -> tuple[int, int]:
    """An open cell of the unfinished unit whose open cells least outnumber its missing stars.

    A cell that is not a star of the solution is chosen if there is one.
    """
    tightest, fewest = NOTHING, UNLIMITED
    for unit in range(state.units):
        if state.need[unit] and state.room[unit] - state.need[unit] < fewest:
            tightest, fewest = unit, state.room[unit] - state.need[unit]
    last_row = last_column = NOTHING
    for row in range(state.top[tightest], state.bottom[tightest]):
        cells = state.cells[tightest, row] & state.open[row]
        if cells & ~draft.solution[row]:
            return row, lowest_bit(cells & ~draft.solution[row])
        if cells:
            last_row, last_column = row, lowest_bit(cells)
    return last_row, last_column


@entry
def guesswork(draft: Draft, state: State, guesses: Guesses, walk: AimedWalk) -> int:
    """Estimate how hard a draft is, by solving it with scans and guessing a star when they stick.

    The estimate is the sum, over all guesses, of the cells that were undecided at the guess. The
    guesses do the work of the ladder's chains and sums, and the estimate grows about as the square
    of the score. The steps of the scans add a little (`strain`), so that a walk can also compare
    drafts that need no guess. The result is 0 if the draft has a second solution, or if the
    estimate is far above the walk's goal.
    """
    start_solve(draft, state)
    left = advance(state, BLOCKS, UNLIMITED)
    strain = depth = 0
    for rung in range(CONFINEMENT, BLOCKS + 1):
        strain += state.cells_at_rung[rung] * (rung - 1) * (rung - 1)
    total = 1 + strain // GUESS_WEIGHT
    while left != SOLVED and (left > SOLVED or depth) and total < FAR_PAST_GOAL * walk.goal:
        if left > SOLVED:
            row, column = cell_to_guess(draft, state)
            guesses.step[depth], guesses.row[depth] = state.steps, row
            guesses.column[depth] = column
            mark_cell(state, row, column, 1, SUPPOSED, 0)
            total, depth = total + left, depth + 1
        else:
            depth -= 1
            rewind(state, guesses.step[depth])
            mark_cell(state, guesses.row[depth], guesses.column[depth], 0, REFUTED, 0)
        walk.searches += draft.side * draft.side  # The scans after a guess look at most cells.
        left = advance(state, BANDS, UNLIMITED)
    # The outermost guess is never a star of the draft's solution. So a solution that is found while
    # a guess still stands is a second solution.
    return total if left == SOLVED and not depth else 0


@entry
def walk_to_goal(
    draft: Draft, state: State, guesses: Guesses, walk: AimedWalk, stream: Stream
) -> bool:
    """Try a batch of moves. False once the estimate is near its goal, or the moves have run out."""
    for _ in range(min(MOVES_PER_CALL, walk.moves_left)):
        walk.moves_left -= 1
        if move_a_few(draft, stream, WINDING):
            tried = guesswork(draft, state, guesses, walk)
            walk.runs += 1
            walk.searches += state.work
            allowance = walk.reached * below(stream, MOST_LOST) // 100
            miss = abs(tried - walk.goal)
            keep = tried > 0 and miss <= abs(walk.reached - walk.goal) + allowance
            settle(draft, keep)
            if keep and tried != walk.reached:
                walk.reached = tried
                if 100 * miss <= NEAR_ENOUGH * walk.goal:
                    return False
    return walk.moves_left > 0
