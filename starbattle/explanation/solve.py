"""A whole solve in words."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from .._support.deadline import Deadline
from ..board.grid import REGION_LETTERS, Board, BoardLike, as_board
from ..ladder import solve
from . import sentences  # noqa: F401 - importing it gives each rule its writer
from .deduction import Deduction, deductions
from .names import RegionNames, region_labels
from .narrator import Narrator, Telling
from .step import Step


def narrate(board: Board, deduction: Deduction, labels: Sequence[str] = REGION_LETTERS) -> Step:
    narrator = Narrator(board, deduction, labels)
    return narrator.step(narrator.tell())


def explain(
    board: BoardLike, *, region_names: RegionNames | None = None, time_limit: float | None = None
) -> list[Step]:
    """Every step of the solve, in order. If the ladder gets stuck, the steps up to there.

    Args:
        board: A board or a puzzle.
        region_names: A word for each region, in the order of the numbers in `board.regions`, or a
            dict from some of those numbers. With "purple", steps speak of "the purple region".
        time_limit: Seconds allowed.

    Raises:
        InputError: The ladder shows that the board has no solution, or the names do not fit.
        TimeLimitError: The time ran out.

    >>> board = sb.loads("4x1.AABBABBCABCCDDDD")
    >>> sb.explain(board, region_names=["red", "blue", "green", "pink"])[0].where
    'the green region'
    """
    plain = as_board(board)
    return explain_by(plain, Deadline(time_limit), region_labels(plain, region_names))


def explain_by(
    board: Board, deadline: Deadline, labels: Sequence[str] = REGION_LETTERS
) -> list[Step]:
    return [narrate(board, deduction, labels) for deduction in deductions(solve(board, deadline))]


class Passage(NamedTuple):
    """Neighbouring steps that make one argument, as one step."""

    first: int
    last: int
    step: Step

    @property
    def heading(self) -> str:
        numbers = self.first if self.first == self.last else f"{self.first}-{self.last}"
        return f"{numbers}. {self.step.technique}"


def passages(board: Board, deadline: Deadline | None = None) -> list[Passage]:
    """The steps of `explain`, with a premise that neighbours share told once."""
    told: list[Passage] = []
    premise = ""
    for number, deduction in enumerate(deductions(solve(board, deadline or Deadline())), 1):
        narrator = Narrator(board, deduction, REGION_LETTERS)
        telling = narrator.tell()
        step = narrator.step(telling)
        if premise and telling.premise == premise and step.technique == told[-1].step.technique:
            told[-1] = Passage(told[-1].first, number, _joined(told[-1].step, step, telling))
        else:
            told.append(Passage(number, number, step))
        premise = telling.premise
    return told


def _joined(earlier: Step, later: Step, telling: Telling) -> Step:
    return replace(
        earlier,
        stars=tuple(sorted(earlier.stars + later.stars)),
        dots=tuple(sorted(earlier.dots + later.dots)),
        focus=tuple(sorted({*earlier.focus, *later.focus})),
        text=f"{earlier.text} {telling.conclusion}",
        blocks=tuple(dict.fromkeys(earlier.blocks + later.blocks)),
        regions=tuple(sorted({*earlier.regions, *later.regions})),
    )
