"""Tells a pictured board's regions from its colours, or from its thick walls."""

from typing import Any, TypeAlias

import cv2
import numpy as np
from numpy.typing import NDArray

from ...errors import InputError
from .lattice import Lattice
from .pixels import Pixels

Array: TypeAlias = NDArray[Any]

_CELL = 40  # The board is redrawn with cells this many pixels wide.
_RING = (4, 8)  # A cell's colour is sampled this far in: inside its walls, outside its mark.
_SAME_COLOUR = 10
_LEAST_COLOUR_GAP = 9
_CLEAR_COLOURS, _CLEAR_WALLS = (
    1.8,
    1.3,
)  # Least ratio of a difference that counts to one that doesn't.
_LINE_REACH = 5


def _cell_colours(board: Array, size: int) -> Array:
    """The commonest colour in a ring inside each cell."""
    cells = board.reshape(size, _CELL, size, _CELL, 3).swapaxes(1, 2).reshape(-1, _CELL, _CELL, 3)
    depth = np.minimum(np.arange(_CELL), np.arange(_CELL)[::-1])
    inset = np.minimum.outer(depth, depth)
    rings = cells[:, (inset >= _RING[0]) & (inset < _RING[1])][:, ::4]
    colours = []
    for ring in rings:
        alike = abs(ring[:, None] - ring).max(2) < _SAME_COLOUR
        colours.append(np.median(ring[alike[alike.sum(1).argmax()]], axis=0))
    return np.array(colours)


def _ink_beside(board: Array, colours: Array) -> Array:
    """How much line there is between each cell and the one to its right."""
    size = len(colours)
    span = np.arange(1, size)[:, None] * _CELL + np.arange(-_LINE_REACH, _LINE_REACH)
    strips = board.reshape(size, _CELL, -1, 3)[:, _LINE_REACH:-_LINE_REACH, span]
    left, right = colours[:, None, :-1, None], colours[:, None, 1:, None]
    beyond = np.maximum(np.minimum(left, right) - strips, strips - np.maximum(left, right))
    # A wall runs the whole way, and a mark that strays near the line does not.
    ink: Array = np.quantile(beyond.clip(0).mean(-1).sum(-1), 0.3, axis=1)
    return ink


def _grouped(distances: Array, count: int) -> tuple[Array, float, float]:
    """Join the nearest cells until `count` groups remain: the groups, the last join, the next."""
    groups, last = np.arange(len(distances)), 0.0
    joins = len(distances) - count
    order = np.argsort(distances, axis=None)
    for first, second in zip(*np.unravel_index(order, distances.shape), strict=True):
        if groups[first] != groups[second]:
            if not joins:
                return groups, last, float(distances[first, second])
            groups[groups == groups[second]] = groups[first]
            last, joins = float(distances[first, second]), joins - 1
    raise AssertionError("more than one group always remains")


def _by_colour(colours: Array, size: int) -> Array | None:
    distances = np.linalg.norm(colours[:, None] - colours, axis=2)
    groups, _, apart = _grouped(distances, size)
    spread = distances[groups[:, None] == groups].max()
    return groups if apart >= max(_LEAST_COLOUR_GAP, _CLEAR_COLOURS * spread) else None


def _by_walls(board: Array, colours: Array, size: int) -> Array | None:
    cells, grid = np.arange(size * size).reshape(size, size), colours.reshape(size, size, 3)
    ink = np.full((size * size, size * size), np.inf)
    ink[cells[:, :-1], cells[:, 1:]] = _ink_beside(board, grid)
    ink[cells.T[:, :-1], cells.T[:, 1:]] = _ink_beside(board.swapaxes(0, 1), grid.swapaxes(0, 1))
    groups, _, thinnest_wall = _grouped(ink, size)
    thickest_line = ink[(groups[:, None] == groups) & np.isfinite(ink)].max()
    return groups if thinnest_wall > _CLEAR_WALLS * thickest_line + _CELL else None


def regions_of(pixels: Pixels, grid: Lattice) -> list[list[int]]:
    size = grid.size
    window = pixels.take(range(grid.top, grid.top + grid.height), 0, mode="clip")
    window = window.take(range(grid.left, grid.left + grid.width), 1, mode="clip")
    board = cv2.resize(window, (size * _CELL,) * 2, interpolation=cv2.INTER_AREA).astype(np.float32)
    colours = _cell_colours(board, size)
    readings = [_by_colour(colours, size), _by_walls(board, colours, size)]
    clear = [groups for groups in readings if groups is not None]
    if not clear:
        raise InputError(
            f"found a {size}x{size} grid, but neither its colours nor its walls clearly make "
            f"{size} regions: take a larger screenshot, with nothing over the board",
            code="unclear_picture",
        )
    if len(set(zip(*clear, strict=True))) != size:
        raise InputError(
            "the board's colours and walls disagree: clear any highlights from it",
            code="unclear_picture",
        )
    rows: list[list[int]] = clear[0].reshape(size, size).tolist()
    return rows
