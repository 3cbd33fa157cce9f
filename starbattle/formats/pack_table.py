"""Reads a pack that was saved as a table, as pandas' `to_csv` does: a record to a row.

A table has no types, so each cell is turned back into the value that the record had. pandas
writes a list or a dictionary as a Python literal and a null as an empty cell. If a column of
integers has a null in it, pandas writes the integers as floats.
"""

import ast
import contextlib
import csv
import itertools
import json
import math
import re
from collections.abc import Iterator
from typing import Any

from .._support.seeds import checked_seed
from ..errors import InputError
from .pack_record import RATING_KEYS, SEED_KEYS, read_record
from .reading.found import Found, Item
from .reading.readers import Section
from .reading.text import Lines

#: A table with these columns is a pack. Any other is left to the readers in guessing/, which find
#: only its boards.
_NEEDED_COLUMNS = {"format", "board", "solution", *RATING_KEYS}
#: A record has these keys even where they are null. Any other empty cell is a key that it lacked.
_NULLABLE_KEYS = {"technique", "score", "seed", "generator"}
_OUR_COLUMNS = {*_NEEDED_COLUMNS, *_NULLABLE_KEYS, *SEED_KEYS, "options"}
_TEXT_KEYS = "board", "label", "name", "title", "id"
#: The names that pandas gives to the column of row numbers that it adds.
_INDEX_COLUMN = re.compile(r"|Unnamed: [0-9.]+")
_WHOLE_FLOAT = re.compile(r"-?[0-9]+[.,]0")
_FLOAT_WITH_EXPONENT = re.compile(r"-?[0-9](?:[.,][0-9]+)?[eE]\+[0-9]+")


def _key(column: str) -> str:
    """The record's key for a column. One of our own may have been retyped, as "Rating Basis"."""
    key = "_".join(column.lower().split())
    return key if key in _OUR_COLUMNS else column


def _header(lines: Lines) -> tuple[list[str], dict[str, Any]] | None:
    """The keys of the columns and the settings for `csv.reader`, if the next line heads a pack."""
    line = lines.peek()
    # Most lines are no header, and the search for part of "rating_basis" passes them over quickly.
    if line is None or "basis" not in line.text.lower():
        return None
    for delimiter in ",;\t":
        with contextlib.suppress(csv.Error):
            dialect: dict[str, Any] = {
                "delimiter": delimiter,
                "skipinitialspace": f"{delimiter} " in line.text,
            }
            names = list(map(_key, next(csv.reader([line.verbatim.lstrip("\ufeff")], **dialect))))
            if set(names) >= _NEEDED_COLUMNS:
                return names, dialect
    return None


def _parsed_float(text: str) -> float:
    """A number, without the error that pandas' JSON parser leaves in its last digit.

    That parser reads 1.7 as 1.7000000000000002, which `check` would call a wrong score.
    """
    number = float(text)
    short = float(f"{number:.12g}")
    return short if math.isclose(number, short, rel_tol=1e-15) else number


def _value(cell: str) -> Any:
    """The JSON value that a cell spells, in Python or in JSON. Otherwise the cell's own text."""
    with contextlib.suppress(ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
        is_python = cell in ("True", "False") or cell.startswith(("[", "{"))
        with contextlib.suppress(ValueError):
            return json.loads(cell, parse_float=_parsed_float, parse_constant=str)
        if is_python:
            return json.loads(json.dumps(ast.literal_eval(cell)), parse_float=_parsed_float)
    return cell


def _seed(cell: str) -> int | str | None:
    """The seed in a cell. None if it was held as a float, and is too long to have stayed exact."""
    if _WHOLE_FLOAT.fullmatch(cell):
        seed = checked_seed(cell[:-2])
        return seed if isinstance(seed, int) else None
    return None if _FLOAT_WITH_EXPONENT.fullmatch(cell) else checked_seed(cell)


def _read_row(names: list[str], cells: list[str], line: int) -> Found:
    if len(cells) != len(names):
        raise InputError(
            f"the row has {len(cells)} cells, but the table has {len(names)} columns: mend it",
            code="damaged",
        )
    record: dict[str, Any] = {}
    note = ""
    for name, written in zip(names, cells, strict=True):
        # A space is part of a seed or of a user's own text, but of none of our other values.
        cell = written.strip() if name in _OUR_COLUMNS and name not in SEED_KEYS else written
        if _INDEX_COLUMN.fullmatch(name) or not (cell or name in _NULLABLE_KEYS):
            continue
        if not cell:
            record[name] = None
        elif name in SEED_KEYS:
            record[name] = _seed(cell)
            if record[name] is None:
                note = (
                    f"the {name} was rounded to {cell:.30}, so it is left out: to keep it, "
                    "load the pack with pack_columns, or the column as text in a spreadsheet"
                )
        elif name in ("format", "generator"):
            record[name] = _value(cell[:-2] if _WHOLE_FLOAT.fullmatch(cell) else cell)
        elif name == "score":
            record[name] = _value(cell.replace(",", "."))
        else:
            record[name] = cell if name in _TEXT_KEYS else _value(cell)
    if isinstance(options := record.get("options"), str) and options.startswith("{"):
        raise InputError("the options are damaged: mend the cell, or empty it", code="damaged")
    return read_record(record, line)._replace(note=note)


def _verbatim_lines(lines: Lines) -> Iterator[str]:
    """Takes lines only as they are asked for. A quoted cell may run over several."""
    while lines.peek():
        line = lines.take()
        yield "\n" * line.after_gap + line.verbatim


def _read_table(lines: Lines) -> Iterator[Item]:
    # The loop meets a second header where two tables have been joined into one file.
    while header := _header(lines):
        names, dialect = header
        lines.take()
        while (first := lines.peek()) and not _header(lines):
            if first.text.startswith("#"):
                lines.take()
                continue
            if dialect["delimiter"] not in first.verbatim or first.text.startswith('{"'):
                return  # The table has ended, and a puzzle in another format may follow.
            row = itertools.chain([lines.take().verbatim], _verbatim_lines(lines))
            try:
                cells = next(csv.reader(row, strict=True, **dialect))
                yield _read_row(names, cells, first.number)
            except csv.Error as error:
                message = f"the row is cut off or damaged ({error}): mend it"
                yield InputError(message, code="damaged", line=first.number)
            except InputError as error:
                yield error.on_line(first.number)


PACK_TABLE_READER = Section(lambda lines: _header(lines) is not None, _read_table)
