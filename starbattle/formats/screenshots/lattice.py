"""Finds where a board lies in a picture, and how many cells it has to a side.

First the straight edges of the picture are marked. Edges that touch, or nearly touch, form a clump,
and each clump with a squarish box may be a board. The edge pixels in a box are then counted in each
column and in each row. These counts, the "profiles", have a peak at every grid line. The board's
size is the number of cells whose evenly spaced lines match the peaks best.
"""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple, TypeAlias

import cv2
import numpy as np
from numpy.typing import NDArray

from ...board.grid import MAX_SIZE
from .pixels import Pixels

Mask: TypeAlias = NDArray[Any]

_SMALLEST_SIZE = 4
_SMALLEST_CELL = 11  # Pixels.
_EDGE_CONTRAST = 12
_SHORTEST_EDGE = 9
# Some games draw cells as separate tiles. Gaps of each of these widths, in pixels, are bridged.
_GAPS = (1, 3, 5, 9, 13, 21, 31)
# The least ratio of a box's sides. Oblong boxes are tried only if no square one holds a grid.
_SQUARE, _OBLONG = 0.95, 0.6
# An edge is on a grid line if it is within this share of a cell's width from it.
_NEAR_A_LINE = 0.17
# A box is a grid only if this share of its edges lies on the grid lines.
_LEAST_ON_LINES = 0.72
# A line is long if it has this share of the length of the longest line in its box.
_LONG_LINE = 0.7
_MOST_BOXES = 200
# A grid is only part of a board if the share _MOST_LINES of its lines cross a strip beside it.
# _OUTSIDE gives the distances from the grid, in cells, at which that strip begins and ends.
_MOST_LINES, _OUTSIDE = 0.75, (0.12, 0.3)


class Lattice(NamedTuple):
    """A box in the picture, in pixels. Its `size`, the cells to a side, is 0 until it is known."""

    left: int
    top: int
    width: int
    height: int
    size: int = 0
    #: Grids with fewer cells that also fit the box. They are tried if this one makes no board,
    #: because a mark in every cell can look like a line through the middle of the cells.
    coarser: tuple["Lattice", ...] = ()
    #: Whether its lines go on beyond one of its sides, so that it is only a part of a board.
    runs_on: bool = False

    def overlaps(self, other: "Lattice") -> bool:
        across = abs(2 * (self.left - other.left) + self.width - other.width)
        down = abs(2 * (self.top - other.top) + self.height - other.height)
        return across < self.width + other.width and down < self.height + other.height


def _straight_edges(pixels: Pixels) -> tuple[Mask, Mask]:
    """Two masks: the pixels on a vertical edge between colours, and those on a horizontal one."""

    def edges(across: tuple[int, int], along: tuple[int, int]) -> Mask:
        change = cv2.morphologyEx(pixels, cv2.MORPH_GRADIENT, np.ones(across, np.uint8))
        mask = (np.maximum.reduce(cv2.split(change)) >= _EDGE_CONTRAST).astype(np.uint8)
        return cv2.morphologyEx(mask, cv2.MORPH_OPEN, np.ones(along, np.uint8))

    return edges((1, 3), (_SHORTEST_EDGE, 1)), edges((3, 1), (1, _SHORTEST_EDGE))


def _may_be_a_board(box: Lattice, least_ratio: float) -> bool:
    shorter, longer = sorted((box.width, box.height))
    return shorter >= max(_SMALLEST_SIZE * _SMALLEST_CELL, least_ratio * longer)


def _trimmed(box: Lattice, vertical: Mask, horizontal: Mask) -> Lattice:
    """The box cut back to its outermost long lines, to drop a heading that touches the board."""
    window = np.s_[box.top : box.top + box.height, box.left : box.left + box.width]
    across, down = (
        np.flatnonzero(profile >= _LONG_LINE * profile.max())
        for profile in (vertical[window].sum(0), horizontal[window].sum(1))
    )
    left, right, top, bottom = map(int, (across[0], across[-1], down[0], down[-1]))
    return Lattice(box.left + left, box.top + top, right - left + 1, bottom - top + 1)


def _boxes(edges: Mask) -> Iterator[Lattice]:
    """The box round each clump of edges that is large enough for a board."""
    for gap in _GAPS:
        joined = cv2.morphologyEx(edges, cv2.MORPH_CLOSE, np.ones((gap, gap), np.uint8))
        boxes = cv2.connectedComponentsWithStats(joined)[2][1:, :4]
        yield from (
            Lattice(*box)
            for box in boxes[boxes[:, 2:].min(1) >= _SMALLEST_SIZE * _SMALLEST_CELL].tolist()
        )


def _share_on_lines(profile: Mask, size: int) -> float:
    """The share of a profile's edges that lie on the inner lines of a grid of `size` cells.

    It is 0 if one of those lines has no edge on it.
    """
    place = (np.arange(len(profile)) + 0.5) * size / len(profile)
    nearest = np.rint(place).astype(int)
    is_inner = (place > 2 * _NEAR_A_LINE) & (place < size - 2 * _NEAR_A_LINE)
    on_line = is_inner & (abs(place - nearest) < _NEAR_A_LINE)
    longest = np.zeros(size + 1)
    np.maximum.at(longest, nearest[on_line], profile[on_line])
    if longest[1:-1].min() < len(profile) / size / 2:
        return 0.0
    # Squaring favours the long edges of grid lines over the short edges of marks in cells.
    weight = (profile - np.median(profile)).clip(0) ** 2
    return float(weight[on_line].sum() / max(weight[is_inner].sum(), 1))


