"""Star Battle Notation (SBN), as the StarBattleLab app writes it, and its share links.

A string such as AA2W... gives the size twice as one digit (A is 10), the star count, and then "W",
or "e" if it has a player's marks. The walls follow, six to a digit, and then any marks, three cells
to a digit.
"""

import re
import string
from urllib.parse import unquote

from ..board import Board
from ..board.grid import check_size, square_rows
from ..board.walls import Walls, walls_round
from ..errors import InputError
from .reading.found import Found, Marks, cells_with, check_square
from .reading.readers import OneLine
from .reading.walls import Digits, check_walls_suffice, lettered_within

_START = re.compile(r"([4-9A-Z])\1[1-9][We][\w-]*(?:~\S*)?$|\S*[?&]sbn=")
_HEADER = re.compile(r"([1-9A-Z])([1-9A-Z])([1-9]).")
_LINK = re.compile(r"[?&]sbn=([^&#\s]*)")
_DIGITS = string.digits + string.ascii_uppercase + string.ascii_lowercase + "-_"
_WALL_DIGITS = Digits(_DIGITS)
_SIZES = range(4, 26)
_CROSS, _STAR = 1, 2


def _padding(size: int) -> int:
    """The number of zero bits before the walls, which make them fill whole digits."""
    return -2 * size * (size - 1) % _WALL_DIGITS.width


def _transposed(bits: bytes, width: int) -> bytes:
    """Swap rows and columns, because SBN lists the walls under the cells column by column."""
    return b"".join([bits[start::width] for start in range(width)])


def read_sbn(text: str) -> Found:
    if link := _LINK.search(text):
        text = unquote(link[1])
    header = _HEADER.match(text)
    if header is None:
        raise InputError(
            "the SBN string is cut off or damaged: it should begin like AA2W", code="damaged"
        )
    size = _DIGITS.index(header[1])
    check_square(size, _DIGITS.index(header[2]))
    check_size(size)
    walls_each_way = size * (size - 1)
    wanted = (2 * walls_each_way + _padding(size)) // _WALL_DIGITS.width
    body = text[header.end() :].partition("~")[0]
    bits = _WALL_DIGITS.read(body, wanted, "the SBN string")[_padding(size) :]
    walls = Walls(bits[:walls_each_way], _transposed(bits[walls_each_way:], size - 1))
    marks = _marks(body[wanted:], size) if header[0].endswith("e") else ()
    return Found(lettered_within(walls), int(header[3]), marks=marks)


def _marks(digits: str, size: int) -> list[Marks]:
    """Each possible reading of the marks.

    The web app writes two blank cells before the first real one, and its older Python version
    writes none. The string does not say which wrote it, so both readings are kept where both fit.
    """
    values = [_DIGITS.find(digit) >> shift & 3 for digit in digits for shift in (4, 2, 0)]
    readings = []
    for start in (2, 0):
        end = start + size * size
        if 0 <= len(values) - end < 3 and not any(values[:start] + values[end:]):
            rows = square_rows(values[start:end], size)
            readings.append(Marks(cells_with(rows, [_STAR]), cells_with(rows, [_CROSS])))
    return readings or [Marks(unclear=[divmod(place, size) for place in range(size * size)])]


def write_sbn(board: Board) -> str:
    if board.size not in _SIZES or board.stars > 9:
        raise InputError(
            "the sbn format holds sizes 4 to 25 and up to 9 stars: use url or grid",
            code="cannot_hold",
        )
    check_walls_suffice(board, "sbn")
    right, below = walls_round(board)
    bits = bytes(_padding(board.size)) + right + _transposed(below, board.size)
    return f"{_DIGITS[board.size] * 2}{board.stars}W{_WALL_DIGITS.written(bits)}"


SBN_READER = OneLine(
    _START, read_sbn, sure_start=re.compile(r"\S*[?&]sbn="), resembles_grid_row=True
)
