"""Gives a player a hint.

The player's marks are checked against the solution that CP-SAT finds. If they are right, the ladder
finds the next step, without seeing that solution.
"""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field

from ._support.arguments import true_or_false
from ._support.deadline import Deadline
from ._support.json_values import PlainFields
from .board.cells import Cell
from .board.grid import Board, BoardLike, as_board
from .board.rules import checked_marks, lasting_faults, ruled_out
from .board.symmetry import Frame
from .board.units import stars_in
from .explanation.deduction import Deduction, deductions
from .explanation.names import RegionNames, region_labels
from .explanation.narrator import Narrator, Wording
from .explanation.step import Step, revealed_star
from .ladder import Solve, begin
from .language import Language, Message, catalogue_of, message
from .model import only_solution
from .simplest import climb_simply


@dataclass(frozen=True)
class Mistake(PlainFields):
    """A wrong mark, as `hint` returns it.

    Attributes:
        stars, dots: One of them holds the cell to clear.
        focus: The cells to show.
        text: What is wrong.
        technique: Always "mistake".
        message: The text as data, as in a `Step`.

    >>> sb.hint(sb.loads("4x1.AABBABBCABCCDDDD"), dots=[(0, 2)]).text
    'The dot at r1c3 is wrong: that cell cannot be ruled out.'
    """

    stars: tuple[Cell, ...]
    dots: tuple[Cell, ...]
    focus: tuple[Cell, ...]
    text: str
    technique: str = "mistake"
    message: Message = field(default_factory=dict, compare=False, repr=False)

    def __str__(self) -> str:
        return self.text


def hint(
    board: BoardLike,
    stars: Iterable[Collection[int]] = (),
    dots: Iterable[Collection[int]] = (),
    *,
    auto_dots: bool = False,
    region_names: RegionNames | None = None,
    language: Language | None = "en",
    time_limit: float | None = None,
) -> Mistake | Step | None:
    """A wrong mark if there is one, else the easiest next step; None once every star is placed.

    Where the techniques up to `blocks` have no step, the hint is the shortest what-if that a search
    finds: it supposes a star, and follows it to a contradiction. A hint never uses `sums`.

    Args:
        board: A board or a puzzle.
        stars, dots: The player's marks, as (row, column) pairs from 0. Given stars are implied.
        auto_dots: Count as dotted the cells that the stars rule out: those that touch a star, and
            the rest of each row, column and region that has its stars. No hint is then spent on
            them, which suits a player who places no dots.
        region_names, language: As for `explain`.
        time_limit: Seconds allowed.

    Raises:
        InputError: A mark is off the board, or the board has not exactly one solution.
        TimeLimitError: The time ran out.

    >>> sb.hint(sb.loads("4x1.AABBABBCABCCDDDD"), stars=[(0, 2)]).text
    'Row 1 has its star, so the rest of it is empty.'
    """
    plain = as_board(board)
    wording = Wording(catalogue_of(language), region_labels(plain, region_names))
    auto_dots = true_or_false("auto_dots", auto_dots)
    return hint_by(plain, stars, dots, wording, Deadline(time_limit), auto_dots=auto_dots)


def hint_by(
    plain: Board,
    stars: Iterable[Collection[int]],
    dots: Iterable[Collection[int]],
    wording: Wording,
    deadline: Deadline,
    *,
    auto_dots: bool = False,
) -> Mistake | Step | None:
    starred, dotted = checked_marks(plain, stars, dots)
    solution = only_solution(deadline, plain)
    if mistake := _find_mistake(plain, solution, starred, dotted, wording):
        return mistake
    if len(starred) == len(solution):
        return None
    if auto_dots:
        dotted = sorted({*dotted, *ruled_out(plain, starred)})
    if deduction := _easiest_deduction(Frame(plain), starred, dotted, deadline):
        return Narrator(deduction, wording).step()
    return revealed_star(min(set(solution) - set(starred)), wording.catalogue)


def _easiest_deduction(
    frame: Frame, stars: Sequence[Cell], dots: Sequence[Cell], deadline: Deadline
) -> Deduction | None:
    ladder = begin(frame, deadline, stars, dots)
    step = ladder.state.steps
    return next(deductions(Solve(ladder, frame, climb_simply(ladder, step + 1)), step), None)


def _find_mistake(
    board: Board,
    solution: Sequence[Cell],
    stars: Sequence[Cell],
    dots: Sequence[Cell],
    wording: Wording,
) -> Mistake | None:
    """The wrong mark that is easiest to see, or None.

    A star that already breaks a rule comes first, then any other wrong star, and then a wrong dot.
    """

    def wrong_star(cell: Cell, focus: tuple[Cell, ...], id: str, **values: object) -> Mistake:
        said = message(f"mistake.{id}", cell=[cell], **values)
        return Mistake((cell,), (), focus, wording.text(said), message=said)

    wrong = [cell for cell in stars if cell not in solution]
    for broken in lasting_faults(board, stars) if wrong else ():
        cells, cell = broken.cells, next((cell for cell in broken.cells if cell in wrong), wrong[0])
        if broken.rule == "void":
            return wrong_star(cell, cells, "void")
        if broken.rule == "touching":
            return wrong_star(cell, cells, "touching", stars=cells)
        if broken.unit:
            unit, need = [broken.unit], stars_in(board, broken.unit)
            return wrong_star(cell, cells, "overfull", unit=unit, count=len(cells), need=need)
    if wrong:
        return wrong_star(wrong[0], (wrong[0],), "star")
    for cell in dots:
        if cell in solution:
            said = message("mistake.dot", cell=[cell])
            return Mistake((), (cell,), (cell,), wording.text(said), message=said)
    return None
