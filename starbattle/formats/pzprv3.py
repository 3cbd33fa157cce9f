"""The files of the pzpr editor, which runs puzz.link.

A file has these fields, one to a line: "pzprv3", "starbattle", the height, the width, the star
count and the number of regions. Then come the rows of region numbers, and the rows of a player's
marks: "#" for a star, "+" for a dot and "." for neither.
"""

import itertools
import re
from collections.abc import Iterable, Iterator

import numpy as np

from ..board import Board
from ..board.grid import cell_bytes, check_size, square_rows
from ..errors import InputError
from .reading.found import Found, Marks, cells_with, check_square
from .reading.readers import Section
from .reading.text import Lines
from .reading.tokens import without_strings
from .reading.walls import check_walls_suffice, regions_within

_FILE_START = re.compile(r"pzprv3(?:\.\d+)?$")
# The field with which pzpr says that a puzzle has variant rules.
_VARIANT = re.compile(r"v:\w*$")
_OWN_LINK = re.compile(r"https?://")
_MARKS_ROW = re.compile(r"[#+.](?: +[#+.])*")


def read_fields(fields: Iterator[str]) -> Found:
    """Read the header and the regions. The fields are the lines of a file, or parts of a link."""
    next(fields)
    if (kind := next(fields, "").strip()).lower() != "starbattle":
        raise InputError(
            f"this pzprv3 file holds {kind[:20] or 'nothing'}, not starbattle", code="no_puzzle"
        )
    first, variant = next(fields, "").strip(), ""
    if _VARIANT.match(first):  # A field of option letters may follow, and is skipped.
        first, variant = next(fields, "").strip(), first
        first = next(fields, "").strip() if first.isalpha() else first
    header = [first, *(next(fields, "").strip() for _ in range(3))]
    if not all(re.fullmatch("[0-9]{1,6}", field) for field in header) or not int(header[0]):
        raise InputError(
            "the pzprv3 header is cut off: it needs height, width, stars and regions",
            code="damaged",
        )
    size, width, stars, _ = map(int, header)
    check_square(width, size)
    check_size(size)
    rows = [next(fields, "").split() for _ in range(size)]
    for number, row in enumerate(rows, 1):
        if len(row) != size or not all(token.isdigit() for token in row):
            raise InputError(
                f"the pzprv3 grid is cut off: row {number} needs {size} numbers", code="damaged"
            )
    # pzpr draws a wall wherever two numbers differ, so one number in two places is two regions.
    labels = np.array(rows)
    regions = regions_within(labels[:, 1:] != labels[:, :-1], labels[1:] != labels[:-1])
    return Found(regions, stars).flagged(variant)


def with_marks(found: Found, texts: Iterable[str]) -> Found:
    """Add the marks in the lines that follow the grid, if they are rows of marks."""
    size = len(found.rows)
    marked = itertools.takewhile(
        _MARKS_ROW.fullmatch, map(str.strip, itertools.islice(texts, size))
    )
    rows = [row.split()[:size] for row in marked]
    return found._replace(marks=[Marks(cells_with(rows, ["#"]), cells_with(rows, ["+"]))])


def begins_pzprv3(lines: Lines) -> bool:
    second = lines.peek(1) if _VARIANT.match(lines.head) else None
    return bool(_FILE_START.match(second.text if second else lines.head))


def read_pzprv3(lines: Lines) -> Iterator[Found]:
    """Read one pzprv3 file from its header on, and pass over its metadata."""

    def fields() -> Iterator[str]:
        yield lines.take().text
        while lines.head and not begins_pzprv3(lines):
            yield lines.take().text

    variant = lines.take().text if _VARIANT.match(lines.head) else ""
    try:
        found = with_marks(read_fields(fields()), (line.text for line in lines.upcoming()))
    finally:
        _skip_metadata(lines)
    yield found.flagged(variant)


def _skip_metadata(lines: Lines) -> None:
    """Take what follows the regions: the marks, the "info" and "history" objects, and a link."""
    depth = 0
    while (line := lines.peek()) and not begins_pzprv3(lines):
        text = line.text
        if depth > 0 or text.startswith(("info:", "history:")):
            bare = without_strings(text)
            depth += bare.count("{") - bare.count("}")
        elif text == "__HISTORY__":
            depth = 1  # This older kind of history runs to the end of the file.
        elif not _MARKS_ROW.fullmatch(text) and (line.after_gap or not _OWN_LINK.match(text)):
            return
        lines.take()


def write_pzprv3(board: Board) -> str:
    check_walls_suffice(board, "pzprv3")
    size = board.size
    header = ["pzprv3", "starbattle", *map(str, (size, size, board.stars, size))]
    rows = [("%d " * size) % tuple(row) for row in square_rows(cell_bytes(board), size)]
    return "\n".join(header + rows + [". " * size] * size)


PZPRV3_READER = Section(begins_pzprv3, read_pzprv3)
