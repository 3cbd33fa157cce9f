"""A part of `blocks`: what is left of a band, or sticks out of it, holds a known count of stars.

A band has two leftovers. One is the band less the regions inside it, and holds the band's need less
theirs. The other is the part outside the band of the regions that meet it, and holds their need
less the band's. To place a leftover is to find what all the ways to fill it agree on.

On this two-star board, A and B need four stars and the top row takes two. So their only other open
cells, `a` and `b`, hold the other two. The cells `b` touch each other, so `a` is a star:

    A A A A B B B B
    a . . . . . b b

When a region's last open cell in the band gets a dot, the region drops out of the outer leftover,
although its cells may still crowd those that remain. A solver with more marks would then see less.
To prevent that, a leftover is also placed together with one or two whole regions, and whole regions
are placed together without any band.
"""

from .._support.jit import kernel, lowest_bit, popcount
from .bands import INSIDE, OUTSIDE, select_cells
from .engine.findings import forget_band, is_done, report
from .engine.rules import declare_rule
from .engine.star_placements import NEW_MARKS, find_agreement
from .engine.state import NOTHING, State, region_unit

LEFT_IN_BAND = declare_rule("left_in_band")  # The leftover is the band less some regions inside.
LEFT_OUTSIDE = declare_rule("left_outside")  # The leftover is some regions less the band.
REGIONS_TOGETHER = declare_rule("regions_together")  # Every way to fill some regions agrees.

# The most stars in a leftover. With more, people cannot try the ways to place them by eye.
LEFTOVER_STARS = 3


@kernel
def place_leftover(state: State, rule: int, regions: int, count: int) -> None:
    """Report what all the ways to put `count` stars on a leftover agree on.

    The leftover is the part of `regions` in the band for LEFT_IN_BAND, and otherwise outside it.
    """
    if count > LEFTOVER_STARS or is_done(state):
        return
    size = select_cells(state, regions, INSIDE if rule == LEFT_IN_BAND else OUTSIDE)
    if rule == LEFT_IN_BAND:
        state.band_regions = state.inside & ~regions
    else:
        state.band_regions = state.meeting | regions
    if find_agreement(state, count) == NEW_MARKS:
        lines = 0 if rule == REGIONS_TOGETHER else state.last - state.first + 1
        report(state, rule, NOTHING, count, 2 * (lines + popcount(state.band_regions)) + size)


@kernel
def place_leftovers(state: State) -> None:
    """Place the two leftovers of the current band, each by itself."""
    straddlers = state.meeting & ~state.inside
    if state.inside:
        place_leftover(state, LEFT_IN_BAND, straddlers, state.band_need - state.inside_need)
    place_leftover(state, LEFT_OUTSIDE, straddlers, state.meeting_need - state.band_need)


@kernel
def unfinished_regions(state: State) -> int:
    """The mask of the drawn regions that still need a star."""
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
    """Place the two leftovers of the current band, each together with whole regions."""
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
    """Place each two or three regions together, if they need few enough stars in all."""
    forget_band(state)
    state.meeting = 0
    regions = unfinished_regions(state)
    while regions:
        region = lowest_bit(regions)
        regions &= regions - 1
        need = state.need[region_unit(state, region)]
        place_with_regions(state, REGIONS_TOGETHER, 1 << region, need, regions)
