"""What a reader finds in a text."""

from collections.abc import Hashable, Sequence
from typing import Any, NamedTuple

from ...board.grid import VOID_BYTE, Board, cell_bytes
from ...errors import InputError

VARIANT_NOTE = "this puzzle may have variant rules; it is read with the standard ones"


class Found(NamedTuple):
    """A grid of labels, with its star count if the text gives one."""

    rows: Sequence[Sequence[Hashable]]
    stars: int | None = None
    #: The whole record, for the pack format.
    record: dict[str, Any] | None = None
    #: What the text calls it: a comment on its line, a title above it, or a name.
    label: str = ""
    #: A number above the grid, which may be its star count or only its place in a series.
    likely_stars: int | None = None
    #: Something that the user should know about how it was read.
    note: str = ""
    #: Its own line, if it is one of many in a section.
    line: int = 0


def check_square(width: int, height: int) -> None:
    if width != height:
        raise InputError(
            f"the board must be square, but is {width} wide and {height} high", code="not_square"
        )


def refuse_voids(board: Board, format_name: str) -> None:
    if VOID_BYTE in cell_bytes(board):
        raise InputError(
            f"the {format_name} format cannot hold void cells: use line or grid", code="cannot_hold"
        )
