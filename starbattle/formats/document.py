"""One JSON document that an app loads with a plain parser. Its schema is beside this file."""

import dataclasses

from ..board.colours import region_colours
from ..board.grid import BoardLike, as_board
from ..board.symmetry import fingerprint
from ..explanation.solve import explain
from .pack_record import FORMAT_VERSION, compact_json, record_of

OPENING, JOINER, CLOSING = f'{{"format":{FORMAT_VERSION},"puzzles":[', ",", "]}"


def write_entry(source: BoardLike, steps: bool = False) -> str:
    """A pack record, with all that it takes to show the puzzle."""
    board = as_board(source)
    entry = {
        **record_of(source),
        "id": fingerprint(board),
        "size": board.size,
        "stars": board.stars,
        "regions": board.regions.tolist(),
        "colours": region_colours(board),
    }
    if steps:
        entry["steps"] = list(map(dataclasses.asdict, explain(board)))
    return compact_json(entry)
