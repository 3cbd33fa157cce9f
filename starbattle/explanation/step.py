"""What `explain` and `hint` return."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field

from .._support.json_values import PlainFields
from ..board.cells import Cell, cell_name
from ..board.room import Blocks
from ..language import Catalogue, Message, message


@dataclass(frozen=True)
class Term:
    """One part of a `sums` step. `kind` is "row", "column", "region", "free" or "block"."""

    kind: str
    #: Which row, column or region, from 0; None for a block.
    index: int | None
    #: How often it is added, or if negative taken away.
    times: int
    #: Its open cells, and the stars that they hold: exactly, or for a block at most.
    cells: tuple[Cell, ...]
    stars: int


def net_counts(terms: Iterable[Term]) -> Counter[Cell]:
    """How often each open cell is added, less how often it is taken away."""
    counts: Counter[Cell] = Counter()
    for term in terms:
        counts.update(dict.fromkeys(term.cells, term.times))
    return counts


@dataclass(frozen=True)
class Step(PlainFields):
    """One idea, as `explain` and `hint` return it.

    Attributes:
        technique: None only for a hint that gives a star away, where no technique makes progress.
        stars, dots: The marks that it adds.
        focus: The cells that it rests on.
        text: Why, in words that need no picture.
        where: Where to look, without giving the step away: "region C", "rows 3 and 4".
        blocks: Groups of cells that each fit a 2x2 block, and so hold at most one star.
        consequences: For a supposed star: that star, then what would follow from it.
        link: For one of those consequences, its number in the text; 0 if it is too plain to list.
        regions: The regions that the text names, by number.
        parts: What `paragraphs` returns, where the text is long enough to have parts.
        terms: For `sums`, the argument. Each term has `kind`, `index`, `times`, `cells`, `stars`.
        message: The text as data, `{"id": ..., "values": {...}}`, with no prose in it.

    >>> step = sb.explain(sb.loads("4x1.AABBABBCABCCDDDD"))[0]
    >>> step.technique, step.dots
    ('placement', ((1, 2),))
    """

    technique: str | None
    stars: tuple[Cell, ...]
    dots: tuple[Cell, ...]
    focus: tuple[Cell, ...]
    text: str
    where: str = ""
    blocks: Blocks = ()
    consequences: tuple["Step", ...] = ()
    link: int = 0

    regions: tuple[int, ...] = ()
    parts: tuple[str, ...] = ()
    terms: tuple[Term, ...] = ()
    message: Message = field(default_factory=dict, compare=False, repr=False)

    def paragraphs(self) -> list[str]:
        """The text, with each link of a chain apart."""
        return list(self.parts or [self.text])

    def __str__(self) -> str:
        return self.text


def revealed_star(cell: Cell, words: Catalogue) -> Step:
    said = message("revealed_star", cell=[cell])
    return Step(None, (cell,), (), (cell,), words.text(said), cell_name(cell), message=said)
