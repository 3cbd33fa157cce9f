"""Whether any layout of stars suits the regions that a setter has drawn."""

from .._support.deadline import Deadline, clock_stopped
from .._support.words import counted
from ..board.looks import images
from ..errors import InputError
from .steps.zones import Regions, check_pockets, pockets


def check_layout(
    shapes: Regions,
    size: int,
    stars: int,
    limits: tuple[int, int],
    symmetry: str | None,
    deadline: Deadline,
) -> None:
    with clock_stopped():
        from ..model import surely_no_layout  # OR-Tools is slow to load.

    free = pockets(shapes, size, stars, limits)
    check_pockets(free, size - len(shapes))
    areas = [(shape, range(1, 2)) for shape in shapes]
    areas += [(tuple(each.cells), range(each.fewest, each.most + 1)) for each in free]
    cells = [(row, column) for row in range(size) for column in range(size)]
    pairs = tuple((cell, *images([cell], size, symmetry)) for cell in cells) if symmetry else ()
    if surely_no_layout(deadline, size, stars, tuple(areas), pairs):
        raise InputError(
            f"no star layout gives each shape {counted(stars, 'star')} and each pocket whole "
            "regions: the shapes crowd some lines or starve others, so move or thin them"
            + (", or drop symmetry" if symmetry else ""),
            code="impossible",
        )
