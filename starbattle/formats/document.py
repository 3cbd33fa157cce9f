"""One JSON document that an app loads with a plain parser. Its schema is beside this file."""

import dataclasses
from collections.abc import Mapping
from typing import Any

from .._support.deadline import Deadline
from ..board.colours import named_colours
from ..board.grid import Board, BoardLike, as_board
from ..board.symmetry import fingerprint
from ..explanation.solve import explain_by
from ..language import Catalogue
from .pack_record import compact_json, record_of, with_added_keys

JOINER, CLOSING = ",", "]}"


def opening(version: int) -> str:
    return f'{{"format":{version},"puzzles":['


def drawing_fields(board: Board) -> dict[str, Any]:
    """The board's id, and all that an app needs to draw it."""
    fields = {
        "id": fingerprint(board),
        "size": board.size,
        "stars": board.stars,
        "regions": board.regions.tolist(),
        "colours": [colour.hex for colour in named_colours(board)],
        "colour_names": [colour.name for colour in named_colours(board)],
    }
    return fields | {"given": board.given} if board.given else fields


def write_entry(
    source: BoardLike, deadline: Deadline, steps: Catalogue | None, stored: Mapping[str, Any] | None
) -> str:
    """One puzzle of a document: its pack record, and all that an app needs to show it.

    If `steps` is a language's catalogue, the entry also has the solve, explained in that language.
    `stored` is the record that the board was read from, whose added keys are kept.
    """
    board = as_board(source)
    entry = record_of(source, deadline) | drawing_fields(board)
    if steps:
        entry["steps"] = list(map(dataclasses.asdict, explain_by(board, deadline, steps)))
    return compact_json(with_added_keys(entry, stored))
