"""Brings a flooded draft within its design, and keeps it there.

A design is a limit on how regions look. It is expressed as *costs*, such as the number of 2x2
blocks in a maze. The part of a cost above its allowance is its *excess*, and a draft meets its
design when it has no excess. Each cost *blames* the cells whose moves could lower it. The search
makes the blamed move that lowers the excess most, with some noise to keep it from going in circles.

`conform` does this at length for a new flood. `mend` does it briefly after each later move.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from ..._support.jit import address_of, call_at, entry, kernel, lowest_bit
from ...techniques.engine.state import NOTHING, UNLIMITED, widened
from ..draft import SIDES, Draft, can_give, can_take, region_beside, take_back, would_split
from ..rng import Stream, below
from .moves import move_orbit, roughening

#: A move's rank is this times the excess that it adds, plus its roughening, plus random noise.
COST_WEIGHT = 24
MENDING_NOISE, CONFORMING_NOISE = 10, 30
MOST_MENDING_MOVES = 6
#: `conform` works in runs of this many moves, and within a run no cell moves twice.
MOVES_REMEMBERED = 5


class Cost(NamedTuple):
    """Something that a design limits. `amount`, `added` and `blame` must be `@entry` kernels."""

    amount: Callable[[Draft], int]
    #: How much the amount would rise if the cell at a row and column went to a target region.
    added: Callable[[Draft, int, int, int], int]
    #: Adds to `draft.blamed` the cells whose moves could lower the amount.
    blame: Callable[[Draft], None]
    #: Puts into words the least excess that a search reached before it gave up.
    describe: Callable[[int], str]
    allowed: int = 0


def set_costs(draft: Draft, costs: Sequence[Cost]) -> None:
    draft.mender, draft.costs, draft.slack = address_of(mend), len(costs), 1
    for n, cost in enumerate(costs):
        draft.cost_amount[n], draft.cost_added[n] = address_of(cost.amount), address_of(cost.added)
        draft.cost_blame[n], draft.cost_allowed[n] = address_of(cost.blame), cost.allowed


@kernel
def total_excess(draft: Draft) -> int:
    """Measure each cost, and add up what is over its allowance."""
    total = 0
    for cost in range(draft.costs):
        draft.cost_excess[cost] = call_at(draft.cost_amount[cost], draft) - draft.cost_allowed[cost]
        total += max(draft.cost_excess[cost], 0)
    return total


@kernel
def blame(draft: Draft) -> None:
    """Note the cells that a mending move could come from."""
    for row in range(draft.side):
        draft.blamed[row] = 0
    for cost in range(draft.costs):
        if draft.cost_excess[cost] > 0:
            call_at(draft.cost_blame[cost], draft)


@kernel
def blame_neighbours(draft: Draft) -> None:
    above = 0
    for row in range(draft.side):
        here = draft.blamed[row]
        draft.blamed[row] = widened(above | here | draft.blamed[row + 1]) & (1 << draft.side) - 1
        above = here


@kernel
def excess_added(draft: Draft, row: int, column: int, target: int) -> int:
    change = 0
    for cost in range(draft.costs):
        added = call_at(draft.cost_added[cost], draft, row, column, target)
        change += max(draft.cost_excess[cost] + added, 0) - max(draft.cost_excess[cost], 0)
    return change


@kernel
def mending_move(draft: Draft, stream: Stream, noise: int) -> bool:
    """Make about the best move of a blamed cell. A cell with a pending move is left alone."""
    for index in range(draft.moves):
        draft.blamed[draft.move_row[index]] &= ~(1 << draft.move_column[index])
    best_row = best_column = best_target = NOTHING
    lowest = UNLIMITED
    for row in range(draft.side):
        cells = draft.blamed[row]
        while cells:
            column = lowest_bit(cells)
            cells &= cells - 1
            for direction in range(SIDES if can_give(draft, row, column) else 0):
                target = region_beside(draft, row, column, direction)
                if target != draft.region_of[row, column] and can_take(draft, target):
                    rank = COST_WEIGHT * excess_added(draft, row, column, target)
                    rank += below(stream, noise) + roughening(draft, row, column, target)
                    if rank < lowest and not would_split(draft, row, column):
                        best_row, best_column, best_target, lowest = row, column, target, rank
    return best_target != NOTHING and move_orbit(draft, best_row, best_column, best_target)


@entry
def mend(draft: Draft, stream: Stream) -> bool:
    """Follow a move with a few that mend the design. If they do not, all are taken back."""
    for _ in range(MOST_MENDING_MOVES):
        if not total_excess(draft):
            break
        blame(draft)
        if not mending_move(draft, stream, MENDING_NOISE):
            break
    if total_excess(draft):
        take_back(draft, 0)
    return bool(draft.moves)


@entry
def conform(draft: Draft, stream: Stream, rounds: int) -> int:
    """Bring a fresh flood within its design. Returns the excess that is left."""
    slack, draft.slack = draft.slack, UNLIMITED
    is_stuck = False
    for turn in range(rounds):
        before = total_excess(draft)
        if not before:
            break
        if turn % MOVES_REMEMBERED == 0:
            draft.moves = 0
        blame(draft)
        if is_stuck:  # A harmless move nearby may open a way.
            blame_neighbours(draft)
        mending_move(draft, stream, CONFORMING_NOISE)
        is_stuck = total_excess(draft) >= before
    draft.slack, draft.moves = slack, 0
    return total_excess(draft)
