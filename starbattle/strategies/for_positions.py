"""The strategy for a player's marks, part-way through a puzzle."""

from typing import NamedTuple

from hypothesis import strategies as st

from .._support.deadline import Deadline
from ..board.cells import Cell
from ..board.grid import VOID, BoardLike, as_board
from ..verify import solution_of
from ..warming import load_engine
from .arguments import (
    as_invalid_argument,
)


class Position(NamedTuple):
    """A player's marks, named as `hint` takes them.

    Attributes:
        stars, dots: Sorted (row, column) pairs.

    >>> Position(stars=((0, 2),), dots=())._asdict()
    {'stars': ((0, 2),), 'dots': ()}
    """

    stars: tuple[Cell, ...]
    dots: tuple[Cell, ...]


def positions(puzzle: BoardLike, *, time_limit: float | None = None) -> st.SearchStrategy[Position]:
    """Correct marks for a puzzle, part-way through play, shrinking to none.

    Args:
        puzzle: A puzzle or a board.
        time_limit: Seconds allowed for proving a board.

    Raises:
        InputError: The board has not exactly one solution.

    >>> find(positions(sb.generate_puzzle()), lambda position: True)
    Position(stars=(), dots=())
    """
    with as_invalid_argument():
        board, solution = as_board(puzzle), solution_of(puzzle, Deadline(time_limit))
    cells = [
        (r, c)
        for r, row in enumerate(board.regions.tolist())
        for c, x in enumerate(row)
        if x != VOID and (r, c) not in board.given
    ]

    load_engine()

    @st.composite
    def position(draw: st.DrawFn) -> Position:
        free = list(cells)
        count = draw(st.integers(0, len(free)))
        marked = {free.pop(draw(st.integers(0, len(free) - 1))) for _ in range(count)}
        return Position(
            tuple(sorted(marked.intersection(solution))), tuple(sorted(marked.difference(solution)))
        )

    return position()
