"""`confinement` and `bands`, and a band that cannot be filled."""

from collections.abc import Iterable, Sequence

from ...board.room import room
from ...board.units import Unit
from ...language import Message, message
from ...techniques.bands import BAND_FLOODED, BAND_IN_REGIONS, BAND_STARVED, REGIONS_IN_BAND
from ..narrator import Narrator, Telling, at, tells


def pinned(say: Narrator, inner: Sequence[Unit], outer: Sequence[Unit]) -> Telling:
    said = message("pinned", inner=inner, outer=outer, count=say.count, more=say.held(*outer) > 0)
    return Telling(said, say.open(*inner), at(inner))


@tells(REGIONS_IN_BAND)
def regions_in_band(say: Narrator) -> Telling:
    return pinned(say, say.regions, say.lines)


@tells(BAND_IN_REGIONS)
def band_in_regions(say: Narrator) -> Telling:
    return pinned(say, say.lines, say.regions)


def _share(say: Narrator, region: Unit, least: bool) -> int:
    need, cells = say.need(region), say.open(region)
    if need > say.board.stars:  # The ladder only counts the free area, and tries no ways in it.
        return need
    return need - room(cells - say.band, need) if least else room(cells & say.band, need)


def shares(say: Narrator, regions: Iterable[Unit], *, least: bool) -> Message | None:
    """The least that some regions must give the band, or the most that they can."""
    given = {region: share for region in regions if (share := _share(say, region, least))}
    if not given:
        return None
    id, counts = "shares.least" if least else "shares.most", list(given.values())
    return message(id, regions=list(given), total=sum(counts), shares=counts)


@tells(BAND_STARVED)
def band_starved(say: Narrator) -> Telling:
    needs, givers = say.needs(*say.lines), shares(say, say.regions, least=False)
    if givers is None:
        return Telling(
            message("no_room", needs=needs, units=say.lines, room=0), say.cells(*say.lines)
        )
    return Telling(message("band_starved", needs=needs, shares=givers), say.cells(*say.lines))


@tells(BAND_FLOODED)
def band_flooded(say: Narrator) -> Telling:
    needs, givers = say.needs(*say.lines), shares(say, say.regions, least=True)
    return Telling(message("band_flooded", needs=needs, shares=givers), say.cells(*say.lines))
