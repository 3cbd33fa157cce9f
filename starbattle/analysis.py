"""What is already settled on a setter's draft, and how much of it logic reaches."""

import itertools
from dataclasses import dataclass

from ._support.arguments import whole_number
from ._support.deadline import Deadline
from .board.cells import Cell
from .board.grid import Board, BoardLike, as_board
from .board.symmetry import Frame
from .board.units import Unit
from .explanation.narrator import Wording
from .explanation.solve import steps_of
from .explanation.step import Step
from .ladder import Solve, begin
from .language import Language, catalogue_of
from .model import count_by
from .model_queries import conflicting_units, stars_in_solutions
from .techniques.catalogue import SUMS


@dataclass(frozen=True)
class Analysis:
    """What `analyse` returns.

    Attributes:
        count, complete: As from `count_solutions`.
        stars: The cells that hold a star in every solution. With no solution, none.
        empty: The cells that hold one in no solution, voids included.
        steps: The steps that a solver can take without guessing, before being stuck.
        conflict: With no solution, a few rows, columns and regions that cannot all have their
            stars. Each is a pair of its kind and its number, from 0.

    >>> [str(unit) for unit in sb.analyse(sb.Board(["AB--", "----", "----", "----"])).conflict]
    ['region A', 'region B']
    """

    count: int
    complete: bool
    stars: tuple[Cell, ...]
    empty: tuple[Cell, ...]
    steps: list[Step]
    conflict: tuple[Unit, ...] = ()


def analyse(
    board: BoardLike,
    limit: int = 1000,
    time_limit: float | None = None,
    *,
    language: Language = "en",
) -> Analysis:
    """Count a board's solutions, and find what they all agree on. It may be half drawn.

    Args:
        board: A board or a puzzle.
        limit: Count no higher than this. The stars and the empty cells are exact all the same.
        time_limit: Seconds allowed.
        language: As for `explain`.

    Raises:
        InputError: An argument is of the wrong kind.
        TimeLimitError: The time ran out.

    >>> found = sb.analyse(sb.Board(["AA---", "-----", "-----", "-----", "-----"]))
    >>> found.count, found.steps[0].dots
    (5, ((0, 2), (0, 3), (0, 4)))
    """
    wording = Wording(catalogue_of(language))
    return analyse_by(
        as_board(board), whole_number("limit", limit, 1), Deadline(time_limit), wording
    )


def analyse_by(board: Board, limit: int, deadline: Deadline, wording: Wording) -> Analysis:
    always, ever = stars_in_solutions(board, deadline)
    cells = itertools.product(range(board.size), range(board.size))
    empty = tuple(cell for cell in cells if cell not in ever)
    if not ever:
        return Analysis(0, True, (), empty, [], conflicting_units(board, deadline))
    count, complete = 1, True
    if ever != always:
        tally = count_by(board, limit, deadline)
        count, complete = tally.count, tally.complete
        deadline.check()
    ladder = begin(frame := Frame(board), deadline)
    for row, column in map(frame.inward, ever - always):
        ladder.state.unsettled_cells[row] |= 1 << column
    steps = steps_of(Solve(ladder, frame, ladder.climb(SUMS)), wording)
    return Analysis(count, complete, tuple(sorted(always)), empty, steps)
