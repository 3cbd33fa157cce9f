"""`test_square`."""

from dataclasses import replace

from ...board.cells import Cell, cell_name, touching
from ...language import message
from ...techniques.catalogue import TECHNIQUES
from ...techniques.squares import CROWDS_OUT
from ..narrator import Narrator, Telling, tells
from ..step import Step


def supposed_star(say: Narrator, cell: Cell) -> Step:
    said, technique = message("suppose", cell=[cell]), TECHNIQUES[say.deduction.rung]
    return Step(
        technique, (cell,), (), (cell,), say.wording.text(said), cell_name(cell), message=said
    )


@tells(CROWDS_OUT)
def crowds_out(say: Narrator) -> Telling:
    (cell,), victim = say.dots, say.open(say.unit)
    closed = {other for other in victim if touching(cell, other)}
    reasons = [message("closed.neighbours")] if closed else []
    for unit, members in say.members.items():
        more = victim.intersection(members) - closed - {cell}
        if more and cell in members and say.need(unit) == 1:
            closed |= more
            reasons.append(message("closed.rest", unit=[unit]))
    said = message(
        "test_square",
        cell=[cell],
        closed=reasons,
        unit=[say.unit],
        count=say.count,
        own=cell in victim,
    )
    supposed = replace(supposed_star(say, cell), dots=tuple(sorted(closed)))
    return Telling(said, victim | {cell}, consequences=(supposed,))