def _span(profile: Mask, size: int) -> tuple[int, int]:
    """Where a grid starts and its length, from its inner lines, since frames vary in thickness."""
    pitch, lines = len(profile) / size, np.arange(1, size)
    near = (lines[:, None] * pitch + np.arange(-pitch / 4, pitch / 4)).astype(int)
    centres = np.average(near + 0.5, axis=1, weights=profile[near] ** 3)
    step, start = np.polyfit(lines, centres, 1)
    return round(start), round(step * size)


def _lines_run_on(edges: Mask, across: tuple[int, int], along: tuple[int, int], size: int) -> bool:
    """Whether a grid's vertical lines continue above or below it.

    `across` is the grid's left edge and width, and `along` is its top edge and height.
    """
    lines = np.rint(across[0] + np.arange(1, size) * across[1] / size).astype(int)
    columns = (lines[:, None] + np.arange(-2, 3)).clip(0, edges.shape[1] - 1)
    steps = np.arange(*(round(share * along[1] / size) for share in _OUTSIDE)) + 1
    return any(
        edges[rows][:, columns].any(2).all(0).mean() >= _MOST_LINES
        for rows in (along[0] - steps, sum(along) + steps)
        if rows.min() >= 0 and rows.max() < len(edges)
    )


def _grid_in_box(box: Lattice, vertical: Mask, horizontal: Mask) -> Lattice | None:
    """The grid whose lines fit a box best, if any fits. Of near ties, the one with fewest cells."""
    window = np.s_[box.top : box.top + box.height, box.left : box.left + box.width]
    profiles = vertical[window].sum(0, float), horizontal[window].sum(1, float)
    sizes = range(_SMALLEST_SIZE, min(MAX_SIZE, min(box.width, box.height) // _SMALLEST_CELL) + 1)
    fits = [(min(_share_on_lines(profile, size) for profile in profiles), -size) for size in sizes]
    best = max(fits)[0]
    size = min(-size for fit, size in fits if fit >= best - 0.05)
    if best < _LEAST_ON_LINES:
        return None

    def spanned(count: int) -> Lattice:
        (left, width), (top, height) = (_span(profile, count) for profile in profiles)
        across, down = (box.left + left, width), (box.top + top, height)
        sides = (vertical, across, down), (horizontal.T, down, across)
        runs_on = any(_lines_run_on(*side, count) for side in sides)
        return Lattice(box.left + left, box.top + top, width, height, count, runs_on=runs_on)

    coarser = [-count for fit, count in fits if fit > 0 and size % count == 0 and -count < size]
    return spanned(size)._replace(coarser=tuple(map(spanned, reversed(coarser))))


def lattices(pixels: Pixels) -> list[Lattice]:
    """The largest grid, and any others of about its size, in reading order."""
    found: list[Lattice] = []
    for grids in _searches(*_straight_edges(pixels)):
        found = _with_parts_replaced(found, grids) if found else grids
        if found and not any(grid.runs_on for grid in found):
            break
    return sorted(found, key=lambda grid: (2 * grid.top // found[0].height, grid.left))


def _searches(vertical: Mask, horizontal: Mask) -> Iterator[list[Lattice]]:
    """The grids in the square boxes, then in the trimmed boxes, and then in the oblong ones."""
    boxes = sorted(set(_boxes(vertical | horizontal)), key=lambda box: -box.width)
    yield _grids_in(boxes, _SQUARE, vertical, horizontal)
    trimmed = [_trimmed(box, vertical, horizontal) for box in boxes[:_MOST_BOXES]]
    yield _grids_in(trimmed, _SQUARE, vertical, horizontal)
    yield _grids_in(boxes + trimmed, _OBLONG, vertical, horizontal)


def _with_parts_replaced(found: list[Lattice], later: list[Lattice]) -> list[Lattice]:
    """Where a grid is only part of a board, put in its place the whole that a later search found.

    A search can miss a board, as when row numbers touch its frame, and yet find one of its regions
    whose box is square. That does not mean that the board is cut off.
    """
    wholes = [
        whole
        for whole in later
        if not whole.runs_on
        and any(part.runs_on and part.size < whole.size and part.overlaps(whole) for part in found)
    ]
    return wholes + [grid for grid in found if not any(map(grid.overlaps, wholes))]


def _grids_in(
    boxes: Iterable[Lattice], least_ratio: float, vertical: Mask, horizontal: Mask
) -> list[Lattice]:
    found: list[Lattice] = []
    fitting = [box for box in boxes if _may_be_a_board(box, least_ratio)]
    for box in sorted(fitting, key=lambda box: -box.width)[:_MOST_BOXES]:
        if found and 2 * box.width < found[0].width:
            break
        if grid := _grid_in_box(box, vertical, horizontal):
            same = [n for n, other in enumerate(found) if grid.overlaps(other)]
            if not same:
                found.append(grid)
            elif found[same[0]].size == grid.size:
                found[same[0]] = grid  # The larger box was a frame round this one.
    return found
