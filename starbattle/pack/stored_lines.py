"""Finds the puzzles in a pack that is to be resumed, among whatever its owner has added."""

import codecs
import io
import json
from collections.abc import Iterator
from typing import IO, Any, NamedTuple

from .._support.files import FilePath
from ..board import Board
from ..errors import ErrorCode, InputError
from ..formats.grid import is_comment
from ..formats.pack_record import read_record
from ..formats.reading.found import Found
from ..formats.reading.text import MAX_LINE, Lines
from ..formats.registry import Format
from ..formats.scanner import Scanner, one_line_format


class StoredLine(NamedTuple):
    number: int
    #: Where the line begins in the file, in bytes.
    offset: int
    text: str


class StoredPuzzle(NamedTuple):
    line: int
    found: Found

    @property
    def record(self) -> dict[str, Any]:
        """Empty in a format that stores only boards."""
        return self.found.record or {}

    def board(self, usual_stars: int) -> Board:
        return Board(self.found.rows, self.found.stars or usual_stars, self.found.given)


class StoredLines:
    """A file with a puzzle to a line. Its lines are read again on each use, to bound memory."""

    def __init__(
        self,
        stream: IO[bytes],
        path: FilePath,
        format: Format,
        refusal_code: ErrorCode = "cannot_resume",
    ) -> None:
        self._refusal_code = refusal_code
        self._stream, self.path, self.format = stream, path, format
        self.length = stream.seek(0, io.SEEK_END)
        stream.seek(0)
        first = stream.readline(MAX_LINE)
        if first.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE, codecs.BOM_UTF32_BE)):
            raise self.refusal("is in UTF-16 or UTF-32: save it as UTF-8, and try again")
        if b"\r" in first.strip():
            raise self.refusal("ends its lines with CR alone: save it with LF or CRLF")
        self._start = len(codecs.BOM_UTF8) if first.startswith(codecs.BOM_UTF8) else 0
        self.newline = "\r\n" if first.endswith(b"\r\n") else "\n"
        #: Where a document's closing brackets begin, if it has them.
        self.closed_at: int | None = None
        #: The last line, if no newline ends it. An interruption may have torn it.
        self.unended: StoredLine | None = None
        #: The first line that is neither blank nor a comment.
        self.first: StoredLine | None = None
        for line in self._lines():
            self._survey(line)

    def refusal(self, reason: str) -> InputError:
        return InputError(f"{self.path} {reason}", code=self._refusal_code)

    def _lines(self) -> Iterator[StoredLine]:
        number, offset = 1, self._stream.seek(self._start)
        while data := self._stream.readline(MAX_LINE):
            if len(data) == MAX_LINE and not data.endswith(b"\n"):
                raise self.refusal(f"is no pack: line {number} is over {MAX_LINE:,} bytes long")
            yield StoredLine(number, offset, data.decode(errors="replace"))
            number, offset = number + 1, offset + len(data)

    def _survey(self, line: StoredLine) -> None:
        text, format = line.text.strip(), self.format
        if self.closed_at is not None:
            if text:
                raise self.refusal(
                    f"goes on after the end of its document: move line {line.number} elsewhere"
                )
        elif text and text in (format.closing[:1], format.closing, format.opening + format.closing):
            self.closed_at = line.offset
        else:
            if not line.text.endswith("\n"):
                self.unended = line
            if self.first is None and text and not is_comment(text):
                self.first = line

    def puzzles(self, *, with_unended: bool) -> Iterator[StoredPuzzle]:
        for line in self._lines():
            if line.offset == self.closed_at or (line == self.unended and not with_unended):
                return
            if puzzle := self.read(line):
                yield puzzle

    def holds_puzzle(self, line: StoredLine) -> bool:
        try:
            return self.read(line) is not None
        except InputError:
            return False

    def read(self, line: StoredLine) -> StoredPuzzle | None:
        """The line's puzzle, or None for any other text. A damaged puzzle is an error."""
        text = line.text.strip()
        if not text or is_comment(text):
            return None
        try:
            found = self._read_record(text) if self.format.holds_records else self._read_board(text)
            if found is None:
                return None
            puzzle = StoredPuzzle(line.number, found)
            puzzle.board(1)
        except (ValueError, RecursionError) as error:
            cause = error if isinstance(error, InputError) else "it is not one whole record"
            cure = "Mend that line, or delete it if it is the last"
            raise self.refusal(f"is damaged at line {line.number}: {cause}. {cure}") from None
        return puzzle

    def unframed(self, text: str) -> str:
        return text.removeprefix(self.format.opening).removeprefix(self.format.joiner)

    def _read_record(self, text: str) -> Found | None:
        if not (text := self.unframed(text)).startswith("{"):
            return None
        record = json.loads(text)
        return read_record(record) if "board" in record else None

    def _read_board(self, text: str) -> Found | None:
        for _, found in Scanner(Lines(io.StringIO(text)), self.format):
            if isinstance(found, Found):
                return found
            if (format := one_line_format(text)) and format.name == self.format.name:
                raise found
        return None
