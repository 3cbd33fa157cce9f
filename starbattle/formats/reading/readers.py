"""The two kinds of reader. With one of them, a format says which texts are its own."""

import re
from collections.abc import Callable, Iterable
from typing import NamedTuple

from .found import Found, Item
from .text import Lines


class OneLine(NamedTuple):
    """Recognises and reads a puzzle that stands on one line."""

    #: A line that begins like this belongs to the format, so a fault in the line is reported.
    start: re.Pattern[str]
    read: Callable[[str], Found]
    #: A stricter `start`, for strings inside a program or JSON, most of which are not puzzles.
    sure_start: re.Pattern[str] | None = None
    #: Whether the first row of a grid can match `start` by chance. If so, a grid is tried first.
    resembles_grid_row: bool = False
    #: Recognises puzzles that `start` leaves out. It is asked only where no grid begins.
    claims_if_no_grid: Callable[[str], bool] | None = None
    #: A "#" usually begins a comment. One that is followed by this pattern is part of the puzzle.
    after_own_hash: str = ""
    #: Recognises a line in which every "#" is part of the puzzle, so that it has no comment.
    owns_every_hash: Callable[[str], bool] | None = None


class Section(NamedTuple):
    """Recognises and reads puzzles that take several lines."""

    #: Whether the format begins on the next line. It looks ahead, but takes no line.
    begins: Callable[[Lines], bool]
    #: Takes the lines that belong to the format, and yields what they hold.
    read: Callable[[Lines], Iterable[Item]]
