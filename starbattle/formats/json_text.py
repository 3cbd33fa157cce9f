"""JSON: pack records, arrays of rows, and lists of either."""

import json
import re
from collections.abc import Iterator
from typing import Any

from ..board.grid import VOID_LABEL, check_size
from ..errors import InputError
from .grid import LONGEST_ROW, block_at, normalised
from .line import LINE_START
from .pack_record import check_version, read_record
from .reading.found import Found
from .reading.text import Lines
from .reading.tokens import split_characters, tokenisers, without_strings
from .sbn import SBN_START
from .task import TASK_START
from .url import URL_START

MAX_NESTING = 20
MAX_DOCUMENT = 100_000_000

# A flat array on a line of its own is a row of a grid, and [word] is a heading.
JSON_START = re.compile(r"""\{|\[\s*(?:$|[\[{])|\[\s*["'][^"']{4,}["'][^\]]*(?:\]$|$)""")
_ONE_LINE = re.compile("|".join(p.pattern for p in (SBN_START, LINE_START, URL_START, TASK_START)))
_GRID_KEYS = ("regions", "colorRegions", "grid", "rows", "board", "layout")
_LIST_KEYS = ("puzzles", "boards", "levels")


def _gather(lines: Lines) -> str:
    """The lines up to the bracket that closes the first."""
    parts: list[str] = []
    depth = length = 0
    while line := lines.peek():
        if (
            len(parts) == 1
            and parts[0].startswith("{")
            and parts[0][-1] not in "[,"
            and line.text.startswith("{")
        ):
            break  # A torn record must not swallow the ones after it.
        parts.append(lines.take().text)
        length += len(line.text)
        if length > MAX_DOCUMENT:
            raise InputError(f"the JSON is over {MAX_DOCUMENT:,} characters: use a board a line")
        for bracket in re.findall(r"[\[\]{}]", without_strings(line.text)):
            depth += 1 if bracket in "[{" else -1
            if depth > MAX_NESTING:
                raise InputError(f"the JSON is nested over {MAX_NESTING} deep: flatten it")
        if depth <= 0:
            break
    return "\n".join(parts)


def _relaxed(text: str) -> str:
    """JSON from a literal in source code: single quotes, bare keys and trailing commas."""
    text = re.sub(r"(?m)^//.*", "", text if '"' in text else text.replace("'", '"'))
    text = re.sub(r"([{,]\s*+)([A-Za-z_]\w*+)\s*:", r'\1"\2":', text)
    return re.sub(r",\s*+([\]}])", r"\1", text).rstrip(",;")


def parse(lines: Lines) -> Any:
    text = _gather(lines)
    try:
        return json.loads(text)
    except (ValueError, RecursionError) as error:
        try:
            return json.loads(_relaxed(text))
        except (ValueError, RecursionError):
            cause = error.msg if isinstance(error, json.JSONDecodeError) else "it is too large"
            raise InputError(f"the JSON is cut off or damaged ({cause})") from None


def _is_row(value: Any) -> bool:
    if isinstance(value, list):
        return not any(isinstance(cell, list | dict) for cell in value)
    return isinstance(value, str)


def items(value: Any) -> Iterator[Any]:
    """The separate puzzles in a JSON value."""
    if isinstance(value, dict):
        lists = [value[key] for key in _LIST_KEYS if isinstance(value.get(key), list)]
        yield from lists[0] if lists else [value]
    elif value and all(map(_is_row, value)) and not _holds_grids(value):
        yield value
    else:
        yield from value


def _holds_grids(value: list[Any]) -> bool:
    """Whether what look like rows are whole boards, each a list of strings as long as itself."""
    lists = [item for item in value if isinstance(item, list)]
    all_square = all(isinstance(r, str) and len(r) == len(rows) > 1 for rows in lists for r in rows)
    return (
        len(lists) == len(value) and all_square and len({r for x in lists for r in x}) > len(value)
    )


def read_item(value: Any) -> Found:
    stars = None
    if isinstance(value, dict):
        if "format" in value:
            return read_record(value)
        stars = value.get("stars")
        value = next((value[key] for key in _GRID_KEYS if key in value), None)
    if not isinstance(value, list) or not value or not all(map(_is_row, value)):
        raise InputError('expected a pack record, an array of rows, or {"regions": [rows]}')
    check_size(len(value))
    if max(map(len, value)) > LONGEST_ROW:
        raise InputError(f"a row is far too long for a board of {len(value)} rows")
    return Found(normalised([_labels(row, len(value)) for row in value]), stars)


def _labels(row: str | list[Any], size: int) -> list[str]:
    if isinstance(row, list):
        return [VOID_LABEL if cell is None else str(cell) for cell in row]
    splits = (split(row) for split in tokenisers(row))
    return next((labels for labels in splits if len(labels) == size), split_characters(row))


def begins_json(lines: Lines) -> bool:
    text = lines.head
    is_row = text.count("[") == 1 and text.endswith("]") and block_at(lines)
    return bool(JSON_START.match(text)) and not is_row


def read_json(lines: Lines) -> Iterator[Found | InputError | str]:
    value = parse(lines)
    if not isinstance(value, list | dict):
        raise InputError("expected a JSON array or object")
    if isinstance(value, dict) and "format" in value and "puzzles" in value:
        check_version(value)
    for item in items(value):
        texts = item if isinstance(item, list) else [item]
        if isinstance(item, dict) and "format" not in item:
            texts = [item.get("board")]
        if texts and all(isinstance(text, str) and _ONE_LINE.match(text) for text in texts):
            yield from texts
            continue
        try:
            yield read_item(item)
        except InputError as error:
            yield error
