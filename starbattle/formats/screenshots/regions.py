"""Tells a pictured board's regions from its colours, or from its thick walls.

A board of size n has n regions, so no fixed threshold is needed. The most alike cells are joined
until n groups remain: once by colour, and once by how little ink lies between neighbours. A
grouping is trusted only if the differences between its groups are clearly greater than those within
them.
"""

import numpy as np

from ...board.grid import VOID
from .fills import CELL, Array, Fills

# The least distance in RGB between the colours of two regions. The smaller gap is a last resort,
# for games whose pastel colours are very alike.
_LEAST_COLOUR_GAP, _LEAST_PASTEL_GAP = 9, 3
# The least difference between two regions must be this many times the greatest within a region.
_CLEAR_COLOURS, _CLEAR_WALLS = 1.8, 1.3
# Ink within this many pixels of the border between two cells counts as their line.
LINE_REACH = 5


def _ink_beside(board: Array, colours: Array) -> Array:
    """How much line there is between each cell and the one to its right."""
    size = len(colours)
    span = np.arange(1, size)[:, None] * CELL + np.arange(-LINE_REACH, LINE_REACH)
    strips = board.reshape(size, CELL, -1, 3)[:, LINE_REACH:-LINE_REACH, span]
    left, right = colours[:, None, :-1, None], colours[:, None, 1:, None]
    # A pixel's ink is the amount by which it is darker, or lighter, than both cells beside it.
    beyond = np.maximum(np.minimum(left, right) - strips, strips - np.maximum(left, right))
    # A low quantile along the border counts a wall, which runs its whole length, but leaves out a
    # mark that comes near it in one place.
    ink: Array = np.quantile(beyond.clip(0).mean(-1).sum(-1), 0.3, axis=1)
    return ink


def _grouped(distances: Array, count: int) -> tuple[Array, float]:
    """Join the nearest cells until `count` groups remain.

    Returns each cell's group, and the least distance between two groups.
    """
    groups = np.arange(len(distances))
    joins = len(distances) - count
    order = np.argsort(distances, axis=None)
    for first, second in zip(*np.unravel_index(order, distances.shape), strict=True):
        if groups[first] != groups[second]:
            if not joins:
                return groups, float(distances[first, second])
            groups[groups == groups[second]] = groups[first]
            joins -= 1
    raise AssertionError("more than one group always remains")


def _with_voids(groups: Array, is_open: Array) -> Array:
    regions = np.full(len(is_open), VOID)
    regions[is_open] = groups
    return regions


def by_colour(colours: Array, is_open: Array, size: int, may_be_near: bool = False) -> Array | None:
    """Each cell's region, or None unless the open cells' colours clearly make `size` regions."""
    distances = np.linalg.norm(colours[is_open, None] - colours[is_open], axis=2)
    groups, apart = _grouped(distances, size)
    spread = distances[groups[:, None] == groups].max()
    least = max(_LEAST_PASTEL_GAP if may_be_near else _LEAST_COLOUR_GAP, _CLEAR_COLOURS * spread)
    return _with_voids(groups, is_open) if apart >= least else None


def by_walls(fills: Fills, is_open: Array, size: int) -> Array | None:
    """Each cell's region, or None unless walls clearly part the open cells into `size` regions."""
    board, grid = fills.pixels, fills.colours.reshape(size, size, 3)
    cells = np.arange(size * size).reshape(size, size)
    ink = np.full((size * size, size * size), np.inf)
    ink[cells[:, :-1], cells[:, 1:]] = _ink_beside(board, grid)
    ink[cells.T[:, :-1], cells.T[:, 1:]] = _ink_beside(board.swapaxes(0, 1), grid.swapaxes(0, 1))
    ink = ink[np.ix_(is_open, is_open)]
    groups, thinnest_wall = _grouped(ink, size)
    thickest_line = ink[(groups[:, None] == groups) & np.isfinite(ink)].max(initial=0)
    # An infinite wall means that only voids lie between the groups, as on a shapeless board.
    is_clear = _CLEAR_WALLS * thickest_line + CELL < thinnest_wall < np.inf
    return _with_voids(groups, is_open) if is_clear else None
