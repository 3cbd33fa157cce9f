"""Links to puzz.link and pzv.jp.

A link ends in starbattle/width/height/stars/walls. The walls beside the cells come first and then
those under them, five to a digit, and each of the two lists is padded to a whole digit. A link may
instead hold a whole pzprv3 file, with "/" between its lines.
"""

import re
import string
from urllib.parse import unquote

from ..board.grid import Board, check_size
from ..board.walls import Walls, walls_round
from ..errors import InputError
from .pzprv3 import read_fields, with_marks
from .reading.found import Found, check_square
from .reading.readers import OneLine
from .reading.walls import Digits, check_walls_suffice, lettered_within

_START = re.compile(
    r"(?:https?://|(?:\S{0,200}[?&])?(?:starbattle(?:_edit|_play)?/|(?:v:\w*/)?pzprv3[.0-9]*/))",
    re.I,
)
_URL = re.compile(r"starbattle(?:_edit|_play)?/(?:[^/\d][^/]*/){0,3}([^&#\s]*)", re.I)
_FIELDS = re.compile(r"([0-9]{1,6})/([0-9]{1,6})/([0-9]{1,6})/([^/]*)/?.*")
_DIGITS = Digits(string.digits + "abcdefghijklmnopqrstuv")


def read_url(text: str) -> Found:
    text = unquote(text)
    if (start := text.find("pzprv3")) >= 0:
        fields = iter(text[start:].split("/"))
        found = with_marks(read_fields(fields), fields)
        return found.flagged(_variant_in(text[:start]))
    match = _URL.search(text)
    if match is None:
        raise InputError(
            "this link holds no Star Battle puzzle, or is cut off: copy it in full",
            code="no_puzzle",
        )
    parts = _FIELDS.fullmatch(match[1])
    if parts is None or not int(parts[1]):
        raise InputError(
            "the URL is cut off: it should end in width/height/stars/walls", code="damaged"
        )
    size = int(parts[1])
    check_square(size, int(parts[2]))
    check_size(size)
    walls_each_way = size * (size - 1)
    digits = -(-walls_each_way // _DIGITS.width)
    bits = _DIGITS.read(parts[4].lower(), 2 * digits, "the URL")
    regions = lettered_within(
        Walls(bits[:walls_each_way], bits[digits * _DIGITS.width :][:walls_each_way])
    )
    return Found(regions, int(parts[3])).flagged(_variant_in(text[: match.end()]))


def _variant_in(link: str) -> str:
    match = re.search(r"(?:^|[/?&])(v:\w*)", link, re.ASCII)
    return match[1] if match else ""


def write_url(board: Board, variant: str = "") -> str:
    check_walls_suffice(board, "url")
    body = "".join(map(_DIGITS.written, walls_round(board)))
    flag = variant and f"{variant}/"
    return f"https://puzz.link/p?starbattle/{flag}{board.size}/{board.size}/{board.stars}/{body}"


def _holds_pzprv3_file(text: str) -> bool:
    """Whether a link holds a whole pzprv3 file, in which "#" stands for a star.

    A comment after "#", or a label after a tab, is no part of the link.
    """
    return "pzprv3" in text.partition("#")[0].partition("\t")[0]


URL_READER = OneLine(
    _START,
    read_url,
    sure_start=re.compile(r"\S*starbattle/[0-9]+/"),
    owns_every_hash=_holds_pzprv3_file,
)
