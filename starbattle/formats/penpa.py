"""Penpa+ links: a deflated drawing, whose thick edges are the walls."""

import base64
import itertools
import json
import re
import zlib
from typing import Any
from urllib.parse import unquote

import numpy as np

from ..board.grid import check_size
from ..errors import InputError
from .reading.cell_lists import whole
from .reading.found import VARIANT_NOTE, Found, check_square
from .reading.walls import regions_within

PENPA_START = re.compile(r"\S{0,200}(?:penpa\S{0,99}[#?&]|[#?]m=(?:edit|solve)&)p=")
MAX_INFLATED = 2_000_000

_PADDING = 4  # Penpa+ numbers its points on a sheet this much wider than the drawing.
_WALL_STYLES = (2, 21)
_QUESTION_LINE, _CELLS_LINE = 3, 5
_EDGES, _NUMBERS, _SYMBOLS, _SHADING = "zE", "zN", "zY", "zS"


def _inflated(link: str) -> list[str]:
    data = unquote(re.split("[#?&]p=", link)[1].partition("&")[0])
    inflater = zlib.decompressobj(-zlib.MAX_WBITS)
    text = inflater.decompress(base64.b64decode(data + "=="), MAX_INFLATED)
    if len(text) >= MAX_INFLATED:
        raise InputError(
            f"the Penpa+ link inflates to over {MAX_INFLATED:,} bytes: it is no board",
            code="too_large",
        )
    if not inflater.eof:
        raise EOFError
    return text.decode().split("\n")


def _layer(text: str) -> Any:
    """JSON, once the shortened keys have their quotes back."""
    return json.loads(re.sub(r'("[^"]*")|\bz\w\b', lambda match: match[1] or f'"{match[0]}"', text))


def _read(lines: list[str]) -> Found:
    kind, columns, rows = lines[0].split(",")[:3]
    if kind != "square":
        raise InputError(
            "this Penpa+ link is not of a square grid, so it is no Star Battle", code="no_puzzle"
        )
    width, layer = int(columns) + _PADDING, _layer(lines[_QUESTION_LINE])
    points = set(itertools.accumulate(json.loads(lines[_CELLS_LINE])))
    (top, left), (bottom, right) = divmod(min(points), width), divmod(max(points), width)
    size = right - left + 1
    check_square(size, bottom - top + 1)
    check_size(size)
    walls = {edge for edge, style in layer[_EDGES].items() if style in _WALL_STYLES}
    origin = width * (int(rows) + _PADDING) + top * width + left
    corners = [[origin + row * width + column for column in range(size)] for row in range(size)]
    beside = np.array([[f"{c - width},{c}" in walls for c in row[:-1]] for row in corners])
    under = np.array([[f"{c - 1},{c}" in walls for c in row] for row in corners[:-1]])
    counts = [whole(n[0]) for at, n in layer[_NUMBERS].items() if int(at) not in points]
    clues = {int(at) for key in (_NUMBERS, _SYMBOLS, _SHADING) for at in layer[key]} & points
    return Found(
        regions_within(beside, under),
        counts[0] if len(counts) == 1 else None,
        note=VARIANT_NOTE if clues or len(counts) > 1 or len(points) < size * size else "",
    )


def read_penpa(text: str) -> Found:
    try:
        return _read(_inflated(text))
    except InputError:
        raise
    except (EOFError, zlib.error, ValueError, LookupError, TypeError, AttributeError):
        raise InputError(
            "the Penpa+ link is cut off or damaged: copy it again in full", code="damaged"
        ) from None
