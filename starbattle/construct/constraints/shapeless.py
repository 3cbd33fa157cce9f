"""`shapeless`: no regions. Black cells take their place, and the search moves those."""

from typing import TYPE_CHECKING

from ..._support.arguments import switch
from ..._support.jit import address_of, entry, kernel, lowest_bit, popcount
from ...board.grid import FREE, VOID, Board
from ...errors import InputError
from ...techniques.catalogue import BANDS, BLOCKS, CONFINEMENT, COUNTING, NEIGHBOURS, TEST_SQUARE
from ...techniques.engine.state import State
from ..draft import Draft, index_regions, settle
from ..rng import Stream, below
from ..search import DraftSearch
from ..steps.moves import WINDING, can_move, move_orbit
from ..steps.settings import Settings
from ..steps.squeeze import Squeeze
from . import CuttingConstraint, Option, refuse_beside

if TYPE_CHECKING:
    from ..recipe import Recipe

#: Published boards have no more black cells than this.
MOST_BLACK_PERCENT = 36
FIRST_BLACK_PERCENT = 20
_THINNING_PASSES = 30
TRIES = 40


@kernel
def flip(draft: Draft, row: int, column: int, target: int) -> bool:
    """Make a cell VOID or FREE, unless it is so already, holds a star, or is the setter's."""
    is_free = draft.zone_of[row, column] != VOID and can_move(draft, row, column, target)
    return is_free and move_orbit(draft, row, column, target)


@kernel
def flip_any(draft: Draft, stream: Stream, target: int) -> bool:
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
    """Open a black cell, blacken another, or both; but never go further over `setting` of them."""
    black, kind = draft.area[VOID], below(stream, 3)
    if kind or black + draft.order > draft.setting:
        flip_any(draft, stream, FREE)
    if kind != 1:
        flip_any(draft, stream, VOID)
    if draft.area[VOID] > max(black, draft.setting):
        settle(draft, False)
    return bool(draft.moves)


@entry
def blacken_open_cell(draft: Draft, state: State, squeeze: Squeeze, stream: Stream) -> bool:
    """Of two unfinished rows, take a cell from the one with fewer left open."""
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


class Shapeless(CuttingConstraint):
    cure = "change the size"
    settings = Settings(patience=20, reworking=())

    def hardest_rungs(self, size: int, stars: int, rungs: list[int]) -> list[int]:
        # `confinement` is about regions, and against lines `test_square` is only `placement`.
        absent = {CONFINEMENT, TEST_SQUARE}
        absent |= {BLOCKS} if stars == 1 else set()  # No search has found these two.
        absent |= {BANDS} if size == 4 * stars else set()
        return sorted({COUNTING, NEIGHBOURS, *rungs} - absent)

    def region_limits(self, recipe: "Recipe", fewest: int, most: int) -> tuple[int, int]:
        return 1, recipe.size**2

    def refuse(self, recipe: "Recipe") -> None:
        reason = "a shapeless board has no regions"
        refuse_beside(
            recipe, "shapeless", dict.fromkeys(("style", "region_size", "shapes"), reason)
        )
        if recipe.void_count and not recipe.voids:
            raise InputError(
                "a shapeless board takes as many voids as its difficulty needs: drop voids, "
                "or list cells that must be among them",
                code="conflicting_options",
            )

    def prepare(self, recipe: "Recipe", search: DraftSearch) -> None:
        draft = search.draft
        draft.regions, draft.setting = 0, recipe.size**2 * MOST_BLACK_PERCENT // 100
        draft.random_move, draft.stuck_move = address_of(move_black), address_of(blacken_open_cell)

    def cut(self, search: DraftSearch) -> bool:
        scatter_black(search.draft, search.stream)
        return True

    def after_squeeze(self, recipe: "Recipe", search: DraftSearch) -> None:
        """Open black cells again, until there are no more than a published board has."""
        draft = search.draft
        for _ in range(_THINNING_PASSES):
            if draft.area[VOID] <= draft.setting:
                break
            search.rework(min(recipe.rungs[-1], BLOCKS), WINDING)

    def is_met(self, recipe: "Recipe", board: Board) -> bool:
        return board.shapeless


SHAPELESS = Option("No regions, and some black cells.", switch, Shapeless, bool)
