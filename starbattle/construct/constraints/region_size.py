"""`region_size`: the fewest and the most cells in a region."""

import functools
from typing import TYPE_CHECKING

from ..._support.arguments import number_span, parse_span, positive_whole_number
from ..._support.jit import entry, kernel
from ..._support.words import counted
from ...argument_names import argument
from ...board.cells import cell_name
from ...board.grid import Board
from ...board.units import region_cells
from ...errors import InputError
from ...techniques.engine.state import widened
from ..draft import Draft
from ..steps.conform import Cost
from .base import Constraint, Option

if TYPE_CHECKING:
    from ..recipe import Recipe


@kernel
def misfit_at(draft: Draft, region: int, area: int) -> int:
    """By how many cells a region of some area is outside its limits."""
    return int(max(0, max(draft.smallest[region] - area, area - draft.largest[region])))


@entry
def count_misfit(draft: Draft) -> int:
    misfit = 0
    for region in range(draft.side):
        misfit += misfit_at(draft, region, draft.area[region])
    return misfit


@entry
def misfit_added(draft: Draft, row: int, column: int, target: int) -> int:
    source = draft.region_of[row, column]
    giver, taker = draft.area[source], draft.area[target]
    before = misfit_at(draft, source, giver) + misfit_at(draft, target, taker)
    return misfit_at(draft, source, giver - 1) + misfit_at(draft, target, taker + 1) - before


@entry
def blame_misfits(draft: Draft) -> None:
    """Blame the cells of a region that is too large, and those round one that is too small."""
    for region in range(draft.side):
        is_small = draft.area[region] < draft.smallest[region]
        for row in range(draft.side if misfit_at(draft, region, draft.area[region]) else 0):
            cells = draft.cells[region, row]
            near = widened(cells) | draft.cells[region, row - 1] | draft.cells[region, row + 1]
            draft.blamed[row] |= near & ~cells & (1 << draft.side) - 1 if is_small else cells


#: Every designed puzzle has this cost, since regions have limits even without the option.
SIZE_COST = Cost(
    count_misfit,
    misfit_added,
    blame_misfits,
    lambda excess: f"the regions came within {counted(excess, 'cell')} of their sizes",
)


class RegionSize(Constraint):
    cure, is_design = f"widen {argument('region_size')}", True

    def region_limits(self, recipe: "Recipe", fewest: int, most: int) -> tuple[int, int]:
        fewest, most = self.value
        return fewest, most

    def refuse(self, recipe: "Recipe") -> None:
        size, (fewest, most) = recipe.size, self.value
        cells = size * size - recipe.void_count
        if not fewest * size <= cells <= most * size:
            raise InputError(
                f"{size} regions of {fewest} to {most} cells cannot add up to {cells}: "
                f"{argument('region_size')} must take in their average, {cells / size:.3g}",
                code="impossible",
            )
        for shape in recipe.shapes:
            if not fewest <= len(shape) <= most:
                raise InputError(
                    f"the shape at {cell_name(shape[0])} has {counted(len(shape), 'cell')}: "
                    f"widen {argument('region_size')} to take it in",
                    code="impossible",
                )

    def is_met(self, recipe: "Recipe", board: Board) -> bool:
        fewest, most = self.value
        return all(fewest <= len(cells) <= most for cells in region_cells(board))


REGION_SIZE = Option(
    "The fewest and the most cells in a region.",
    functools.partial(number_span, check=positive_whole_number),
    RegionSize,
    parse=parse_span,
)
