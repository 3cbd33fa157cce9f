"""Finds the colour of each cell of a pictured board, and which cells are voids or given stars."""

from typing import Any, NamedTuple, TypeAlias

import cv2
import numpy as np
from numpy.typing import NDArray

from .pixels import Pixels

Array: TypeAlias = NDArray[Any]

CELL = 40  # The board is redrawn with cells this many pixels wide.
# Two colours count as the same if each channel differs by less than this, out of 255.
SAME_COLOUR = 10
# Dark cells are voids only if every other cell is this many times as light.
_CLEARLY_LIGHTER = 1.6
# A given star's disc is darker than _DARK, and the star on it is lighter than _WHITE, out of 255.
_DARK, _WHITE = 110, 190

# Each pixel's offset from the middle of its cell, as a fraction of the cell's width. _RADIUS is the
# straight distance from the middle, and _REACH is the larger of the two offsets.
_DOWN, _ACROSS = (np.indices((CELL, CELL)) + 0.5) / CELL - 0.5
_RADIUS, _REACH = np.hypot(_DOWN, _ACROSS), np.maximum(abs(_DOWN), abs(_ACROSS))
# A cell's colour is sampled in a square ring between its walls and its mark. A given star's disc
# covers most of that ring, so the colour of such a cell is sampled in the corners.
_RING = (_REACH > 0.3) & (_REACH < 0.4)
_CORNERS = (_REACH < 0.4) & (_RADIUS > 0.46)
_DISC_RIM, _MIDDLE = (_RADIUS > 0.31) & (_RADIUS < 0.36), _RADIUS < 0.07


class Fills(NamedTuple):
    """A redrawn board. The arrays after `pixels` have an entry for each cell, in reading order."""

    pixels: Array
    colours: Array
    is_given: Array


def _commonest(colours: Array) -> Array:
    alike = abs(colours[:, None] - colours).max(2) < SAME_COLOUR
    commonest: Array = np.median(colours[alike[alike.sum(1).argmax()]], axis=0)
    return commonest


def _is_given(cell: Array) -> bool:
    """Whether a cell has a white figure on a dark disc, which is how we draw a given star."""
    if np.median(cell[_MIDDLE].mean(1)) < _WHITE or cell[_DISC_RIM].mean() > _WHITE:
        return False
    rim, corners = cell[_DISC_RIM].mean(1), cell[_CORNERS].mean(1)
    return bool(np.quantile(rim, 0.85) < _DARK < np.median(corners))


def read_fills(window: Pixels, size: int) -> Fills:
    board = cv2.resize(window, (size * CELL,) * 2, interpolation=cv2.INTER_AREA).astype(np.float32)
    cells = board.reshape(size, CELL, size, CELL, 3).swapaxes(1, 2).reshape(-1, CELL, CELL, 3)
    is_given = list(map(_is_given, cells))
    colours = [
        _commonest(cell[_CORNERS] if given else cell[_RING][::4])
        for cell, given in zip(cells, is_given, strict=True)
    ]
    return Fills(board, np.array(colours), np.array(is_given))


def dark_cells(colours: Array) -> Array:
    """Which cells may be voids: those of the darkest colour, if it is far darker than the rest."""
    light = colours.mean(1)
    is_dark: Array = light < light.min() + 2 * SAME_COLOUR
    least_other = _CLEARLY_LIGHTER * light[is_dark].max() + SAME_COLOUR
    return is_dark & (not is_dark.all() and light[~is_dark].min() >= least_other)
