"""How several commands report on a board: as a JSON line, or by its verdict."""

import json
from typing import TYPE_CHECKING, Any

from ..board.grid import line_of
from ..formats.reader import Entry

if TYPE_CHECKING:
    pass

VERDICTS = {
    "unique": "unique (exactly one solution)",
    "multiple": "multiple solutions",
    "none": "none (the board has no solution)",
    "unknown": "unknown (the time limit ran out)",
}


def print_json(entry: Entry, fields: dict[str, Any]) -> None:
    print(json.dumps({"line": entry.line, "board": line_of(entry.board), **fields}))
