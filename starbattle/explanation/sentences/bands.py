"""`confinement` and `bands`, and a band that cannot be filled."""

from collections.abc import Iterable, Sequence

from ..._support.words import by_number, sentence
from ...board.room import room
from ...board.units import Unit
from ...techniques.bands import BAND_FLOODED, BAND_IN_REGIONS, BAND_STARVED, REGIONS_IN_BAND
from ..narrator import Narrator, Telling, tells


def _takes_all(say: Narrator, inner: Sequence[Unit], outer: Sequence[Unit]) -> Telling:
    stars = {1: "the", 2: "both"}.get(say.count, f"all {say.count}")
    stars += f"{' remaining' if say.held(*outer) else ''} star{'s' * (say.count > 1)}"
    those = by_number(outer, f"that {outer[0].kind}", f"those {outer[0].kind}s")
    takes = by_number(inner, f"that {inner[0].kind} takes", f"those {inner[0].kind}s take")
    premise = (
        f"The open cells of {say.name(*inner)} all lie in {say.name(*outer)}, "
        f"so {takes} {stars} of {those}."
    )
    return Telling(
        premise, f"The rest of {say.name(*outer)} is empty.", say.open(*inner), say.name(*inner)
    )


@tells(REGIONS_IN_BAND)
def regions_in_band(say: Narrator) -> Telling:
    return _takes_all(say, say.regions, say.lines)


@tells(BAND_IN_REGIONS)
def band_in_regions(say: Narrator) -> Telling:
    return _takes_all(say, say.lines, say.regions)


def shares(say: Narrator, regions: Iterable[Unit], *, least: bool) -> str:
    """The least that some regions must give the band, or the most that they can."""
    given = {}
    for region in regions:
        need, cells = say.need(region), say.open(region)
        share = need - room(cells - say.band, need) if least else room(cells & say.band, need)
        if share:
            given[region] = share
    if not given:
        return ""
    bound = "must put at least" if least else "can put at most"
    parts = f" ({' + '.join(map(str, given.values()))})" if len(given) > 1 else ""
    return f"{say.name(*given)} {bound} {sum(given.values())} there{parts}"


def _band_fails(say: Narrator, why: str) -> Telling:
    return Telling("", sentence(f"{say.needs(*say.lines)}, but {why}"), say.cells(*say.lines))


@tells(BAND_STARVED)
def band_starved(say: Narrator) -> Telling:
    givers = shares(say, say.regions, least=False)
    return _band_fails(say, f"{givers}, and no other region can give any")


@tells(BAND_FLOODED)
def band_flooded(say: Narrator) -> Telling:
    return _band_fails(say, shares(say, say.regions, least=True))
