"""`blocks`: reason from how many stars can fit in a part of a band.

Stars may not touch, so a 2x2 block holds at most one. That limits a region's share of a band, which
is the number of its stars that lie in the band. The share is at most what fits inside the band, and
at least what does not fit outside. All the shares add up to the band's need.

On this two-star board the top two rows need four stars. A and B can give only one each, so C must
give both of its stars, and its cells `c` are empty:

    A A B B C C C C
    A A B B C C C C
    A A B B c c c c

The scan also tries the ways to fill each pair of neighbouring lines, and the arguments in
leftovers.py.
"""

from .._support.jit import kernel, lowest_bit, popcount
from .bands import (
    BAND_FLOODED,
    BAND_STARVED,
    INSIDE,
    OUTSIDE,
    band_lines,
    band_row,
    refresh_spans,
    select_cells,
    start_band,
    widen_band,
)
from .engine.findings import contradict, is_done, report
from .engine.rules import declare_rule
from .engine.star_placements import NEW_MARKS, capacity, find_agreement, finish_group
from .engine.state import AXES, NOTHING, STALE_PAIR, STALE_SHARES, State, is_oversized, region_unit
from .leftovers import place_leftovers, place_regions_together, place_wider_leftovers

LINE_PAIR = declare_rule("line_pair")  # Every way to fill two neighbouring lines agrees.
REST_OF_LINES = declare_rule("rest_of_lines")  # One region makes up what a band lacks.
# The other regions can give a band only so many stars, so one region must give the rest.
OTHERS_GIVE_LITTLE = declare_rule("others_give_little")
# The other regions must give a band so many stars that one region has to put some outside it.
OTHERS_GIVE_MUCH = declare_rule("others_give_much")
PAIR_NO_ROOM = declare_rule("pair_no_room")  # Two neighbouring lines cannot fit their stars.


@kernel
def take_band_without(state: State, region: int) -> int:
    """Make the group the band's open cells, less those of `region` unless that is NOTHING.

    Returns the number of cells in the group.
    """
    for row in range(state.side):
        spared = 0 if region == NOTHING else state.cells[region_unit(state, region), row]
        state.group[row] = state.open[row] & band_row(state, row) & ~spared
    return finish_group(state, 0, state.side)


@kernel
def scan_line_pairs(state: State) -> None:
    """Report what all the ways to fill two neighbouring lines agree on, or that there is no way."""
    for first in range(2 * state.side - 1):
        need = state.need[first] + state.need[first + 1]
        is_pair = first != state.side - 1 and state.need[first] and state.need[first + 1]
        if not is_pair or not (state.stale[first] | state.stale[first + 1]) & STALE_PAIR:
            continue
        state.first, state.last, state.band_regions = first, first + 1, 0
        size = take_band_without(state, NOTHING)
        if capacity(state, need) < need:
            contradict(state, PAIR_NO_ROOM, NOTHING, need)
        elif not state.contradictions_only and find_agreement(state, need) == NEW_MARKS:
            report(state, LINE_PAIR, NOTHING, need, size)
        if is_done(state):
            return
    # Only a full scan that found nothing shows that no pair is worth another look.
    for line in range(0 if state.findings or state.contradictions_only else 2 * state.side):
        state.stale[line] &= ~STALE_PAIR


@kernel
def measure_share(state: State, axis: int, region: int) -> None:
    """Set `least` and `most` to the bounds of a region's share of the current band.

    The bounds depend only on which of the region's lines the band covers. They are cached under the
    first of those lines and their count, until a cell of the region changes.
    """
    unit = region_unit(state, region)
    if state.stale[unit] & STALE_SHARES:
        state.stale[unit] &= ~STALE_SHARES
        for line in range(state.side):
            state.shares_known[0, region, line] = state.shares_known[1, region, line] = 0
    lines = band_lines(state, axis) & state.span[axis, region]
    first, width = lowest_bit(lines), popcount(lines) - 1
    if not state.shares_known[axis, region, first] >> width & 1:
        state.shares_known[axis, region, first] |= 1 << width
        need = state.need[unit]
        select_cells(state, 1 << region, INSIDE)
        state.known_most[axis, region, first, width] = capacity(state, need)
        select_cells(state, 1 << region, OUTSIDE)
        state.known_least[axis, region, first, width] = need - capacity(state, need)
    state.least[region] = state.known_least[axis, region, first, width]
    state.most[region] = state.known_most[axis, region, first, width]


