"""Tells a pictured board's regions from its colours, or from its thick walls.

A board of size n has n regions, so no fixed threshold is needed. The most alike cells are joined
until n groups remain: once by colour, and once by how little ink lies between neighbours. A
grouping is trusted only if the differences between its groups are clearly greater than those within
them. If both groupings are trusted, they must agree.
"""

import contextlib
from typing import Any, TypeAlias

import cv2
import numpy as np
from numpy.typing import NDArray

from ..._support.words import a_square
from ...board.grid import FREE, VOID
from ...errors import InputError
from ..reading.found import Found
from .lattice import Lattice
from .marks import read_marks
from .pixels import Pixels

Array: TypeAlias = NDArray[Any]

_CELL = 40  # The board is redrawn with cells this many pixels wide.
_RING = (4, 8)  # A cell's colour is sampled this far in: inside its walls, outside its mark.
_SAME_COLOUR = 10
_LEAST_COLOUR_GAP = 9
# The least difference between two regions must be this many times the greatest within a region.
_CLEAR_COLOURS, _CLEAR_WALLS = 1.8, 1.3
# Ink within this many pixels of the border between two cells counts as their line.
_LINE_REACH = 5
# Dark cells are voids only if every other cell is this many times as light.
_CLEARLY_LIGHTER = 1.6
# A board is at the picture's edge if its margin is less than this share of a cell.
_NEAR_THE_EDGE = 0.25
_THINNEST_FRAME = 0.4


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
    # A pixel is ink by as much as it is darker or lighter than both of the cells beside it.
    beyond = np.maximum(np.minimum(left, right) - strips, strips - np.maximum(left, right))
    # A wall runs the whole way, and a mark that strays near the line does not.
    ink: Array = np.quantile(beyond.clip(0).mean(-1).sum(-1), 0.3, axis=1)
    return ink


def _grouped(distances: Array, count: int) -> tuple[Array, float, float]:
    """Join the nearest cells until `count` groups remain.

    Returns each cell's group, the distance of the last join made, and that of the next join, which
    is the least distance between two groups.
    """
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


def _with_voids(colours: Array, size: int) -> Array | None:
    """A board with black cells: those of the darkest colour, if it is far darker than the rest."""
    light = colours.mean(1)
    is_void = light < light.min() + 2 * _SAME_COLOUR
    if (
        is_void.all()
        or light[~is_void].min() < _CLEARLY_LIGHTER * light[is_void].max() + _SAME_COLOUR
    ):
        return None
    regions = np.full(size * size, VOID)
    if (~is_void).sum() <= size:
        return None
    is_plain = np.ptp(colours[~is_void], axis=0).max() < _SAME_COLOUR
    groups = np.array(FREE) if is_plain else _by_colour(colours[~is_void], size)
    regions[~is_void] = VOID if groups is None else groups
    return None if groups is None or 2 * is_void.sum() > size * size else regions


def _lacks_frame(pixels: Pixels, grid: Lattice, board: Array, colours: Array) -> bool:
    """Whether the grid reaches an edge of the picture, with no line along it there."""
    height, width = pixels.shape[:2]
    margins = grid.top, width - grid.left - grid.width, height - grid.top - grid.height, grid.left
    grid_colours = colours.reshape(grid.size, grid.size, 3)
    for turn, margin in enumerate(margins):
        strip, beside = np.rot90(board, turn)[:_LINE_REACH], np.rot90(grid_colours, turn)[0]
        ink = abs(strip - beside.repeat(_CELL, 0)).max(2).sum(0) / 255  # In pixels of solid line.
        if margin < _NEAR_THE_EDGE * grid.width / grid.size and np.median(ink) < _THINNEST_FRAME:
            return True
    return False


def read_board(pixels: Pixels, grid: Lattice) -> Found:
    """The board in a grid. If it makes none, the coarser grids in the same place are tried."""
    try:
        return _read(pixels, grid)
    except InputError:
        for coarser in grid.coarser:
            with contextlib.suppress(InputError):
                return _read(pixels, coarser)
        raise


def _read(pixels: Pixels, grid: Lattice) -> Found:
    size = grid.size
    window = pixels.take(range(grid.top, grid.top + grid.height), 0, mode="clip")
    window = window.take(range(grid.left, grid.left + grid.width), 1, mode="clip")
    board = cv2.resize(window, (size * _CELL,) * 2, interpolation=cv2.INTER_AREA).astype(np.float32)
    colours = _cell_colours(board, size)
    by_colour, lacks_frame = _by_colour(colours, size), _lacks_frame(pixels, grid, board, colours)
    clear = [
        groups for groups in (by_colour, _by_walls(board, colours, size)) if groups is not None
    ]
    if not clear and (by_colour := _with_voids(colours, size)) is not None:
        clear = [by_colour]
    if not clear:
        cure = (
            "it looks cut off, so take it again with a margin"
            if lacks_frame
            else "take a larger screenshot, with nothing over the board"
        )
        raise InputError(
            f"found {a_square(size)} grid, but neither its colours nor its walls clearly make "
            f"{size} regions: {cure}",
            code="unclear_picture",
        )
    if len(clear) > 1 and len(set(zip(*clear, strict=True))) != size:
        raise InputError(
            "the board's colours and walls disagree: clear any highlights from it",
            code="unclear_picture",
        )
    fills = ["#" + bytes(colour).hex() for colour in colours.round().astype(np.uint8)]
    return Found(
        clear[0].reshape(size, size).tolist(),
        marks=[read_marks(window, colours.reshape(size, size, 3))],
        colours=() if by_colour is None else np.reshape(fills, (size, size)).tolist(),
        lacks_frame=lacks_frame,
    )
