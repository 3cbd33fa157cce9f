"""What `explain` and `hint` return."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from ..board.cells import Cell, cell_name
from ..board.grid import Board
from ..board.room import Blocks
from ..board.rules import check_answer


@dataclass(frozen=True)
class Step:
    """One idea: the stars and dots that it places, the cells that it rests on, and why."""

    #: None only for a hint that gives a star away, where no technique makes progress.
    technique: str | None
    stars: tuple[Cell, ...]
    dots: tuple[Cell, ...]
    focus: tuple[Cell, ...]
    text: str
    #: Where to look, without giving the step away: "region C", "rows 3 and 4".
    where: str = ""
    #: Groups of cells that each fit a 2x2 block, and so hold at most one star.
    blocks: Blocks = ()
    #: For `test_square`, `chain` and `trial`: the supposed star, then what would follow from it.
    consequences: tuple["Step", ...] = ()
    #: For one of those consequences, its number in the text; 0 if it is too plain to list.
    link: int = 0

    def paragraphs(self) -> list[str]:
        """The text, with each link of a chain apart."""
        return re.split(r"(?<=\.) (?=\(\d+\) |Then )", self.text)

    def __str__(self) -> str:
        return self.text


@dataclass(frozen=True)
class Mistake:
    """A wrong mark: `stars` or `dots` holds the cell to clear."""

    stars: tuple[Cell, ...]
    dots: tuple[Cell, ...]
    focus: tuple[Cell, ...]
    text: str
    technique: str = "mistake"

    def __str__(self) -> str:
        return self.text


def find_mistake(
    board: Board, solution: Sequence[Cell], stars: Sequence[Cell], dots: Sequence[Cell]
) -> Mistake | None:
    """The most evident wrong mark: one that breaks a rule comes before one that does not yet."""
    wrong = [cell for cell in stars if cell not in solution]
    for violation in check_answer(board, stars) if wrong else ():
        if violation.index is None or len(violation.cells) > board.stars:
            cell = next(cell for cell in violation.cells if cell in wrong)
            text = f"The star at {cell_name(cell)} is wrong: {violation.text}."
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


def revealed_star(cell: Cell) -> Step:
    text = f"No technique finds a way forward here. The solution has a star at {cell_name(cell)}."
    return Step(None, (cell,), (), (cell,), text, cell_name(cell))
