"""The board: a square of cells, a star count, and any stars that are given.

A cell lies in a region, or is free (in no region), or is void (holds no star).
"""

import functools
import itertools
import math
import re
import string
from collections import Counter
from collections.abc import Collection, Hashable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple, Protocol, TypeAlias, TypeVar

import numpy as np
from numpy.typing import NDArray

from .._support.arguments import whole_number
from .._support.json_values import pydantic_schema, pydantic_serializer
from .._support.words import a_square, counted, printable
from ..errors import InputError
from ..records import BoardFields
from .cells import Cell, cell_name, checked_cells, touching

MAX_SIZE = 30
VOID, FREE = -1, -2
VOID_BYTE, FREE_BYTE = VOID & 0xFF, FREE & 0xFF
VOID_LABEL, FREE_LABEL, GIVEN_MARK = "@", "-", "*"
REGION_LETTERS = string.ascii_uppercase + "1234"

Grid: TypeAlias = NDArray[np.int64]
_Cells = TypeVar("_Cells", str, bytes, Sequence[Hashable])


class Board:
    """An n x n grid with up to n regions. Each row, column and region holds so many stars.

    Args:
        rows: One label per cell: strings, lists of any hashable labels, or a 2-D array. "@", None
            and -1 mark a void cell. "-" and -2 mark a free cell, which is in no region; but with
            n - 1 regions drawn, the free cells are the last one.
        stars: Without it, the usual count for the size.
        given: Stars that are placed from the start, as (row, column) pairs from 0.

    Raises:
        InputError: The rows are not square, are over 30x30, or have the wrong number of regions;
            or the given stars break a rule.

    >>> board = sb.Board(["AABB", "ABBC", "ABCC", "DDDD"], stars=1)
    >>> board.size, board.regions[1].tolist()
    (4, [0, 1, 1, 2])
    >>> sb.Board(["--@-", "----", "----", "----"], given=[(0, 1)]).shapeless
    True
    """

    __slots__ = ("_cells", "_given", "_size", "_stars")

    def __init__(
        self,
        rows: Iterable[Iterable[Hashable]],
        stars: int | None = None,
        given: Iterable[Collection[int]] = (),
    ) -> None:
        self._size, self._cells = _typed_cells(rows) or _numbered_cells(_square(rows))
        wanted = usual_stars(self._size) if stars is None else stars
        self._stars = whole_number("stars", wanted, 1, self._size)
        self._given: tuple[Cell, ...] = ()
        if not isinstance(given, tuple | list) or given:
            self._given = tuple(checked_cells("given", given, self._size))
            _check_given(self)

    @property
    def size(self) -> int:
        return self._size

    @property
    def stars(self) -> int:
        """How many stars each row, column and region holds."""
        return self._stars

    @property
    def regions(self) -> Grid:
        """A read-only array of region numbers, from 0 by first appearance; -1 is void, -2 free."""
        grid = np.frombuffer(self._cells, np.int8).reshape(self._size, -1).astype(np.int64)
        grid.flags.writeable = False
        return grid

    @property
    def given(self) -> tuple[Cell, ...]:
        """The stars that are placed from the start, sorted."""
        return self._given

    @property
    def shapeless(self) -> bool:
        """Whether no region is drawn."""
        return 0 not in self._cells

    @property
    def __dict__(self) -> dict[str, Any]:  # type: ignore[override]
        """The board in plain JSON values, for encoders such as FastAPI's that call `vars`."""
        given = list(map(list, self._given))
        return {"stars": self._stars, "regions": self.regions.tolist(), "given": given}

    @classmethod
    def __get_pydantic_core_schema__(cls, source: object, handler: Any) -> Any:
        return pydantic_schema(Board, board_from_vars, vars, handler.generate_schema(BoardFields))

    @property
    def __pydantic_serializer__(self) -> Any:
        return pydantic_serializer(vars)

    def _key(self) -> tuple[object, ...]:
        return self._cells, self._stars, self._given

    def __eq__(self, other: object) -> bool:
        return self._key() == other._key() if isinstance(other, Board) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._key())

    def __reduce__(self) -> tuple[Any, ...]:
        return Board, (letter_rows(self), self._stars, *filter(None, [self._given]))

    def __repr__(self) -> str:
        given = f", given={list(self._given)}" if self._given else ""
        return f"Board({letter_rows(self)!r}, stars={self._stars}{given})"

    def __str__(self) -> str:
        from ..render.terminal import plain_picture

        return plain_picture(self)

    def _repr_svg_(self) -> str:
        from ..render.board_picture import BoardPicture

        return BoardPicture(self).svg()


def board_from_vars(fields: object) -> Board:
    """The board whose `vars` these are."""
    if not isinstance(fields, Mapping) or "regions" not in fields:
        raise InputError(
            'a board should be an object with "regions" and "stars": to read text, use loads'
        )
    return Board(fields["regions"], fields.get("stars"), fields.get("given") or ())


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
    return source.labels if fitting and len(fitting) == len(source.labels) else None


