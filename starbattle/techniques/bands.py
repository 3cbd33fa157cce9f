"""`confinement` and `bands`: count the stars of some regions against those of a band of lines.

If the regions that lie inside a band need all its stars, the rest of the band is empty. On this
one-star board, A and B take both stars of the top two rows, so the cells `c` of C are empty:

    A A B B c c
    A B B c c c
    D D D D C C

The reverse holds too. If the band needs all the stars of the regions that meet it, those regions
are empty outside the band. Only open cells count: a region meets a band if it has an open cell
there, is inside if all its open cells are there, and otherwise straddles the band's edge.

`confinement` looks at bands of one line, and `bands` at bands of any width.
"""

from .._support.jit import kernel, lowest_bit, popcount
from .engine.findings import contradict, report
from .engine.rules import declare_rule
from .engine.star_placements import finish_group
from .engine.state import AXES, NOTHING, STALE_SPAN, State, region_unit
from .fish import scan_fish

REGIONS_IN_BAND = declare_rule("regions_in_band")  # Regions inside take all the band's stars.
BAND_IN_REGIONS = declare_rule("band_in_regions")  # The band takes all its regions' stars.
BAND_STARVED = declare_rule("band_starved")  # The regions cannot give the band enough.
BAND_FLOODED = declare_rule("band_flooded")  # The regions must give the band too much.

# The two parts of a region. XOR with INSIDE keeps a row of the band, and with OUTSIDE inverts it.
INSIDE, OUTSIDE = 0, -1


@kernel
def set_span(state: State, axis: int, region: int, lines: int) -> None:
    """Record the lines in which a region has open cells, and keep `crossing` in step."""
    changed = state.span[axis, region] ^ lines
    state.stale_lines[axis] |= state.span[axis, region] | lines
    state.span[axis, region] = lines
    while changed:
        state.crossing[axis, lowest_bit(changed)] ^= 1 << region
        changed &= changed - 1


@kernel
def refresh_spans(state: State) -> None:
    """Bring `span` and `crossing` up to date for each region that has changed."""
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
def start_band(state: State, first: int) -> None:
    """Make the current band an empty one, which `widen_band` extends from the line unit `first`."""
    state.first, state.last = first, first - 1
    state.band_need = state.inside = state.inside_need = state.meeting = state.meeting_need = 0


@kernel
def band_lines(state: State, axis: int) -> int:
    """The current band as a mask of row numbers (axis 0) or of column numbers (axis 1)."""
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
def select_cells(state: State, regions: int, part: int) -> int:
    """Make the group the open cells that some regions have INSIDE, or OUTSIDE, the current band.

    Returns the number of those cells.
    """
    top, bottom = 0, state.side
    if regions and not regions & regions - 1:  # There is one region, so only its rows matter.
        unit = region_unit(state, lowest_bit(regions))
        top, bottom = state.top[unit], state.bottom[unit]
    for row in range(top, bottom):
        wanted = band_row(state, row) ^ part
        state.group[row] = regions_row(state, regions, row) & wanted if wanted else 0
    return finish_group(state, top, bottom)


@kernel
def clear_straddlers(state: State, rule: int, regions: int) -> None:
    """Report dots on the straddling regions: in the band for REGIONS_IN_BAND, else outside it.

    `regions` is the mask of the regions that the explanation will name.
    """
    found = 0
    for row in range(state.side):
        part = band_row(state, row) if rule == REGIONS_IN_BAND else ~band_row(state, row)
        state.found_dots[row] = regions_row(state, state.meeting & ~state.inside, row) & part
        found |= state.found_dots[row]
    if found:
        state.band_regions = regions
        size = state.last - state.first + 1 + popcount(regions)
        report(state, rule, NOTHING, state.band_need, size)


@kernel
def count_band(state: State) -> None:
    """Report the contradiction or the dots of a band for which `counts_decide_band` is true."""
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
def counts_decide_band(state: State) -> bool:
    """Whether the needs of the current band and of its regions force dots or a contradiction."""
    if state.inside == state.meeting:
        return bool(state.inside_need != state.band_need)
    return bool(not state.inside_need < state.band_need < state.meeting_need)


@kernel
def scan_confinement(state: State) -> None:
    """Count each line against its regions, if the line has changed since it was last seen."""
    if not state.regions:
        return
    refresh_spans(state)
    for axis in range(AXES):
        lines = state.stale_lines[axis]
        while lines and not state.broken:
            line = lowest_bit(lines)
            lines &= lines - 1
            start_band(state, axis * state.side + line)
            widen_band(state, axis)
            if state.band_need and counts_decide_band(state):
                count_band(state)
            else:
                state.stale_lines[axis] ^= 1 << line


@kernel
def scan_bands(state: State) -> None:
    """Count every band that begins and ends with a line that still needs a star."""
    if not state.regions:
        scan_fish(state)
        return
    refresh_spans(state)
    for axis in range(AXES):
        end = (axis + 1) * state.side
        for first in range(axis * state.side, end):
            start_band(state, first)
            for last in range(first, end if state.need[first] else first):
                widen_band(state, axis)
                if state.need[last] and counts_decide_band(state):
                    count_band(state)
                    if state.broken or (state.findings and not state.careful):
                        return
