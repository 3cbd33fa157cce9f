"""`shapes`: regions that a setter draws, and that the rest of a board is built round."""

from collections.abc import Collection, Iterable
from typing import TYPE_CHECKING, Any

from ...argument_names import argument
from ...board.cells import Cell, cell_name, checked_cells, patches
from ...board.grid import Board
from ...board.looks import images
from ...board.room import room
from ...board.units import region_cells
from ...errors import InputError
from ..steps.zones import Regions
from .base import Constraint, Option

if TYPE_CHECKING:
    from ..recipe import Recipe


def _listed(name: str, shapes: object) -> list[Any]:
    """The caller's shapes as lists, since an iterator would serve only one recipe."""
    if isinstance(shapes, str) or not isinstance(shapes, Iterable):
        raise InputError(f"{name} must be a list of shapes, each a list of (row, column) cells")
    return [list(shape) if isinstance(shape, Iterable) else shape for shape in shapes]


def checked_shapes(shapes: Iterable[Iterable[Collection[int]]], recipe: "Recipe") -> Regions:
    """The shapes in a fixed order, or a quick reason why no puzzle can hold them."""
    size, stars = recipe.size, recipe.stars
    drawn = [checked_cells(f"shape {n}", shape, size) for n, shape in enumerate(shapes, 1)]
    taken: set[Cell] = set()
    for number, cells in enumerate(drawn, 1):
        if not cells:
            raise InputError(f"shape {number} has no cells")
        name = f"the shape at {cell_name(cells[0])}"
        if shared := taken.intersection(cells):
            raise InputError(
                f"{name} overlaps another at {cell_name(min(shared))}: move one", code="impossible"
            )
        if len(parts := patches(cells)) > 1:
            raise InputError(
                f"{name} is disconnected: join {cell_name(parts[1][0])} to it edge to edge",
                code="impossible",
            )
        if room(cells, stars) < stars:
            raise InputError(
                f"{name} has no room for {stars} stars that do not touch: enlarge it",
                code="impossible",
            )
        taken.update(cells)
    return tuple(sorted(_with_images(set(map(tuple, drawn)), recipe)))


def _with_images(shapes: set[tuple[Cell, ...]], recipe: "Recipe") -> set[tuple[Cell, ...]]:
    """On a symmetric board, the image of a region is a region too."""
    found, symmetry = sorted(shapes), recipe.design.get("symmetry")
    for shape in found:
        if symmetry and (image := images(shape, recipe.size, symmetry)) not in found:
            if any(set(image) & set(other) for other in found):
                raise InputError(
                    f"the {symmetry} image of the shape at {cell_name(shape[0])} partly covers "
                    "a shape: redraw the shapes with that symmetry, "
                    f"or drop {argument('symmetry')}",
                    code="impossible",
                )
            found.append(image)
    return set(found)


class Shapes(Constraint):
    """Each shape is a zone and a region whose cells never move: see steps/zones.py."""

    cure = "try other shapes"

    def is_met(self, recipe: "Recipe", board: Board) -> bool:
        return set(recipe.shapes) <= set(map(tuple, region_cells(board)))


SHAPES = Option(
    "Lists of (row, column) cells, each to become one region.", _listed, Shapes, flag_type=None
)
