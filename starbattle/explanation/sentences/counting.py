"""`counting` and `neighbours`, and a unit that cannot be filled."""

from ...board.room import room
from ...board.units import Unit
from ...language import message
from ...techniques.counting import FULL, JUST_ENOUGH, NO_ROOM, OVERFULL, TOUCHING
from ..narrator import Narrator, Telling, tells


@tells(FULL)
def full(say: Narrator) -> Telling:
    return Telling(message("full", unit=[say.unit], count=say.held(say.unit)), say.cells(say.unit))


@tells(JUST_ENOUGH)
def just_enough(say: Narrator) -> Telling:
    said = message("just_enough", needs=say.needs(say.unit), count=say.count, stars=say.stars)
    return Telling(said, say.cells(say.unit))


@tells(TOUCHING)
def round_a_star(say: Narrator) -> Telling:
    assert say.deduction.star is not None
    star = [say.deduction.star]
    return Telling(message("touching", star=star), star, message("where.star", star=star))


def short_of_room(say: Narrator, *units: Unit) -> Telling:
    cells, need = say.open(*units), say.need(*units)
    # Counting alone finds fault with the free area, which may be too large to try.
    fit = len(cells) if need > 2 * say.board.stars else room(cells, need)
    said = message("no_room", needs=say.needs(*units), units=units, room=fit)
    return Telling(said, say.cells(*units))


@tells(NO_ROOM)
def no_room(say: Narrator) -> Telling:
    return short_of_room(say, say.unit)


@tells(OVERFULL)
def overfull(say: Narrator) -> Telling:
    said = message("overfull", unit=[say.unit], count=say.held(say.unit))
    return Telling(said, say.cells(say.unit))