@kernel
def require_stars(state: State, rule: int, region: int, part: int, count: int) -> None:
    """Report what follows if a region has at least `count` stars INSIDE, or OUTSIDE, the band.

    If those are all the stars that the region needs, its other part is empty.
    """
    unit = region_unit(state, region)
    takes_all = count == state.need[unit]
    size = select_cells(state, 1 << region, ~part if takes_all else part)
    if takes_all:
        for row in range(state.group_top, state.group_bottom):
            state.found_dots[row] = state.group[row]
    if takes_all or find_agreement(state, count) == NEW_MARKS:
        lookups = state.last - state.first + 1 + popcount(state.band_regions)
        report(state, rule, unit, count, 3 * lookups + (0 if takes_all else size))


@kernel
def narrow_share(state: State, region: int, spare: int, missing: int) -> None:
    """Narrow one region's share of the band by what the other regions can and must give the band.

    If every region gave its most, the band would have `spare` stars too many. If every region gave
    its least, the band would have `missing` stars too few.
    """
    need = state.need[region_unit(state, region)]
    least, most = state.least[region], state.most[region]
    state.band_regions = state.meeting
    if most - spare > least:
        require_stars(state, OTHERS_GIVE_LITTLE, region, INSIDE, most - spare)
    if least + missing < most and not is_done(state):
        require_stars(state, OTHERS_GIVE_MUCH, region, OUTSIDE, need - least - missing)
    # In a band of one or two lines, the region must supply what the other cells have no room for.
    if state.last - state.first < 2 and most > least and not is_done(state):
        take_band_without(state, region)
        short = state.band_need - capacity(state, state.band_need)
        if max(least, most - spare) < short <= most:
            state.band_regions = 1 << region
            require_stars(state, REST_OF_LINES, region, INSIDE, short)


@kernel
def check_shares(state: State, axis: int) -> None:
    """Add up the least and the most that the regions can give the band, and report what follows."""
    straddlers = state.meeting & ~state.inside
    if straddlers >> state.regions & 1 and is_oversized(state, region_unit(state, state.regions)):
        return
    least = most = state.inside_need
    regions = straddlers
    while regions:
        region = lowest_bit(regions)
        regions &= regions - 1
        measure_share(state, axis, region)
        least, most = least + state.least[region], most + state.most[region]
    state.band_regions = state.meeting
    if most < state.band_need:
        contradict(state, BAND_STARVED, NOTHING, most)
    elif least > state.band_need:
        contradict(state, BAND_FLOODED, NOTHING, least)
    if state.contradictions_only or not straddlers:
        return
    place_leftovers(state)
    while straddlers and not is_done(state):
        region = lowest_bit(straddlers)
        straddlers &= straddlers - 1
        narrow_share(state, region, most - state.band_need, state.band_need - least)


@kernel
def scan_each_band(state: State, with_whole_regions: bool) -> None:
    """Visit every band that begins and ends with a line that still needs a star.

    The first pass checks the band's shares. The second, `with_whole_regions`, places the band's
    leftovers together with whole regions.
    """
    for axis in range(AXES):
        end = (axis + 1) * state.side
        for first in range(axis * state.side, end):
            start_band(state, first)
            for last in range(first, end if state.need[first] else first):
                if is_done(state):
                    return
                widen_band(state, axis)
                if state.need[last] and with_whole_regions:
                    place_wider_leftovers(state)
                elif state.need[last]:
                    check_shares(state, axis)


@kernel
def scan_blocks(state: State) -> None:
    """Try line pairs, then the shares and leftovers of each band, then whole regions together.

    While `state.contradictions_only` is set, the scan makes no marks. It only looks for a band
    whose need cannot be met, which is one way for a chain to end.
    """
    scan_line_pairs(state)
    if not state.regions:
        return
    refresh_spans(state)
    scan_each_band(state, False)
    # Placing whole regions together is slow and seldom finds more, so it comes last. The quick
    # ladder skips it. Ratings are still exact, because a careful ladder rates every finished board.
    if state.careful and not state.findings and not state.broken:
        place_regions_together(state)
        if not state.findings:
            scan_each_band(state, True)
