"""INPUT: a file, `-`, or the puzzle's own text."""

import io
import os
import re
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, cast

import typer

from ..board import Board
from ..errors import InputError
from ..formats.reading.reader import Entry, read_file, read_stream, read_text
from ..formats.reading.scanner import READ_FORMATS, one_line_format
from ..formats.reading.text import decoded
from .console import BAD_INPUT, notice

INPUT_HELP = "A file, - for standard input, or the puzzle's text or URL itself."

Source = Annotated[str, typer.Argument(metavar="INPUT", help=INPUT_HELP)]
Stars = Annotated[int | None, typer.Option(help="Stars per region; overrides the text's own.")]
From = Annotated[
    str | None,
    typer.Option("--from", help=f"Skip detection, and read as: {', '.join(READ_FORMATS)}."),
]
Json = Annotated[bool, typer.Option("--json", help="Print one JSON object for each board.")]
TimeLimit = Annotated[float | None, typer.Option(help="Seconds allowed for each puzzle.")]
SeedText = Annotated[str | None, typer.Option(help="Any integer or text; fresh if not given.")]

_FILE_NAME = re.compile(r"[^\n?]*\.(?:txt|jsonl?|sbn|[ct]sv)", re.I)
_PUZZLE_TEXT = re.compile(r"[\[{]|[0-9]+,[0-9]|.*\n")


class Boards:
    """The boards of an INPUT. A bad one is reported and passed over, and sets `status`."""

    def __init__(self, source: str, stars: int | None, format: str | None) -> None:
        self.status = 0
        self._source = source
        if source == "-":
            stream = decoded(cast(io.BufferedReader, sys.stdin.buffer))
            self._entries = read_stream(stream, "standard input", stars, format)
        elif not os.path.exists(source) and _is_puzzle_text(source, format):
            self._entries = read_text(source, stars, format)
        else:
            self._entries = read_file(source, stars, format)

    def __iter__(self) -> Iterator[Entry]:
        for entry in self._entries:
            if isinstance(entry, InputError):
                self.fail(entry)
            else:
                yield entry

    def fail(self, message: object, status: int = BAD_INPUT) -> None:
        notice(message)
        self.note(status)

    def note(self, status: int) -> None:
        self.status = max(self.status, status)

    def all_sound(self, most: int) -> list[Board]:
        """Every board, for a product that must not silently lack one."""
        boards = []
        for entry in self:
            boards.append(entry.board)
            if len(boards) > most:
                break  # The caller refuses so many.
        if self.status:
            raise InputError("nothing was written: mend or remove the puzzles named above")
        return boards

    def protect_from(self, output: Path | None) -> None:
        is_file = output is not None and output.exists() and os.path.exists(self._source)
        if is_file and output is not None and output.samefile(self._source):
            raise InputError(f"{output} is the input: choose another file to write")


def _is_puzzle_text(source: str, format: str | None) -> bool:
    if _FILE_NAME.fullmatch(source):
        return False
    return bool(format or one_line_format(source.strip()) or _PUZZLE_TEXT.match(source))
