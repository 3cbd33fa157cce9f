"""What a reader finds in a text."""

from collections.abc import Container, Hashable, Iterable, Sequence
from typing import Any, NamedTuple, TypeAlias

from ...board.cells import Cell
from ...board.grid import Board, has_free_cells, has_voids
from ...errors import InputError

VARIANT_NOTE = "this puzzle may have variant rules; it is read with the standard ones"


class Marks(NamedTuple):
    """A player's marks."""

    stars: Sequence[Cell] = ()
    dots: Sequence[Cell] = ()
    #: Cells of a picture that hold something which is neither for sure.
    unclear: Sequence[Cell] = ()


class Found(NamedTuple):
    """A grid of labels, with its star count if the text gives one."""

    rows: Sequence[Sequence[Hashable]]
    stars: int | None = None
    #: The whole record, for the pack format.
    record: dict[str, Any] | None = None
    #: What the text calls it: a comment on its line, a title above it, or a name.
    label: str = ""
    #: A number under a title, which is likely its star count; or one that may as well be its place
    #: in a series, and only settles a doubt.
    likely_stars: int | None = None
    possible_stars: int | None = None
    #: Something that the user should know about how it was read.
    note: str = ""
    #: Its own line, if it is one of many in a section.
    line: int = 0
    given: Sequence[Cell] = ()
    #: The marks, in each way that the text can be read.
    marks: Sequence[Marks] = ()
    #: Whether it was known only by its shape, among other text.
    is_guess: bool = False
    #: For a picture: each cell's colour, if those tell the regions; and whether it may be cut off.
    colours: Sequence[Sequence[str]] = ()
    lacks_frame: bool = False


class Data(NamedTuple):
    """Parsed JSON that is none of our records. Any boards in it have to be known by their shape."""

    value: Any


#: What a reader yields: a board, a fault, data to search, or a text in a one-line format.
Item: TypeAlias = Found | InputError | Data | str


def check_square(width: int, height: int) -> None:
    if width != height:
        raise InputError(
            f"the board must be square, but is {width} wide and {height} high", code="not_square"
        )


def refuse_unless_classic(board: Board, format_name: str) -> None:
    kinds = {
        "given stars": board.given,
        "free cells": has_free_cells(board),
        "void cells": has_voids(board),
    }
    for kind in filter(kinds.get, kinds):
        others = (
            "line or grid"
            if has_free_cells(board) and not board.shapeless
            else "line, grid or penpa"
        )
        raise InputError(
            f"the {format_name} format cannot hold {kind}: use {others}", code="cannot_hold"
        )


def cells_with(rows: Iterable[Iterable[object]], marks: Container[object]) -> list[Cell]:
    return [(r, c) for r, row in enumerate(rows) for c, mark in enumerate(row) if mark in marks]
