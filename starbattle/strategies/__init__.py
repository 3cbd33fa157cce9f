"""Hypothesis strategies for boards, star layouts, puzzles, positions and wrong answers.

`size`, `stars` and `difficulty` each take a value or a strategy. If plain values describe a board
that cannot exist, making the strategy raises an error. If drawn values do, Hypothesis discards that
example. Making a strategy loads OR-Tools and the compiled code, so that no example is slowed by an
import or a compilation.
"""

from . import required_extra as required_extra  # This must be imported before Hypothesis is.
from .for_answers import wrong_answers
from .for_boards import boards, solvable_boards, star_layouts
from .for_positions import Position, positions
from .for_puzzles import puzzles

__all__ = [
    "Position",
    "boards",
    "positions",
    "puzzles",
    "solvable_boards",
    "star_layouts",
    "wrong_answers",
]
