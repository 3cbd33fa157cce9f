"""A whole solve in words."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from .._support.arguments import true_or_false
from .._support.deadline import Deadline
from ..board.grid import REGION_LETTERS, Board, BoardLike, as_board
from ..ladder import Solve, solve
from ..language import Catalogue, Language, catalogue_of, message
from ..simplest import simplest_solve
from .deduction import deductions
from .names import RegionNames, region_labels
from .narrator import Narrator, Wording
from .step import Step


def explain(
    board: BoardLike,
    *,
    simplest: bool = False,
    region_names: RegionNames | None = None,
    language: Language = "en",
    time_limit: float | None = None,
) -> list[Step]:
    """Every step of the solve, in order. If the ladder gets stuck, the steps up to there.

    Args:
        board: A board or a puzzle.
        simplest: Give the steps that `hint` would give, with the shortest what-ifs and no sums.
            They are easier to follow. The default is the solve that gives the rating.
        region_names: A word for each region, in the order of the numbers in `board.regions`, or a
            dict from some of those numbers. With "purple", steps speak of "the purple region".
        language: "en", "de", "es", or the path of a catalogue of your own.
        time_limit: Seconds allowed.

    Raises:
        InputError: The ladder shows that the board has no solution, or the names do not fit.
        TimeLimitError: The time ran out.

    >>> board = sb.loads("4x1.AABBABBCABCCDDDD")
    >>> sb.explain(board, region_names=["red", "blue", "green", "pink"])[0].where
    'the green region'
    """
    plain = as_board(board)
    wording = Wording(catalogue_of(language), region_labels(plain, region_names))
    solver = simplest_solve if true_or_false("simplest", simplest) else solve
    return steps_of(solver(plain, Deadline(time_limit)), wording)


def steps_of(solved: Solve, wording: Wording) -> list[Step]:
    return [Narrator(deduction, wording).step() for deduction in deductions(solved)]


def explain_by(
    board: Board, deadline: Deadline, catalogue: Catalogue | None = None, *, simplest: bool = False
) -> list[Step]:
    solver = simplest_solve if simplest else solve
    return steps_of(solver(board, deadline), Wording(catalogue or catalogue_of()))


class Passage(NamedTuple):
    """Neighbouring steps that make one argument, as one step."""

    first: int
    last: int
    step: Step

    def heading(self, words: Catalogue) -> str:
        numbers = self.first if self.first == self.last else f"{self.first}-{self.last}"
        return f"{numbers}. {words.text(message(f'technique.{self.step.technique}'))}"


def _premise(step: Step) -> object:
    values = step.message["values"]
    return "conclusion" in values and (step.message["id"], {**values, "conclusion": None})


def passages(
    steps: Sequence[Step], words: Catalogue, labels: Sequence[str] = REGION_LETTERS
) -> list[Passage]:
    """Some steps, with a premise that neighbours share told once."""
    told: list[Passage] = []
    for number, step in enumerate(steps, 1):
        if told and _premise(step) and _premise(step) == _premise(told[-1].step):
            told[-1] = Passage(
                told[-1].first, number, _joined(told[-1].step, step, Wording(words, labels))
            )
        else:
            told.append(Passage(number, number, step))
    return told


def _joined(earlier: Step, later: Step, wording: Wording) -> Step:
    return replace(
        earlier,
        stars=tuple(sorted(earlier.stars + later.stars)),
        dots=tuple(sorted(earlier.dots + later.dots)),
        focus=tuple(sorted({*earlier.focus, *later.focus})),
        text=f"{earlier.text} {wording.text(later.message['values']['conclusion'])}",
        blocks=tuple(dict.fromkeys(earlier.blocks + later.blocks)),
    )
