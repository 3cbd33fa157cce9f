"""The two formats of the pzpr editor: puzz.link URLs and pzprv3 files."""

import re
import string
from collections.abc import Iterator
from urllib.parse import unquote

import numpy as np

from ..board import Board
from ..board.grid import check_size
from ..errors import InputError
from .reading.found import Found, check_square
from .reading.text import Lines
from .reading.tokens import without_strings
from .reading.walls import from_digits, regions_within, to_digits, walls_of

URL_START = re.compile(
    r"(?:https?://|(?:\S{0,200}[?&])?(?:starbattle(?:_edit|_play)?/|pzprv3[.0-9]*/))", re.I
)
FILE_START = re.compile(r"pzprv3(?:\.\d+)?$")
_URL = re.compile(r"starbattle(?:_edit|_play)?/(?:[^/\d][^/]*/)?([^&#\s]*)", re.I)
_DIGITS = string.digits + "abcdefghijklmnopqrstuv"
_BITS = 5
_MARKS_ROW = re.compile(r"[#+.](?: +[#+.])*")


def read_url(text: str) -> Found:
    text = unquote(text)
    if (start := text.find("pzprv3")) >= 0:
        return _read_fields(iter(text[start:].split("/")))
    match = _URL.search(text)
    if match is None:
        raise InputError("this link holds no Star Battle puzzle, or is cut off: copy it in full")
    parts = re.fullmatch(r"([0-9]{1,6})/([0-9]{1,6})/([0-9]{1,6})/([^/]*)/?.*", match[1])
    if parts is None or not int(parts[1]):
        raise InputError("the URL is cut off: it should end in width/height/stars/walls")
    size = int(parts[1])
    check_square(size, int(parts[2]))
    check_size(size)
    half = size * (size - 1)
    digits = -(-half // _BITS)
    bits = from_digits(parts[4].lower(), 2 * digits, _DIGITS, "the URL")
    right, below = bits[:half], bits[digits * _BITS :][:half]
    regions = regions_within(right.reshape(size, size - 1), below.reshape(size - 1, size))
    return Found(regions, int(parts[3]))


def write_url(board: Board) -> str:
    body = "".join(to_digits(part.ravel().tolist(), _DIGITS) for part in walls_of(board, "url"))
    return f"https://puzz.link/p?starbattle/{board.size}/{board.size}/{board.stars}/{body}"


def _read_fields(fields: Iterator[str]) -> Found:
    next(fields)
    if (kind := next(fields, "").strip()).lower() != "starbattle":
        raise InputError(f"this pzprv3 file holds {kind[:20] or 'nothing'}, not starbattle")
    header = [next(fields, "").strip() for _ in range(4)]
    if not all(re.fullmatch("[0-9]{1,6}", field) for field in header) or not int(header[0]):
        raise InputError("the pzprv3 header is cut off: it needs height, width, stars and regions")
    size, width, stars, _ = map(int, header)
    check_square(width, size)
    check_size(size)
    rows = [next(fields, "").split() for _ in range(size)]
    for number, row in enumerate(rows, 1):
        if len(row) != size or not all(token.isdigit() for token in row):
            raise InputError(f"the pzprv3 grid is cut off: row {number} needs {size} numbers")
    # To pzpr the numbers only say where the walls are.
    labels = np.array(rows)
    return Found(regions_within(labels[:, 1:] != labels[:, :-1], labels[1:] != labels[:-1]), stars)


def read_file(lines: Lines) -> Found:
    """Read one pzprv3 file from its header on, and pass over its marks and metadata."""

    def fields() -> Iterator[str]:
        yield lines.take().text
        while (line := lines.peek()) and not FILE_START.match(line.text):
            yield lines.take().text

    try:
        return _read_fields(fields())
    finally:
        _skip_tail(lines)


def _skip_tail(lines: Lines) -> None:
    depth = 0
    while (line := lines.peek()) and not FILE_START.match(line.text):
        text = line.text
        if depth > 0 or text.startswith(("info:", "history:")):
            bare = without_strings(text)
            depth += bare.count("{") - bare.count("}")
        elif text == "__HISTORY__":
            depth = 1  # It runs to the end of the file.
        elif not _MARKS_ROW.fullmatch(text) and (line.after_gap or not URL_START.match(text)):
            return
        lines.take()


def write_file(board: Board) -> str:
    walls_of(board, "pzprv3")
    size = board.size
    header = ["pzprv3", "starbattle", *map(str, (size, size, board.stars, size))]
    rows = ["".join(f"{region} " for region in row) for row in board.regions.tolist()]
    return "\n".join(header + rows + [". " * size] * size)
