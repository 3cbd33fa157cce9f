"""`counting` and `neighbours`, and a unit that cannot be filled."""

from ..._support.words import by_number, counted, sentence
from ...board.cells import cell_name
from ...board.room import room
from ...board.units import Unit
from ...techniques.counting import FULL, JUST_ENOUGH, NO_ROOM, OVERFULL, TOUCHING
from ..narrator import Narrator, Telling, tells


@tells(FULL)
def full(say: Narrator) -> Telling:
    stars = "its star" if say.board.stars == 1 else f"its {say.board.stars} stars"
    text = f"{say.name(say.unit)} has {stars}, so the rest of it is empty"
    return Telling("", sentence(text), say.cells(say.unit))


@tells(JUST_ENOUGH)
def just_enough(say: Narrator) -> Telling:
    cells = counted(len(say.stars), "open cell")
    text = f"{say.needs(say.unit)} and has just {cells}, so {say.outcome()}"
    return Telling("", sentence(text), say.cells(say.unit))


@tells(TOUCHING)
def round_a_star(say: Narrator) -> Telling:
    star = say.deduction.star
    assert star is not None
    where = f"the star at {cell_name(star)}"
    return Telling("", f"Stars never touch, so the cells round {where} are empty.", [star], where)


def short_of_room(say: Narrator, *units: Unit) -> Telling:
    cells = say.open(*units)
    fit = f"room for only {room(cells, say.need(*units))}" if cells else "no open cell"
    text = f"{say.needs(*units)}, but {by_number(units, 'has', 'have')} {fit}"
    return Telling("", sentence(text), say.cells(*units))


@tells(NO_ROOM)
def no_room(say: Narrator) -> Telling:
    return short_of_room(say, say.unit)


@tells(OVERFULL)
def overfull(say: Narrator) -> Telling:
    text = f"{say.name(say.unit)} has {len(say.held(say.unit))} stars, which is too many"
    return Telling("", sentence(text), say.cells(say.unit))
