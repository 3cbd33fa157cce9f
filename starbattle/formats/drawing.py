"""Walls drawn in text, as in our own terminal picture.

Lines of cells alternate with lines of strokes, so a board of size n takes 2n + 1 lines.
"""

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
# Walls are the heavy strokes if a drawing has any, and otherwise the solid ones.
_HEAVY, _SOLID = "━┃═║=#█", "-|─│"
_VOIDS, _GIVEN, _EMPTY = ["###", "▒▒▒"], ["(*)", "(★)"], [".", "·"]
_SMALLEST = 2


def begins_drawing(lines: Lines) -> bool:
    second = lines.peek(1) if _TOP.fullmatch(lines.head) else None
    return bool(second and re.match(_STROKE, second.text))


def _read_walls(picture: Sequence[Line]) -> Found:
    size, first = len(picture) // 2, picture[1]
    check_size(size)
    cell_width, spare = divmod(len(first.text) - 1, size)
    if spare or size < _SMALLEST or cell_width < _SMALLEST or len(picture) % 2 == 0:
        raise InputError(
            "the drawn board is cut off or not square: copy all of its lines", code="damaged"
        )
    texts = [(" " * x.indent + x.text)[first.indent :].ljust(len(first.text)) for x in picture]
    cells = [
        [t[c * cell_width + 1 : (c + 1) * cell_width].strip() for c in range(size)]
        for t in texts[1::2]
    ]
    # If every cell is labelled with its region, the walls are not needed.
    if all(map(all, cells)) and len({label for row in cells for label in row}) == size:
        return Found(cells)
    right = np.array([[t[c * cell_width] for c in range(1, size)] for t in texts[1::2]])
    below = np.array(
        [[t[c * cell_width + cell_width // 2] for c in range(size)] for t in texts[2:-1:2]]
    )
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
    stars = one_line = None
    while caption := _CAPTION.match(lines.head):
        stars, one_line = int(caption[1]) if caption[1] else stars, caption[2] or one_line
        lines.take()
    # A "Line:" caption has the board in the line format, which is surer than the drawing.
    yield one_line or _read_walls(picture)._replace(stars=stars)


DRAWING_READER = Section(begins_drawing, read_drawing)
