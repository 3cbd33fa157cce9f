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
    #: Cells whose mark could not be read for sure as a star or as a dot.
    unclear: Sequence[Cell] = ()


class Found(NamedTuple):
    """A grid of labels, with its star count if the text gives one."""

    rows: Sequence[Sequence[Hashable]]
    stars: int | None = None
    #: The whole record, for the pack format.
    record: dict[str, Any] | None = None
    #: What the text calls it: a comment on its line, a title above it, or a name.
    label: str = ""
    #: A lone number between a title and the board. It is taken as the star count unless another
    #: count suits the board better.
    likely_stars: int | None = None
    #: A lone number above the board with no title, which may as well be the puzzle's number. It is
    #: taken as the star count only if the board then has a solution.
    possible_stars: int | None = None
    #: Something that the user should know about how it was read.
    note: str = ""
    #: The line that it stands on, if one reader yields many boards. Otherwise 0.
    line: int = 0
    given: Sequence[Cell] = ()
    #: The marks, in each way that the text can be read.
    marks: Sequence[Marks] = ()
    #: Whether it was known only by its shape, among other text.
    is_guess: bool = False
    #: Each cell's colour in a picture, if the regions were told apart by colour.
    colours: Sequence[Sequence[str]] = ()
    #: The flag with which puzz.link says that a puzzle has other rules, such as "v:".
    variant: str = ""

    def flagged(self, variant: str) -> "Found":
        """The same, with puzz.link's flag for a variant and a note about it, if there is a flag."""
        return self._replace(variant=variant, note=VARIANT_NOTE) if variant else self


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
    """Refuse given stars, free cells and voids, for a format that can hold only regions."""
    kinds = {
        "given stars": board.given,
        "free cells": has_free_cells(board),
        "void cells": has_voids(board),
    }
    for kind in filter(kinds.get, kinds):
        raise InputError(
            f"the {format_name} format cannot hold {kind}: use line, grid or penpa",
            code="cannot_hold",
        )


def cells_with(rows: Iterable[Iterable[object]], marks: Container[object]) -> list[Cell]:
    """The cells of a grid whose value is one of `marks`."""
    return [(r, c) for r, row in enumerate(rows) for c, mark in enumerate(row) if mark in marks]
