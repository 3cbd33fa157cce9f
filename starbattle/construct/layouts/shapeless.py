"""The shapeless layout: a board has no regions, and black cells are its only clues.

Each cell of the draft is FREE, which is open, or VOID, which is black. A cell with a star is never
black. From the placed stars, a board is made like this:

1. The cut blackens about a fifth of the cells, at random.
2. While the ladder is stuck, the squeeze blackens a cell that the ladder could not decide. Each
   such cell removes a choice, so in the end the ladder finishes the board.
3. That usually leaves too much black, so cells are opened again wherever the board stays solvable.
4. Hardening and tuning open and blacken cells at random, as they move borders on other boards.
"""

from typing import TYPE_CHECKING

import numpy as np

from ..._support.arguments import switch
from ..._support.deadline import Deadline
from ..._support.jit import address_of, entry, kernel, lowest_bit, popcount
from ...argument_names import argument
from ...board.grid import FREE, VOID, Board
from ...errors import InputError
from ...techniques.catalogue import BANDS, BLOCKS, CONFINEMENT, COUNTING, NEIGHBOURS, TEST_SQUARE
from ...techniques.engine.state import State
from ..constraints.base import Option
from ..draft import Draft, index_regions, move, settle
from ..feasibility import check_stars_fit
from ..rng import Stream, below
from ..steps.moves import WINDING, image_of
from ..steps.settings import Settings
from ..steps.squeeze import Squeeze
from ..steps.zones import Pocket
from .base import Layout

if TYPE_CHECKING:
    from ..recipe import Recipe

#: The share of black cells to aim below. Published boards have no more.
MOST_BLACK_PERCENT = 36
FIRST_BLACK_PERCENT = 20
_THINNING_PASSES = 30
TRIES = 40


@kernel
def can_flip(draft: Draft, row: int, column: int, target: int) -> bool:
    """Whether a cell can turn VOID or FREE, as `target` says. A cell with a star cannot."""
    is_star = (draft.solution[row] | draft.given[row]) >> column & 1
    return bool(target != draft.region_of[row, column] and not is_star)


@kernel
def flip(draft: Draft, row: int, column: int, target: int) -> bool:
    """Turn a cell and its images VOID or FREE, if it can. A void that the setter listed stays."""
    if draft.zone_of[row, column] == VOID or not can_flip(draft, row, column, target):
        return False
    for _ in range(draft.order):
        if draft.region_of[row, column] != target:
            move(draft, row, column, target)
        row, column = image_of(draft, row, column)
    return True


@kernel
def flip_any(draft: Draft, stream: Stream, target: int) -> bool:
    """Turn one random cell VOID or FREE. False if none of the cells that were tried could turn."""
    for _ in range(TRIES):
        if flip(draft, below(stream, draft.side), below(stream, draft.side), target):
            return True
    return False


@entry
def scatter_black(draft: Draft, stream: Stream) -> None:
    for row in range(draft.side):
        for column in range(draft.side):
            draft.region_of[row, column] = VOID if draft.zone_of[row, column] == VOID else FREE
    index_regions(draft)
    for _ in range(draft.side * draft.side * FIRST_BLACK_PERCENT // 100 // draft.order):
        flip_any(draft, stream, VOID)
    settle(draft, True)


@entry
def move_black(draft: Draft, stream: Stream, roughest: int, tries: int) -> bool:
    """The random move: open a black cell, blacken an open one, or do both.

    It adds no black beyond `draft.most_black`. Every layout's random move is called with
    `roughest` and `tries`, but this one has no use for them.
    """
    black, kind = draft.area[VOID], below(stream, 3)
    if kind or black + draft.order > draft.most_black:
        flip_any(draft, stream, FREE)
    if kind != 1:
        flip_any(draft, stream, VOID)
    if draft.area[VOID] > max(black, draft.most_black):
        settle(draft, False)
    return bool(draft.moves)


@entry
def blacken_open_cell(draft: Draft, state: State, squeeze: Squeeze, stream: Stream) -> bool:
    """The move for a stuck ladder: blacken a starless cell that the solve left undecided.

    It draws two rows that have such cells, and takes a random one from the row with fewer, since
    that row is nearer to being decided.
    """
    best_row = best = 0
    for _ in range(TRIES):
        row = below(stream, draft.side)
        cells = state.open[row] & ~draft.solution[row]
        if cells and best:
            best_row, best = (row, cells) if popcount(cells) < popcount(best) else (best_row, best)
            break
        best_row, best = (row, cells) if cells else (best_row, best)
    for _ in range(below(stream, max(popcount(best), 1))):
        best &= best - 1
    return best != 0 and flip(draft, best_row, lowest_bit(best), VOID)


class Shapeless(Layout):
    has_regions = False
    cure = "change the size"
    settings = Settings(patience=20)

    @classmethod
    def hardest_rungs(cls, size: int, stars: int, rungs: list[int]) -> list[int]:
        # `confinement` needs regions. Without them, `placement` finds all that `test_square` does.
        absent = {CONFINEMENT, TEST_SQUARE}
        # No search has found a board for either of the next two cases.
        if stars == 1:
            absent.add(BLOCKS)
        if size == 4 * stars:
            absent.add(BANDS)
        return sorted({COUNTING, NEIGHBOURS, *rungs} - absent)

    @classmethod
    def refuse(cls, recipe: "Recipe") -> None:
        reason = "a shapeless board has no regions"
        cls.refuse_beside(
            recipe, "shapeless", dict.fromkeys(("style", "region_size", "shapes"), reason)
        )
        if recipe.void_count and not recipe.voids:
            raise InputError(
                "a shapeless board takes as many voids as its difficulty needs: "
                f"drop {argument('voids')}, or list cells that must be among them",
                code="conflicting_options",
            )

    @classmethod
    def checked_pockets(cls, recipe: "Recipe", deadline: Deadline) -> tuple[Pocket, ...]:
        """The listed voids may fence off any pockets, since a pocket need not hold regions.

        Where the pockets could hold whole regions, each is a zone as on any other board, which
        spreads the stars among them by area. Otherwise all the open cells are one zone.
        """
        try:
            return super().checked_pockets(recipe, deadline)
        except InputError:
            size = recipe.size
            cells = [(r, c) for r, c in np.ndindex(size, size) if (r, c) not in recipe.voids]
            whole_board = (Pocket(cells, size, size),)
        check_stars_fit(recipe, whole_board, deadline)
        return whole_board

    def prepare(self) -> None:
        draft = self.search.draft
        draft.regions, draft.most_black = 0, self.recipe.size**2 * MOST_BLACK_PERCENT // 100
        draft.random_move, draft.stuck_move = address_of(move_black), address_of(blacken_open_cell)

    def cut(self) -> bool:
        scatter_black(self.search.draft, self.search.stream)
        return True

    def after_squeeze(self) -> None:
        """Open black cells again, until there are no more than a published board has."""
        draft = self.search.draft
        for _ in range(_THINNING_PASSES):
            if draft.area[VOID] <= draft.most_black:
                break
            self.search.rework(min(self.recipe.rungs[-1], BLOCKS), WINDING)

    def is_met(self, board: Board) -> bool:
        return board.shapeless


SHAPELESS = Option("No regions, and some black cells.", switch, flag_type=bool)
