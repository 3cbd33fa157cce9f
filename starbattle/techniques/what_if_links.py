"""The links that a hint's what-if is made of, and how a list of them is replayed and pruned.

A what-if supposes a star on a cell, and follows it to a contradiction. Each link names one place to
examine: a unit (a row, column or region), two neighbouring lines, or a band (a run of neighbouring
lines). To take a link is to apply the ordinary techniques to that place alone, which gives new
marks, a contradiction or nothing. So a what-if is just a cell and a list of links, and any list can
be tested by replaying it. what_ifs.py searches for a short list.
"""

from typing import Annotated

from .._support.jit import Ints, ScratchInts, Struct, entry, kernel
from ..board.grid import MAX_SIZE
from .bands import count_band, counts_decide_band, refresh_spans, start_band, widen_band
from .blocks import LINE_PAIR, PAIR_NO_ROOM, check_shares, take_band_without
from .catalogue import BANDS, BLOCKS, CONFINEMENT, COUNTING, NEIGHBOURS, PLACEMENT
from .counting import NO_ROOM, count_unit, scan_neighbours
from .engine.findings import contradict, forget_band, mark_cell, report
from .engine.rules import SUPPOSED
from .engine.star_placements import NEW_MARKS, NO_WAY, find_agreement, find_way, take_unit
from .engine.state import (
    NOTHING,
    ROWS,
    STEPS,
    UNITS,
    State,
    is_oversized,
    rewind,
    unit_through,
)
from .placement import EVERY_WAY, is_roomy

# The kinds of link:
#   UNIT counts or places the stars of one unit.
#   BAND compares the stars that a band needs with those that its regions need.
#   PAIR places the stars of two neighbouring lines together.
#   SHARES applies the other arguments of `blocks` to one band. They start from each region's share,
#     which is the number of its stars that lie in the band.
#   PAIR_ROOM and BAND_ROOM are PAIR and SHARES without the marks: they only find contradictions.
UNIT, BAND, PAIR, SHARES, PAIR_ROOM, BAND_ROOM = range(6)
MOST_LINKS_ON_OFFER = UNITS + 3 * MAX_SIZE * (MAX_SIZE + 2)


class Links(Struct):
    """The links that a search may use, and the what-if that it is working on.

    The usable links are called the offer. They are listed in `kind`, `first` and `last`, simplest
    first, and the kernels refer to a link by its index in those arrays.
    """

    offered: int  # The number of links in the offer.
    most_stars: int  # How many stars the links may force.
    start: int  # The number of steps in the log before the supposed star.
    # The cell of the supposed star.
    row: int
    column: int
    length: int  # The number of links in `path`.
    overfull: int  # Whether some unit has too many stars.
    #: Cells that UNIT and PAIR links leave open, because the contradiction does not need them.
    spared: Annotated[Ints, ROWS]
    kind: Annotated[ScratchInts, MOST_LINKS_ON_OFFER]
    # The link's unit, or the first and the last line of its band.
    first: Annotated[ScratchInts, MOST_LINKS_ON_OFFER]
    last: Annotated[ScratchInts, MOST_LINKS_ON_OFFER]
    path: Annotated[ScratchInts, STEPS]  # The what-if's links, as indices into the offer.
    steps_before: Annotated[ScratchInts, STEPS]  # The log's length before each link of `path`.


@kernel
def dot_round_new_stars(state: State, first_mark: int) -> None:
    """Dot the neighbours of the stars placed since `first_mark`, and the units that they fill."""
    marks = state.marks
    forget_band(state)
    state.rung = NEIGHBOURS
    scan_neighbours(state)
    state.rung = COUNTING
    for mark in range(first_mark, marks):
        row, column = state.trail_row[mark], state.trail_column[mark]
        for kind in range(3 * (state.starred[row] >> column & 1)):
            unit = unit_through(state, kind, row, column)
            if state.need[unit] == 0:
                count_unit(state, unit)


@kernel
def place_group(state: State, links: Links, rule: int, unit: int, need: int) -> int:
    """Make the marks on which all ways to put `need` stars in the state's group of cells agree.

    Cells in `links.spared` stay open. Returns the outcome of `find_agreement`.
    """
    outcome = find_agreement(state, need)
    if outcome == NEW_MARKS:
        found = 0
        for row in range(state.side):
            state.found_dots[row] &= ~links.spared[row]
            state.found_stars[row] &= ~links.spared[row]
            found |= state.found_dots[row] | state.found_stars[row]
        if found:
            report(state, rule, unit, need, state.group_size)
    return outcome


@kernel
def look_at_unit(state: State, links: Links, unit: int) -> None:
    need = state.need[unit]
    forget_band(state)
    if need < 0 or state.room[unit] <= need:
        state.rung = COUNTING
        count_unit(state, unit)
    if need <= 0 or state.findings or state.broken:
        return
    if not is_roomy(state, unit) and not is_oversized(state, unit):
        state.rung = PLACEMENT
        take_unit(state, unit)
        if place_group(state, links, EVERY_WAY, unit, need) == NO_WAY:
            contradict(state, NO_ROOM, unit, need)


