"""The public functions that read boards from a text or a file, and write them as text."""

import io
import json
import os
from collections.abc import Collection, Iterable, Iterator, Mapping
from typing import IO, Any, TypeAlias, cast

from .._support.arguments import out_of_row
from .._support.files import FilePath
from .._support.words import shown
from ..board import Board
from ..board.cells import checked_cells
from ..board.grid import BoardLike, as_board
from ..choices import ReadFormat, WriteFormat
from ..errors import InputError
from ..language import Language
from ..puzzle import Puzzle
from .dicts import puzzle_from_dict
from .pack_record import stored_puzzle, version_for
from .reader import (
    Entries,
    only_entry,
    read_file,
    read_open_stream,
    read_source,
    read_text,
    strictly,
)
from .registry import written_format

_Record: TypeAlias = Mapping[str, Any] | str | bytes
PackSource: TypeAlias = (
    FilePath | IO[str] | IO[bytes] | _Record | Iterable[_Record | tuple[_Record]]
)


def loads(
    text: str,
    *,
    stars: int | None = None,
    format: ReadFormat | None = None,
    time_limit: float | None = None,
) -> Board:
    """Read the one board in a text.

    Args:
        text: A grid, a link, or any other format of docs/formats.md.
        stars: The star count, where the text has none or a wrong one.
        format: A format's name, to skip detection.
        time_limit: Seconds allowed for each board, where its star count has to be found.

    Raises:
        InputError: The text holds no board, a faulty one, or several.

    >>> sb.loads("4 1\\nAABB\\nABBC\\nABCC\\nDDDD").size
    4
    """
    return only_entry(read_text(text, stars, format, time_limit)).board


def iter_boards(
    path: FilePath,
    *,
    stars: int | None = None,
    format: ReadFormat | None = None,
    time_limit: float | None = None,
) -> Iterator[Board]:
    """Read the boards of a file one at a time, in constant memory.

    Args:
        path: The file.
        stars: The star count, where the text has none or a wrong one.
        format: A format's name, to skip detection.
        time_limit: Seconds allowed for each board, where its star count has to be found.

    Raises:
        InputError: On reaching a faulty board, or if the file cannot be read.

    >>> _ = sb.write_pack(2, "pack.jsonl", size=6)
    >>> [board.size for board in sb.iter_boards("pack.jsonl")]
    [6, 6]
    """
    return (entry.board for entry in strictly(read_file(path, stars, format, time_limit)))


def load(
    path: FilePath,
    *,
    stars: int | None = None,
    format: ReadFormat | None = None,
    time_limit: float | None = None,
) -> list[Board]:
    """Read every board in a file.

    Args:
        path: The file.
        stars: The star count, where the text has none or a wrong one.
        format: A format's name, to skip detection.
        time_limit: Seconds allowed for each board, where its star count has to be found.

    Raises:
        InputError: The file cannot be read, or holds no board or a faulty one.

    >>> _ = sb.write_pack(2, "pack.jsonl", size=6)
    >>> len(sb.load("pack.jsonl"))
    2
    """
    return list(iter_boards(path, stars=stars, format=format, time_limit=time_limit))


def load_pack(path: PackSource, *, time_limit: float | None = None) -> Iterator[Puzzle]:
    """Read a pack back as puzzles, one at a time, without generating or proving again.

    Args:
        path: A file of pack records, or its text, or an open stream of text or bytes. Or else the
            records themselves, each as a dict or as its JSON, or a parsed JSON document.
        time_limit: As for `load`. Only a file that is no pack can need it.

    Raises:
        InputError: On reaching a bare board, or a record with a wrong solution.

    >>> _ = sb.write_pack(2, "pack.jsonl", size=6)
    >>> [puzzle.rating.difficulty for puzzle in sb.load_pack("pack.jsonl")]
    ['medium', 'medium']
    >>> puzzle = sb.generate_puzzle(size=6)
    >>> list(sb.load_pack([puzzle.to_dict()])) == [puzzle]
    True
    """
    if isinstance(path, bytes):
        path = io.BytesIO(path)
    if isinstance(path, str | os.PathLike):
        return _stored_puzzles(read_source(path, None, None, time_limit))
    if hasattr(path, "readline"):
        return _stored_puzzles(read_open_stream(cast(IO[Any], path), time_limit))
    if isinstance(path, Mapping):
        is_document = "board" not in path and isinstance(path.get("puzzles"), list)
        return _puzzles_of_records(path["puzzles"] if is_document else [path])
    if not isinstance(path, Iterable):
        raise InputError(f"expected a file's path, a stream or records, not {type(path).__name__}")
    return _puzzles_of_records(path)


def _puzzles_of_records(records: Iterable[object]) -> Iterator[Puzzle]:
    for number, record in enumerate(map(out_of_row, records), 1):
        try:
            if isinstance(record, str | bytes):
                if not record.strip():
                    continue
                record = _parsed(record)
            yield puzzle_from_dict(record)
        except InputError as error:
            raise error.at(f"record {number}", number) from None


def _parsed(text: str | bytes) -> object:
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        raise InputError(
            f"{shown(text)} is not the JSON of a record: store what to_dict returns", code="damaged"
        ) from None


def _stored_puzzles(entries: Entries) -> Iterator[Puzzle]:
    return (puzzle for _, puzzle in records_with_puzzles(entries))


def records_with_puzzles(entries: Entries) -> Iterator[tuple[dict[str, Any], Puzzle]]:
    """Each record of a pack, with the puzzle that it describes. The first fault is raised."""
    for entry in strictly(entries):
        try:
            if entry.record is None:
                raise InputError(
                    "this is a bare board, not a pack record: read it with load", code="bad_record"
                )
            yield entry.record, stored_puzzle(entry.board, entry.record)
        except InputError as error:
            raise error.at(entry.place, entry.line) from None


def dumps(
    board: BoardLike | Iterable[BoardLike],
    format: WriteFormat = "line",
    *,
    steps: bool = False,
    language: Language = "en",
    title: str = "Star Battle",
    author: str = "",
    theme: Iterable[Collection[int]] = (),
    time_limit: float | None = None,
) -> str:
    """Write a board or a puzzle as text.

    Args:
        board: A board or a puzzle; or many, which are written as in a file.
        steps: Whether a "json" document has each step of `explain`.
        language: Of those steps, and of the rules in a "penpa" link.
        title, author: For a "penpa" link.
        theme: Regions that share one colour in a "penpa" link, each named by one of its cells.
        format: "line", "jsonl", "json", "sbn", "url", "penpa", "task", "pzprv3" or "grid".
        time_limit: Seconds allowed for each board that has to be proved, rated or explained.

    Raises:
        InputError: The format is unknown, or cannot hold this board.

    >>> sb.dumps(sb.loads("4x1.AABBABBCABCCDDDD"), "url")
    'https://puzz.link/p?starbattle/4/4/1/as0abo'
    """
    layout = written_format(
        format,
        steps=steps,
        language=language,
        title=title,
        author=author,
        theme=checked_cells("theme", theme, None),
        time_limit=time_limit,
    )
    if hasattr(board, "board") or isinstance(board, str) or not isinstance(board, Iterable):
        layout = layout.of_version(version_for(as_board(cast(BoardLike, board))))
        return layout.opening + layout.text(cast(BoardLike, board)) + layout.closing
    boards = list(board)
    layout = layout.of_version(max((version_for(as_board(each)) for each in boards), default=1))
    text = "".join(layout.file_text(each, place) for place, each in enumerate(boards))
    return (text or layout.opening) + layout.closing
