"""Tells a player's stars from dots in a pictured board, by their size and shape alone."""

import itertools
from typing import Any, NamedTuple, TypeAlias

import cv2
import numpy as np
from numpy.typing import NDArray

from ...board.cells import Cell
from ..reading.found import Marks
from .pixels import Pixels

Array: TypeAlias = NDArray[Any]

_CELL = 64  # The board is redrawn with cells this many pixels wide.
# This many pixels along a cell's edges are ignored, since walls, gaps and cursors lie there.
_INSET = 8
# The box round a mark must come within _CENTRE pixels of the cell's middle. The centre of a dot
# must be that near too. The centre of a star may be _OFF_CENTRE away, as some games draw stars low.
_CENTRE, _OFF_CENTRE = 9, 14
# A label in the top left corner ends at least this many pixels short of the cell's middle.
_LABEL_GAP = 4
# How far a mark differs from its cell's colour, out of 255. Below _FAINT there is no mark, and
# below _CLEAR the mark is reported as unclear.
_FAINT, _CLEAR = 22, 34
_FEWEST_PIXELS = 6
# The widths of a round dot and of a star, as shares of the width of a cell.
_LARGEST_POINT, _SMALLEST_STAR = 0.27, 0.38
# A figure narrower than this share of the board's widest star is a dot.
_POINT_TO_STAR = 0.62
# A figure is unclear if its shorter side is less than this share of its longer side.
_NARROWEST = 0.5
# A dot differs from its mirror images by less than this share of its ink. A letter differs more.
_LOPSIDED = 0.1


class Figure(NamedTuple):
    """What is drawn in the middle of a cell. Its width is a share of the cell's."""

    width: float
    is_cross: bool
    #: Whether it is centred and symmetrical, as a dot is and a small letter or crown is not.
    is_symmetrical: bool


#: Something that is too faint, too thin or too far from the middle to be surely a mark.
_UNCLEAR = Figure(0, is_cross=False, is_symmetrical=False)


def _is_cross(ink: Array) -> bool:
    """Whether a figure is an X: it reaches its box's corners, but not the middles of the sides."""
    height, width = ink.shape
    down, across = np.nonzero(ink)
    y, x = (down + 0.5) / height - 0.5, (across + 0.5) / width - 0.5
    has_arms = all(
        ((sx * x > 0.25) & (sy * y > 0.25)).any() for sx, sy in itertools.product((1, -1), repeat=2)
    )
    in_notch = (np.minimum(abs(x), abs(y)) < 0.08) & (np.maximum(abs(x), abs(y)) > 0.36)
    is_square = 0.7 < height / width < 1 / 0.7
    return bool(is_square and has_arms and in_notch.mean() < 0.015 and ink[height // 2, width // 2])


def _lopsidedness(contrast: Array, ink: Array) -> float:
    """The share of a figure that its mirror images do not cover.

    The figure is flipped about its centre of mass. That is found to a fraction of a pixel, since
    a thin ring would otherwise not overlap its own mirror image.
    """
    shade = contrast.astype(np.float32) * cv2.dilate(ink.astype(np.uint8), np.ones((3, 3)))
    y, x = (float(np.average(place, weights=shade)) for place in np.indices(shade.shape))
    centred = cv2.getRectSubPix(cv2.GaussianBlur(shade, (0, 0), 0.8), (len(ink),) * 2, (x, y))
    differences = (abs(centred - image).sum() for image in (centred[::-1], centred[:, ::-1]))
    return float(max(differences) / (2 * centred.sum()))


def _figure(cell: Array, colour: Array) -> Figure | None:
    """The figure in a cell, or None if the cell is empty apart from a label or a highlight."""
    contrast = abs(cell - colour).max(2)[_INSET:-_INSET, _INSET:-_INSET]
    middle = _CELL // 2 - _INSET
    peak = contrast[middle // 3 : -middle // 3, middle // 3 : -middle // 3].max()
    if contrast.max() < _FAINT:
        return None
    _, parts, boxes, _ = cv2.connectedComponentsWithStats(
        (contrast > (max(0.4 * peak, 0.7 * _FAINT) if peak >= _FAINT else _CLEAR)).astype(np.uint8)
    )
    drawn = {
        part: max(left, top) < middle + _CENTRE
        and min(left + width, top + height) > middle - _CENTRE
        for part, (left, top, width, height, area) in enumerate(boxes.tolist())
        if part
        and area >= _FEWEST_PIXELS
        and max(left + width, top + height) > middle - _LABEL_GAP
        and not _is_outline(parts == part)
    }
    if not any(drawn.values()):
        return _UNCLEAR if drawn else None
    ink = np.isin(parts, [part for part, is_central in drawn.items() if is_central])
    left, top, width, height = cv2.boundingRect(ink.astype(np.uint8))
    offset = max(abs(left + width / 2 - middle), abs(top + height / 2 - middle))
    is_thin = min(width, height) < _NARROWEST * max(width, height)
    if offset > _OFF_CENTRE or is_thin or peak < _FAINT or contrast[ink].max() < _CLEAR:
        return _UNCLEAR
    is_symmetrical = offset <= _CENTRE and _lopsidedness(contrast, ink) < _LOPSIDED
    return Figure(
        max(width, height) / _CELL,
        _is_cross(ink[top : top + height, left : left + width]),
        is_symmetrical,
    )


def _is_outline(ink: Array) -> bool:
    """Whether a figure keeps to the cell's rim, as a highlight or the end of a thick wall does."""
    rim = _INSET - 2
    corner = 2 * rim
    return not ink[rim:-rim, corner:-corner].any() and not ink[corner:-corner, rim:-rim].any()


def read_marks(window: Pixels, colours: Array) -> Marks:
    size = len(colours)
    board = cv2.resize(window, (size * _CELL,) * 2, interpolation=cv2.INTER_AREA).astype(np.float32)
    cells = board.reshape(size, _CELL, size, _CELL, 3).swapaxes(1, 2)
    figures: dict[Cell, Figure] = {}
    for cell in itertools.product(range(size), range(size)):
        if figure := _figure(cells[cell], colours[cell]):
            figures[cell] = figure
    # A game draws all its stars at one size, and all its dots in one way. So a figure of middling
    # width is a dot if far wider stars are on the board, and a star if the dots are crosses.
    largest = max((each.width for each in figures.values() if not each.is_cross), default=0)
    has_crosses = any(each.is_cross for each in figures.values())
    stars, dots, unclear = [], [], []
    for cell, (width, is_cross, is_symmetrical) in figures.items():
        is_point = width <= _LARGEST_POINT or (
            largest >= _SMALLEST_STAR and width < _POINT_TO_STAR * largest
        )
        if is_cross or (is_point and is_symmetrical):
            dots.append(cell)
        elif not is_point and (width >= _SMALLEST_STAR or has_crosses):
            stars.append(cell)
        else:
            unclear.append(cell)
    return Marks(stars, dots, unclear)
