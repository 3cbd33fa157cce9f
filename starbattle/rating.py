"""A solve becomes a difficulty, a basis and a score."""

import functools
import math
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ._support.deadline import Deadline
from .board import Board
from .board.grid import BoardLike, as_board
from .choices import Difficulty, Technique
from .ladder import SOLVED, Ladder, Solve, solve
from .techniques.catalogue import TECHNIQUES, difficulty_of

#: What a step of each rung weighs: 1.3 times as much as one of the rung before. A fraction,
#: because the last bit of a floating-point power may differ between platforms.
RUNG_WEIGHTS = np.array([float(Fraction(1.3) ** rung) for rung in range(len(TECHNIQUES))])


@functools.total_ordering
@dataclass(frozen=True)
class Rating:
    """How hard a board is. Ratings order by the hardest technique, then by size, then by score.

    Attributes:
        difficulty: "easy", "medium", "hard", "expert", "extreme" or "unrated".
        technique: The hardest technique needed; None, like the score, when the ladder is stuck.
        score: The effort of the whole solve.
        size: The board's.

    >>> easy, hard = (sb.generate_puzzle(difficulty=level).rating for level in ("easy", "hard"))
    >>> easy < hard
    True
    """

    difficulty: Difficulty | Literal["unrated"]
    technique: Technique | None
    score: float | None
    size: int

    @property
    def rating_basis(self) -> str:
        board = f"board size {self.size}x{self.size} breaks ties"
        if self.technique is None:
            return f"the ladder cannot finish it; {board}"
        return f"hardest technique: {self.technique}; {board}"

    def _key(self) -> tuple[int, int, float, str]:
        rung = len(TECHNIQUES) if self.technique is None else TECHNIQUES.index(self.technique)
        return rung, self.size, self.score or 0.0, self.difficulty

    def __lt__(self, other: "Rating") -> bool:
        if not isinstance(other, Rating):
            return NotImplemented
        return self._key() < other._key()

    def __str__(self) -> str:
        score = "" if self.score is None else f", score {self.score:g}"
        return f"{self.difficulty}{score} ({self.rating_basis})"


#: Sort keys, easiest first. An unrated board comes last in both.
ORDERS: dict[str, Callable[[Rating], Any]] = {
    "rating": lambda rating: rating,
    "score": lambda rating: (rating.score or math.inf, rating),
}


def rate(board: BoardLike, *, time_limit: float | None = None) -> Rating:
    """Solve a board with the ladder, and rate it by the hardest technique that it needs.

    Args:
        board: A board or a puzzle. One that the ladder cannot finish is "unrated".
        time_limit: Seconds allowed.

    Raises:
        TimeLimitError: The time ran out.

    >>> sb.rate(sb.loads("4x1.AABBABBCABCCDDDD")).difficulty
    'hard'
    """
    return rate_by(as_board(board), Deadline(time_limit))


def rate_by(board: Board, deadline: Deadline) -> Rating:
    return rating_of(solve(board, deadline))


def rating_of(solved: Solve) -> Rating:
    ladder, board = solved.ladder, solved.frame.board
    if solved.left != SOLVED:
        return Rating("unrated", None, None, board.size)
    rung = ladder.state.hardest
    score = score_of(efforts(ladder))
    return Rating(difficulty_of(rung, board.stars), TECHNIQUES[rung], score, board.size)


class Efforts(NamedTuple):
    """What each step of a solve asked of the player."""

    rung: NDArray[np.int64]
    #: How many cells, lines and regions its argument looks at.
    size: NDArray[np.int64]
    open_cells: NDArray[np.int64]
    #: How many steps of that rung were on offer.
    choices: NDArray[np.int64]


def efforts(ladder: Ladder) -> Efforts:
    state = ladder.state
    steps = state.steps
    open_cells = state.marks - state.step_start[:steps]
    return Efforts(
        state.step_rung[:steps], state.step_size[:steps], open_cells, state.step_choices[:steps]
    )


def score_of(steps: Efforts) -> float:
    """The root of the summed effort: each step's size, times the cells to search for it.

    It keeps to operations that IEEE 754 defines to the last bit, since seeds depend on scores.
    """
    searching = RUNG_WEIGHTS[steps.rung] * np.maximum(steps.size, 1) * steps.open_cells
    return round(math.sqrt(math.fsum((searching / np.sqrt(steps.choices)).tolist())), 1)
