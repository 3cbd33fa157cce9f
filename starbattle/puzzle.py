"""A board that has passed both checks."""

from dataclasses import dataclass

from ._support.seeds import Seed
from .board import Board
from .board.cells import Cell
from .rating import Rating

#: It stays 1: options that a release accepted give the same puzzle in every later one.
GENERATOR_VERSION = 1


@dataclass(frozen=True)
class Puzzle:
    """A board with its only solution, its rating, and the seed that made it."""

    board: Board
    solution: tuple[Cell, ...]
    rating: Rating
    #: None, like `generator`, for a pack record that was converted from someone else's board.
    seed: Seed | None
    #: The version of the generator to which `seed` applies.
    generator: int | None = GENERATOR_VERSION

    def __str__(self) -> str:
        from .render.terminal import plain_picture

        return plain_picture(self)

    def _repr_svg_(self) -> str:
        from .render.svg import to_svg

        return to_svg(self)
