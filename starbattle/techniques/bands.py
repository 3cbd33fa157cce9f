"""`confinement` and `bands`: regions counted against one line, or several neighbouring ones."""

from .._support.jit import kernel, lowest_bit, popcount
from .engine.findings import contradict, report
from .engine.rules import declare_rule
from .engine.star_placements import frame_group
from .engine.state import AXES, NOTHING, STALE_SPAN, State, region_unit
from .fish import scan_fish

REGIONS_IN_BAND = declare_rule("regions_in_band")  # The regions inside take all its stars.
BAND_IN_REGIONS = declare_rule("band_in_regions")  # It takes all the stars of its regions.
BAND_STARVED = declare_rule("band_starved")  # The regions cannot give the band enough.
BAND_FLOODED = declare_rule("band_flooded")  # The regions must give the band too much.

INSIDE, OUTSIDE = 0, -1  # Masks that keep or invert the band's cells.


@kernel
def set_span(state: State, axis: int, region: int, lines: int) -> None:
    changed = state.span[axis, region] ^ lines
    state.unsettled[axis] |= state.span[axis, region] | lines
    state.span[axis, region] = lines
    while changed:
        state.crossing[axis, lowest_bit(changed)] ^= 1 << region
        changed &= changed - 1


@kernel
def refresh_spans(state: State) -> None:
    for region in range(state.side):
        unit = region_unit(state, region)
        if state.stale[unit] & STALE_SPAN:
            state.stale[unit] &= ~STALE_SPAN
            rows = columns = 0
            for row in range(state.top[unit], state.bottom[unit]):
                cells = state.cells[unit, row] & state.open[row]
                rows |= (cells != 0) << row
                columns |= cells
            set_span(state, 0, region, rows)
            set_span(state, 1, region, columns)


@kernel
def open_band(state: State, first: int) -> None:
    """Start an empty band at the line unit `first`."""
    state.first, state.last = first, first - 1
    state.band_need = state.inside = state.inside_need = state.meeting = state.meeting_need = 0


@kernel
def band_lines(state: State, axis: int) -> int:
    return (2 << state.last - axis * state.side) - (1 << state.first - axis * state.side)


@kernel
def widen_band(state: State, axis: int) -> None:
    """Add the next line, and update the regions that meet the band or lie inside it."""
    state.last += 1
    state.band_need += state.need[state.last]
    outside = ~band_lines(state, axis)
    regions = state.crossing[axis, state.last - axis * state.side]
    while regions:
        region = lowest_bit(regions)
        regions &= regions - 1
        need = state.need[region_unit(state, region)]
        is_new = ~state.meeting >> region & 1
        is_inside = int(state.span[axis, region] & outside == 0)
        state.meeting |= 1 << region
        state.meeting_need += is_new * need
        state.inside |= is_inside << region
        state.inside_need += is_inside * need


@kernel
def band_row(state: State, row: int) -> int:
    """The band's cells in one row."""
    if state.first >= state.side:
        return band_lines(state, 1)
    return -1 if state.first <= row <= state.last else 0


@kernel
def regions_row(state: State, regions: int, row: int) -> int:
    """The open cells that some regions have in one row."""
    cells = 0
    regions &= state.crossing[0, row]
    while regions:
        cells |= state.cells[region_unit(state, lowest_bit(regions)), row]
        regions &= regions - 1
    return int(cells & state.open[row])


@kernel
def select_cells(state: State, regions: int, side: int) -> int:
    """Set `state.group` to the open cells of some regions inside, or outside, the band."""
    top, bottom = 0, state.side
    if regions and not regions & regions - 1:
        unit = region_unit(state, lowest_bit(regions))
        top, bottom = state.top[unit], state.bottom[unit]
    for row in range(top, bottom):
        wanted = band_row(state, row) ^ side
        state.group[row] = regions_row(state, regions, row) & wanted if wanted else 0
    return frame_group(state, top, bottom)


@kernel
def clear_straddlers(state: State, rule: int, regions: int) -> None:
    """Empty the regions that straddle the band's edge, on the side that `rule` rules out."""
    found = 0
    for row in range(state.side):
        side = band_row(state, row) if rule == REGIONS_IN_BAND else ~band_row(state, row)
        state.found_dots[row] = regions_row(state, state.meeting & ~state.inside, row) & side
        found |= state.found_dots[row]
    if found:
        state.band_regions = regions
        size = state.last - state.first + 1 + popcount(regions)
        report(state, rule, NOTHING, state.band_need, size)


@kernel
def count_band(state: State) -> None:
    if state.inside_need > state.band_need:
        state.band_regions = state.inside
        contradict(state, BAND_FLOODED, NOTHING, state.inside_need)
    elif state.meeting_need < state.band_need:
        state.band_regions = state.meeting
        contradict(state, BAND_STARVED, NOTHING, state.meeting_need)
    elif state.inside_need == state.band_need:
        clear_straddlers(state, REGIONS_IN_BAND, state.inside)
    else:
        clear_straddlers(state, BAND_IN_REGIONS, state.meeting)


@kernel
def is_tight(state: State) -> bool:
    if state.inside == state.meeting:
        return bool(state.inside_need != state.band_need)
    return bool(not state.inside_need < state.band_need < state.meeting_need)


@kernel
def scan_confinement(state: State) -> None:
    if not state.regions:
        return
    refresh_spans(state)
    for axis in range(AXES):
        lines = state.unsettled[axis]
        while lines and not state.broken:
            line = lowest_bit(lines)
            lines &= lines - 1
            open_band(state, axis * state.side + line)
            widen_band(state, axis)
            if state.band_need and is_tight(state):
                count_band(state)
            else:
                state.unsettled[axis] ^= 1 << line


@kernel
def scan_bands(state: State) -> None:
    if not state.regions:
        scan_fish(state)
        return
    refresh_spans(state)
    for axis in range(AXES):
        end = (axis + 1) * state.side
        for first in range(axis * state.side, end):
            open_band(state, first)
            for last in range(first, end if state.need[first] else first):
                widen_band(state, axis)
                if state.need[last] and is_tight(state):
                    count_band(state)
                    if state.broken or (state.findings and not state.careful):
                        return