@kernel
def look_at_pair(state: State, links: Links, kind: int, first: int) -> None:
    need = state.need[first] + state.need[first + 1]
    state.rung, state.first, state.last, state.band_regions = BLOCKS, first, first + 1, 0
    take_band_without(state, NOTHING)
    if find_way(state, need) < 0:
        contradict(state, PAIR_NO_ROOM, NOTHING, need)
    elif kind == PAIR:
        place_group(state, links, LINE_PAIR, NOTHING, need)


@kernel
def look_at_band(state: State, kind: int, first: int, last: int) -> None:
    axis = int(first >= state.side)
    start_band(state, first)
    for _ in range(first, last + 1):
        widen_band(state, axis)
    if kind == BAND:
        state.rung = CONFINEMENT if first == last else BANDS
        if counts_decide_band(state):
            count_band(state)
    else:
        state.rung, state.contradictions_only = BLOCKS, kind == BAND_ROOM
        check_shares(state, axis)
        state.contradictions_only = 0


@kernel
def is_overfull(state: State) -> bool:
    """Whether any unit has too many stars. Its negative need would spoil any sum of needs."""
    needs = 0
    for unit in range(state.units):
        needs |= state.need[unit]
    return needs < 0


@kernel
def take_link(state: State, links: Links, link: int) -> bool:
    """Take a link, and dot what its stars rule out. Returns False if the link shows nothing."""
    kind, first, last = links.kind[link], links.first[link], links.last[link]
    steps, marks, stars_allowed = state.steps, state.marks, state.stars_allowed
    state.findings = 0
    if kind == UNIT:
        look_at_unit(state, links, first)
    elif state.need[first] <= 0 or state.need[last] <= 0 or links.overfull:
        return False
    elif kind == PAIR or kind == PAIR_ROOM:
        look_at_pair(state, links, kind, first)
    else:
        look_at_band(state, kind, first, last)
    if state.steps == steps:
        return False
    if state.stars_allowed != stars_allowed:
        dot_round_new_stars(state, marks)
    take_stock(state, links)
    return True


@kernel
def take_stock(state: State, links: Links) -> None:
    """Update `links.overfull` and the lines that each region spans, after the marks change."""
    links.overfull = is_overfull(state)
    if state.regions:
        refresh_spans(state)


@kernel
def go_back(state: State, links: Links, steps: int) -> None:
    """Undo all but the log's first `steps` steps, and add the undone stars to `stars_allowed`."""
    stars_allowed = state.stars_allowed
    for mark in range(state.step_start[steps], state.marks):
        stars_allowed += state.starred[state.trail_row[mark]] >> state.trail_column[mark] & 1
    rewind(state, steps)
    state.stars_allowed = stars_allowed
    take_stock(state, links)


@kernel
def suppose_star(state: State, links: Links) -> None:
    """Go back to the player's position, put the supposed star, and dot what it rules out."""
    rewind(state, links.start)
    marks, state.stars_allowed = state.marks, links.most_stars
    mark_cell(state, links.row, links.column, 1, SUPPOSED, 0)
    dot_round_new_stars(state, marks)
    take_stock(state, links)


@entry
def replay(state: State, links: Links) -> bool:
    """Follow `path` from the supposed star, and return whether it meets a contradiction.

    Links that show nothing, or that come after the contradiction, are dropped from the path. The
    steps stay in the log.
    """
    suppose_star(state, links)
    length = 0
    for place in range(links.length):
        links.steps_before[length] = state.steps
        if not state.broken and take_link(state, links, links.path[place]):
            links.path[length] = links.path[place]
            length += 1
    links.length = length
    return bool(state.broken)


@kernel
def breaks_from(state: State, links: Links, first_place: int) -> bool:
    """Take the links of `path[first_place:]`. Returns whether they meet a contradiction."""
    for place in range(first_place, links.length):
        if not state.broken:
            take_link(state, links, links.path[place])
    return bool(state.broken)


@kernel
def prune(state: State, links: Links) -> bool:
    """Drop each link of `path` that the contradiction can do without, from the last to the first.

    Returns False if the path meets no contradiction. Otherwise its steps are left in the log.
    """
    if not replay(state, links):
        return False
    for dropped in range(links.length - 2, -1, -1):
        go_back(state, links, links.steps_before[dropped])
        if breaks_from(state, links, dropped + 1):
            links.length -= 1
            for place in range(dropped, links.length):
                links.path[place] = links.path[place + 1]
    return replay(state, links)


@entry
def simplify(state: State, links: Links) -> bool:
    """Swap each link of a pruned `path` for the simplest one that serves as well, and prune again.

    A link serves as well if the rest of the path still meets a contradiction after it. UNIT links
    are simple enough already, so they are never swapped.
    """
    replay(state, links)
    for swapped in range(links.length - 1, -1, -1):
        link = links.path[swapped]
        for simpler in range(0 if links.kind[link] == UNIT else link):
            if state.steps != links.steps_before[swapped]:
                go_back(state, links, links.steps_before[swapped])
            if take_link(state, links, simpler) and breaks_from(state, links, swapped + 1):
                links.path[swapped] = simpler
                break
    return prune(state, links)
