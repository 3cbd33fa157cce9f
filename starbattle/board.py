"""The board, its rules and its symmetries."""

import functools
import hashlib
import string
from collections import Counter
from collections.abc import Collection, Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, Protocol, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ._support.arguments import whole_number
from .errors import InputError

MAX_SIZE = 30
VOID = -1
VOID_LABEL = "@"
REGION_LETTERS = string.ascii_uppercase + "1234"
UNIT_KINDS = ("row", "column", "region")

Cell: TypeAlias = tuple[int, int]
Grid: TypeAlias = NDArray[np.int64]


class Board:
    """An n x n grid cut into n regions, with the number of stars that each must hold.

    `rows` holds one label per cell: strings, lists of any hashable labels, or a 2-D array.
    "@", None and -1 mark a void cell. Without `stars`, the usual count for the size is taken.
    """

    __slots__ = ("_cells", "_size", "_stars")

    def __init__(self, rows: Iterable[Iterable[Hashable]], stars: int | None = None) -> None:
        labels = _square(rows)
        self._size = len(labels)
        self._cells = _numbered(label for row in labels for label in row)
        count = int(np.frombuffer(self._cells, np.int16).max()) + 1
        if count != self._size:
            raise InputError(
                f"a {self._size}x{self._size} board needs {self._size} regions, "
                f"but this one has {count}: check the labels"
            )
        wanted = usual_stars(self._size) if stars is None else stars
        self._stars = whole_number("stars", wanted, 1, self._size)

    @property
    def size(self) -> int:
        return self._size

    @property
    def stars(self) -> int:
        """How many stars each row, column and region holds."""
        return self._stars

    @property
    def regions(self) -> Grid:
        """A read-only array of region numbers, from 0 by first appearance; -1 is a void cell."""
        grid = np.frombuffer(self._cells, np.int16).reshape(self._size, -1).astype(np.int64)
        grid.flags.writeable = False
        return grid

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Board):
            return NotImplemented
        return (self._cells, self._stars) == (other._cells, other._stars)

    def __hash__(self) -> int:
        return hash((self._cells, self._stars))

    def __reduce__(self) -> tuple[Any, ...]:
        return Board, (letter_rows(self), self._stars)

    def __repr__(self) -> str:
        return f"Board({letter_rows(self)!r}, stars={self._stars})"

    def __str__(self) -> str:
        from .render.terminal import plain_picture

        return plain_picture(self)

    def _repr_svg_(self) -> str:
        from .render.svg import to_svg

        return to_svg(self)


class HasBoard(Protocol):
    @property
    def board(self) -> Board: ...


BoardLike: TypeAlias = Board | HasBoard


def as_board(source: BoardLike) -> Board:
    """The board itself, or the board of a puzzle."""
    board = getattr(source, "board", source)
    if not isinstance(board, Board):
        raise InputError(
            f"expected a Board or a Puzzle, not {type(source).__name__}: "
            "make one with Board(rows) or loads(text)"
        )
    return board


def usual_stars(size: int) -> int:
    return 1 + sum(size >= start for start in (10, 14, 17, 21, 25))


def check_size(size: int) -> None:
    if size > MAX_SIZE:
        raise InputError(f"boards go up to {MAX_SIZE}x{MAX_SIZE}, and this one is {size} across")


def _square(rows: Iterable[Iterable[Hashable]]) -> list[list[Hashable]]:
    if isinstance(rows, str | bytes | Mapping):
        raise InputError("Board takes a list of rows: to read text, use loads(text)")
    try:
        given = rows.tolist() if isinstance(rows, np.ndarray) else list(rows)
        check_size(len(given))
        labels = [list(row) for row in given]
    except TypeError:
        raise InputError('Board takes rows of labels, such as ["AAB", "ACB", "CCB"]') from None
    if not labels:
        raise InputError("the board has no rows")
    usual = Counter(map(len, labels)).most_common(1)[0][0]
    for number, row in enumerate(labels, 1):
        if len(row) != usual:
            raise InputError(f"ragged rows: row {number} has {len(row)} cells, others have {usual}")
    if usual != len(labels):
        raise InputError(f"the board must be square, but has {len(labels)} rows of {usual} cells")
    return labels


def _numbered(labels: Iterable[Hashable]) -> bytes:
    numbers: dict[Hashable, int] = {VOID: VOID, VOID_LABEL: VOID, None: VOID}
    offset = len(numbers)
    try:
        cells = [numbers.setdefault(label, len(numbers) - offset) for label in labels]
    except TypeError:
        raise InputError("each cell must be one label, such as a letter or a number") from None
    return np.array(cells, np.int16).tobytes()


def letter_rows(board: Board) -> list[str]:
    letters = REGION_LETTERS + VOID_LABEL  # VOID indexes the last.
    return ["".join(letters[region] for region in row) for row in board.regions.tolist()]


def line_of(board: Board) -> str:
    """The board's lasting name: its size, its stars and a letter for each cell."""
    return f"{board.size}x{board.stars}.{''.join(letter_rows(board))}"


class Unit(NamedTuple):
    """A row, column or region, numbered from 0."""

    kind: str
    number: int

    def __str__(self) -> str:
        name = REGION_LETTERS[self.number] if self.kind == "region" else self.number + 1
        return f"{self.kind} {name}"


