"""Lists the ways to read one grid of a picture as a board, with the likeliest first."""

from collections.abc import Iterator

import numpy as np

from ..._support.words import a_square
from ...board.grid import FREE, VOID
from ...errors import InputError
from ..reading.found import Found, Marks, cells_with
from .fills import CELL, SAME_COLOUR, Array, Fills, dark_cells, read_fills
from .judging import Reading
from .lattice import Lattice
from .marks import read_marks
from .pixels import Pixels
from .regions import LINE_REACH, by_colour, by_walls

# A board is at the picture's edge if its margin is less than this share of a cell.
_NEAR_THE_EDGE = 0.25
# A line along the board's edge counts as a frame if it is this many redrawn pixels thick.
_THINNEST_FRAME = 0.4
# A board is read as shapeless only if at least this share of its open cells have the same colour.
# The others may be highlighted by a game's hint.
_LEAST_PLAIN = 0.5
# A coarser grid is tried only if this share of its cells are of one colour throughout.
_LEAST_WHOLE = 0.9


def _cut_off_error(sign: str) -> InputError:
    return InputError(
        f"the board looks cut off: {sign}; take the screenshot again, with a margin all round",
        code="damaged",
    )


def _unclear_error(size: int, lacks_frame: bool) -> InputError:
    cure = (
        "it looks cut off, so take it again with a margin"
        if lacks_frame
        else "take a larger screenshot, with nothing over the board"
    )
    return InputError(
        f"found {a_square(size)} grid, but neither its colours nor its walls clearly make "
        f"{size} regions: {cure}",
        code="unclear_picture",
    )


def _window(pixels: Pixels, grid: Lattice) -> Pixels:
    rows = pixels.take(range(grid.top, grid.top + grid.height), 0, mode="clip")
    return rows.take(range(grid.left, grid.left + grid.width), 1, mode="clip")


def _lacks_frame(pixels: Pixels, grid: Lattice, fills: Fills) -> bool:
    """Whether the grid reaches an edge of the picture, with no line along it there."""
    height, width = pixels.shape[:2]
    margins = grid.top, width - grid.left - grid.width, height - grid.top - grid.height, grid.left
    colours = fills.colours.reshape(grid.size, grid.size, 3)
    for turn, margin in enumerate(margins):
        strip, beside = np.rot90(fills.pixels, turn)[:LINE_REACH], np.rot90(colours, turn)[0]
        ink = abs(strip - beside.repeat(CELL, 0)).max(2).sum(0) / 255  # In pixels of solid line.
        if margin < _NEAR_THE_EDGE * grid.width / grid.size and np.median(ink) < _THINNEST_FRAME:
            return True
    return False


def _is_mostly_one_colour(colours: Array) -> bool:
    is_usual = abs(colours - np.median(colours, axis=0)).max(1) < SAME_COLOUR
    return bool(is_usual.mean() >= _LEAST_PLAIN)


def _agree(first: Array, second: Array) -> bool:
    """Whether two groupings, with equally many regions, differ only in how they number them."""
    return len({*zip(first, second, strict=True)}) == len({*first})


def _groupings(fills: Fills, size: int) -> Iterator[tuple[Array, bool, bool]]:
    """Each way to group the cells into regions.

    Yields the region of each cell, whether the regions were found from the colours, and whether
    the picture shows that grouping clearly.
    """
    is_dark, every_cell = dark_cells(fills.colours), np.ones(size * size, bool)
    for is_open in [~is_dark, every_cell] if is_dark.any() else [every_cell]:
        if is_open.sum() <= size:
            continue
        coloured, walled = by_colour(fills.colours, is_open, size), by_walls(fills, is_open, size)
        if coloured is not None and walled is not None and not _agree(coloured, walled):
            yield walled, False, False  # The walls win, since a highlight changes only colours.
        elif coloured is not None:
            yield coloured, True, True
        elif walled is not None:
            yield walled, False, True
        elif (pale := by_colour(fills.colours, is_open, size, may_be_near=True)) is not None:
            yield pale, True, False
    if (is_dark.any() or fills.is_given.any()) and _is_mostly_one_colour(fills.colours[~is_dark]):
        yield np.where(is_dark, VOID, FREE), False, False


def _readings(pixels: Pixels, grid: Lattice, fills: Fills) -> Iterator[Reading]:
    size, lacks_frame = grid.size, _lacks_frame(pixels, grid, fills)
    marks = read_marks(_window(pixels, grid), fills.colours.reshape(size, size, 3))
    given = cells_with(fills.is_given.reshape(size, size).tolist(), [True])
    placed = Marks(*([cell for cell in cells if cell not in given] for cells in marks))
    names = ["#" + bytes(colour).hex() for colour in fills.colours.round().astype(np.uint8)]
    unframed = _cut_off_error(
        f"it has no frame at the picture's edge, and as {a_square(size)} it has not exactly one "
        "solution"
    )
    for regions, is_coloured, is_clear in _groupings(fills, size):
        found = Found(
            regions.reshape(size, size).tolist(),
            given=given,
            marks=[placed],
            colours=np.reshape(names, (size, size)).tolist() if is_coloured else (),
        )
        doubt = (
            (unframed if lacks_frame else None) if is_clear else _unclear_error(size, lacks_frame)
        )
        yield Reading(found, doubt)
        if given:  # Another game may draw the player's own stars on discs.
            yield Reading(
                found._replace(given=(), marks=[marks]), doubt or _unclear_error(size, False)
            )


def _has_whole_cells(coarse: Lattice, fine: Lattice, fine_colours: Array) -> bool:
    """Whether the cells of a finer grid are alike in colour within each cell of a coarser one."""
    parts = fine.size // coarse.size
    blocks = fine_colours.reshape(coarse.size, parts, coarse.size, parts, 3)
    return bool((np.ptp(blocks, axis=(1, 3)).max(2) < 2 * SAME_COLOUR).mean() >= _LEAST_WHOLE)


def readings_of(pixels: Pixels, grid: Lattice) -> list[Reading]:
    """The readings of a grid, and then those of the coarser grids in the same place."""
    fills = read_fills(_window(pixels, grid), grid.size)
    coarser = [each for each in grid.coarser if _has_whole_cells(each, grid, fills.colours)]
    if any(each.runs_on for each in [grid, *coarser]):
        raise _cut_off_error("its lines run on past the whole cells that were found")
    readings = list(_readings(pixels, grid, fills))
    unclear = _unclear_error(grid.size, _lacks_frame(pixels, grid, fills))
    for coarse in coarser:
        others = _readings(pixels, coarse, read_fills(_window(pixels, coarse), coarse.size))
        readings += [Reading(found, unclear) for found, _ in others]
    if not readings:
        raise unclear
    return readings
