"""Quick reasons why no puzzle can have a design."""

import functools
import math
from decimal import Decimal

from .._support.words import counted
from ..board.cells import Cell, cell_name
from ..board.looks import holds_a_block, images
from ..board.rules import board_name
from ..errors import InputError
from .options import Design
from .shapes import Shapes, check_pockets, pockets

_TIGHT_BY = 3


def check_design(
    size: int, stars: int, wishes: Design, shapes: Shapes, limits: tuple[int, int]
) -> None:
    if wishes.get("symmetry") == "quarter-turn":
        _check_quarter_turn(size, stars)
    if wishes.get("region_size"):
        _check_sizes(size, stars, shapes, *limits)
    for shape in filter(holds_a_block, shapes if wishes.get("style") == "maze" else ()):
        raise InputError(
            f"the shape at {cell_name(shape[0])} holds a 2x2 block, which a maze cannot: "
            "thin it, or drop style",
            code="impossible",
        )
    has_lone_cells = stars == 1 and min([limits[0], *map(len, shapes)]) == 1
    if (wishes.get("symmetry"), wishes.get("style")) == ("diagonal", "maze") and not has_lone_cells:
        raise InputError(
            f"no maze has diagonal symmetry: each of the {size} cells on the diagonal needs one of "
            f"the {size - 1} beside it, and to share one makes a 2x2 block; use half-turn",
            code="impossible",
        )
    _check_effort(size, wishes)
    areas = dict.fromkeys(shapes, range(1, 2))
    if shapes:
        free = pockets(shapes, size, stars, limits)
        check_pockets(free, size - len(shapes))
        areas |= {tuple(each.cells): range(each.fewest, each.most + 1) for each in free}
    # A roomier board has layouts of every symmetry that its size allows.
    symmetry = wishes.get("symmetry") if shapes or size <= 4 * stars + _TIGHT_BY else None
    if shapes or symmetry:
        _check_layout(size, stars, tuple(areas.items()), symmetry)


def _check_effort(size: int, wishes: Design) -> None:
    if (steps := wishes.get("hard_steps") or 0) > size * size:
        raise InputError(
            f"each step marks a cell, so a {size}x{size} solve cannot have {steps} of them: "
            "lower hard_steps",
            code="impossible",
        )
    low, high = wishes.get("score") or (0, math.inf)
    if low == math.inf or max(math.ceil(Decimal(str(low)) * 10), 1) > Decimal(str(high)) * 10:
        raise InputError(
            f"a score is above 0 and has one decimal, so none is {low:g} to {high:g}",
            code="impossible",
        )


def _check_quarter_turn(size: int, stars: int) -> None:
    if size % 4 > 1:
        raise InputError(
            f"a quarter-turn takes regions round in fours, with at most one in the centre, "
            f"so it needs a size such as 8, 9, 12 or 13, not {size}: change it, or use half-turn",
            code="impossible",
        )
    if size % 4 == 1 and stars % 4 > 1:
        raise InputError(
            f"with a quarter-turn, the centre region of {board_name(size, stars)} would hold its "
            "stars in fours, and one in the centre: change the size or the stars, or use half-turn",
            code="impossible",
        )


def _check_sizes(size: int, stars: int, shapes: Shapes, fewest: int, most: int) -> None:
    if not fewest <= size <= most:
        raise InputError(
            f"{size} regions of {fewest} to {most} cells cannot add up to {size * size}: "
            f"region_size must take in their average, {size}",
            code="impossible",
        )
    for shape in shapes:
        if not fewest <= len(shape) <= most:
            raise InputError(
                f"the shape at {cell_name(shape[0])} has {counted(len(shape), 'cell')}: "
                "widen region_size to take it in",
                code="impossible",
            )


@functools.lru_cache(maxsize=64)
def _check_layout(
    size: int, stars: int, areas: tuple[tuple[tuple[Cell, ...], range], ...], symmetry: str | None
) -> None:
    from ..model import surely_no_layout  # OR-Tools takes a second to load.

    cells = [(row, column) for row in range(size) for column in range(size)]
    pairs = [(cell, *images([cell], size, symmetry)) for cell in cells] if symmetry else []
    if not surely_no_layout(size, stars, dict(areas), pairs):
        return
    if not areas:
        raise InputError(
            f"no star layout of {board_name(size, stars)} has {symmetry} symmetry, which the only "
            "solution of such a board would: choose another symmetry or size",
            code="impossible",
        )
    raise InputError(
        f"no star layout gives each shape {counted(stars, 'star')} and each pocket whole "
        "regions: the shapes crowd some lines or starve others, so move or thin them"
        + (", or drop symmetry" if symmetry else ""),
        code="impossible",
    )
