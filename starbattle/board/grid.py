"""The board: a square of region labels, and a star count."""

import functools
import itertools
import math
import re
import string
from collections import Counter
from collections.abc import Hashable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple, Protocol, TypeAlias, TypeVar

import numpy as np
from numpy.typing import NDArray

from .._support.arguments import whole_number
from ..errors import InputError

MAX_SIZE = 30
VOID = -1
VOID_BYTE = VOID & 0xFF
VOID_LABEL = "@"
REGION_LETTERS = string.ascii_uppercase + "1234"

Grid: TypeAlias = NDArray[np.int64]
_Cells = TypeVar("_Cells", str, bytes, Sequence[Hashable])


class Board:
    """An n x n grid cut into n regions, with the number of stars that each must hold.

    Args:
        rows: One label per cell: strings, lists of any hashable labels, or a 2-D array. "@", None
            and -1 mark a void cell.
        stars: Without it, the usual count for the size.

    Raises:
        InputError: The rows are not square, are over 30x30, or have the wrong number of regions.

    >>> board = sb.Board(["AABB", "ABBC", "ABCC", "DDDD"], stars=1)
    >>> board.size, board.regions[1].tolist()
    (4, [0, 1, 1, 2])
    """

    __slots__ = ("_cells", "_size", "_stars")

    def __init__(self, rows: Iterable[Iterable[Hashable]], stars: int | None = None) -> None:
        self._size, self._cells = _typed_cells(rows) or _numbered_cells(_square(rows))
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
        grid = np.frombuffer(self._cells, np.int8).reshape(self._size, -1).astype(np.int64)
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
        from ..render.terminal import plain_picture

        return plain_picture(self)

    def _repr_svg_(self) -> str:
        from ..render.svg import to_svg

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


class Labelled(NamedTuple):
    """A board with its setter's own label for each region."""

    board: Board
    labels: Sequence[str]


def labels_of(source: BoardLike, pattern: str) -> Sequence[str] | None:
    """The setter's labels, if there are any, and `pattern` can hold them all apart."""
    if not isinstance(source, Labelled):
        return None
    fitting = {label.casefold() for label in source.labels if re.fullmatch(pattern, label)}
    return source.labels if len(fitting) == len(source.labels) else None


def label_rows(board: Board, labels: Sequence[str]) -> list[list[str]]:
    names = {**dict(enumerate(labels[: board.size])), VOID_BYTE: VOID_LABEL}
    return [list(map(names.__getitem__, row)) for row in square_rows(board._cells, board.size)]


def cell_bytes(board: Board) -> bytes:
    """Each cell's region number, or VOID_BYTE, in reading order."""
    return board._cells


def usual_stars(size: int) -> int:
    return 1 + sum(size >= start for start in (10, 14, 17, 21, 25))


def check_size(size: int) -> None:
    if size > MAX_SIZE:
        raise InputError(
            f"boards go up to {MAX_SIZE}x{MAX_SIZE}, and this one is {size} across",
            code="too_large",
        )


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
        raise InputError("the board has no rows", code="no_puzzle")
    if set(map(len, labels)) == {len(labels)}:
        return labels
    usual = Counter(map(len, labels)).most_common(1)[0][0]
    for number, row in enumerate(labels, 1):
        if len(row) != usual:
            raise InputError(
                f"ragged rows: row {number} has {len(row)} cells, others have {usual}",
                code="not_square",
            )
    raise InputError(
        f"the board must be square, but has {len(labels)} rows of {usual} cells", code="not_square"
    )


def _typed_cells(rows: Any) -> tuple[int, bytes] | None:
    """The short way for a square of ASCII strings, which is what most files give."""
    try:
        text = "".join(rows if type(rows) is list else ())
    except TypeError:
        return None
    size = math.isqrt(len(text))
    if not 0 < size <= MAX_SIZE or list(map(len, rows)) != [size] * size or not text.isascii():
        return None
    return size, text.encode().translate(_numbering("".join(dict.fromkeys(text)), size))


def _numbered_cells(rows: list[list[Hashable]]) -> tuple[int, bytes]:
    cells = list(itertools.chain(*rows))
    voids: dict[Hashable, int] = dict.fromkeys((VOID, VOID_LABEL, None), VOID_BYTE)
    try:
        labels = [label for label in dict.fromkeys(cells) if label not in voids]
    except TypeError:
        raise InputError(
            "each cell must be one label, such as a letter or a number", code="bad_cell"
        ) from None
    _check_region_count(len(labels), len(rows))
    numbers = voids | dict(zip(labels, itertools.count()))
    return len(rows), bytes(map(numbers.__getitem__, cells))


@functools.lru_cache(maxsize=MAX_SIZE)
def _numbering(labels: str, size: int) -> bytes:
    letters = labels.replace(VOID_LABEL, "")
    _check_region_count(len(letters), size)
    return bytes.maketrans((letters + VOID_LABEL).encode(), bytes([*range(size), VOID_BYTE]))


def _check_region_count(count: int, size: int) -> None:
    if count != size:
        raise InputError(
            f"a {size}x{size} board needs {size} regions, but this one has {count}: "
            "check the labels",
            code="region_count",
        )


@functools.lru_cache(maxsize=4)
def lettering(letters: str) -> bytes:
    """A table that translates region numbers to these ASCII letters."""
    return letters.ljust(VOID_BYTE + 1, VOID_LABEL).encode()


def cell_letters(board: Board, letters: Sequence[str] = REGION_LETTERS) -> str:
    """An ASCII letter for each cell, in reading order."""
    table = lettering(letters if isinstance(letters, str) else "".join(letters))
    return board._cells.translate(table).decode()


def square_rows(cells: _Cells, size: int) -> list[_Cells]:
    return [cells[start : start + size] for start in range(0, size * size, size)]


def letter_rows(board: Board) -> list[str]:
    return square_rows(cell_letters(board), board.size)


def line_of(board: Board, letters: Sequence[str] = REGION_LETTERS) -> str:
    """The board's lasting name: its size, its stars and a letter for each cell."""
    return f"{board.size}x{board.stars}.{cell_letters(board, letters)}"
