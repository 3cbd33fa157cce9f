"""A puzzle to a line: rows joined by bars, or a table with a column of boards."""

import csv
import re
from collections.abc import Iterator

from ..board.grid import MAX_SIZE
from ..errors import InputError
from .grid import block_at, is_comment, is_star_name
from .reading.cell_lists import whole
from .reading.found import Found
from .reading.text import Lines
from .reading.tokens import without_comment
from .reading.trees import Context, Item, boards_in

_LONGEST = 20 * MAX_SIZE * MAX_SIZE
_LONG_FIELD = re.compile(r'[\w|/]{16}|\w{4} ?\| \w{4}|"[0-9, ]{31}')
_BAR_ROWS = re.compile(r"\w{4,}+(?:[|/]\w++){3,}")


def _fields(text: str) -> list[str]:
    text = re.sub(r" ?\| ?", "|", without_comment(text[:_LONGEST])).strip("|")
    outside = re.sub('"[^"]*"', "", text)
    delimiter = next((each for each in "\t;," if each in outside), ",")
    return [field.strip() for field in next(csv.reader([text], delimiter=delimiter))]


def _board(field: str, stars: int | None = None) -> Item | None:
    return next(boards_in(field, Context(stars)), None)


def _board_column(text: str) -> int | None:
    fields = _fields(text) if _LONG_FIELD.search(text) else []
    if len(fields) == 1 and not _BAR_ROWS.fullmatch(fields[0]):
        return None  # Alone, 16 letters are likelier a row of a grid than a 4x4 board.
    return next((column for column, field in enumerate(fields) if _board(field)), None)


def _has_header(lines: Lines) -> bool:
    below = lines.peek(1)
    if below is None or _board_column(below.text) is None or _LONG_FIELD.search(lines.head):
        return False
    return len(_fields(lines.head)) == len(_fields(below.text)) > 1


def begins_table(lines: Lines) -> bool:
    return (_has_header(lines) or _board_column(lines.head) is not None) and not block_at(lines)


def read_table(lines: Lines) -> Iterator[Item]:
    header = _fields(lines.take().text) if _has_header(lines) else []
    column, width = _board_column(lines.head) or 0, len(_fields(lines.head))
    star_columns = [place for place, name in enumerate(header) if is_star_name(name)]
    while lines.head and len(fields := _fields(lines.head)) == width:
        if width == 1 and not _BAR_ROWS.match(fields[0]):
            break
        line = lines.take()
        if is_comment(line.text):
            continue
        item = _board(fields[column], whole(fields[star_columns[0]]) if star_columns else None)
        if isinstance(item, Found):
            label = fields[0] if column else ""
            yield item._replace(line=line.number, label=label)
        elif isinstance(item, str):
            yield item
        else:
            fault = item or InputError(
                "expected n rows of n cells, with n regions: mend it", code="no_puzzle"
            )
            yield fault.on_line(line.number)
