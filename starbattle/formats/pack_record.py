"""The pack format: one JSON object a line. See docs/formats.md."""

import json
import logging
import math
import re
from collections.abc import Mapping
from typing import Any, cast

from .._support.deadline import Deadline
from .._support.seeds import checked_seed
from ..answers import check_answer
from ..board import Board
from ..board.cells import listed_cells
from ..board.grid import BoardLike, as_board, has_free_cells, line_of
from ..choices import Difficulty
from ..errors import InputError
from ..puzzle import GENERATOR_VERSION, Puzzle
from ..rating import Rating
from ..techniques.catalogue import RATINGS, TECHNIQUES
from .line import read_line
from .reading.found import Found

#: The latest format. It is written only for a board that format 1 cannot hold.
FORMAT_VERSION = 2

SEED_KEYS = "seed", "pack_seed"
RATING_KEYS = "difficulty", "technique", "rating_basis", "score"
#: The keys that we write in a record.
_RECORD_KEYS = (
    *("format", "board", "solution", "difficulty", "technique", "rating_basis", "score"),
    *("seed", "generator", "pack_seed"),
)
#: The further keys that we write in an entry of a JSON document, apart from "id".
_DOCUMENT_KEYS = "size", "stars", "regions", "colours", "colour_names", "given", "steps"
_FINGERPRINT = re.compile("[0-9a-f]{16}")

logger = logging.getLogger("starbattle")


def version_for(board: Board) -> int:
    """The lowest format version that can hold a board, so that older releases read most packs."""
    return FORMAT_VERSION if board.given or has_free_cells(board) else 1


def rating_fields(rating: Rating) -> dict[str, Any]:
    return {name: getattr(rating, name) for name in RATING_KEYS}


def compact_json(value: object) -> str:
    return json.dumps(value, separators=(",", ":"))


def write_record(
    source: BoardLike, deadline: Deadline, stored: Mapping[str, Any] | None = None
) -> str:
    """A record. It keeps what a user added to `stored`, the record that the board was read from."""
    return compact_json(with_added_keys(record_of(source, deadline), stored))


def with_added_keys(record: dict[str, Any], stored: Mapping[str, Any] | None) -> dict[str, Any]:
    """A fresh record, followed by the keys that a user added to the stored one."""
    if not stored:
        return record
    if label_in(stored):  # The label stays as the user wrote it, and under the user's key.
        record = {key: value for key, value in record.items() if key != "label"}
    ours = {*_RECORD_KEYS, *(["options"] if stored_options(stored) else [])}
    # Keys such as "size" are ours only in an entry of a document, and a user's in a plain record.
    # An "id" is ours only if it is a fingerprint.
    if all(key in stored for key in ("id", "size", "stars", "regions", "colours")):
        ours.update(_DOCUMENT_KEYS)
        if _FINGERPRINT.fullmatch(str(stored["id"])):
            ours.add("id")
    added = {key: value for key, value in stored.items() if key not in ours}
    for key in (key for key in added if record.get(key, added[key]) != added[key]):
        logger.warning(
            "the json format has its own %r, so the record's %.40r is left out: "
            "rename that key, or use jsonl",
            key,
            added[key],
        )
    return record | {key: value for key, value in added.items() if key not in record}


def record_of(source: BoardLike, deadline: Deadline) -> dict[str, Any]:
    """A puzzle's record. A bare board is proved and rated first."""
    if not isinstance(source, Puzzle):
        from ..verify import imported_puzzle  # OR-Tools is slow to load.

        source = imported_puzzle(as_board(source), deadline)
    return {
        "format": version_for(source.board),
        "board": line_of(source.board),
        "solution": source.solution,
        **rating_fields(source.rating),
        "seed": source.seed,
        "generator": source.generator,
        **({"options": source.options} if source.options else {}),
        **({"replaces": list(source.replaces)} if source.replaces else {}),
        **({"label": source.label} if source.label else {}),
    }


def stored_options(record: Mapping[str, Any]) -> dict[str, Any] | None:
    """The generator's options, if the record has them. Any other "options" is a user's own key."""
    options = record.get("options")
    if not isinstance(options, dict) or not {"size", "stars"} <= options.keys():
        return None
    # A table library gives each record the keys of all the others, with None for their values.
    return {name: value for name, value in options.items() if value is not None}


def stored_rejections(record: Mapping[str, Any]) -> tuple[str, ...]:
    """The fingerprints of the puzzles that `replace` took out of this record's place."""
    if not isinstance(listed := record.get("replaces"), list | tuple):
        return ()
    return tuple(each for each in listed if isinstance(each, str) and _FINGERPRINT.fullmatch(each))


def check_version(record: dict[str, Any]) -> None:
    version = record.get("format")
    if type(version) is not int or version < 1:
        raise InputError(
            f"the record's format should be 1 or {FORMAT_VERSION}, not {version!r:.20}",
            code="bad_record",
        )
    if version > FORMAT_VERSION:
        raise InputError(
            f"this record has format version {version}, and this release reads up to "
            f"{FORMAT_VERSION}: upgrade starbattle",
            code="newer_version",
        )


def is_from_earlier_generator(record: dict[str, Any]) -> bool:
    """Whether a record names an earlier generator or none, so that today's results may differ."""
    version = record.get("generator")
    return version is None or (isinstance(version, int) and version < GENERATOR_VERSION)


def label_in(fields: Mapping[str, Any]) -> str:
    """What an owner has called a puzzle, if anything."""
    labels = (fields.get(key) for key in ("label", "name", "title"))
    return next((" ".join(str(each).split()) for each in labels if type(each) in (str, int)), "")


def read_record(record: dict[str, Any], line: int = 0) -> Found:
    check_version(record)
    if not isinstance(record.get("board"), str):
        raise InputError('the record has no "board" line', code="bad_record")
    found = read_line(record["board"])
    return Found(found.rows, found.stars, record, label_in(record), line=line, given=found.given)


def board_of_record(record: dict[str, Any]) -> Board:
    if "board" not in record:
        raise InputError('this is no puzzle\'s record: it has no "board"', code="bad_record")
    found = read_record(record)
    return Board(found.rows, found.stars, found.given)


def stored_puzzle(board: Board, record: dict[str, Any]) -> Puzzle:
    """The puzzle that a record describes. Its solution is checked, but not proved again."""
    if record.get("solution") is None:
        raise InputError(
            'the record has no "solution", like one that was made for a player: '
            "store the whole record, or solve its board",
            code="bad_record",
        )
    solution = tuple(listed_cells("the stored solution", record["solution"], board.size))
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
    if isinstance(seed, str):
        seed = checked_seed(seed)  # A table holds the seed 42 as "42".
    rating = Rating(cast(Difficulty, difficulty), technique, score, board.size)
    options, replaces = stored_options(record), stored_rejections(record)
    label = record["label"] if isinstance(record.get("label"), str) else label_in(record)
    return Puzzle(board, solution, rating, seed, generator, options, replaces, label or None)
