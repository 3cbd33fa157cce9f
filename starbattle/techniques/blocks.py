"""`blocks`: line pairs, and the least and most stars that regions can give a band."""

from .._support.jit import kernel, lowest_bit, popcount
from .bands import (
    BAND_FLOODED,
    BAND_STARVED,
    INSIDE,
    OUTSIDE,
    band_lines,
    band_row,
    open_band,
    refresh_spans,
    select_cells,
    widen_band,
)
from .engine.findings import contradict, is_done, report
from .engine.rules import declare_rule
from .engine.star_placements import NEWS, agree, capacity, frame_group
from .engine.state import AXES, NOTHING, STALE_PAIR, STALE_SHARES, State, is_oversized, region_unit
from .leftovers import place_leftovers, place_regions_together, place_wider_leftovers

LINE_PAIR = declare_rule("line_pair")  # Every way to fill two neighbouring lines agrees.
REST_OF_LINES = declare_rule("rest_of_lines")  # One region makes up what a band lacks.
OTHERS_GIVE_LITTLE = declare_rule("others_give_little")  # The others can give only so much.
OTHERS_GIVE_MUCH = declare_rule("others_give_much")  # The others must give so much.
PAIR_NO_ROOM = declare_rule("pair_no_room")  # Two neighbouring lines cannot fit their stars.


@kernel
def take_band_without(state: State, region: int) -> int:
    for row in range(state.side):
        spared = 0 if region == NOTHING else state.cells[region_unit(state, region), row]
        state.group[row] = state.open[row] & band_row(state, row) & ~spared
    return frame_group(state, 0, state.side)


@kernel
def scan_line_pairs(state: State) -> None:
    for first in range(2 * state.side - 1):
        need = state.need[first] + state.need[first + 1]
        is_pair = first != state.side - 1 and state.need[first] and state.need[first + 1]
        if not is_pair or not (state.stale[first] | state.stale[first + 1]) & STALE_PAIR:
            continue
        state.first, state.last, state.band_regions = first, first + 1, 0
        size = take_band_without(state, NOTHING)
        if capacity(state, need) < need:
            contradict(state, PAIR_NO_ROOM, NOTHING, need)
        elif not state.only_room and agree(state, need) == NEWS:
            report(state, LINE_PAIR, NOTHING, need, size)
        if is_done(state):
            return
    for line in range(0 if state.findings or state.only_room else 2 * state.side):
        state.stale[line] &= ~STALE_PAIR


@kernel
def measure_share(state: State, axis: int, region: int) -> None:
    """Set the least and most stars that a region gives the band, remembered until it changes."""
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
def require_stars(state: State, rule: int, region: int, side: int, count: int) -> None:
    """Draw the conclusion that one side of a region holds at least `count` stars."""
    unit = region_unit(state, region)
    takes_all = count == state.need[unit]
    size = select_cells(state, 1 << region, ~side if takes_all else side)
    if takes_all:
        for row in range(state.group_top, state.group_bottom):
            state.found_dots[row] = state.group[row]
    if takes_all or agree(state, count) == NEWS:
        lookups = state.last - state.first + 1 + popcount(state.band_regions)
        report(state, rule, unit, count, 3 * lookups + (0 if takes_all else size))


@kernel
def squeeze_region(state: State, region: int, spare: int, missing: int) -> None:
    """Fix one region's share of the band from what the other regions can and must give it.

    At their most, all regions together give the band `spare` stars more than it needs. At their
    least, they give it `missing` too few.
    """
    need = state.need[region_unit(state, region)]
    least, most = state.least[region], state.most[region]
    state.band_regions = state.meeting
    if most - spare > least:
        require_stars(state, OTHERS_GIVE_LITTLE, region, INSIDE, most - spare)
    if least + missing < most and not is_done(state):
        require_stars(state, OTHERS_GIVE_MUCH, region, OUTSIDE, need - least - missing)
    if state.last - state.first < 2 and most > least and not is_done(state):
        take_band_without(state, region)
        short = state.band_need - capacity(state, state.band_need)
        if max(least, most - spare) < short <= most:
            state.band_regions = 1 << region
            require_stars(state, REST_OF_LINES, region, INSIDE, short)


@kernel
def weigh_band(state: State, axis: int) -> None:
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
    if state.only_room or not straddlers:
        return
    place_leftovers(state)
    while straddlers and not is_done(state):
        region = lowest_bit(straddlers)
        straddlers &= straddlers - 1
        squeeze_region(state, region, most - state.band_need, state.band_need - least)


@kernel
def scan_each_band(state: State, with_whole_regions: bool) -> None:
    for axis in range(AXES):
        end = (axis + 1) * state.side
        for first in range(axis * state.side, end):
            open_band(state, first)
            for last in range(first, end if state.need[first] else first):
                if is_done(state):
                    return
                widen_band(state, axis)
                if state.need[last] and with_whole_regions:
                    place_wider_leftovers(state)
                elif state.need[last]:
                    weigh_band(state, axis)


@kernel
def scan_blocks(state: State) -> None:
    """With `only_room`, look for a band that has no room and conclude nothing else."""
    scan_line_pairs(state)
    if not state.regions:
        return
    refresh_spans(state)
    scan_each_band(state, False)
    # Placing whole regions together is slow and seldom finds more, so it comes last. The quick
    # ladder, which the search uses, skips it. The careful ladder rates every board that we emit.
    if state.careful and not state.findings and not state.broken:
        place_regions_together(state)
        if not state.findings:
            scan_each_band(state, True)
