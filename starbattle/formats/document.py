"""One JSON document that an app loads with a plain parser. Its schema is beside this file."""

import dataclasses

from .._support.deadline import Deadline
from ..board.colours import region_colours
from ..board.grid import BoardLike, as_board
from ..board.symmetry import fingerprint
from ..explanation.solve import explain_by
from .pack_record import FORMAT_VERSION, compact_json, record_of

OPENING, JOINER, CLOSING = f'{{"format":{FORMAT_VERSION},"puzzles":[', ",", "]}"


def write_entry(source: BoardLike, deadline: Deadline | None = None, steps: bool = False) -> str:
    """A pack record, with all that it takes to show the puzzle."""
    board, deadline = as_board(source), deadline or Deadline()
    entry = {
        **record_of(source, deadline),
        "id": fingerprint(board),
        "size": board.size,
        "stars": board.stars,
        "regions": board.regions.tolist(),
        "colours": region_colours(board),
    }
    if steps:
        entry["steps"] = list(map(dataclasses.asdict, explain_by(board, deadline)))
    return compact_json(entry)
