"""Numbered lines from a file, however it was saved, in bounded memory."""

import io
import itertools
import math
import re
import unicodedata
from collections import deque
from collections.abc import Iterable, Iterator
from typing import IO, NamedTuple

import charset_normalizer

from ...errors import InputError

MAX_LINE = 1_000_000
MAX_JSON = 100_000_000
# A minified JSON document is all one line, so such a line may be as long as a document.
_JSON_START = re.compile(r'\ufeff?\s*(?:\{|\[\s*(?:[\[{]|"[^"]{4}))')
# Normalising Unicode can take quadratic time. A longer line was written by a program, and has no
# need of it.
_LONGEST_NORMALISED = 10_000

# The encoding is judged from the "head" of a file: at least this much of its start.
HEAD_BYTES = 4096
_BYTE_ENCODINGS = ["utf_8", "cp1252"]
_ENCODINGS = [*_BYTE_ENCODINGS, "utf_16", "utf_16_le", "utf_16_be", "utf_32"]
_BINARY = {b"PK\x03\x04": "a zip or spreadsheet file", b"%PDF": "a PDF"}
_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u200e\u200f\u2060\ufe0e\ufe0f\x1a"))
_CURLY_QUOTES = str.maketrans("\u2018\u2019\u201c\u201d\u201e", '\'\'"""')


class Line(NamedTuple):
    number: int
    text: str
    #: Whether a blank line came before it.
    after_gap: bool
    indent: int = 0
    #: The line as it stands in the file. `text` is trimmed, and has its Unicode normalised.
    verbatim: str = ""


def decoded(stream: io.BufferedReader) -> IO[str]:
    """Read bytes as UTF-8, 16 or 32, or as Windows-1252."""
    head = stream.peek()
    for magic, kind in _BINARY.items():
        if head.startswith(magic):
            raise InputError(
                f"this is {kind}, not text: save the grid as CSV or plain text", code="cannot_read"
            )
    readings = charset_normalizer.from_bytes(
        _whole_lines(head),
        cp_isolation=_ENCODINGS,
        threshold=math.inf,  # A grid is no language, and looks like noise in every encoding.
        preemptive_behaviour=False,
    )
    # The reading with the fewest characters wins, because a wrong encoding usually turns one
    # character into several. A reading with no line break comes last.
    best = min(
        readings, key=lambda text: len(str(text)) if "\n" in str(text) else math.inf, default=None
    )
    encoding = best.encoding if best else "utf_8"
    # A later byte may not fit the encoding. It is kept distinct, since it may be a region's label.
    return io.TextIOWrapper(
        stream, encoding, "surrogateescape" if encoding in _BYTE_ENCODINGS else "replace"
    )


def _whole_lines(head: bytes) -> bytes:
    """The head of a file, less the line that it cuts through, which may end in half a character.

    It is padded to a multiple of four bytes, so that UTF-16 and UTF-32 can still decode it.
    """
    lines = head.rpartition(b"\n")[0] if len(head) >= HEAD_BYTES else b""
    return lines + b" " * (-len(lines) % 4) or head


def _lines(stream: IO[str]) -> Iterator[Line]:
    after_gap = False
    for number in itertools.count(1):
        text = verbatim = stream.readline(MAX_LINE + 1)
        if not text:
            return
        most = MAX_LINE
        if len(text.rstrip("\n")) > most and _JSON_START.match(text):
            most = MAX_JSON
            text = verbatim = text + stream.readline(MAX_JSON - MAX_LINE)
        if len(text.rstrip("\n")) > most:
            raise InputError(
                f"the line is over {most:,} characters: split the file",
                code="too_large",
                line=number,
            )
        if len(text) < _LONGEST_NORMALISED and (not text.isascii() or "\x1a" in text):
            text = unicodedata.normalize("NFKC", text.translate(_INVISIBLE)).translate(
                _CURLY_QUOTES
            )
        if text.strip(" \t\r\n\f\v,;\"'"):  # A spreadsheet's empty row is only separators.
            indent = len(text) - len(text.lstrip())
            yield Line(number, text.lstrip("\ufeff").strip(), after_gap, indent, verbatim)
            after_gap = False
        else:
            after_gap = True


class Lines:
    """The lines of a stream that are not blank, with a view of those to come."""

    def __init__(self, stream: IO[str]) -> None:
        self._source: Iterator[Line] = _lines(stream)
        self._ahead: deque[Line] = deque()
        #: Whether the rest has been searched as a program, which is worth doing only once.
        self.is_searched = False

    @classmethod
    def of(cls, lines: Iterable[Line]) -> "Lines":
        """A view of some lines that have been read already."""
        view = cls(io.StringIO())
        view._ahead.extend(lines)
        return view

    def peek(self, offset: int = 0) -> Line | None:
        while len(self._ahead) <= offset:
            line = next(self._source, None)
            if line is None:
                return None
            self._ahead.append(line)
        return self._ahead[offset]

    @property
    def head(self) -> str:
        """The text of the next line."""
        line = self.peek()
        return line.text if line else ""

    def take(self) -> Line:
        self.peek()
        return self._ahead.popleft()

    def skip_all(self) -> None:
        self._source = iter(())
        self._ahead.clear()

    def upcoming(self) -> Iterator[Line]:
        for offset in itertools.count():
            line = self.peek(offset)
            if line is None:
                return
            yield line
