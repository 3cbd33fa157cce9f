"""A board that has passed both checks."""

from dataclasses import dataclass, field
from typing import Any

from ._support.seeds import Seed
from .board import Board
from .board.cells import Cell
from .rating import Rating

#: The same options, seed and version give the same puzzle. The version rises with each release
#: that gives some request other puzzles.
GENERATOR_VERSION = 2
#: The random streams hash this constant and not the version, so that a new version changes only
#: the puzzles that it means to.
STREAM_SALT = 1


@dataclass(frozen=True)
class Puzzle:
    """A board that has passed both checks. Any function that takes a board takes a puzzle.

    Attributes:
        board: The `Board`.
        solution: Its only solution, as sorted (row, column) pairs.
        rating: Its `Rating`.
        seed: With `options`, it makes the puzzle again. None for someone else's board.
        generator: The version of the generator to which `seed` applies, or None likewise.
        options: The keywords for `generate_puzzle`, as plain JSON values. None if the generator
            did not make the puzzle, or if its record does not store them. No part of equality.

    >>> puzzle = sb.generate_puzzle(size=6)
    >>> puzzle == sb.generate_puzzle(**puzzle.options, seed=puzzle.seed)
    True
    """

    board: Board
    solution: tuple[Cell, ...]
    rating: Rating
    seed: Seed | None
    generator: int | None = GENERATOR_VERSION
    options: dict[str, Any] | None = field(default=None, compare=False, repr=False)

    def __str__(self) -> str:
        from .render.terminal import plain_picture

        return plain_picture(self)

    def _repr_svg_(self) -> str:
        return self.board._repr_svg_()
