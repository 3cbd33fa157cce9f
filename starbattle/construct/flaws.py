"""Where a draft's regions fall short of their design, and the moves that mend that."""

from .._support.jit import entry, kernel, lowest_bit, popcount
from ..techniques.engine.state import NOTHING, UNLIMITED, widened
from .draft import (
    SIDES,
    Draft,
    blocks_round,
    can_give,
    can_take,
    contacts,
    is_joint,
    misfit_at,
    misfit_change,
    region_beside,
    take_back,
)
from .moves import roughening
from .orbits import hand_over
from .rng import Stream, below

FLAW_WEIGHT = 24  # Against a move's roughening, and the noise.
MENDING_NOISE, CONFORMING_NOISE = 10, 30
MOST_MENDING_MOVES = 6
MOVES_REMEMBERED = 5  # So many moves cannot undo one another.


@entry
def measure_flaws(draft: Draft) -> None:
    """Count what `assign` will then keep up to date."""
    draft.misfit = draft.blocks = 0
    draft.walls = 2 * draft.side * (draft.side - 1)
    for region in range(draft.side):
        draft.misfit += misfit_at(draft, region, draft.area[region])
        for row in range(draft.side):
            cells = draft.cells[region, row]
            deep = cells & draft.cells[region, row + 1]
            draft.blocks += popcount(deep & deep >> 1)
            draft.walls -= popcount(deep) + popcount(cells & cells >> 1)


@kernel
def flaws(draft: Draft) -> int:
    return int(draft.misfit + draft.is_maze * draft.blocks + max(draft.walls - draft.most_walls, 0))


@kernel
def blame(draft: Draft) -> None:
    """Note the cells that a mending move could come from."""
    for row in range(draft.side):
        draft.blamed[row] = (1 << draft.side) - 1 if draft.walls > draft.most_walls else 0
    for region in range(draft.side):
        is_large, is_small = (
            draft.area[region] > draft.largest[region],
            draft.area[region] < draft.smallest[region],
        )
        for row in range(draft.side if is_large or is_small or draft.is_maze else 0):
            cells, above, under = (
                draft.cells[region, row],
                draft.cells[region, row - 1],
                draft.cells[region, row + 1],
            )
            if is_small:
                draft.blamed[row] |= (
                    (widened(cells) | above | under) & ~cells & (1 << draft.side) - 1
                )
            elif is_large:
                draft.blamed[row] |= cells
            if draft.is_maze:
                upper, lower = cells & above, cells & under
                corners = upper & upper >> 1 | lower & lower >> 1
                draft.blamed[row] |= corners | corners << 1


@kernel
def blame_neighbours(draft: Draft) -> None:
    above = 0
    for row in range(draft.side):
        here = draft.blamed[row]
        draft.blamed[row] = widened(above | here | draft.blamed[row + 1]) & (1 << draft.side) - 1
        above = here


@kernel
def flaw_change(draft: Draft, row: int, column: int, target: int) -> int:
    source = draft.region_of[row, column]
    change = misfit_change(draft, source, target)
    if draft.is_maze:
        change += blocks_round(draft, target, row, column) - blocks_round(
            draft, source, row, column
        )
    excess = draft.walls - draft.most_walls
    added = contacts(draft, source, row, column) - contacts(draft, target, row, column)
    return int(change + max(excess + added, 0) - max(excess, 0))


@kernel
def mending_move(draft: Draft, stream: Stream, noise: int) -> bool:
    """Make the move that lessens the flaws most, give or take. No cell moves twice unsettled."""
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
                    rank = FLAW_WEIGHT * flaw_change(draft, row, column, target) + below(
                        stream, noise
                    )
                    rank += roughening(draft, row, column, target)
                    if rank < lowest and not is_joint(draft, row, column):
                        best_row, best_column, best_target, lowest = row, column, target, rank
    return best_target != NOTHING and hand_over(draft, best_row, best_column, best_target)


@kernel
def mend(draft: Draft, stream: Stream) -> bool:
    """Follow a move with a few that mend its flaws. If they do not, all are taken back."""
    for _ in range(MOST_MENDING_MOVES if draft.is_designed else 0):
        if not flaws(draft):
            break
        blame(draft)
        if not mending_move(draft, stream, MENDING_NOISE):
            break
    if draft.is_designed and flaws(draft):
        take_back(draft, 0)
    return bool(draft.moves)


@entry
def conform(draft: Draft, stream: Stream, rounds: int) -> int:
    """Bring a fresh flood within its design. Returns the flaws that are left."""
    slack, draft.slack = draft.slack, UNLIMITED
    is_stuck = False
    for turn in range(rounds):
        before = flaws(draft)
        if not before:
            break
        if turn % MOVES_REMEMBERED == 0:
            draft.moves = 0
        blame(draft)
        if is_stuck:  # A harmless move nearby may open a way.
            blame_neighbours(draft)
        mending_move(draft, stream, CONFORMING_NOISE)
        is_stuck = flaws(draft) >= before
    draft.slack, draft.moves = slack, 0
    return flaws(draft)
