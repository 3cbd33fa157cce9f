"""What every technique's messages are written with. Each must stand without a picture."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple, TypeAlias

from ..board.cells import Cell
from ..board.grid import REGION_LETTERS
from ..board.room import Blocks
from ..board.units import Unit, stars_in, unit_cells
from ..language import Catalogue, Message, message
from ..language.messages import regions_in
from ..techniques.catalogue import TECHNIQUES
from .deduction import Deduction
from .step import Step, Term

_WRITERS: dict[int, "Writer"] = {}


class Wording(NamedTuple):
    """A language, and what to call each region."""

    catalogue: Catalogue
    labels: Sequence[str] = REGION_LETTERS

    def text(self, said: Message) -> str:
        return self.catalogue.text(said, self.labels)


class Telling(NamedTuple):
    """One deduction as a message, and what to show with it."""

    message: Message
    focus: Iterable[Cell]
    #: Where to look, if not at the deduction's own lines or unit.
    where: Message | None = None
    blocks: Blocks = ()
    consequences: tuple[Step, ...] = ()
    terms: tuple[Term, ...] = ()


Writer: TypeAlias = Callable[["Narrator"], Telling]


def tells(rule: int) -> Callable[[Writer], Writer]:
    """Mark the function that makes messages of a rule's deductions."""
    return lambda writer: _WRITERS.setdefault(rule, writer)


def at(place: Sequence[Unit] | Sequence[Cell]) -> Message:
    return message("where", place=place)


class Narrator:
    """The position in which one deduction was made."""

    def __init__(self, deduction: Deduction, wording: Wording, *, in_chain: bool = False) -> None:
        self.board, self.deduction, self.wording = deduction.frame.board, deduction, wording
        self.in_chain = in_chain  # The links of a chain are told more briefly.
        self.members = unit_cells(self.board)
        self.lines, self.regions = deduction.lines, deduction.regions
        self.stars, self.dots, self.count = deduction.stars, deduction.dots, deduction.count
        self.band = self.open(*self.lines)

    @property
    def unit(self) -> Unit:
        assert self.deduction.unit is not None
        return self.deduction.unit

    def cells(self, *units: Unit) -> list[Cell]:
        return [cell for unit in units for cell in self.members[unit]]

    def open(self, *units: Unit) -> set[Cell]:
        return set(self.cells(*units)) - self.deduction.stars_before - self.deduction.dots_before

    def held(self, *units: Unit) -> int:
        return sum(cell in self.deduction.stars_before for cell in self.cells(*units))

    def need(self, *units: Unit) -> int:
        return sum(stars_in(self.board, unit) for unit in units) - self.held(*units)

    def needs(self, *units: Unit) -> Message:
        return message("needs", units=units, count=self.need(*units), more=self.held(*units) > 0)

    def step(self) -> Step:
        telling = _WRITERS[self.deduction.rule](self)
        parts = tuple(self.wording.text(telling.message).split("\n"))
        where = telling.where or at(self.lines or [self.unit])
        return Step(
            technique=TECHNIQUES[self.deduction.rung],
            stars=self.stars,
            dots=self.dots,
            focus=tuple(sorted(telling.focus)),
            text=" ".join(parts),
            where=self.wording.catalogue.phrase(where, self.wording.labels),
            blocks=telling.blocks,
            consequences=telling.consequences,
            regions=tuple(sorted(set(regions_in(telling.message)))),
            terms=telling.terms,
            parts=parts if len(parts) > 1 else (),
            message=telling.message,
        )
