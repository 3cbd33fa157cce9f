"""`voids`: cells that lie in no region and hold no star. They are counted, or listed."""

import numbers
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from ..._support.arguments import whole_number
from ..._support.jit import entry
from ...board.cells import Cell, cell_name, checked_cells, parse_cells
from ...board.grid import MAX_SIZE, VOID, Board
from ...board.looks import images
from ...errors import InputError
from ..draft import Draft, can_give, settle, would_split
from ..rng import Stream, below
from ..search import DraftSearch
from ..steps.moves import move_orbit
from . import Constraint, Option

if TYPE_CHECKING:
    from ..recipe import Recipe

TRIES_PER_CELL = 20


@entry
def carve_voids(draft: Draft, stream: Stream, count: int) -> bool:
    """Take cells from regions that can spare them."""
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
    return tuple(checked_cells(name, value, MAX_SIZE)) or None


def listed_voids(recipe: "Recipe") -> tuple[Cell, ...]:
    """The voids that a recipe names, with their images under its symmetry."""
    value, symmetry = recipe.design.get("voids"), recipe.design.get("symmetry")
    cells = set(checked_cells("voids", value, recipe.size)) if isinstance(value, tuple) else set()
    while symmetry and not cells.issuperset(more := images(cells, recipe.size, symmetry)):
        cells.update(more)
    return tuple(sorted(cells))


class Voids(Constraint):
    """Listed ones are fixed before the stars are placed: see steps/zones.py."""

    cure = "use fewer voids"

    def refuse(self, recipe: "Recipe") -> None:
        size, symmetry = recipe.size, recipe.design.get("symmetry")
        order = {"half-turn": 2, "quarter-turn": 4}.get(symmetry or "", 1)
        covered = [cell for shape in recipe.shapes for cell in shape if cell in recipe.voids]
        crowded = [
            f"{kind} {line + 1}"
            for axis, kind in enumerate(("row", "column"))
            for line in range(size)
            if size - sum(cell[axis] == line for cell in recipe.voids) < recipe.stars
        ]
        if 2 * recipe.void_count > size * size:
            reason = f"at most half the cells, {size * size // 2}, can be void: use fewer"
        elif crowded:
            reason = f"the voids leave {crowded[0]} no room for its stars: open some of its cells"
        elif covered:
            reason = f"{cell_name(covered[0])} is both void and in a shape: choose one"
        elif recipe.void_count % order:
            reason = (
                f"a {symmetry} takes voids round {order} at a time, and its centre must be open: "
                f"use a multiple of {order}, or drop symmetry"
            )
        else:
            return
        raise InputError(reason, code="impossible")

    def after_flood(self, search: DraftSearch) -> bool:
        return not isinstance(self.value, int) or carve_voids(
            search.draft, search.stream, self.value
        )

    def is_met(self, recipe: "Recipe", board: Board) -> bool:
        is_void = board.regions == VOID
        is_all = is_void.sum() == recipe.void_count or board.shapeless
        return bool(is_all) and all(is_void[cell] for cell in recipe.voids)


VOIDS = Option(
    "How many cells are void; or a list of them, in a flag as r1c1,r5c5.",
    _checked,
    Voids,
    parse=lambda text: int(text) if text.strip().isdecimal() else parse_cells("--voids", text),
)
