"""What is already settled on a setter's draft, and how much of it logic reaches."""

import itertools
from collections.abc import Sequence
from dataclasses import InitVar, dataclass

from ._support.arguments import whole_number
from ._support.deadline import Deadline
from ._support.words import counted
from .board.cells import Cell
from .board.grid import REGION_LETTERS, VOID, Board, BoardLike, Labelled, as_board
from .board.symmetry import Frame
from .board.units import Unit, unit_cells
from .explanation.names import RegionNames, region_labels
from .explanation.narrator import Wording
from .explanation.solve import steps_of
from .explanation.step import Step
from .faults import Fault, faults_of, named, units_without_room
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
        faults: What to redraw, even if there are solutions: a `Fault` for each split region,
            pocket that no region can fill, unit without room for its stars, and swastika.
        board, labels: The board and its regions' names, which are kept only to draw the picture.

    >>> [str(unit) for unit in sb.analyse(sb.Board(["AB--", "----", "----", "----"])).conflict]
    ['region A', 'region B']
    """

    count: int
    complete: bool
    stars: tuple[Cell, ...]
    empty: tuple[Cell, ...]
    steps: list[Step]
    conflict: tuple[Unit, ...] = ()
    faults: tuple[Fault, ...] = ()
    # `board` and `labels` are not fields, so that `dataclasses.asdict` gives only what was found.
    board: InitVar[Board | None] = None
    labels: InitVar[Sequence[str]] = REGION_LETTERS

    def __post_init__(self, board: Board | None, labels: Sequence[str]) -> None:
        vars(self).update(board=board, labels=labels)

    def _repr_svg_(self) -> str | None:
        if (board := vars(self).get("board")) is None:
            return None
        verdict = verdict_of(self)
        drawn = Labelled(board, vars(self)["labels"])
        scene = analysis_scene(drawn, settled_cells(board, self), verdict, fault_texts(self))
        return scene_svg(scene, NOTEBOOK_CELL, verdict)


def analyse(
    board: BoardLike,
    limit: int = 1000,
    time_limit: float | None = None,
    *,
    region_names: RegionNames | None = None,
    language: Language = "en",
) -> Analysis:
    """Count a board's solutions, and find what they all agree on. It may be half drawn.

    Args:
        board: A board or a puzzle.
        limit: Count no higher than this. The stars and the empty cells are exact all the same.
        time_limit: Seconds allowed.
        region_names: As for `explain`. A `Board` keeps no labels, so pass your own here.
        language: As for `explain`.

    Raises:
        InputError: An argument is of the wrong kind.
        TimeLimitError: The time ran out.

    >>> found = sb.analyse(sb.Board(["AA---", "-----", "-----", "-----", "-----"]))
    >>> found.count, found.steps[0].dots
    (5, ((0, 2), (0, 3), (0, 4)))
    """
    plain = as_board(board)
    wording = Wording(catalogue_of(language), region_labels(plain, region_names))
    return analyse_by(plain, whole_number("limit", limit, 1), Deadline(time_limit), wording)


def analyse_by(board: Board, limit: int, deadline: Deadline, wording: Wording) -> Analysis:
    always, ever = stars_in_solutions(board, deadline)
    cells = itertools.product(range(board.size), range(board.size))
    empty = tuple(cell for cell in cells if cell not in ever)
    labels = wording.labels
    faults = faults_of(board, deadline, labels, has_solution=bool(ever))
    if not ever:
        conflict = tuple(units_without_room(board)[:1]) or conflicting_units(board, deadline)
        return Analysis(0, True, (), empty, [], conflict, faults, board, labels)
    count, complete = 1, True
    if ever != always:
        tally = count_by(board, limit, deadline)
        count, complete = tally.count, tally.complete
        deadline.check()
    ladder = begin(frame := Frame(board), deadline)
    for row, column in map(frame.inward, ever - always):
        ladder.state.possible_stars[row] |= 1 << column
    steps = steps_of(Solve(ladder, frame, ladder.climb(SUMS)), wording)
    return Analysis(count, complete, tuple(sorted(always)), empty, steps, (), faults, board, labels)


def settled_cells(board: Board, found: Analysis) -> Settled:
    """The cells that all solutions agree on, divided by whether the steps reach them."""
    stars = {cell for step in found.steps for cell in step.stars}
    dots = {cell for step in found.steps for cell in step.dots}
    further_dots = {
        cell for cell in found.empty if found.count and board.regions[cell] != VOID
    } - dots
    conflict = {cell for unit in found.conflict for cell in unit_cells(board)[unit]}
    further_stars = set(found.stars) - stars - set(board.given)
    faulty = {cell for fault in found.faults for cell in fault.cells}
    return Settled(stars, dots, further_stars, further_dots, conflict, faulty, found.count > 0)


def fault_texts(found: Analysis) -> list[str]:
    """Each fault as a sentence."""
    return [f"{fault.text[0].upper()}{fault.text[1:]}." for fault in found.faults]


def verdict_of(found: Analysis) -> str:
    if found.count:
        count = "more than " * (not found.complete) + counted(found.count, "solution")
        has_pocket = any(fault.kind == "pocket" for fault in found.faults)
        return count + ", but it cannot be finished" * has_pocket
    units = named(found.conflict, vars(found)["labels"])
    have = "all have their" if len(found.conflict) > 1 else "have its"
    return f"no solution: {units} cannot {have} stars"
