"""Hints: CP-SAT's solution judges the player's marks, and the ladder, blind to it, finds a step."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass

from ._support.deadline import Deadline
from .board.cells import Cell, cell_name, checked_cells
from .board.grid import VOID, Board, BoardLike, as_board
from .board.rules import check_answer
from .board.symmetry import Frame
from .board.units import Unit
from .errors import InputError
from .explanation.deduction import Deduction, deductions
from .explanation.names import RegionNames, region_labels, unit_names
from .explanation.solve import narrate
from .explanation.step import Step, revealed_star
from .ladder import Solve, begin
from .model import only_solution
from .techniques.catalogue import TEST_SQUARE, TRIAL


@dataclass(frozen=True)
class Mistake:
    """A wrong mark, as `hint` returns it.

    Attributes:
        stars, dots: One of them holds the cell to clear.
        focus: The cells to show.
        text: What is wrong.
        technique: Always "mistake".

    >>> sb.hint(sb.loads("4x1.AABBABBCABCCDDDD"), dots=[(0, 2)]).text
    'The dot at r1c3 is wrong: that cell cannot be ruled out.'
    """

    stars: tuple[Cell, ...]
    dots: tuple[Cell, ...]
    focus: tuple[Cell, ...]
    text: str
    technique: str = "mistake"

    def __str__(self) -> str:
        return self.text


def hint(
    board: BoardLike,
    stars: Iterable[Collection[int]] = (),
    dots: Iterable[Collection[int]] = (),
    *,
    region_names: RegionNames | None = None,
    time_limit: float | None = None,
) -> Mistake | Step | None:
    """A wrong mark if there is one, else the easiest next step; None once every star is placed.

    Args:
        board: A board or a puzzle.
        stars, dots: The player's marks, as (row, column) pairs from 0.
        region_names: As for `explain`.
        time_limit: Seconds allowed.

    Raises:
        InputError: A mark is off the board, or the board has not exactly one solution.
        TimeLimitError: The time ran out.

    >>> sb.hint(sb.loads("4x1.AABBABBCABCCDDDD"), stars=[(0, 2)]).text
    'Row 1 has its star, so the rest of it is empty.'
    """
    plain, deadline = as_board(board), Deadline(time_limit)
    starred = checked_cells("stars", stars, plain.size)
    dotted = checked_cells("dots", dots, plain.size)
    if both := set(starred) & set(dotted):
        raise InputError(
            f"{min(both)} is both a star and a dot: give each cell one mark", code="bad_cell"
        )
    labels, solution = region_labels(plain, region_names), only_solution(deadline, plain)
    if mistake := find_mistake(plain, solution, starred, dotted, labels):
        return mistake
    if len(starred) == len(solution):
        return None
    regions = plain.regions
    dotted = [cell for cell in dotted if regions[cell] != VOID]
    if deduction := _easiest_deduction(Frame(plain), starred, dotted, deadline):
        return narrate(plain, deduction, labels)
    return revealed_star(min(set(solution) - set(starred)))


def _easiest_deduction(
    frame: Frame, stars: Sequence[Cell], dots: Sequence[Cell], deadline: Deadline
) -> Deduction | None:
    ladder = begin(frame, deadline, stars, dots)
    step = ladder.state.steps
    ladder.climb(TEST_SQUARE, last_step=step + 1)
    ladder.state.sees_all = True  # No harder step may come before one in a blind spot.
    return next(deductions(Solve(ladder, frame, ladder.climb(TRIAL, step + 1)), step), None)


def find_mistake(
    board: Board,
    solution: Sequence[Cell],
    stars: Sequence[Cell],
    dots: Sequence[Cell],
    labels: Sequence[str],
) -> Mistake | None:
    """The most evident wrong mark: one that breaks a rule comes before one that does not yet."""
    wrong = [cell for cell in stars if cell not in solution]
    for violation in check_answer(board, stars) if wrong else ():
        if violation.index is None or len(violation.cells) > board.stars:
            cell = next(cell for cell in violation.cells if cell in wrong)
            why = violation.text
            if violation.index is not None:
                unit = unit_names([Unit(violation.rule, violation.index)], labels)
                why = f"{unit} has {len(violation.cells)} stars and needs {board.stars}"
            text = f"The star at {cell_name(cell)} is wrong: {why}."
            return Mistake((cell,), (), violation.cells, text)
    if wrong:
        text = (
            f"The star at {cell_name(wrong[0])} is wrong: it breaks no rule yet, "
            "but the puzzle cannot be finished with it."
        )
        return Mistake((wrong[0],), (), (wrong[0],), text)
    for cell in dots:
        if cell in solution:
            text = f"The dot at {cell_name(cell)} is wrong: that cell cannot be ruled out."
            return Mistake((), (cell,), (cell,), text)
    return None