def shown_letters(source: BoardLike) -> Sequence[str]:
    """What a drawing writes in each region: the setter's labels, if each is one character."""
    return labels_of(source, "[!-~]") or REGION_LETTERS


def letter_key(source: Labelled) -> str:
    """A key such as "A is 10, B is 11". It is empty if a drawing shows the labels themselves."""
    pairs = list(zip(shown_letters(source), source.labels, strict=False))
    if all(letter == label for letter, label in pairs):
        return ""
    return printable(", ".join(f"{letter} is {label}" for letter, label in pairs))


def label_rows(board: Board, labels: Sequence[str]) -> list[list[str]]:
    names = {**dict(enumerate(labels[: board.size])), VOID_BYTE: VOID_LABEL, FREE_BYTE: FREE_LABEL}
    return [list(map(names.__getitem__, row)) for row in square_rows(board._cells, board.size)]


def cell_bytes(board: Board) -> bytes:
    """Each cell's region number, VOID_BYTE or FREE_BYTE, in reading order."""
    return board._cells


def region_count(board: Board) -> int:
    """How many regions are drawn."""
    return len(set(board._cells) - {VOID_BYTE, FREE_BYTE}) if has_free_cells(board) else board.size


def has_free_cells(board: Board) -> bool:
    return FREE_BYTE in board._cells


def is_draft(board: Board) -> bool:
    """Whether some regions are drawn, and some are still to draw."""
    return has_free_cells(board) and not board.shapeless


def has_voids(board: Board) -> bool:
    return VOID_BYTE in board._cells


def with_stars(board: Board, stars: int) -> Board:
    return Board(board.regions, stars, board.given)


def _check_given(board: Board) -> None:
    regions, given = board.regions, board.given
    for cell in given:
        if regions[cell] == VOID:
            fault = f"the given star at {cell_name(cell)} is on a void cell"
            raise InputError(f"{fault}: move it", code="bad_cell")
    for first, second in itertools.combinations(given, 2):
        if touching(first, second):
            fault = f"the given stars at {cell_name(first)} and {cell_name(second)} touch"
            raise InputError(f"{fault}: move one", code="bad_cell")
    counts: Counter[str] = Counter()
    # A board does not know its setter's letters, so a region is named by its first given star.
    areas = {FREE: "the free area"}
    for row, column in given:
        name = f"the region at {cell_name((row, column))}"
        area = areas.setdefault(int(regions[row, column]), name)
        counts.update([f"row {row + 1}", f"column {column + 1}", area])
    for unit, count in counts.items():
        most = board.stars * (board.size - region_count(board) if unit == "the free area" else 1)
        if count > most:
            fault = f"{unit} has {counted(count, 'given star')} and takes {most}"
            raise InputError(f"{fault}: remove some", code="bad_cell")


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
    try:
        numbers = _numbers(list(dict.fromkeys(cells)), len(rows))
    except TypeError:
        raise InputError(
            "each cell must be one label, such as a letter or a number", code="bad_cell"
        ) from None
    return len(rows), bytes(map(numbers.__getitem__, cells))


@functools.lru_cache(maxsize=MAX_SIZE)
def _numbering(labels: str, size: int) -> bytes:
    numbers = _numbers(labels, size)
    return bytes.maketrans(labels.encode(), bytes(map(numbers.__getitem__, labels)))


def _numbers(labels: Sequence[Hashable], size: int) -> dict[Hashable, int]:
    """The byte for each label. Regions are numbered in the order given."""
    special: dict[Hashable, int] = dict.fromkeys((VOID, VOID_LABEL, None), VOID_BYTE)
    regions = [label for label in labels if label not in special]
    free = [label for label in regions if label in (FREE, FREE_LABEL)]
    if free and len(regions) != size:
        if (drawn := len(regions) - len(free)) > size:
            raise _wrong_region_count(drawn, size)
        special |= dict.fromkeys(free, FREE_BYTE)
        regions = [label for label in regions if label not in free]
    elif len(regions) != size:
        raise _wrong_region_count(len(regions), size)
    return special | dict(zip(regions, itertools.count()))


def _wrong_region_count(count: int, size: int) -> InputError:
    return InputError(
        f"{a_square(size)} board needs {size} regions, but this one has {count}: check the labels",
        code="region_count",
    )


@functools.lru_cache(maxsize=4)
def lettering(letters: str) -> bytes:
    """A table that translates region numbers to these ASCII letters."""
    return (letters.ljust(FREE_BYTE + 1, FREE_LABEL) + VOID_LABEL).encode()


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
    cells = cell_letters(board, letters)
    for row, column in reversed(board.given):
        end = row * board.size + column + 1
        cells = cells[:end] + GIVEN_MARK + cells[end:]
    return f"{board.size}x{board.stars}.{cells}"
