"""The task string of puzzle-star-battle.com: a region number for each cell, with commas.

It may begin with its star count, as in "2*1,1,2,...". It does not state its size.
"""

import math
import re

from ..board.cells import Cell, patches
from ..board.grid import (
    MAX_SIZE,
    Board,
    BoardLike,
    as_board,
    cell_bytes,
    check_size,
    label_rows,
    labels_of,
    square_rows,
)
from ..board.units import split_regions
from ..errors import InputError
from .reading.found import Found, refuse_unless_classic
from .reading.readers import OneLine

# A star count, or more numbers than the row of any grid can have.
_START = re.compile(rf"[0-9]+\s*\*\s*[0-9]+(?:,|$)|(?:[0-9]+, ?){{{MAX_SIZE + 1}}}")
_SMALL_TASK = re.compile(r"(?:[0-4], ?){15}[0-4]|(?:[0-5], ?){24}[0-5]")
_TASK = re.compile(r"(?:([0-9]{1,6})\s*\*)?([0-9,\s]+)")
# How many more patches than regions `_looks_cut_off` puts down to chance. A region of a cut-off
# board can also be in two patches because the cells that joined them were lost.
_LOOSE_PATCHES = 2
_PLAIN_TASK_SIZES = range(4, 10)  # Other tools take a bare string of these sizes as one star.


def read_task(text: str) -> Found:
    match = _TASK.fullmatch(text)
    if match is None:
        raise InputError(
            "expected region numbers with commas between them; "
            "for an old StarBattleLab save, use the SBN line beside it",
            code="damaged",
        )
    labels = [label.strip() for label in match[2].split(",")]
    size = math.isqrt(len(labels))
    check_size(size)
    if size * size != len(labels) or not all(label.isdigit() for label in labels):
        raise InputError(
            f"a task string needs a square number of cells, but this has {len(labels)}: "
            "it looks cut off",
            code="damaged",
        )
    numbers = [label.lstrip("0") for label in labels]
    found = Found(square_rows(numbers, size), int(match[1]) if match[1] else None)
    if _looks_cut_off(Board(found.rows, found.stars or 1)):
        raise InputError(
            f"the task string is cut off: its {size * size} cells are the top of a larger board",
            code="damaged",
        )
    return found


def _patch_count(labels: bytes, width: int) -> int:
    """The number of connected patches of one label, when the labels are laid in rows of `width`."""
    cells: dict[int, list[Cell]] = {}
    for index, label in enumerate(labels):
        cells.setdefault(label, []).append(divmod(index, width))
    return sum(len(patches(region)) for region in cells.values())


def _looks_cut_off(board: Board) -> bool:
    """Whether a board is really the first cells of a larger one.

    A string that is cut after a square number of cells still reads as a board. But its rows then
    have the wrong width, which tears its regions into many patches. So each greater width is tried,
    to see whether one makes the regions whole again.
    """
    size, labels = board.size, cell_bytes(board)
    if not split_regions(board):
        return board.stars > 1 and size < 4
    count = _patch_count(labels, size)
    wider = min(_patch_count(labels, width) for width in range(size + 1, MAX_SIZE + 2))
    has_room_for_stars = size >= 4 * board.stars
    return wider <= size + _LOOSE_PATCHES and wider + _LOOSE_PATCHES * has_room_for_stars < count


def write_task(source: BoardLike) -> str:
    board = as_board(source)
    refuse_unless_classic(board, "task")
    if _looks_cut_off(board):
        raise InputError(
            "so small or so split a board would pass for a cut-off task: use line",
            code="cannot_hold",
        )
    prefix = "" if board.stars == 1 and board.size in _PLAIN_TASK_SIZES else f"{board.stars}*"
    labels = labels_of(source, "[1-9][0-9]?") or [str(n + 1) for n in range(board.size)]
    return prefix + ",".join(map(",".join, label_rows(board, labels)))


def _is_small_task(text: str) -> bool:
    """Whether a line is a 4x4 or 5x5 task string. One row of a CSV grid can be just as long."""
    if not _SMALL_TASK.fullmatch(text):
        return False
    labels = text.replace(" ", "").split(",")
    return len(set(labels)) ** 2 == len(labels)


TASK_READER = OneLine(_START, read_task, claims_if_no_grid=_is_small_task)
