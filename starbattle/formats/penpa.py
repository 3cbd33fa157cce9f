"""Links to Penpa+, a general editor for drawing puzzles.

A link holds a compressed text, with one part of the drawing on each line. Penpa+ knows nothing of
regions, so they are found from the thick edges, and the star count is a number written outside the
board. Everything is placed at numbered "points": first the centre of each cell of the sheet, row by
row, and then each corner. The "question" is the layer that the setter draws.
"""

import base64
import contextlib
import itertools
import json
import re
import zlib
from collections.abc import Collection, Sequence
from html import unescape
from typing import Any, NamedTuple
from urllib.parse import unquote

import numpy as np

from ..board.cells import Cell
from ..board.grid import FREE, VOID, Board, check_size, is_draft
from ..errors import InputError
from .reading.cell_lists import whole
from .reading.found import VARIANT_NOTE, Found, check_square
from .reading.readers import OneLine
from .reading.walls import draft_within, refuse_split_regions, regions_between_voids, regions_within

_START = re.compile(r"\S{0,200}(?:penpa\S{0,99}[#?&]|[#?]m=(?:edit|solve)&)p=")
MAX_INFLATED = 2_000_000
MAX_TITLE = 400

_ADDRESS = "https://swaroopg92.github.io/penpa-edit/"
_PADDING = 4  # Penpa+ numbers its points on a sheet this much wider than the drawing.
# The boards that we write have this many empty cells round them, where the star count stands.
_MARGIN = 1
_CELL_PIXELS = 38
# Penpa's codes for the thick edge that we write and those that we read, for shades, and for stars.
_WALL, _WALL_STYLES = 2, (2, 21)
_BLACK, _GREYS = 4, (1, 3, 8)
# Given stars are white, and the solver's are black. A click on a given star puts a black one on it
# and fails the answer check, so the solver must be able to see that it is there.
_BLACK_STAR, _WHITE_STAR = [2, "star", 2], [1, "star", 2]
_BLUE, _YELLOW = 5, 7
# Walls alone do not show which area of a draft is free, so free cells are shaded yellow. A yellow
# cell with this "?" in it, under the board's first column, marks the link as a draft. In a link
# without that cell, yellow is read as decoration.
_FREE_KEY = ["?", 1, "1"]
# Which lines of the text hold the question, and the list of the cells that are on the board.
_QUESTION_LINE, _CELLS_LINE = 3, 5
# The parts of the question layer that we read, and how Penpa+ shortens their names.
_SHORT_NAMES = {"zE": "lineE", "zN": "number", "zY": "symbol", "zS": "surface"}
# The parts of the question that we do not use. They are written empty.
_OTHER_OBJECTS = ("numberS", "line", "wall", "cage", "deletelineE")
_LISTS = ("thermo", "arrows", "direction", "squareframe", "polygon", "killercages", "nobulbthermo")


class Sheet(NamedTuple):
    """Where a board lies among Penpa's points."""

    width: int
    height: int
    top: int
    left: int

    def point(self, row: int, column: int) -> int:
        return (self.top + row) * self.width + self.left + column

    def edges(self, row: int, column: int) -> tuple[str, str]:
        """The edges to the right of a cell and under it, each between two corners."""
        corner = self.width * self.height + self.point(row, column)
        return f"{corner - self.width},{corner}", f"{corner - 1},{corner}"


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
    """Parse a layer. It is JSON, except that keys are shortened to bare codes such as zE."""

    def expanded(match: re.Match[str]) -> str:
        return match[1] or f'"{_SHORT_NAMES.get(match[0], match[0])}"'

    return json.loads(re.sub(r'("[^"]*")|\bz\w\b', expanded, text))


