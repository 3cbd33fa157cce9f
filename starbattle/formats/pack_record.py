"""The pack format: one JSON object a line. See docs/formats.md."""

import json
import math
from typing import Any

from .._support.deadline import Deadline
from ..board import Board
from ..board.cells import listed_cells
from ..board.grid import BoardLike, as_board
from ..board.rules import check_answer
from ..errors import InputError
from ..puzzle import Puzzle
from ..rating import Rating
from ..techniques.catalogue import RATINGS, TECHNIQUES
from .line import read_line, write_line
from .reading.found import Found

FORMAT_VERSION = 1


def rating_fields(rating: Rating) -> dict[str, Any]:
    names = ("difficulty", "technique", "rating_basis", "score")
    return {name: getattr(rating, name) for name in names}


def compact_json(value: object) -> str:
    return json.dumps(value, separators=(",", ":"))


def write_record(source: BoardLike, deadline: Deadline | None = None) -> str:
    return compact_json(record_of(source, deadline or Deadline()))


def record_of(source: BoardLike, deadline: Deadline) -> dict[str, Any]:
    if not isinstance(source, Puzzle):
        from ..verify import imported_puzzle  # OR-Tools takes a second to load.

        source = imported_puzzle(as_board(source), deadline)
    return {
        "format": FORMAT_VERSION,
        "board": write_line(source.board),
        "solution": source.solution,
        **rating_fields(source.rating),
        "seed": source.seed,
        "generator": source.generator,
    }


def check_version(record: dict[str, Any]) -> None:
    version = record.get("format")
    if type(version) is not int or version < 1:
        raise InputError(
            f"the record's format should be {FORMAT_VERSION}, not {version!r:.20}",
            code="bad_record",
        )
    if version > FORMAT_VERSION:
        raise InputError(
            f"this record has format version {version}, and this release reads up to "
            f"{FORMAT_VERSION}: upgrade starbattle",
            code="newer_version",
        )


def read_record(record: dict[str, Any], line: int = 0) -> Found:
    check_version(record)
    if not isinstance(record.get("board"), str):
        raise InputError('the record has no "board" line', code="bad_record")
    found = read_line(record["board"])
    return Found(found.rows, found.stars, record, line=line)


def stored_puzzle(board: Board, record: dict[str, Any]) -> Puzzle:
    """The puzzle that a record describes. Its solution is checked, but not proved again."""
    solution = tuple(listed_cells("the stored solution", record.get("solution", ()), board.size))
    if broken := check_answer(board, solution):
        raise InputError(f"the stored solution is wrong: {broken[0]}", code="bad_record")
    difficulty, technique, score = (record.get(k) for k in ("difficulty", "technique", "score"))
    seed, generator = record.get("seed"), record.get("generator")
    sound = {
        "difficulty": difficulty in RATINGS,
        "technique": technique is None or technique in TECHNIQUES,
        "score": score is None or (isinstance(score, int | float) and abs(score) < math.inf),
        "seed": isinstance(seed, int | str | None),
        "generator": isinstance(generator, int | None),
    }
    for name, is_sound in sound.items():
        if not is_sound:
            raise InputError(
                f"the stored {name} is not valid: {record.get(name)!r:.40}", code="bad_record"
            )
    rating = Rating(str(difficulty), technique, score, board.size)
    return Puzzle(board, solution, rating, seed, generator)
