"""`solve`: a board becomes a puzzle."""

from dataclasses import replace

from ._support.deadline import Deadline
from .board.grid import BoardLike, as_board
from .puzzle import Puzzle
from .verify import imported_puzzle


def solve(board: BoardLike, time_limit: float | None = None) -> Puzzle:
    """Find a board's solution, prove that it is the only one, and rate the board.

    Args:
        board: A board or a puzzle. A puzzle is proved and rated afresh, and keeps its seed. A
            board that the human techniques cannot finish is still solved, and is "unrated".
        time_limit: Seconds allowed.

    Raises:
        InputError: The board has no solution, or several. `analyse` says more about such a board.
        TimeLimitError: The time ran out.

    >>> sb.solve(sb.loads("4x1.AABBABBCABCCDDDD")).solution
    ((0, 2), (1, 0), (2, 3), (3, 1))
    """
    fresh = imported_puzzle(as_board(board), Deadline(time_limit))
    if isinstance(board, Puzzle):
        return replace(board, solution=fresh.solution, rating=fresh.rating)
    return fresh