def _read(lines: list[str]) -> Found:
    kind, width, height = lines[0].split(",")[:3]
    if kind != "square":
        raise InputError(
            "this Penpa+ link is not of a square grid, so it is no Star Battle", code="no_puzzle"
        )
    # Each cell is stored as the difference between its point and the one before.
    points, layer = (
        set(itertools.accumulate(json.loads(lines[_CELLS_LINE]))),
        _layer(lines[_QUESTION_LINE]),
    )
    rows, columns = zip(*(divmod(point, int(width) + _PADDING) for point in points), strict=True)
    size = max(columns) - min(columns) + 1
    check_square(size, max(rows) - min(rows) + 1)
    check_size(size)
    sheet = Sheet(int(width) + _PADDING, int(height) + _PADDING, min(rows), min(columns))
    cells = {str(sheet.point(*cell)): cell for cell in itertools.product(range(size), range(size))}
    key = str(sheet.point(size, 0))
    has_key = layer["number"].get(key) == _FREE_KEY and layer["surface"].get(key) == _YELLOW
    if has_key:
        del layer["number"][key]
    counts = [whole(n[0]) for at, n in layer["number"].items() if int(at) not in points]
    given = [
        at
        for at, symbol in layer["symbol"].items()
        if at in cells and symbol[0] and symbol[1] == "star"
    ]
    absent = {at for at in cells if int(at) not in points}
    labels, voids = _regions(sheet, size, layer, absent, has_key)
    # Shading that only colours whole regions is a theme, so it is not counted as a clue.
    shades = {
        (labels[r][c], layer["surface"].get(at)) for at, (r, c) in cells.items() if at not in voids
    }
    is_theme = len(shades) == len(dict(shades)) and not {_BLACK, *_GREYS} & set(
        dict(shades).values()
    )
    marked = {*layer["number"], *layer["symbol"], *(() if is_theme else layer["surface"])}
    clues = marked & cells.keys() - {*given, *voids}
    return Found(
        labels,
        counts[0] if len(counts) == 1 else None,
        note=VARIANT_NOTE if clues or len(counts) > 1 else "",
        given=[cells[at] for at in given],
    )


def _regions(
    sheet: Sheet, size: int, layer: Any, absent: set[str], has_free_cells: bool
) -> tuple[list[str], set[str]]:
    """The rows of labels, and the points that are void.

    `absent` has the cells that were cut out of the board, which are always void. A shaded cell may
    be a void or only a decoration. So black cells are tried as voids, and then grey ones too, and a
    reading is taken only if the walls then enclose the right number of regions.
    """
    walls = {edge for edge, style in layer["lineE"].items() if style in _WALL_STYLES}
    cells = list(itertools.product(range(size), range(size)))
    has_wall = np.array([[edge in walls for edge in sheet.edges(*cell)] for cell in cells])
    right, below = has_wall.T.reshape(2, size, size)
    right, below = right[:, :-1], below[:-1]
    for shades in ([_BLACK], [_BLACK, *_GREYS]):
        voids = absent | {at for at, shade in layer["surface"].items() if shade in shades}
        is_void = np.array([str(sheet.point(*cell)) in voids for cell in cells]).reshape(size, size)
        if has_free_cells:
            is_free = [layer["surface"].get(str(sheet.point(*cell))) == _YELLOW for cell in cells]
            return draft_within(right, below, is_void, np.reshape(is_free, (size, size))), voids
        with contextlib.suppress(InputError):
            if is_void.any() or (shades != [_BLACK] and not right.any()):
                return regions_between_voids(right, below, is_void), voids
            return (regions_within(right, below), set())
    return regions_within(right, below), set()


def read_penpa(text: str) -> Found:
    try:
        return _read(_inflated(text))
    except InputError:
        raise
    except (EOFError, zlib.error, ValueError, LookupError, TypeError, AttributeError):
        raise InputError(
            "the Penpa+ link is cut off or damaged: copy it again in full", code="damaged"
        ) from None


def _deflated(text: str) -> str:
    return base64.b64encode(
        zlib.compress(text.encode(errors="replace"), 9, -zlib.MAX_WBITS)
    ).decode()


def _json(value: object) -> str:
    return json.dumps(value, separators=(",", ":"))


def _field(text: str) -> str:
    """Escape a text for the heading, which Penpa+ splits at commas and then shows as HTML.

    The browser's tab shows the title with its HTML entities undecoded. So a character is escaped
    only if the heading would otherwise misread it.
    """
    text = " ".join(text.split())
    if unescape(text) != text:
        text = text.replace("&", "&amp;")
    text = text.replace("<", "&lt;").replace(">", "&gt;")
    return re.sub("%(?=[0-9A-Fa-f]{2})", "&#37;", text).replace(",", "%2C")


