"""`sums`."""

import itertools
from collections.abc import Iterator, Sequence

from ...board.units import Unit, in_order
from ...language import Message, message
from ...techniques.sums import SUM, Sum
from ..narrator import Narrator, Telling, at, tells
from ..step import Term, net_counts


def _terms(say: Narrator) -> Iterator[Term]:
    argument, frame = say.deduction.evidence, say.deduction.frame
    assert isinstance(argument, Sum)
    units = {frame.unit(number): times for number, times in argument.units.items()}
    for unit in in_order(units):
        yield Term(*unit, units[unit], tuple(sorted(say.open(unit))), say.need(unit))
    blocks = {tuple(sorted(map(frame.outward, cells))): n for cells, n in argument.blocks.items()}
    yield from (Term("block", None, blocks[cells], cells, 1) for cells in sorted(blocks))


def _units(terms: Sequence[Term]) -> list[Unit]:
    return [Unit(term.kind, term.index) for term in terms if term.index is not None]


def _groups(terms: Sequence[Term]) -> Iterator[Message]:
    """Some terms, by kind and by how often each counts."""
    for _, of_kind in itertools.groupby(terms, lambda term: term.kind):
        by_times = sorted(of_kind, key=lambda term: abs(term.times))
        for times, group in itertools.groupby(by_times, lambda term: abs(term.times)):
            members = list(group)
            blocks = message("sum.blocks", blocks=[term.cells for term in members])
            stars = times * sum(term.stars for term in members)
            yield message(
                "sum.group",
                terms=_units(members) or blocks,
                count=len(members),
                times=times,
                stars=stars,
            )


@tells(SUM)
def summed(say: Narrator) -> Telling:
    terms = tuple(_terms(say))
    counts, blocks = net_counts(terms), tuple(term.cells for term in terms if term.index is None)
    added, taken = ([term for term in terms if sign * term.times > 0] for sign in (1, -1))
    most, least = (sum(abs(term.times) * term.stars for term in side) for side in (added, taken))
    said = message(
        "sum",
        added=list(_groups(added)),
        taken=list(_groups(taken)),
        most=most,
        least=least,
        left=most - least,
        bound=bool(blocks),
        dots=say.dots,
        times=min(counts[cell] for cell in say.dots),
    )
    return Telling(said, counts, at(_units(terms)), blocks, terms=terms)
