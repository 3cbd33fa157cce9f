"""The line format: `<size>x<stars>.<one letter per cell>`, as in 4x1.AABBABBCABCCDDDD.

A `*` after a cell's letter marks a given star.
"""

import re

from .._support.words import a_square
from ..board.grid import (
    GIVEN_MARK,
    REGION_LETTERS,
    BoardLike,
    as_board,
    check_size,
    labels_of,
    line_of,
    square_rows,
)
from ..errors import InputError
from .reading.found import Found
from .reading.readers import OneLine

_START = re.compile(r"[0-9]+[xX\u00d7][0-9]+\.(?!\s)")
_LINE = re.compile(r"([0-9]{1,6})[xX\u00d7]([0-9]{1,6})\.([^.]*)(?:\.[^.]*)?")
# A board with more regions than there are letters also uses the digits 1 to 4.
_NOT_A_CELL, _NOT_A_CELL_IF_LARGE = re.compile("[^A-Za-z@-]"), re.compile("[^A-Za-z1-4@-]")
_MOST_LETTERS = 26


def read_line(text: str) -> Found:
    match = _LINE.fullmatch(text)
    if match is None:
        raise InputError(
            "expected <size>x<stars>.<one letter per cell>, as in 4x1.AABB...", code="damaged"
        )
    size, stars, letters = int(match[1]), int(match[2]), match[3]
    check_size(size)
    given = []
    if GIVEN_MARK in letters:
        # A mark's position, less the number of marks so far, is the position of its cell.
        marks = enumerate(re.finditer(r"(?<=[^*])\*", letters), 1)
        given = [divmod(mark.start() - count, size or 1) for count, mark in marks]
        letters = re.sub(r"(?<=[^*])\*", "", letters)
    if stray := (_NOT_A_CELL if size <= _MOST_LETTERS else _NOT_A_CELL_IF_LARGE).search(letters):
        raise InputError(
            f"{stray[0]!r} is not a cell: use a letter for a region, @ for a void or "
            "- for a free cell, and * after a cell for a given star",
            code="bad_cell",
        )
    if len(letters) != size * size or not size:
        cause = ": it looks cut off" if len(letters) < size * size else ""
        raise InputError(
            f"{a_square(size)} board needs {size * size} letters, "
            f"but this has {len(letters)}{cause}",
            code="damaged",
        )
    return Found(square_rows(letters.upper(), size), stars, given=given)


def write_line(source: BoardLike) -> str:
    board = as_board(source)
    if board.size > _MOST_LETTERS and not board.shapeless:
        raise InputError(
            f"the line format ends at {_MOST_LETTERS} regions: use grid or url", code="cannot_hold"
        )
    return line_of(board, labels_of(source, "[A-Za-z]") or REGION_LETTERS)


LINE_READER = OneLine(_START, read_line, sure_start=re.compile(_START.pattern + r"[\w@*-]{16}"))