def _heading(sheet: Sheet, size: int, title: str, author: str, rules: str) -> str:
    """The first line of the text: the sheet's size and centre, the title, author and rules."""
    side, middle = size + 2 * _MARGIN, size // 2
    pixels = _CELL_PIXELS * (side + 1)
    corner = sheet.width * sheet.height + sheet.point(middle - 1, middle - 1)
    centre = sheet.point(middle, middle) if size % 2 else corner
    rules = _field(rules).replace("&", "%2E").replace("=", "%2F")
    return (
        f"square,{side},{side},{_CELL_PIXELS},0,1,1,{pixels},{pixels},{centre},{centre},0,0,0,0,"
        f"Title: {_field(title)},Author: {_field(author)},,{rules},OFF,false"
    )


def _question(sheet: Sheet, board: Board, theme: Collection[int]) -> dict[str, Any]:
    grid, size = board.regions, board.size
    walls = [sheet.edges(*cell)[0] for cell in np.argwhere(grid[:, 1:] != grid[:, :-1]).tolist()]
    walls += [sheet.edges(*cell)[1] for cell in np.argwhere(grid[1:] != grid[:-1]).tolist()]
    shades = {VOID: _BLACK, **dict.fromkeys(theme, _BLUE)}
    surface, numbers = {}, {sheet.point(-1, size - 2): [str(board.stars), 1, "1"]}
    if is_draft(board):
        shades[FREE] = surface[sheet.point(size, 0)] = _YELLOW
        numbers[sheet.point(size, 0)] = _FREE_KEY
    for region, shade in shades.items():
        surface |= {sheet.point(*cell): shade for cell in np.argwhere(grid == region).tolist()}
    given = {sheet.point(*cell): _WHITE_STAR for cell in board.given}
    return {
        "surface": surface,
        "number": numbers,
        "symbol": {sheet.point(-1, size - 1): _BLACK_STAR, **given},
        "lineE": dict.fromkeys([] if board.shapeless else walls, _WALL),
        **{name: {} for name in _OTHER_OBJECTS},
        **{name: [] for name in _LISTS},
    }


def check_penpa_holds(board: Board) -> None:
    if board.size < 2:
        raise InputError(
            "the penpa format cannot hold a board of one cell: use line",
            code="cannot_hold",
        )
    refuse_split_regions(board, "penpa")


def write_penpa(
    board: Board,
    solution: Sequence[Cell],
    title: str,
    author: str,
    rules: str,
    theme: Collection[int],
) -> str:
    """A link for solving, with the star tool selected. With a solution, it checks the answer."""
    if len(title + author) > MAX_TITLE:
        raise InputError(
            f"the title and author are over {MAX_TITLE} characters: shorten them", code="too_large"
        )
    side, first = board.size + 2 * _MARGIN + _PADDING, _PADDING // 2 + _MARGIN
    sheet = Sheet(side, side, first, first)
    points = [sheet.point(*cell) for cell in itertools.product(range(board.size), repeat=2)]
    lines = {
        0: _heading(sheet, board.size, title, author, rules),
        1: _json([_MARGIN] * 4),
        2: '["2","2","1"]~"combi"~["star",3]',  # Dashed lines in a thick frame, and the star tool.
        _QUESTION_LINE: _json(_question(sheet, board, theme)),
        _CELLS_LINE: _json(np.diff(points, prepend=0).tolist()),
        6: '["Surface","Composite"]',  # The solver's tabs.
        7: '{"sol_star":true}',  # Only stars are checked.
        10: "[3,2,3]",  # The version of Penpa+.
        17: '["starbattle"]',
    }
    text = "\n".join(lines.get(number, "") for number in range(max(lines) + 1))
    # In Penpa+ a "z" begins a shortened key, so a real one is written as "zZ".
    link = f"{_ADDRESS}#m=solve&p={_deflated(text.replace('z', 'zZ'))}"
    stars = sorted(f"{sheet.point(*cell)},1E" for cell in solution if cell not in board.given)
    return f"{link}&a={_deflated(_json([[], [], [], [], [], stars]))}" if solution else link


# A link may keep its puzzle in the fragment: "#m=solve&p=...", or "#p=...".
PENPA_READER = OneLine(_START, read_penpa, sure_start=_START, after_own_hash="[mp]=")
