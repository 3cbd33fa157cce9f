"""`sums`."""

import itertools
from collections.abc import Sequence

from ..._support.words import by_number, counted, listed
from ...board.units import UNIT_KINDS, Unit
from ...techniques.sums import SUM
from ..names import cell_names, span_name
from ..narrator import Narrator, Telling, tells
from ..step import Term, net_counts


def _how_often(times: int) -> str:
    return {1: "once", 2: "twice"}.get(times, f"{times} times")


def _group_name(say: Narrator, terms: Sequence[Term]) -> str:
    if terms[0].index is None:
        spans = listed(span_name(term.cells) for term in terms)
        return f"the {by_number(terms, 'block', 'blocks')} {spans}"
    return say.name(*(Unit(term.kind, term.index or 0) for term in terms))


def _side(say: Narrator, terms: Sequence[Term]) -> tuple[str, int]:
    """Some terms in words, by kind and by how often each counts, and the stars of them all."""
    kinds = [*UNIT_KINDS, "block"]

    def alike(term: Term) -> tuple[int, int]:
        return kinds.index(term.kind), abs(term.times)

    names, total = [], 0
    for (_, times), group in itertools.groupby(sorted(terms, key=alike), alike):
        members = list(group)
        stars = times * sum(term.stars for term in members)
        often = f", {_how_often(times)}{' each' * (len(members) > 1)}" * (times > 1)
        names.append(f"{_group_name(say, members)}{often} ({stars})")
        total += stars
    return "; ".join(names), total


@tells(SUM)
def summed(say: Narrator) -> Telling:
    terms, counts = say.deduction.terms, net_counts(say.deduction.terms)
    added, most = _side(say, [term for term in terms if term.times > 0])
    taken, least = _side(say, [term for term in terms if term.times < 0])
    blocks = tuple(term.cells for term in terms if term.index is None)
    bound, left = "at most " * bool(blocks), most - least
    those = by_number(say.dots, "That cell is", "Those cells are")
    if left:
        often = _how_often(min(counts[cell] for cell in say.dots))
        often += " or more" * (len(say.dots) > 1)
        verdict = f"A star at {cell_names(say.dots, 'or')} alone would count {often}"
    else:
        verdict = f"What is left is {cell_names(say.dots)}"
    lines = [Unit(term.kind, term.index) for term in terms if term.index is not None]
    return Telling(
        premise=f"Add up the stars still to go in {added}. That is {bound}{most}.",
        middle=(f"Take away those of {taken}. That is {least}.",),
        conclusion=(
            "No open cell is taken away more often than it was added, so what is left counts "
            f"{bound * bool(left)}{most} - {least} = {counted(left, 'star')}. "
            f"{verdict}. {those} empty."
        ),
        focus=counts,
        where=listed(
            say.name(*units) for _, units in itertools.groupby(lines, lambda unit: unit.kind)
        ),
        blocks=blocks,
    )
