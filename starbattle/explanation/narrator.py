"""What every technique's sentences are written with. Each must stand without a picture."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple, TypeAlias

from .._support.words import by_number, counted
from ..board.cells import Cell
from ..board.grid import Board
from ..board.room import Blocks
from ..board.units import Unit, unit_cells
from ..techniques.catalogue import TECHNIQUES
from .deduction import Deduction
from .names import cell_names, unit_names
from .step import Step

_WRITERS: dict[int, "Writer"] = {}


class Telling(NamedTuple):
    """One deduction in words. Neighbouring steps with one premise can be told together."""

    premise: str
    conclusion: str
    focus: Iterable[Cell]
    #: Where to look, if not at the deduction's own lines or unit.
    where: str = ""
    blocks: Blocks = ()
    consequences: tuple[Step, ...] = ()
    #: For a step told in paragraphs, those between the premise and the conclusion.
    middle: tuple[str, ...] | None = None


Writer: TypeAlias = Callable[["Narrator"], Telling]


def tells(rule: int) -> Callable[[Writer], Writer]:
    """Mark the function that puts a rule's deductions into words."""
    return lambda writer: _WRITERS.setdefault(rule, writer)


class Narrator:
    """The position in which one deduction was made, and names for what is in it."""

    def __init__(
        self, board: Board, deduction: Deduction, labels: Sequence[str], *, in_chain: bool = False
    ) -> None:
        self.board, self.deduction, self.labels = board, deduction, labels
        self.in_chain = in_chain  # One picture serves a whole chain, so it shows no blocks.
        self.members = unit_cells(board)
        self.lines, self.regions = deduction.lines, deduction.regions
        self.stars, self.dots, self.count = deduction.stars, deduction.dots, deduction.count
        self.band = self.open(*self.lines)
        self._named: set[int] = set()

    @property
    def unit(self) -> Unit:
        assert self.deduction.unit is not None
        return self.deduction.unit

    def cells(self, *units: Unit) -> list[Cell]:
        return [cell for unit in units for cell in self.members[unit]]

    def open(self, *units: Unit) -> set[Cell]:
        return set(self.cells(*units)) - self.deduction.stars_before - self.deduction.dots_before

    def held(self, *units: Unit) -> list[Cell]:
        return [cell for cell in self.cells(*units) if cell in self.deduction.stars_before]

    def need(self, *units: Unit) -> int:
        return self.board.stars * len(units) - len(self.held(*units))

    def name(self, *units: Unit) -> str:
        self._named.update(unit.number for unit in units if unit.kind == "region")
        return unit_names(units, self.labels)

    def needs(self, *units: Unit) -> str:
        stars = counted(self.need(*units), "more star" if self.held(*units) else "star")
        return f"{self.name(*units)} {by_number(units, 'needs', 'need')} {stars}"

    def outcome(self) -> str:
        """The new marks, by name."""
        if self.stars:
            return f"{cell_names(self.stars)} {by_number(self.stars, 'is a star', 'are stars')}"
        return f"{cell_names(self.dots)} {by_number(self.dots, 'is', 'are')} empty"

    def tell(self) -> Telling:
        return _WRITERS[self.deduction.rule](self)

    def step(self, telling: Telling) -> Step:
        parts = tuple(filter(None, (telling.premise, *(telling.middle or ()), telling.conclusion)))
        regions = self._named.union(*(step.regions for step in telling.consequences if step.link))
        return Step(
            technique=TECHNIQUES[self.deduction.rung],
            stars=self.stars,
            dots=self.dots,
            focus=tuple(sorted(telling.focus)),
            text=" ".join(parts),
            where=telling.where or self.name(*self.lines or [self.unit]),
            blocks=telling.blocks,
            consequences=telling.consequences,
            regions=tuple(sorted(regions)),
            terms=self.deduction.terms,
            parts=() if telling.middle is None else parts,
        )
