"""`avoid_swastika`: no four walls form a swastika, and no region is one. It is on by default.

Few boards have a swastika, so the search does not steer by it. It passes over such a board and
goes on, which leaves the puzzle of every other seed as it would be without this constraint.

A quarter-turn at an even size is different. Four walls always leave its centre, and if one bends,
all four bend alike. So once a board has been passed over, the search keeps the wall that runs up
from the centre straight. Here is the top half of a board, for each way that the wall may end:

    at the frame       at a wall across it
    A A A B B B        A A C C B B
    A A A B B B        A A A B B B
    A A A B B B        A A A B B B
"""

from collections.abc import Mapping
from typing import TYPE_CHECKING

import numpy as np

from ..._support.arguments import true_or_false
from ..._support.jit import entry, kernel
from ...argument_names import argument
from ...board.cells import cell_name
from ...board.grid import FREE, VOID, Board
from ...board.rules import board_name
from ...board.swastikas import Swastika, find_swastikas
from ...errors import BudgetError, InputError, impossible_if
from ..draft import Draft, move, take_back
from ..search import DraftSearch
from ..steps.conform import Cost
from ..steps.moves import image_of
from .base import Constraint, Option

if TYPE_CHECKING:
    from ..recipe import Recipe

_MOST_PASSED_OVER = 50


@kernel
def faults_of_wall_across(draft: Draft, row: int) -> int:
    """The pieces of wall to change, so that the centre's wall ends in a T just below `row`."""
    left, right = draft.side // 2 - 1, draft.side // 2
    faults = int(draft.region_of[row, left] != draft.region_of[row, right])
    faults += draft.region_of[row, left] == draft.region_of[row + 1, left]
    return int(faults + (draft.region_of[row, right] == draft.region_of[row + 1, right]))


@entry
def count_wall_faults(draft: Draft) -> int:
    """The fewest pieces of wall to add or remove, so that the centre's wall never bends."""
    middle = draft.side // 2
    gaps, fewest = 0, draft.side
    for row in range(middle - 1, -1, -1):
        # A wall across, one cell from the centre, would shut each centre cell in by itself.
        if row < middle - 2:
            fewest = min(fewest, gaps + faults_of_wall_across(draft, row))
        gaps += draft.region_of[row, middle - 1] == draft.region_of[row, middle]
    return min(fewest, gaps)


@entry
def wall_faults_added(draft: Draft, row: int, column: int, target: int) -> int:
    before, moves = count_wall_faults(draft), draft.moves
    for _ in range(draft.order):
        move(draft, row, column, target)
        row, column = image_of(draft, row, column)
        target = draft.twin[target]
    after = count_wall_faults(draft)
    take_back(draft, moves)
    return after - before


@entry
def blame_cells_beside_wall(draft: Draft) -> None:
    middle = draft.side // 2
    for row in range(middle):
        draft.blamed[row] |= 1 << middle - 1 | 1 << middle


_STRAIGHT_CENTRE = Cost(
    count_wall_faults,
    wall_faults_added,
    blame_cells_beside_wall,
    lambda _: "the walls at the centre always formed a swastika (use an odd size, or half-turn)",
)


def _drawn_by_setter(recipe: "Recipe") -> set[Swastika]:
    """The swastikas that the shapes and voids form by themselves."""
    if not recipe.shapes and not recipe.voids:
        return set()
    regions = np.full((recipe.size, recipe.size), FREE)
    for region, cells in [*enumerate(recipe.shapes), (VOID, recipe.voids)]:
        for cell in cells:
            regions[cell] = region
    return find_swastikas(regions)


def _has_walls_at_centre(recipe: "Recipe") -> bool:
    return recipe.design.get("symmetry") == "quarter-turn" and recipe.size % 2 == 0


def has_only_regions(options: Mapping[str, object]) -> bool:
    """Whether some options ask for a classic board, whose only clues are its regions."""
    return not options.keys() & {"given", "voids", "shapeless"}


def _always_has_one(recipe: "Recipe") -> bool:
    """Whether every board of the recipe that has one solution also has a swastika.

    A test lists every 4x4 and 8x8 with one star and a quarter-turn. The only ones with one solution
    and no swastika are 8x8s with regions of one cell, which a recipe must ask for.
    """
    if not (_has_walls_at_centre(recipe) and has_only_regions(recipe.design) and recipe.stars == 1):
        return False
    smallest = min([recipe.limits[0], *map(len, recipe.shapes)])
    return recipe.size == 4 or (recipe.size == 8 and smallest > 1)


class AvoidSwastika(Constraint):
    """Its value is True if the caller asked for it, and None if it is only the default."""

    _passed_over = 0

    def refuse(self, recipe: "Recipe") -> None:
        if self.value and (drawn := _drawn_by_setter(recipe)):
            raise InputError(
                f"the shapes or voids form a swastika round {cell_name(min(drawn).centre)}: "
                f"redraw them, or drop {argument('avoid_swastika')}",
                code="conflicting_options",
            )
        if _always_has_one(recipe):
            raise InputError(
                f"with a quarter-turn, the walls of {board_name(recipe.size, recipe.stars)} always "
                "form a swastika at the centre: use size 9 or 12, or half-turn, or allow the "
                f"swastika with {argument('avoid_swastika', False)}",
                code=impossible_if(recipe.size == 4 or "region_size" in recipe.design),
            )

    def prepare(self, recipe: "Recipe", search: DraftSearch) -> None:
        self._drawn = _drawn_by_setter(recipe)

    def costs(self, recipe: "Recipe") -> list[Cost]:
        return [_STRAIGHT_CENTRE] if self._passed_over and _has_walls_at_centre(recipe) else []

    def passes_over(self, board: Board) -> bool:
        if find_swastikas(board.regions) <= self._drawn:
            return False
        self._passed_over += 1
        if self._passed_over == _MOST_PASSED_OVER:
            raise BudgetError(
                f"each of {_MOST_PASSED_OVER} boards had a swastika: change the design, "
                f"or allow one with {argument('avoid_swastika', False)}"
            )
        return True


AVOID_SWASTIKA = Option(
    "Skip boards whose walls or regions form a swastika. It is on by default.",
    true_or_false,
    flag_type=bool,
)
