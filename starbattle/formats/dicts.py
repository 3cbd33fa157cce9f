"""A puzzle to and from a dict of plain JSON values."""

from collections.abc import Mapping
from typing import Any, cast

from .._support.deadline import Deadline
from .._support.json_values import plain_json
from ..board.grid import board_from_vars, line_of
from ..errors import InputError
from ..puzzle import Puzzle
from ..records import PlayerRecord, PuzzleRecord
from .document import drawing_fields
from .pack_record import board_of_record, record_of, stored_puzzle, version_for


def puzzle_record(puzzle: Puzzle) -> PuzzleRecord:
    return cast(PuzzleRecord, plain_json(record_of(puzzle, Deadline())))


def player_record(puzzle: Puzzle) -> PlayerRecord:
    """What a player may see of a puzzle.

    Only the keys of `PlayerRecord` are copied, so a key that records gain later cannot leak.
    """
    fields = record_of(puzzle, Deadline()) | drawing_fields(puzzle.board)
    shown = {key: value for key, value in fields.items() if key in PlayerRecord.__annotations__}
    return cast(PlayerRecord, plain_json(shown))


def puzzle_from_dict(given: object) -> Puzzle:
    if not isinstance(given, Mapping):
        cure = "parse it with json.loads" if isinstance(given, str | bytes) else "see to_dict"
        raise InputError(
            f"a record is a dict, not {type(given).__name__}: {cure}", code="bad_record"
        )
    is_nested = all(isinstance(given.get(key), Mapping) for key in ("board", "rating"))
    record = _flattened(given) if is_nested else dict(given)
    return stored_puzzle(board_of_record(record), record)


def _flattened(fields: Mapping[str, Any]) -> dict[str, Any]:
    """The record for a puzzle that was written attribute by attribute.

    FastAPI writes every dataclass that way when a route does not say what it returns.
    """
    board = board_from_vars(fields.get("board"))
    return {**fields, **fields["rating"], "format": version_for(board), "board": line_of(board)}
