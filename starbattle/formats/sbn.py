"""Star Battle Notation, as StarBattleLab writes it, and its share links."""

import re
import string
from urllib.parse import unquote

from ..board import Board
from ..board.grid import check_size
from ..errors import InputError
from .reading.found import Found, check_square
from .reading.walls import from_digits, regions_within, to_digits, walls_of

SBN_START = re.compile(r"([4-9A-Z])\1[1-9][We][\w-]*(?:~\S*)?$|\S*[?&]sbn=")
_HEADER = re.compile(r"([1-9A-Z])([1-9A-Z])([1-9]).")
_DIGITS = string.digits + string.ascii_uppercase + string.ascii_lowercase + "-_"
_BITS = 6
_SIZES = range(4, 26)


def _padding(size: int) -> int:
    return -2 * size * (size - 1) % _BITS


def read_sbn(text: str) -> Found:
    if link := re.search(r"[?&]sbn=([^&#\s]*)", text):
        text = unquote(link[1])
    header = _HEADER.match(text)
    if header is None:
        raise InputError("the SBN string is cut off or damaged: it should begin like AA2W")
    size = _DIGITS.index(header[1])
    check_square(size, _DIGITS.index(header[2]))
    check_size(size)
    half = size * (size - 1)
    wanted = (2 * half + _padding(size)) // _BITS
    body = text[header.end() :].partition("~")[0]
    bits = from_digits(body, wanted, _DIGITS, "the SBN string")[_padding(size) :]
    right, below = bits[:half].reshape(size, size - 1), bits[half:].reshape(size, size - 1).T
    return Found(regions_within(right, below), int(header[3]))


def write_sbn(board: Board) -> str:
    if board.size not in _SIZES or board.stars > 9:
        raise InputError("the sbn format holds sizes 4 to 25 and up to 9 stars: use url or grid")
    right, below = walls_of(board, "sbn")
    bits = [False] * _padding(board.size) + right.ravel().tolist() + below.T.ravel().tolist()
    return f"{_DIGITS[board.size] * 2}{board.stars}W{to_digits(bits, _DIGITS)}"
