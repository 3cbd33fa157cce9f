"""A puzzle to a line: rows joined by bars, or a table with a column of boards."""

import csv
import itertools
import logging
import math
import re
from collections.abc import Iterator, Sequence

from ..._support.words import listed
from ...board.grid import FREE_LABEL, MAX_SIZE, VOID_LABEL, square_rows
from ...errors import InputError
from ..grid import is_comment, is_star_name
from ..reading.cell_lists import whole
from ..reading.found import Data, Found, Item
from ..reading.text import Line, Lines
from ..reading.tokens import without_comment
from .trees import Context, among_rows, boards_in

_LONGEST = 20 * MAX_SIZE * MAX_SIZE
# A quick test for a field that is long enough to hold a board, made before any real parsing.
_LONG_FIELD = re.compile(r'[\w|/*]{16}|\w{4} ?\| \w{4}|"[0-9, ]{31}')
# A shapeless board as Mermel's collection writes it: A for an open cell and * for a black one.
_SHAPELESS = re.compile(r"(?=.*\*)[A*]{16,900}")
_BAR_ROWS = re.compile(r"\w{4,}+(?:[|/]\w++){3,}")


def _fields(text: str) -> list[str]:
    text = re.sub(r" ?\| ?", "|", without_comment(text[:_LONGEST])).strip("|")
    outside = re.sub('"[^"]*"', "", text)
    delimiter = next((each for each in "\t;," if each in outside), ",")
    return [field.strip() for field in next(csv.reader([text], delimiter=delimiter))]


def _board(field: str, stars: int | None = None) -> Item | None:
    if _SHAPELESS.fullmatch(field) and (size := math.isqrt(len(field))) ** 2 == len(field):
        return Found(
            square_rows(field.replace("A", FREE_LABEL).replace("*", VOID_LABEL), size),
            stars,
            is_guess=True,
        )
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


def guess_in_table(lines: Lines, above: Sequence[Line]) -> Iterator[Item] | None:
    first = lines.peek(int(_has_header(lines)))
    if first is None or (column := _board_column(first.text)) is None:
        return None
    near = [*above, *itertools.islice(lines.upcoming(), MAX_SIZE)]
    fields = [field for line in near for field in _fields(line.text)[column : column + 1]]
    return None if among_rows(fields, Context()).is_row else _read_table(lines)


def _stars(header: Sequence[str], fields: Sequence[str]) -> int | None:
    """The star count of one row of a table.

    It comes from a column of star counts. Failing that, a shapeless board's count is worked out
    from its "solution" column, in which each x is a star.
    """
    for name, field in zip(header, fields, strict=False):
        if is_star_name(name):
            return whole(field)
    answer = dict(zip(header, fields, strict=False)).get("solution", "")
    is_answer = re.fullmatch("[.x]{16,}", answer) and any(map(_SHAPELESS.fullmatch, fields))
    return answer.count("x") // math.isqrt(len(answer)) or None if is_answer else None


def _other_boards(header: Sequence[str], fields: Sequence[str], column: int) -> str:
    """A warning if columns after `column` hold boards too. Otherwise an empty string."""
    others = [
        n
        for n, field in enumerate(fields)
        if n > column and _LONG_FIELD.search(field) and _board(field)
    ]
    names = [repr(header[n]) if header else str(n + 1) for n in others]
    if not names:
        return ""
    return f"column {listed(names)} holds boards too, which are not read: save it on its own"


def _read_table(lines: Lines) -> Iterator[Item]:
    header = _fields(lines.take().text) if _has_header(lines) else []
    column, width = _board_column(lines.head) or 0, len(_fields(lines.head))
    if note := _other_boards(header, _fields(lines.head), column):
        logging.getLogger("starbattle").warning("%s", note)
    while lines.head and len(fields := _fields(lines.head)) == width:
        if width == 1 and not _BAR_ROWS.match(fields[0]):
            break
        line = lines.take()
        if is_comment(line.text):
            continue
        item = _board(fields[column], _stars(header, fields))
        if isinstance(item, Found):
            label = fields[0] if column else ""
            yield item._replace(line=line.number, label=label)
        elif isinstance(item, str | Data):
            yield item
        else:
            fault = item or InputError(
                "expected n rows of n cells, with n regions: mend it", code="no_puzzle"
            )
            yield fault.on_line(line.number)
