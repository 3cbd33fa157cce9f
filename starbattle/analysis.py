"""What is already settled on a setter's draft, and how much of it logic reaches."""

import itertools
from dataclasses import InitVar, dataclass

from ._support.arguments import whole_number
from ._support.deadline import Deadline
from ._support.words import counted
from .board.cells import Cell
from .board.grid import VOID, Board, BoardLike, as_board
from .board.symmetry import Frame
from .board.units import Unit, unit_cells
from .explanation.narrator import Wording, at
from .explanation.solve import steps_of
from .explanation.step import Step
from .ladder import Solve, begin
from .language import Language, catalogue_of
from .model import count_by
from .model_queries import conflicting_units, stars_in_solutions
from .render.analysis_scene import Settled, analysis_scene
from .render.svg import NOTEBOOK_CELL, scene_svg
from .techniques.catalogue import SUMS


@dataclass(frozen=True)
class Analysis:
    """What `analyse` returns. A notebook shows it as a picture.

    Attributes:
        count, complete: As from `count_solutions`.
        stars: The cells that hold a star in every solution. With no solution, none.
        empty: The cells that hold one in no solution, voids included.
        steps: The steps that a solver can take without guessing, before being stuck.
        conflict: With no solution, a few rows, columns and regions that cannot all have their
            stars. Each is a pair of its kind and its number, from 0.
        board: The board, which is kept only to draw the picture.

    >>> [str(unit) for unit in sb.analyse(sb.Board(["AB--", "----", "----", "----"])).conflict]
    ['region A', 'region B']
    """

    count: int
    complete: bool
    stars: tuple[Cell, ...]
    empty: tuple[Cell, ...]
    steps: list[Step]
    conflict: tuple[Unit, ...] = ()
    # The board is not a field, so that `dataclasses.asdict` gives only values that JSON can hold.
    board: InitVar[Board | None] = None

    def __post_init__(self, board: Board | None) -> None:
        vars(self)["board"] = board

    def _repr_svg_(self) -> str | None:
        if (board := vars(self).get("board")) is None:
            return None
        verdict = verdict_of(self)
        scene = analysis_scene(board, settled_cells(board, self), verdict)
        return scene_svg(scene, NOTEBOOK_CELL, verdict)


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
        return Analysis(0, True, (), empty, [], conflicting_units(board, deadline), board)
    count, complete = 1, True
    if ever != always:
        tally = count_by(board, limit, deadline)
        count, complete = tally.count, tally.complete
        deadline.check()
    ladder = begin(frame := Frame(board), deadline)
    for row, column in map(frame.inward, ever - always):
        ladder.state.possible_stars[row] |= 1 << column
    steps = steps_of(Solve(ladder, frame, ladder.climb(SUMS)), wording)
    return Analysis(count, complete, tuple(sorted(always)), empty, steps, board=board)


def settled_cells(board: Board, found: Analysis) -> Settled:
    """The cells that all solutions agree on, divided by whether the steps reach them."""
    stars = {cell for step in found.steps for cell in step.stars}
    dots = {cell for step in found.steps for cell in step.dots}
    further_dots = {
        cell for cell in found.empty if found.count and board.regions[cell] != VOID
    } - dots
    conflict = {cell for unit in found.conflict for cell in unit_cells(board)[unit]}
    return Settled(stars, dots, set(found.stars) - stars - set(board.given), further_dots, conflict)


def verdict_of(found: Analysis) -> str:
    if found.count:
        return "more than " * (not found.complete) + counted(found.count, "solution")
    units = catalogue_of().phrase(at(found.conflict))
    have = "all have their" if len(found.conflict) > 1 else "have its"
    return f"no solution: {units} cannot {have} stars"
