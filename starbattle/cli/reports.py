"""How several commands report on a board: as a JSON line, or by its verdict."""

import json
from typing import Any

from ..audit import RatedSolve
from ..board.grid import line_of
from ..board.symmetry import fingerprint
from ..board.units import region_cells
from ..formats.pack_record import RATING_KEYS, rating_fields
from ..formats.reader import Entry

_VERDICTS = {
    "unique": "unique (exactly one solution)",
    "multiple": "multiple solutions",
    "none": "none (the board has no solution)",
    "unknown": "unknown (the time limit ran out)",
}


def verdict_in_words(entry: Entry, verdict: str) -> str:
    """A proof's verdict. Several solutions in a picture may be the reader's fault."""
    if entry.is_picture and verdict == "multiple":
        return "the picture may be misread: what was read has multiple solutions"
    return _VERDICTS[verdict]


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
