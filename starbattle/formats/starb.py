"""`.starb` files: a line with the size, and then a line for each region.

A region's line lists the cells of its stars, a bar, and its other cells: "0,1 | 0,0 1,0". The star
count is the number of cells before the bar, if all the regions agree on it.
"""

import re
from collections.abc import Iterator

from .._support.words import a_square
from ..errors import InputError
from .grid import is_comment
from .reading.cell_lists import rows_of_cells
from .reading.found import Found, check_square
from .reading.readers import Section
from .reading.text import Lines

_SIZE = re.compile(r"([0-9]{1,4})\s*x\s*([0-9]{1,4})")
_CELL = re.compile(r"([0-9]{1,4}),([0-9]{1,4})")
_REGION = re.compile(r"(?:[0-9]++,[0-9]++\s*+)*+\|(?:\s*+[0-9]++,[0-9]++)*+\s*(?:#.*)?")


def begins_starb(lines: Lines) -> bool:
    if not _SIZE.fullmatch(lines.head):
        return False
    below = (x.text for x in lines.upcoming() if x != lines.peek() and not is_comment(x.text))
    return bool(_REGION.fullmatch(next(below, "")))


def read_starb(lines: Lines) -> Iterator[Found]:
    width, height = map(int, re.findall("[0-9]+", lines.take().text))
    texts = []
    while _REGION.fullmatch(lines.head) or is_comment(lines.head):
        texts.append(lines.take().text.partition("#")[0])
    texts = [text for text in texts if _REGION.fullmatch(text)]
    check_square(width, height)
    if len(texts) != width:
        raise InputError(
            f"{a_square(width)} board needs {width} regions, not {len(texts)}", code="region_count"
        )
    regions = [[(int(row), int(column)) for row, column in _CELL.findall(t)] for t in texts]
    counts = {len(_CELL.findall(text.partition("|")[0])) for text in texts}
    yield Found(rows_of_cells(regions), (counts.pop() or None) if len(counts) == 1 else None)


STARB_READER = Section(begins_starb, read_starb)
