"""Walls drawn in text, as in our own terminal picture."""

import re
from collections.abc import Iterator, Sequence

import numpy as np

from ..board.grid import FREE_LABEL, MAX_SIZE, check_size
from ..errors import InputError
from .reading.found import Found, cells_with
from .reading.readers import Section
from .reading.text import Line, Lines
from .reading.walls import regions_between_voids, regions_within

_STROKE = r"[-+=|\u2500-\u257f]"
_TOP = re.compile(rf"(?:\+|[\u2500-\u257f]){_STROKE}{{7,}}")
_CAPTION = re.compile(r"Place ([0-9]{1,2}) stars? in every|Rating: |Seed: |Line: (\S+)")
_HEAVY, _SOLID = "━┃═║=#█", "-|─│"
_VOIDS, _GIVEN, _EMPTY = ["###", "▒▒▒"], ["(*)", "(★)"], [".", "·"]
_SMALLEST = 2


def begins_drawing(lines: Lines) -> bool:
    second = lines.peek(1) if _TOP.fullmatch(lines.head) else None
    return bool(second and re.match(_STROKE, second.text))


def _read_walls(picture: Sequence[Line]) -> Found:
    size, first = len(picture) // 2, picture[1]
    check_size(size)
    pitch, spare = divmod(len(first.text) - 1, size)
    if spare or size < _SMALLEST or pitch < _SMALLEST or len(picture) % 2 == 0:
        raise InputError(
            "the drawn board is cut off or not square: copy all of its lines", code="damaged"
        )
    texts = [(" " * x.indent + x.text)[first.indent :].ljust(len(first.text)) for x in picture]
    cells = [[t[c * pitch + 1 : (c + 1) * pitch].strip() for c in range(size)] for t in texts[1::2]]
    if all(map(all, cells)) and len({label for row in cells for label in row}) == size:
        return Found(cells)
    right = np.array([[t[c * pitch] for c in range(1, size)] for t in texts[1::2]])
    below = np.array([[t[c * pitch + pitch // 2] for c in range(size)] for t in texts[2:-1:2]])
    strokes = list(_HEAVY if np.isin(right, list(_HEAVY)).any() else _SOLID)
    walls, is_void = (np.isin(right, strokes), np.isin(below, strokes)), np.isin(cells, _VOIDS)
    is_free = np.isin(cells, [FREE_LABEL])
    if is_free.any() and np.isin(cells, _EMPTY).any():
        raise InputError(
            "a drawn draft is not read: give its line, or its grid", code="cannot_read"
        )
    rows = (
        regions_between_voids(*walls, is_void)
        if (is_void | is_free).any()
        else regions_within(*walls)
    )
    return Found(rows, given=cells_with(cells, _GIVEN))


def read_drawing(lines: Lines) -> Iterator[Found | str]:
    picture = [lines.take()]
    while (line := lines.peek()) and re.match(_STROKE, line.text) and len(picture) < 4 * MAX_SIZE:
        if line.after_gap:
            break
        picture.append(lines.take())
    stars = spelt = None
    while caption := _CAPTION.match(lines.head):
        stars, spelt = int(caption[1]) if caption[1] else stars, caption[2] or spelt
        lines.take()
    yield spelt or _read_walls(picture)._replace(stars=stars)


DRAWING_READER = Section(begins_drawing, read_drawing)
