"""Quick refusals of shapes and voids round which no puzzle can be built."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from .._support.deadline import Deadline, clock_stopped
from .._support.words import counted
from ..argument_names import argument
from ..board.cells import cell_name
from ..board.looks import images
from ..errors import InputError, impossible_if
from .steps.zones import Pocket, pockets

if TYPE_CHECKING:
    from .recipe import Recipe


def feasible_pockets(recipe: "Recipe", deadline: Deadline) -> tuple[Pocket, ...]:
    """The pockets between a recipe's shapes and voids. InputError if no stars can suit them."""

    def checked(limits: tuple[int, int]) -> tuple[Pocket, ...]:
        free = pockets(recipe.shapes, recipe.voids, recipe.size, recipe.stars, limits)
        check_pockets(recipe, free)
        check_stars_fit(recipe, free, deadline)
        return free

    any_size = 1, recipe.size**2
    try:
        return checked(recipe.limits)
    except InputError as error:
        if error.code == "impossible" and recipe.void_count > len(recipe.voids):
            error.code = "unsupported"  # Counted voids could fill a pocket, but are carved later.
        has_own_limits = "region_size" not in recipe.design and recipe.limits != any_size
        if error.code != "impossible" or not has_own_limits:
            raise
        refusal = error
    # The limits are the generator's own, so a puzzle with other regions may exist.
    try:
        checked(any_size)
    except InputError as again:
        raise (again if again.code == "unsupported" else refusal) from None
    fewest, most = recipe.limits
    refusal.code = "unsupported"
    raise refusal.at(f"with the default {argument('region_size')} of {fewest} to {most} cells")


def check_pockets(recipe: "Recipe", free: Sequence[Pocket]) -> None:
    """Refuse pockets that cannot be divided into the regions that the board still needs."""
    regions, drawn = recipe.size - len(recipe.shapes), "shapes" if recipe.shapes else "voids"
    if regions < 0:
        raise InputError(
            f"there are more shapes than the board has regions: drop {-regions}", code="impossible"
        )
    for pocket in free:
        if pocket.most < pocket.fewest:
            raise InputError(
                f"the {drawn} fence off a pocket of {counted(len(pocket.cells), 'cell')} at "
                f"{cell_name(pocket.cells[0])} that cannot hold whole regions: open it or fill it",
                code="impossible",
            )
    fewest, most = sum(p.fewest for p in free), sum(p.most for p in free)
    if not fewest <= regions <= most:
        raise InputError(
            f"the pockets that the {drawn} leave hold {fewest} to {most} whole regions, "
            f"but the board needs {regions} more: redraw the {drawn}",
            code="region_count",
        )


def check_stars_fit(recipe: "Recipe", free: Sequence[Pocket], deadline: Deadline) -> None:
    """Refuse a recipe if CP-SAT soon proves that no stars suit its shapes, voids and pockets."""
    with clock_stopped():
        from ..model import surely_no_layout  # OR-Tools is slow to load.

    size, stars, symmetry = recipe.size, recipe.stars, recipe.design.get("symmetry")
    # Each area is some cells, with the numbers of regions whose stars those cells may hold.
    areas = [(shape, range(1, 2)) for shape in recipe.shapes]
    areas += [(tuple(each.cells), range(each.fewest, each.most + 1)) for each in free]
    if recipe.voids:
        areas.append((recipe.voids, range(1)))
    cells = [(row, column) for row in range(size) for column in range(size)]
    pairs = tuple((cell, *images([cell], size, symmetry)) for cell in cells) if symmetry else ()
    if not surely_no_layout(deadline, size, stars, tuple(areas), pairs):
        return
    if recipe.shapes:
        reason = (
            f"no star layout gives each shape {counted(stars, 'star')} and each pocket whole "
            "regions: the shapes crowd some lines or starve others, so move or thin them"
        )
    else:
        and_pockets = ", and each pocket whole regions" if len(free) > 1 else ""
        reason = (
            f"no star layout gives each line {counted(stars, 'star')} between these voids"
            f"{and_pockets}: open some of them, above all in the outer lines"
        )
    raise InputError(
        reason + (f", or drop {argument('symmetry')}" if symmetry else ""),
        code=impossible_if(not symmetry or recipe.has_symmetric_solution),
    )
