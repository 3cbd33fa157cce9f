"""The board: a square of region labels, and a star count."""

import itertools
import re
import string
from array import array
from collections import Counter
from collections.abc import Hashable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple, Protocol, TypeAlias

import numpy as np
from numpy.typing import NDArray

from .._support.arguments import whole_number
from ..errors import InputError

MAX_SIZE = 30
VOID = -1
VOID_LABEL = "@"
REGION_LETTERS = string.ascii_uppercase + "1234"

Grid: TypeAlias = NDArray[np.int64]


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
        labels = _square(rows)
        self._size = len(labels)
        self._cells = _numbered(list(itertools.chain(*labels)))
        count = max(memoryview(self._cells).cast("h")) + 1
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
    labels = source.labels if isinstance(source, Labelled) else ()
    fit = all(re.fullmatch(pattern, label) for label in labels)
    return (
        labels
        if labels and fit and len({label.casefold() for label in labels}) == len(labels)
        else None
    )


def label_rows(board: Board, labels: Sequence[str]) -> list[list[str]]:
    names = [*labels[: board.size], VOID_LABEL]  # VOID indexes the last.
    return [[names[region] for region in row] for row in board.regions.tolist()]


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
    if set(map(len, labels)) == {len(labels)}:
        return labels
    usual = Counter(map(len, labels)).most_common(1)[0][0]
    for number, row in enumerate(labels, 1):
        if len(row) != usual:
            raise InputError(f"ragged rows: row {number} has {len(row)} cells, others have {usual}")
    raise InputError(f"the board must be square, but has {len(labels)} rows of {usual} cells")


def _numbered(labels: Sequence[Hashable]) -> bytes:
    numbers: dict[Hashable, int] = {VOID: VOID, VOID_LABEL: VOID, None: VOID}
    offset = len(numbers)
    try:
        for label in dict.fromkeys(labels):
            numbers.setdefault(label, len(numbers) - offset)
    except TypeError:
        raise InputError("each cell must be one label, such as a letter or a number") from None
    return array("h", map(numbers.__getitem__, labels)).tobytes()


def letter_rows(board: Board, letters: Sequence[str] = REGION_LETTERS) -> list[str]:
    return list(map("".join, label_rows(board, letters)))


def line_of(board: Board, letters: Sequence[str] = REGION_LETTERS) -> str:
    """The board's lasting name: its size, its stars and a letter for each cell."""
    return f"{board.size}x{board.stars}.{''.join(letter_rows(board, letters))}"
