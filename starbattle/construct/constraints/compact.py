"""`style="compact"`: fewer walls than a plain puzzle has."""

from typing import TYPE_CHECKING

from ..._support.jit import entry, popcount
from ..._support.words import counted
from ...argument_names import argument
from ...board.grid import VOID, Board
from ...board.looks import wall_count
from ..draft import Draft, contacts
from ..sizes import SIZES, without_dominoes
from ..steps.conform import Cost
from ..steps.settings import DESIGNED
from .base import Constraint

if TYPE_CHECKING:
    from ..recipe import Recipe

# The median number of walls in a plain puzzle. For each star count there is one figure for each
# size in SIZES. To change a figure is to change the compact puzzles of that size.
_PLAIN_WALLS = {
    1: (10, 16, 23, 32, 38, 47, 54, 63, 75, 87, 90, 102, 108, 118, 130, 142, 152),
    2: (44, 52, 58, 69, 82, 96, 112, 124, 135),
    3: (76, 90, 110, 125, 138),
    4: (121, 142, 154, 178, 195),
    5: (186, 205, 226, 248, 270),
    6: (252, 278),
}
#: A compact board has at most this percentage of a plain puzzle's walls.
_COMPACT_PERCENT = 88


def most_walls(size: int, stars: int) -> int:
    """The most walls, in cell edges, that a compact board has."""
    return (_PLAIN_WALLS[stars][SIZES[stars].index(size)] * _COMPACT_PERCENT + 50) // 100


@entry
def count_walls(draft: Draft) -> int:
    """Count each wall from the region above it, or to its left."""
    walls, whole_row = 0, (1 << draft.side) - 1
    for row in range(draft.side):
        solid = whole_row & ~draft.cells[VOID, row]
        under = whole_row & ~draft.cells[VOID, row + 1] if row + 1 < draft.side else 0
        for region in range(draft.side):
            cells = draft.cells[region, row]
            walls += popcount(cells << 1 & solid & ~cells)
            walls += popcount(cells & under & ~draft.cells[region, row + 1])
    return walls


@entry
def walls_added(draft: Draft, row: int, column: int, target: int) -> int:
    source = draft.region_of[row, column]
    return contacts(draft, source, row, column) - contacts(draft, target, row, column)


@entry
def blame_every_cell(draft: Draft) -> None:
    for row in range(draft.side):
        draft.blamed[row] = (1 << draft.side) - 1


class Compact(Constraint):
    cure, is_design = f"drop {argument('style')}", True
    settings = DESIGNED._replace(pull=6)

    def region_limits(self, recipe: "Recipe", fewest: int, most: int) -> tuple[int, int]:
        return without_dominoes(recipe.size, fewest), most

    def costs(self, recipe: "Recipe") -> list[Cost]:
        def describe(excess: int) -> str:
            return f"the nearest board had {counted(excess, 'wall')} too many"

        allowed = most_walls(recipe.size, recipe.stars)
        return [Cost(count_walls, walls_added, blame_every_cell, describe, allowed)]

    def is_met(self, recipe: "Recipe", board: Board) -> bool:
        return wall_count(board) <= most_walls(board.size, board.stars)