@functools.lru_cache(maxsize=4)
def unit_cells(board: Board) -> Mapping[Unit, Sequence[Cell]]:
    """The cells of every row, column and region, without the voids."""
    units: dict[Unit, list[Cell]] = {
        Unit(kind, number): [] for kind in UNIT_KINDS for number in range(board.size)
    }
    for row, regions in enumerate(board.regions.tolist()):
        for column, region in enumerate(regions):
            if region != VOID:
                for kind, number in zip(UNIT_KINDS, (row, column, region), strict=True):
                    units[Unit(kind, number)].append((row, column))
    return units


def beside(cell: Cell) -> set[Cell]:
    """The four cells that share an edge with a cell, on the board or off it."""
    row, column = cell
    return {(row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1)}


def patches(cells: Iterable[Cell]) -> list[list[Cell]]:
    """Split cells into the groups that are joined edge to edge, in reading order."""
    left = set(cells)
    groups = []
    for start in sorted(left):
        if start in left:
            left.remove(start)
            group = [start]
            for cell in group:
                joined = beside(cell) & left
                group += joined
                left -= joined
            groups.append(sorted(group))
    return groups


def region_patches(board: Board) -> list[list[list[Cell]]]:
    """The patches of each region. A split region has more than one."""
    return [patches(cells) for unit, cells in unit_cells(board).items() if unit.kind == "region"]


def split_regions(board: Board) -> list[Unit]:
    return [Unit("region", n) for n, parts in enumerate(region_patches(board)) if len(parts) > 1]


def touching(first: Cell, second: Cell) -> bool:
    return max(abs(first[0] - second[0]), abs(first[1] - second[1])) == 1


def cell_name(cell: Cell) -> str:
    """A cell as people read it: r1c1 is the top left."""
    return f"r{cell[0] + 1}c{cell[1] + 1}"


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}" + ("" if count == 1 else "s")


def rule_text(board: Board) -> str:
    return (
        f"Place {counted(board.stars, 'star')} in every row, column and region. "
        "Stars never touch, even at a corner."
    )


def checked_cells(name: str, cells: Iterable[Collection[int]], size: int) -> list[Cell]:
    """The distinct (row, column) pairs in `cells`, sorted. Off-board ones are refused."""
    try:
        pairs = [(row, column) for row, column in cells]
    except (TypeError, ValueError):
        raise InputError(f"{name} must be (row, column) pairs, such as [(0, 2), (1, 4)]") from None
    for pair in pairs:
        if not all(isinstance(x, int | np.integer) and 0 <= x < size for x in pair):
            raise InputError(
                f"{name}: {pair} is off the board; rows and columns run from 0 to {size - 1}"
            )
    return sorted({(int(row), int(column)) for row, column in pairs})


@dataclass(frozen=True)
class Violation:
    """One broken rule. `rule` is "touching", "void", "row", "column" or "region"."""

    rule: str
    #: Which row, column or region, from 0; None for the other rules.
    index: int | None
    #: The stars involved.
    cells: tuple[Cell, ...]
    text: str

    def __str__(self) -> str:
        return self.text


def check_answer(board: BoardLike, stars: Iterable[Collection[int]]) -> list[Violation]:
    """List the rules that `stars` break on `board`. The list is empty when it is solved."""
    board = as_board(board)
    cells = checked_cells("stars", stars, board.size)
    regions = board.regions
    broken = [
        Violation("void", None, (cell,), f"the star at {cell_name(cell)} is on a void cell")
        for cell in cells
        if regions[cell] == VOID
    ]
    for place, first in enumerate(cells):
        for second in cells[place + 1 :]:
            if touching(first, second):
                text = f"the stars at {cell_name(first)} and {cell_name(second)} touch"
                broken.append(Violation("touching", None, (first, second), text))
    starred = set(cells)
    for unit, members in unit_cells(board).items():
        held = tuple(cell for cell in members if cell in starred)
        if len(held) != board.stars:
            text = f"{unit} has {counted(len(held), 'star')} and needs {board.stars}"
            broken.append(Violation(unit.kind, unit.number, held, text))
    return broken


def turned(grid: NDArray[Any], symmetry: int) -> NDArray[Any]:
    """One of the eight rotations and reflections of a grid, numbered 0 to 7."""
    transpose, flip_rows, flip_columns = symmetry & 4, symmetry & 2, symmetry & 1
    return (grid.T if transpose else grid)[:: -1 if flip_rows else 1, :: -1 if flip_columns else 1]


def _orientation_keys(board: Board) -> Iterator[bytes]:
    regions = board.regions
    for symmetry in range(8):
        cells = (turned(regions, symmetry) + 1).astype(np.uint8).tobytes()
        order = bytes(dict.fromkeys(b"\0" + cells))  # Voids keep the number 0.
        yield cells.translate(bytes.maketrans(order, bytes(range(len(order)))))


def canonical_form(board: Board) -> tuple[int, Grid]:
    """The one grid that stands for all eight forms of a board, and the symmetry that gives it."""
    keys = list(_orientation_keys(board))
    least = min(keys)
    cells = np.frombuffer(least, np.uint8).astype(np.int64) - 1
    return keys.index(least), cells.reshape(board.size, -1)


def fingerprint(board: Board) -> int:
    """A 64-bit number that rotation, reflection and relabelling leave unchanged."""
    key = bytes([board.stars]) + min(_orientation_keys(board))
    return int.from_bytes(hashlib.blake2b(key, digest_size=8).digest(), "big")
