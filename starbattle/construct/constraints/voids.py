"""`voids`: cells that lie in no region and hold no star. They are counted, or listed."""

import numbers
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from ..._support.arguments import whole_number
from ..._support.jit import entry
from ...board.cells import Cell, cell_name, checked_cells, option_cells, parse_cells
from ...board.grid import VOID, Board
from ...board.looks import images
from ...errors import InputError
from ..draft import Draft, can_give, settle, would_split
from ..rng import Stream, below
from ..search import DraftSearch
from ..steps.moves import move_orbit
from .base import Constraint, Option

if TYPE_CHECKING:
    from ..recipe import Recipe

TRIES_PER_CELL = 20


@entry
def carve_voids(draft: Draft, stream: Stream, count: int) -> bool:
    """Turn random cells void, where their regions can spare them, until there are `count`."""
    for _ in range(TRIES_PER_CELL * draft.side * draft.side):
        if draft.area[VOID] == count:
            return True
        row, column = below(stream, draft.side), below(stream, draft.side)
        if can_give(draft, row, column) and not would_split(draft, row, column):
            move_orbit(draft, row, column, VOID)
            settle(draft, bool(draft.area[VOID] <= count))
    return False


def _checked(name: str, value: Any) -> int | tuple[Cell, ...] | None:
    if isinstance(value, numbers.Number | str) or not isinstance(value, Iterable):
        return whole_number(name, value) or None
    # The size is not known yet, so `listed_voids` checks that the cells are on the board.
    return tuple(checked_cells(name, value, None)) or None


def listed_voids(recipe: "Recipe") -> tuple[Cell, ...]:
    """The voids that a recipe names, with their images under its symmetry."""
    value, symmetry = recipe.design.get("voids"), recipe.design.get("symmetry")
    cells = set(option_cells("voids", value, recipe.size)) if isinstance(value, tuple) else set()
    while symmetry and not cells.issuperset(more := images(cells, recipe.size, symmetry)):
        cells.update(more)
    return tuple(sorted(cells))


class Voids(Constraint):
    """Counted voids are carved out of each new cut. Listed voids are zones: see steps/zones.py."""

    cure = "use fewer voids"

    def refuse(self, recipe: "Recipe") -> None:
        size = recipe.size
        covered = [cell for shape in recipe.shapes for cell in shape if cell in recipe.voids]
        crowded = [
            f"{kind} {line + 1}"
            for axis, kind in enumerate(("row", "column"))
            for line in range(size)
            if size - sum(cell[axis] == line for cell in recipe.voids) < recipe.stars
        ]
        if crowded:
            reason = f"the voids leave {crowded[0]} no room for its stars: open some of its cells"
        elif covered:
            reason = f"{cell_name(covered[0])} is both void and in a shape: choose one"
        else:
            return
        raise InputError(reason, code="impossible")

    def after_cut(self, search: DraftSearch) -> bool:
        return not isinstance(self.value, int) or carve_voids(
            search.draft, search.stream, self.value
        )

    def is_met(self, recipe: "Recipe", board: Board) -> bool:
        """The layout checks the number of voids, since it may add voids of its own."""
        return all(board.regions[cell] == VOID for cell in recipe.voids)


VOIDS = Option(
    "How many cells are void; or a list of them, in a flag as r1c1,r5c5.",
    _checked,
    Voids,
    parse=lambda text: int(text) if text.strip().isdecimal() else parse_cells("--voids", text),
)
