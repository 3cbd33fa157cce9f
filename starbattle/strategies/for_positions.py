"""The strategy for a player's marks, part-way through a puzzle."""

from typing import NamedTuple

from hypothesis import strategies as st

from .._support.deadline import Deadline
from ..board.cells import Cell
from ..board.grid import VOID, BoardLike, as_board
from ..verify import solution_of
from ..warming import load_engine
from .arguments import as_invalid_argument

_MOST_MISTAKES = 3
# Each mistake is drawn as a number, which `mistaken_cell` turns into a cell. The range is the same
# on every board, so that the number is still valid when Hypothesis shrinks the board.
_MISTAKES = st.lists(st.integers(0, 1 << 40), max_size=_MOST_MISTAKES)


class Position(NamedTuple):
    """A player's marks, named as `hint` takes them.

    Attributes:
        stars, dots: Sorted (row, column) pairs.

    >>> Position(stars=((0, 2),), dots=())._asdict()
    {'stars': ((0, 2),), 'dots': ()}
    """

    stars: tuple[Cell, ...]
    dots: tuple[Cell, ...]


def positions(
    puzzle: BoardLike, *, mistakes: bool = False, time_limit: float | None = None
) -> st.SearchStrategy[Position]:
    """Marks for a puzzle, part-way through play, shrinking to none.

    Args:
        puzzle: A puzzle or a board.
        mistakes: Whether up to three marks may be wrong: a star outside the solution, or a dot
            on one of its stars. Most positions then have such a mark, and the rest are correct.
        time_limit: Seconds allowed for proving that a board has exactly one solution.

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
    # Most cells are empty, so a wrong dot would be rare if all cells were drawn alike.
    starred = [cell for cell in cells if cell in solution]
    empty = [cell for cell in cells if cell not in solution]
    groups = [group for group in (empty, starred) if group]
    load_engine()

    def mistaken_cell(number: int) -> Cell:
        place, group = divmod(number, len(groups))
        return groups[group][place % len(groups[group])]

    @st.composite
    def position(draw: st.DrawFn) -> Position:
        wrong: set[Cell] = set()
        if mistakes and groups:
            wrong.update(map(mistaken_cell, draw(_MISTAKES)))
        free = list(cells)
        count = draw(st.integers(0, len(free)))
        marked = {free.pop(draw(st.integers(0, len(free) - 1))) for _ in range(count)}
        marked |= wrong
        # A wrong mark is the opposite of the right one: a star for a dot, or a dot for a star.
        stars = marked.intersection(solution) ^ wrong
        return Position(tuple(sorted(stars)), tuple(sorted(marked - stars)))

    return position()
