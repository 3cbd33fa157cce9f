"""How several commands report on a board: as a JSON line, or by its verdict."""

import json
from typing import Any

from ..audit import RatedSolve
from ..board.grid import line_of
from ..board.symmetry import fingerprint
from ..board.units import region_cells
from ..formats.pack_record import RATING_KEYS, rating_fields
from ..formats.reader import Entry

VERDICTS = {
    "unique": "unique (exactly one solution)",
    "multiple": "multiple solutions",
    "none": "none (the board has no solution)",
    "unknown": "unknown (the time limit ran out)",
}


def review_fields(entry: Entry, solve: RatedSolve | None) -> dict[str, Any]:
    """What a reviewer sorts boards by. Every board has every key, so that they make a table."""
    board = entry.board
    return {
        "file": entry.file,
        "id": fingerprint(board),
        "size": board.size,
        "stars": board.stars,
        **(rating_fields(solve.rating) if solve else dict.fromkeys(RATING_KEYS)),
        "steps_by_technique": solve.steps_by_technique if solve else None,
        "region_sizes": [len(cells) for cells in region_cells(board)],
    }


def print_json(entry: Entry, fields: dict[str, Any]) -> None:
    print(json.dumps({"line": entry.line, "board": line_of(entry.board), **fields}))
