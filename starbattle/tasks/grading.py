"""Grades a model's reply by the rules of the puzzle."""

from ..board.grid import BoardLike, as_board
from ..board.rules import is_answer
from .replies import final_answer


def grade(board: BoardLike, reply: object) -> float:
    """1.0 if the final answer in a reply obeys the rules, and else 0.0.

    It never raises, whatever the reply, never evaluates it, and takes linear time.

    Args:
        board: A board or a puzzle.
        reply: The model's whole text. See docs/tasks.md for the forms that are read.

    >>> board = sb.loads("4x1.AABBABBCABCCDDDD")
    >>> grade(board, "r1c1 fails. So the stars are (1, 3), (2, 1), (3, 4) and (4, 2).")
    1.0
    """
    plain = as_board(board)
    total = plain.size * plain.stars
    cells = final_answer(reply, plain.size, total, plain.given) if isinstance(reply, str) else []
    cells += [cell for cell in plain.given if cells and cell not in cells]
    is_on_board = all(min(cell) >= 0 and max(cell) < plain.size for cell in cells)
    return float(len(cells) == total and is_on_board and is_answer(plain, cells))
