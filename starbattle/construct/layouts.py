"""Whether any layout of stars suits the regions and voids that a setter has drawn."""

from typing import TYPE_CHECKING

from .._support.deadline import Deadline, clock_stopped
from .._support.words import counted
from ..board.looks import images
from ..errors import InputError
from .steps.zones import check_pockets, pockets

if TYPE_CHECKING:
    from .recipe import Recipe


def check_layout(recipe: "Recipe", deadline: Deadline) -> None:
    with clock_stopped():
        from ..model import surely_no_layout  # OR-Tools is slow to load.

    size, stars, symmetry = recipe.size, recipe.stars, recipe.design.get("symmetry")
    free = pockets(recipe.shapes, recipe.voids, size, stars, recipe.limits)
    check_pockets(free, size - len(recipe.shapes))
    areas = [(shape, range(1, 2)) for shape in recipe.shapes]
    areas += [(tuple(each.cells), range(each.fewest, each.most + 1)) for each in free]
    areas += [(recipe.voids, range(1))] * bool(recipe.voids)
    cells = [(row, column) for row in range(size) for column in range(size)]
    pairs = tuple((cell, *images([cell], size, symmetry)) for cell in cells) if symmetry else ()
    if not surely_no_layout(deadline, size, stars, tuple(areas), pairs):
        return
    reason = (
        f"no star layout gives each shape {counted(stars, 'star')} and each pocket whole "
        "regions: the shapes crowd some lines or starve others, so move or thin them"
        if recipe.shapes
        else f"no star layout gives each line {counted(stars, 'star')} between these voids: "
        "open some of them, above all in the outer lines"
    )
    raise InputError(reason + ", or drop symmetry" * bool(symmetry), code="impossible")
