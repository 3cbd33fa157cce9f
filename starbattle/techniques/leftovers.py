"""A part of `blocks`: what is left of a band, or sticks out of it, holds a known count of stars.

Take the regions that lie inside a band away from it, or take a band away from the regions that
meet it. The cells that remain are a leftover, and it holds the stars that the band needs less
those that the regions need, or the reverse.
In this row of a two-star board, A and B need 4 stars and the row takes 2, so the cells `a` and
`b` below it hold the other 2:

    A A A B B B
    a - - - b b

Once the row's B cells are all dotted, B no longer meets the row and drops out of the leftover.
The way in which `a` and `b` crowd each other would be lost, and a solver with more marks would
see less. So a leftover may also be placed together with whole regions, and so may regions alone.
"""

from .._support.jit import kernel, lowest_bit, popcount
from .bands import INSIDE, OUTSIDE, select_cells
from .engine.findings import forget_band, is_done, report
from .engine.rules import declare_rule
from .engine.star_placements import NEWS, agree
from .engine.state import NOTHING, State, region_unit

LEFT_IN_BAND = declare_rule("left_in_band")  # The leftover is the band less some regions inside.
LEFT_OUTSIDE = declare_rule("left_outside")  # The leftover is some regions less the band.
REGIONS_TOGETHER = declare_rule("regions_together")  # Every way to fill some regions agrees.

# The most stars in a leftover. Past this, people no longer try its ways by eye.
LEFTOVER_STARS = 3


@kernel
def place_leftover(state: State, rule: int, regions: int, count: int) -> None:
    """Report what is sure of `count` stars on the leftover, which is a part of these regions."""
    if count > LEFTOVER_STARS or is_done(state):
        return
    size = select_cells(state, regions, INSIDE if rule == LEFT_IN_BAND else OUTSIDE)
    if rule == LEFT_IN_BAND:
        state.band_regions = state.inside & ~regions
    else:
        state.band_regions = state.meeting | regions
    if agree(state, count) == NEWS:
        lines = 0 if rule == REGIONS_TOGETHER else state.last - state.first + 1
        report(state, rule, NOTHING, count, 2 * (lines + popcount(state.band_regions)) + size)


@kernel
def place_leftovers(state: State) -> None:
    """Place the two leftovers of the band in hand, each by itself."""
    straddlers = state.meeting & ~state.inside
    if state.inside:
        place_leftover(state, LEFT_IN_BAND, straddlers, state.band_need - state.inside_need)
    place_leftover(state, LEFT_OUTSIDE, straddlers, state.meeting_need - state.band_need)


@kernel
def unfinished_regions(state: State) -> int:
    regions = 0
    for region in range(state.regions):
        regions |= (state.need[region_unit(state, region)] > 0) << region
    return regions


@kernel
def place_with_regions(state: State, rule: int, regions: int, count: int, others: int) -> None:
    """Place a leftover together with any one or two of the other regions."""
    while others and count < LEFTOVER_STARS:
        first = lowest_bit(others)
        others &= others - 1
        with_first = count + state.need[region_unit(state, first)]
        place_leftover(state, rule, regions | 1 << first, with_first)
        later = others if with_first < LEFTOVER_STARS else 0
        while later:
            second = lowest_bit(later)
            later &= later - 1
            with_both = with_first + state.need[region_unit(state, second)]
            place_leftover(state, rule, regions | 1 << first | 1 << second, with_both)


@kernel
def place_wider_leftovers(state: State) -> None:
    """Place the two leftovers of the band in hand, together with whole regions."""
    straddlers, unfinished = state.meeting & ~state.inside, unfinished_regions(state)
    if not straddlers:
        return
    left_inside = state.band_need - state.inside_need
    if not state.inside:
        place_leftover(state, LEFT_IN_BAND, straddlers, left_inside)
    place_with_regions(state, LEFT_IN_BAND, straddlers, left_inside, state.inside & unfinished)
    left_outside = state.meeting_need - state.band_need
    place_with_regions(state, LEFT_OUTSIDE, straddlers, left_outside, unfinished & ~state.meeting)


@kernel
def place_regions_together(state: State) -> None:
    forget_band(state)
    state.meeting = 0
    regions = unfinished_regions(state)
    while regions:
        region = lowest_bit(regions)
        regions &= regions - 1
        need = state.need[region_unit(state, region)]
        place_with_regions(state, REGIONS_TOGETHER, 1 << region, need, regions)
