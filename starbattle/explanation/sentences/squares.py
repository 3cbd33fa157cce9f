"""`test_square`."""

from dataclasses import replace

from ..._support.words import listed
from ...board.cells import Cell, cell_name, touching
from ...techniques.squares import CROWDS_OUT
from ..narrator import Narrator, Telling, tells
from ..step import Step


def supposed_star(cell: Cell, technique: str) -> Step:
    name = cell_name(cell)
    return Step(technique, (cell,), (), (cell,), f"Suppose {name} is a star.", name)


@tells(CROWDS_OUT)
def crowds_out(say: Narrator) -> Telling:
    (cell,), victim = say.dots, say.open(say.unit)
    closed = {other for other in victim if touching(cell, other)}
    reasons = ["its neighbours"] if closed else []
    for unit, members in say.members.items():
        more = victim.intersection(members) - closed - {cell}
        if more and cell in members and say.need(unit) == 1:
            closed |= more
            reasons.append(f"the rest of {say.name(unit)}")
    wanted = "its other star" if cell in victim else "its star"
    wanted = wanted if say.count == 1 else f"{say.count} {'more ' * (cell in victim)}stars"
    text = (
        f"A star at {cell_name(cell)} would rule out {listed(reasons)}, "
        f"and leave {say.name(say.unit)} no room for {wanted}. So {say.outcome()}."
    )
    supposed = replace(supposed_star(cell, "test_square"), dots=tuple(sorted(closed)))
    return Telling("", text, victim | {cell}, consequences=(supposed,))
