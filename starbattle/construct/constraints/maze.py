"""`style="maze"`: no region holds a whole 2x2 block."""

from typing import TYPE_CHECKING

from ..._support.jit import entry, kernel, popcount
from ..._support.words import counted
from ...argument_names import argument
from ...board.cells import cell_name
from ...board.grid import Board
from ...board.looks import holds_a_block
from ...board.units import region_cells
from ...errors import InputError, impossible_if
from ..draft import Draft
from ..search import DraftSearch
from ..sizes import without_dominoes
from ..steps.conform import Cost
from ..steps.moves import WINDING
from ..steps.settings import Settings
from .base import Constraint

if TYPE_CHECKING:
    from ..recipe import Recipe


@entry
def count_blocks(draft: Draft) -> int:
    blocks = 0
    for region in range(draft.side):
        for row in range(draft.side):
            two_high = draft.cells[region, row] & draft.cells[region, row + 1]
            blocks += popcount(two_high & two_high >> 1)
    return blocks


@kernel
def blocks_round(draft: Draft, region: int, row: int, column: int) -> int:
    """How many 2x2 blocks of a region would include a cell, if the region had that cell."""
    here, corners = draft.cells[region, row] | 1 << column, 3 << column >> 1
    upper, lower = here & draft.cells[region, row - 1], here & draft.cells[region, row + 1]
    return popcount(upper & upper >> 1 & corners) + popcount(lower & lower >> 1 & corners)


@entry
def blocks_added(draft: Draft, row: int, column: int, target: int) -> int:
    source = draft.region_of[row, column]
    return blocks_round(draft, target, row, column) - blocks_round(draft, source, row, column)


@entry
def blame_blocks(draft: Draft) -> None:
    for region in range(draft.side):
        for row in range(draft.side - 1):
            two_high = draft.cells[region, row] & draft.cells[region, row + 1]
            corners = two_high & two_high >> 1
            draft.blamed[row] |= corners | corners << 1
            draft.blamed[row + 1] |= corners | corners << 1


class Maze(Constraint):
    cure, is_design = f"drop {argument('style')}", True
    settings = Settings(
        patience=40, nudge_one_in=2, roughest=WINDING, most_shed=5, pull=5, winds=True
    )

    def region_limits(self, recipe: "Recipe", fewest: int, most: int) -> tuple[int, int]:
        return without_dominoes(recipe.size, fewest), most

    def refuse(self, recipe: "Recipe") -> None:
        for shape in filter(holds_a_block, recipe.shapes):
            raise InputError(
                f"the shape at {cell_name(shape[0])} holds a 2x2 block, which a maze cannot: "
                f"thin it, or drop {argument('style')}",
                code="impossible",
            )
        size, smallest = recipe.size, min([recipe.limits[0], *map(len, recipe.shapes)])
        if recipe.design.get("symmetry") == "diagonal" and (recipe.stars, smallest) != (1, 1):
            # A void on the diagonal, or a region of one cell there, needs no cell beside it.
            has_no_lone_cell = recipe.stars > 1 or "region_size" in recipe.design
            raise InputError(
                f"no maze has diagonal symmetry: each of the {size} cells on the diagonal needs "
                f"one of the {size - 1} beside it, and to share one makes a 2x2 block; "
                "use half-turn",
                code=impossible_if(has_no_lone_cell and not recipe.void_count),
            )

    def prepare(self, recipe: "Recipe", search: DraftSearch) -> None:
        search.draft.cuts_diagonal = True

    def costs(self, recipe: "Recipe") -> list[Cost]:
        def describe(excess: int) -> str:
            return f"the nearest board had {counted(excess, '2x2 block')} too many"

        return [Cost(count_blocks, blocks_added, blame_blocks, describe)]

    def is_met(self, recipe: "Recipe", board: Board) -> bool:
        return not any(map(holds_a_block, region_cells(board)))
