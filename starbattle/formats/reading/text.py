"""Numbered lines from a file, however it was saved, in bounded memory."""

import codecs
import io
import itertools
import unicodedata
from collections import deque
from collections.abc import Iterator
from typing import IO, NamedTuple

from ...errors import InputError

MAX_LINE = 1_000_000
_LONGEST_TYPED = 10_000  # Normalising can take quadratic time, and longer lines are a program's.

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_BINARY = {b"PK\x03\x04": "a zip or spreadsheet file", b"%PDF": "a PDF", b"\x89PNG": "a picture"}
_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u200e\u200f\u2060\ufe0e\ufe0f\x1a"))
_CURLY_QUOTES = str.maketrans("\u2018\u2019\u201c\u201d\u201e", '\'\'"""')


class Line(NamedTuple):
    number: int
    text: str
    #: Whether a blank line came before it.
    after_gap: bool


class LineError(InputError):
    """A fault, and the line that it is on."""

    def __init__(self, message: str, number: int = 0) -> None:
        super().__init__(message)
        self.number = number


def _windows_fallback(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode("cp1252", "replace"), error.end


codecs.register_error("starbattle.windows", _windows_fallback)


def decoded(stream: io.BufferedReader) -> IO[str]:
    """Read bytes as UTF-8, 16 or 32; bytes that are not UTF-8 are taken as Windows-1252."""
    head = stream.peek(64)[:64]
    for magic, kind in _BINARY.items():
        if head.startswith(magic):
            raise InputError(f"this is {kind}, not text: save the grid as CSV or plain text")
    encoding = next((name for mark, name in _MARKS if head.startswith(mark)), None)
    if encoding is None and head.count(0) * 3 >= len(head) > 0:
        encoding = "utf-16-le" if head[0] else "utf-16-be"
    errors = "replace" if encoding else "starbattle.windows"
    return io.TextIOWrapper(stream, encoding or "utf-8", errors)


def _lines(stream: IO[str]) -> Iterator[Line]:
    after_gap = False
    for number in itertools.count(1):
        text = stream.readline(MAX_LINE + 1)
        if not text:
            return
        if len(text.rstrip("\n")) > MAX_LINE:
            raise LineError(f"the line is over {MAX_LINE:,} characters: split the file", number)
        if len(text) < _LONGEST_TYPED and (not text.isascii() or "\x1a" in text):
            text = unicodedata.normalize("NFKC", text.translate(_INVISIBLE)).translate(
                _CURLY_QUOTES
            )
        if text.strip(" \t\r\n\f\v,;\"'"):  # A spreadsheet's empty row is only separators.
            yield Line(number, text.lstrip("\ufeff").strip(), after_gap)
            after_gap = False
        else:
            after_gap = True


class Lines:
    """The lines of a stream that are not blank, with a view of those to come."""

    def __init__(self, stream: IO[str]) -> None:
        self._source = _lines(stream)
        self._ahead: deque[Line] = deque()

    def peek(self, offset: int = 0) -> Line | None:
        while len(self._ahead) <= offset:
            line = next(self._source, None)
            if line is None:
                return None
            self._ahead.append(line)
        return self._ahead[offset]

    def take(self) -> Line:
        self.peek()
        return self._ahead.popleft()

    def upcoming(self) -> Iterator[Line]:
        for offset in itertools.count():
            line = self.peek(offset)
            if line is None:
                return
            yield line
