"""What `explain` and `hint` return."""

from dataclasses import dataclass

from ..board.cells import Cell, cell_name
from ..board.room import Blocks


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

    #: The regions that the text names, by number.
    regions: tuple[int, ...] = ()
    #: The text in parts, where it is long enough to have any.
    parts: tuple[str, ...] = ()

    def paragraphs(self) -> list[str]:
        """The text, with each link of a chain apart."""
        return list(self.parts or [self.text])

    def __str__(self) -> str:
        return self.text


def revealed_star(cell: Cell) -> Step:
    text = f"No technique finds a way forward here. The solution has a star at {cell_name(cell)}."
    return Step(None, (cell,), (), (cell,), text, cell_name(cell))
