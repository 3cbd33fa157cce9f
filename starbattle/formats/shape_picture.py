"""A text picture of shapes: a letter for each shape, `.` for a free cell and `@` for a void."""

from .._support.files import FilePath
from ..board.cells import Cell
from ..board.grid import MAX_SIZE, VOID_LABEL
from ..errors import InputError
from .grid import is_comment
from .reader import open_text
from .reading.text import Lines
from .reading.tokens import split_characters, without_comment

_FREE = "."
_Picture = tuple[int, list[list[Cell]], list[Cell]]
_SEPARATORS = dict.fromkeys(map(ord, " \t,;|\"'"))


def read_shapes(path: FilePath) -> _Picture:
    """The size of the picture, the cells of each shape, and the voids."""
    rows: list[tuple[int, list[str]]] = []
    with open_text(path) as stream:
        try:
            for line in Lines(stream).upcoming():
                if len(rows) > 2 * MAX_SIZE:
                    raise InputError(
                        f"a picture has at most {MAX_SIZE} rows", code="too_large", line=line.number
                    )
                if not is_comment(line.text):
                    text = without_comment(line.text).translate(_SEPARATORS)
                    rows.append((line.number, split_characters(text.upper())))
            return _shapes_in(_without_titles(rows))
        except InputError as error:
            raise error.at(f"{path}, line {error.line}") from None


def _without_titles(rows: list[tuple[int, list[str]]]) -> list[tuple[int, list[str]]]:
    """Drop any title or footer round the picture.

    The picture is a square of rows. Another line is dropped only if it cannot be one more row: it
    has another length, and fewer than half of its characters are dots or voids.
    """
    for start, (_, first) in enumerate(rows):
        end = start + len(first)
        is_square = end <= len(rows) and all(len(row) == len(first) for _, row in rows[start:end])
        others = rows[:start] + rows[end:]
        if (
            is_square
            and first
            and all(2 * (row.count(_FREE) + row.count(VOID_LABEL)) < len(row) for _, row in others)
        ):
            return rows[start:end] if all(len(row) != len(first) for _, row in others) else rows
    return rows


def _shapes_in(rows: list[tuple[int, list[str]]]) -> _Picture:
    shapes: dict[str, list[Cell]] = {}
    for row, (number, labels) in enumerate(rows):
        if len(labels) != len(rows):
            raise InputError(
                f"the picture must be square, but has {len(rows)} rows and this one has "
                f"{len(labels)} cells: write . for each free cell",
                code="not_square",
                line=number,
            )
        for column, label in enumerate(labels):
            if label.isascii() and not (label.isalnum() or label in (_FREE, VOID_LABEL)):
                raise InputError(
                    f"{label!r} is not a cell: use a letter, a dot or @",
                    code="bad_cell",
                    line=number,
                )
            if label != _FREE:
                shapes.setdefault(label, []).append((row, column))
    if not shapes:
        raise InputError(
            "the picture has no shape: draw one with a letter", code="no_puzzle", line=1
        )
    voids = shapes.pop(VOID_LABEL, [])
    return len(rows), list(shapes.values()), voids
