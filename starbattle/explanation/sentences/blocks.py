"""`blocks`."""

from ..._support.words import by_number, sentence
from ...board.units import Unit
from ...techniques.blocks import (
    LEFT_IN_BAND,
    LEFT_OUTSIDE,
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
    return agreement(say, sentence(say.needs(*say.lines)), "their open cells", say.band)


@tells(PAIR_NO_ROOM)
def pair_no_room(say: Narrator) -> Telling:
    return short_of_room(say, *say.lines)


def _region_gives(say: Narrator, because: str, *, inside: bool) -> Telling:
    """Conclude from a reason that puts some of one region's stars in or out of the band."""
    cells, need = say.open(say.unit), say.need(say.unit)
    premise = " ".join(map(sentence, filter(None, (say.needs(*say.lines), because))))
    side = f"{'in' if inside else 'outside'} {say.name(*say.lines)}"
    stars = f"{'remaining ' * bool(say.held(say.unit))}star{'s' * (need > 1)}"
    puts = f"So {say.name(say.unit)} puts"
    if say.count < need:
        telling = agreement(
            say, premise, "its open cells there", cells & say.band if inside else cells - say.band
        )
        share = f"{puts} at least {say.count} of its {need} {stars} {side}."
        return telling._replace(conclusion=f"{share} {telling.conclusion}")
    share = {1: "its", 2: "both its"}.get(need, f"all {need} of its")
    return Telling(
        premise, f"{puts} {share} {stars} {side}, and {say.outcome()}.", say.band | cells
    )


def _others(say: Narrator) -> list[Unit]:
    return [region for region in say.regions if region != say.unit]


@tells(REST_OF_LINES)
def rest_of_lines(say: Narrator) -> Telling:
    most = say.need(*say.lines) - say.count
    because = f"outside {say.name(say.unit)}, the open cells there have room for only {most}"
    return _region_gives(say, because, inside=True)


@tells(OTHERS_GIVE_LITTLE)
def others_give_little(say: Narrator) -> Telling:
    others = shares(say, _others(say), least=False)
    because = f"{others}, and only {say.name(say.unit)} can give the rest"
    return _region_gives(say, because if others else "only one region can give any", inside=True)


@tells(OTHERS_GIVE_MUCH)
def others_give_much(say: Narrator) -> Telling:
    others, left = shares(say, _others(say), least=True), say.need(say.unit) - say.count
    because = f"{others}, which leaves {f'at most {left}' if left else 'none'}"
    return _region_gives(say, because if others else say.needs(say.unit), inside=False)


@tells(LEFT_IN_BAND)
def left_in_band(say: Narrator) -> Telling:
    premise = (
        f"{sentence(say.needs(*say.lines))} The open cells of {say.name(*say.regions)} lie inside "
        f"and take {say.need(*say.regions)}, so the other cells hold exactly {say.count}."
    )
    return agreement(say, premise, "those other cells", say.band - say.open(*say.regions))


@tells(LEFT_OUTSIDE)
def left_outside(say: Narrator) -> Telling:
    lines, those = (
        say.name(*say.lines),
        by_number(say.regions, "That region needs", "Those regions need"),
    )
    premise = sentence(f"{say.needs(*say.lines)}, all from {say.name(*say.regions)}")
    premise += f" {those} {say.need(*say.regions)}, so exactly {say.count} must go outside {lines}."
    called = f"{by_number(say.regions, 'its', 'their')} open cells outside"
    return agreement(say, premise, called, say.open(*say.regions) - say.band)
