"""The leftovers of `blocks`."""

from ...language import message
from ...techniques.leftovers import LEFT_IN_BAND, LEFT_OUTSIDE, REGIONS_TOGETHER
from ..narrator import Narrator, Telling, at, tells
from .blocks import line_pair
from .placement import agreement


@tells(LEFT_IN_BAND)
def left_in_band(say: Narrator) -> Telling:
    if not say.regions:
        return line_pair(say)
    counts = {"need": say.need(*say.regions), "count": say.count}
    premise = message("left_in_band", needs=say.needs(*say.lines), regions=say.regions, **counts)
    return agreement(say, premise, "others", say.band - say.open(*say.regions))


@tells(LEFT_OUTSIDE)
def left_outside(say: Narrator) -> Telling:
    meeting = [region for region in say.regions if say.open(region) & say.band]
    added = [region for region in say.regions if region not in meeting]
    need = say.need(*meeting)
    values = {
        "needs": say.needs(*say.lines),
        "regions": meeting,
        "need": need,
        "count": need - say.need(*say.lines),
        "lines": say.lines,
    }
    group = say.open(*say.regions) - say.band
    group_kind = "outside_one" if len(say.regions) == 1 else "outside"
    if not added:
        return agreement(say, message("left_outside", **values), group_kind, group)
    together = message("with_regions", needs=say.needs(*added), total=say.count)
    told = agreement(say, together, group_kind, group)
    return told._replace(message=message("left_outside", **values, conclusion=told.message))


@tells(REGIONS_TOGETHER)
def regions_together(say: Narrator) -> Telling:
    premise = message("placement", needs=say.needs(*say.regions))
    return agreement(say, premise, "lines", say.open(*say.regions))._replace(where=at(say.regions))
