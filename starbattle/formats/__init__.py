"""Boards as text, in and out. See docs/formats.md."""

from collections.abc import Callable, Iterator

from .._support.arguments import one_of
from .._support.files import FilePath
from ..board import Board
from ..board.grid import BoardLike, as_board
from ..errors import InputError
from ..puzzle import Puzzle
from . import grid, line, pzpr, sbn
from .pack_record import stored_puzzle, write_record
from .reading.reader import read_file, read_text, strictly

_BOARD_WRITERS: dict[str, Callable[[Board], str]] = {
    "line": line.write_line,
    "sbn": sbn.write_sbn,
    "url": pzpr.write_url,
    "task": line.write_task,
    "pzprv3": pzpr.write_file,
    "grid": grid.write_grid,
}
WRITE_FORMATS = ("jsonl", *_BOARD_WRITERS)
ONE_LINE_FORMATS = ("jsonl", "line", "sbn", "url", "task")


def loads(text: str, *, stars: int | None = None, format: str | None = None) -> Board:
    """Read the one board in `text`. The format is detected, unless `format` names it.

    `stars` gives the star count where the text has none, and overrides it where it has.
    """
    entries = strictly(read_text(text, stars, format))
    first = next(entries)
    if second := next(entries, None):
        raise InputError(f"{second.place}: the text holds a second board: use load for several")
    return first.board


def iter_boards(
    path: FilePath, *, stars: int | None = None, format: str | None = None
) -> Iterator[Board]:
    """Read the boards of a file one at a time, in constant memory."""
    return (entry.board for entry in strictly(read_file(path, stars, format)))


def load(path: FilePath, *, stars: int | None = None, format: str | None = None) -> list[Board]:
    """Read every board in a file."""
    return list(iter_boards(path, stars=stars, format=format))


def load_pack(path: FilePath) -> Iterator[Puzzle]:
    """Read a jsonl pack back as puzzles, one at a time, without generating or proving again."""
    for entry in strictly(read_file(path)):
        try:
            if entry.record is None:
                raise InputError("this is a bare board, not a pack record: read it with load")
            yield stored_puzzle(entry.board, entry.record)
        except InputError as error:
            raise InputError(f"{entry.place}: {error}") from None


def dumps(board: BoardLike, format: str = "line") -> str:
    """Write a board or puzzle as "line", "jsonl", "sbn", "url", "task", "pzprv3" or "grid"."""
    format = one_of("format", format, WRITE_FORMATS)
    return write_record(board) if format == "jsonl" else _BOARD_WRITERS[format](as_board(board))


def file_text(board: BoardLike, format: str) -> str:
    """A board as it stands in a file of many."""
    return dumps(board, format) + ("\n" if format in ONE_LINE_FORMATS else "\n\n")
