"""Reads JSON. A pack's records are read here, and any other value is left to guessing/."""

import contextlib
import json
import re
from collections.abc import Iterator
from typing import Any

from ..errors import InputError
from .grid import block_at
from .pack_record import check_version, read_record
from .reading.found import Data, Item
from .reading.literals import parse_literals
from .reading.readers import Section
from .reading.text import MAX_JSON, Lines
from .reading.tokens import without_strings

MAX_NESTING = 20

RECORD_START = re.compile(r'{"format":[0-9]+,"board":')
# JSON begins with "{", with a nested or unfinished array, or with an array of long strings. Other
# text in brackets is left alone: [1, 1, 2] is a row of a grid, and [word] is a heading.
_START = re.compile(r"""\{|\[\s*(?:$|[\[{])|\[\s*["'][^"']{4,}["'][^\]]*(?:\]$|$)""")


def _gather(lines: Lines) -> str:
    """Take the lines of one JSON value: up to where its first bracket is closed."""
    parts: list[str] = []
    depth = length = 0
    while line := lines.peek():
        if (
            len(parts) == 1
            and parts[0].startswith("{")
            and parts[0][-1] not in "[,:"
            and line.text.startswith("{")
        ):
            break  # The first line is a cut-off record, and this line begins the next record.
        parts.append(lines.take().text)
        length += len(line.text)
        if length > MAX_JSON:
            raise InputError(
                f"the JSON is over {MAX_JSON:,} characters: use a board a line",
                code="too_large",
            )
        for bracket in re.findall(r"[\[\]{}]", without_strings(line.text)):
            depth += 1 if bracket in "[{" else -1
            if depth > MAX_NESTING:
                raise InputError(
                    f"the JSON is nested over {MAX_NESTING} deep: flatten it", code="too_large"
                )
        if depth <= 0:
            break
    return "\n".join(parts)


def parse(lines: Lines) -> Any:
    text = _gather(lines)
    try:
        return json.loads(text)
    except (ValueError, RecursionError) as error:
        cause = error.msg if isinstance(error, json.JSONDecodeError) else "it is too large"
    # It may be a literal from a program, with single quotes, bare keys or trailing commas.
    if '"format"' not in text:
        with contextlib.suppress(InputError):
            if isinstance(values := parse_literals(text), list) and len(values) == 1:
                return values[0]
    raise InputError(f"the JSON is cut off or damaged ({cause})", code="damaged")


def begins_json(lines: Lines) -> bool:
    text = lines.head
    if not _START.match(text):
        return False
    is_row = text.count("[") == 1 and text.endswith("]") and block_at(lines)
    return not is_row


def _whole_record(text: str) -> Any:
    """The parsed record, if a line is a complete one as we write them. Otherwise None."""
    try:
        return json.loads(text) if RECORD_START.match(text) else None
    except (ValueError, RecursionError):
        return None


def read_json(lines: Lines) -> Iterator[Item]:
    if not (record := _whole_record(lines.head)):
        yield from _read_value(parse(lines))
    while record:  # Our own records are read directly, which is much faster than guessing.
        number = lines.take().number
        try:
            yield read_record(record, number)
        except InputError as error:
            yield error.on_line(number)
        record = _whole_record(lines.head)


def _read_value(value: Any) -> Iterator[Item]:
    """Hand a value on to be searched. Our own document may be empty, which is no fault."""
    is_empty_document = isinstance(value, dict) and value.get("puzzles") == []
    if is_empty_document and "format" in value:
        check_version(value)
    yield from [] if is_empty_document else [Data(value)]


JSON_READER = Section(begins_json, read_json)
