"""`blocks`."""

from ...board.units import Unit
from ...language import Message, message
from ...techniques.blocks import (
    LINE_PAIR,
    OTHERS_GIVE_LITTLE,
    OTHERS_GIVE_MUCH,
    PAIR_NO_ROOM,
    REST_OF_LINES,
)
from ..narrator import Narrator, Telling, tells
from .bands import shares
from .counting import short_of_room
from .placement import agreement


@tells(LINE_PAIR)
def line_pair(say: Narrator) -> Telling:
    return agreement(say, message("line_pair", needs=say.needs(*say.lines)), "lines", say.band)


@tells(PAIR_NO_ROOM)
def pair_no_room(say: Narrator) -> Telling:
    return short_of_room(say, *say.lines)


def _region_gives(say: Narrator, because: Message, *, inside: bool) -> Telling:
    """Conclude from a reason that puts some of one region's stars in or out of the band."""
    cells, need = say.open(say.unit), say.need(say.unit)
    values = {
        "region": [say.unit],
        "lines": say.lines,
        "inside": inside,
        "need": need,
        "more": say.held(say.unit) > 0,
    }
    if say.count == need:
        told = Telling(message("whole_share", **values, dots=say.dots), say.band | cells)
    else:
        group = cells & say.band if inside else cells - say.band
        told = agreement(say, message("part_share", **values, count=say.count), "there", group)
    premise = {"needs": say.needs(*say.lines), "because": because}
    return told._replace(message=message("share", **premise, conclusion=told.message))


def _others(say: Narrator) -> list[Unit]:
    return [region for region in say.regions if region != say.unit]


@tells(REST_OF_LINES)
def rest_of_lines(say: Narrator) -> Telling:
    most = say.need(*say.lines) - say.count
    return _region_gives(say, message("because.rest", region=[say.unit], room=most), inside=True)


@tells(OTHERS_GIVE_LITTLE)
def others_give_little(say: Narrator) -> Telling:
    others = shares(say, _others(say), least=False)
    because = message("because.little", shares=others, region=[say.unit])
    return _region_gives(say, because if others else message("because.alone"), inside=True)


@tells(OTHERS_GIVE_MUCH)
def others_give_much(say: Narrator) -> Telling:
    others, left = shares(say, _others(say), least=True), say.need(say.unit) - say.count
    because = message("because.much", shares=others, left=left)
    return _region_gives(say, because if others else say.needs(say.unit), inside=False)
