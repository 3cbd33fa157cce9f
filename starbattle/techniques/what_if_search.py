"""Two searches for a short list of links from one supposed star to a contradiction.

`follow` always takes the simplest link that shows something, which is quick enough to try on every
cell. `search_level` is one round of a beam search. Level n holds positions that are n links away
from the supposed star, and keeps only the few that have the fewest open cells. Both searches prune
the list that they find, and leave it in `links.path`.
"""

from typing import Annotated

from .._support.jit import ScratchInts, Struct, entry, kernel
from .chains import trim_chain
from .engine.star_placements import find_way, take_unit
from .engine.state import STALE_PAIR, STALE_PLACEMENT, STEPS, UNITS, UNLIMITED, State, is_oversized
from .placement import is_roomy
from .what_if_links import (
    PAIR,
    PAIR_ROOM,
    UNIT,
    Links,
    go_back,
    prune,
    replay,
    suppose_star,
    take_link,
)

MOST_LEVELS, MOST_WIDTH = 48, 16
_HASH_FACTOR, _HASH_MASK = 1_000_003, (1 << 40) - 1


class Beam(Struct):
    """The positions that a beam search keeps, by level.

    A position is stored as its `parent`, which is an index into the level before, and the `link`
    that leads on from that parent. Its marks are rebuilt by replaying the links.
    """

    width: int  # The most positions that a level keeps.
    kept: int  # How many positions the level that is being filled has so far.
    parent: Annotated[ScratchInts, MOST_LEVELS, MOST_WIDTH]
    link: Annotated[ScratchInts, MOST_LEVELS, MOST_WIDTH]
    # These two describe the level that is being filled. `distance` estimates how far each position
    # is from a contradiction. `digest` is a hash of its open cells, which reveals duplicates.
    distance: Annotated[ScratchInts, MOST_WIDTH]
    digest: Annotated[ScratchInts, MOST_WIDTH]
    room_at_start: Annotated[ScratchInts, UNITS]  # Each unit's open cells before the supposed star.
    best_path: Annotated[ScratchInts, MOST_LEVELS]
    link_of_step: Annotated[ScratchInts, STEPS]  # For `follow`: the link that made each step.


@kernel
def is_stale(state: State, links: Links, link: int) -> bool:
    """Whether the link is worth trying, because its units may have changed since its last try.

    For a UNIT link, asking also clears the unit's flag. Links on bands are always worth trying.
    """
    kind, first = links.kind[link], links.first[link]
    if kind == UNIT:
        stale = state.stale[first] & STALE_PLACEMENT
        state.stale[first] ^= stale
        return bool(stale)
    if kind == PAIR or kind == PAIR_ROOM:
        return bool((state.stale[first] | state.stale[first + 1]) & STALE_PAIR)
    return True


@entry
def follow(state: State, links: Links, beam: Beam) -> bool:
    """Keep taking the simplest link that shows something. Returns True at a contradiction."""
    suppose_star(state, links)
    for step in range(links.start, state.steps):
        beam.link_of_step[step] = -1
    link = 0
    while link < links.offered and not state.broken:
        steps = state.steps
        if is_stale(state, links, link) and take_link(state, links, link):
            for step in range(steps, state.steps):
                beam.link_of_step[step] = link if step == steps else -1
            if links.kind[link] == UNIT:
                state.stale[links.first[link]] |= STALE_PLACEMENT
            link = 0
        else:
            link += 1
    if not state.broken:
        return False
    trim_chain(state, links.start)
    links.length = 0
    for step in range(links.start + 1, state.steps):
        if state.step_needed[step] and beam.link_of_step[step] >= 0:
            links.path[links.length] = beam.link_of_step[step]
            links.length += 1
    return prune(state, links)


@entry
def trim_log(state: State, supposed: int) -> int:
    """Run `trim_chain`. It is a kernel, so Python can call it only through an entry like this."""
    return trim_chain(state, supposed)


@kernel
def distance_to_go(state: State) -> int:
    """Estimate how far the position is from a contradiction, as its number of open cells.

    The estimate is 0 if a unit is found to have too many stars, or no room for those it needs.
    """
    for unit in range(state.units):
        need = state.need[unit]
        if need < 0 or state.room[unit] < need:
            return 0
        is_worth_a_look = need > 1 and state.stale[unit] & STALE_PLACEMENT
        if is_worth_a_look and not is_roomy(state, unit) and not is_oversized(state, unit):
            take_unit(state, unit)
            if find_way(state, need) < 0:
                return 0
    return int(state.open_count)


@kernel
def keep_if_promising(state: State, beam: Beam, level: int, parent: int, link: int) -> None:
    """Add the position to a level. If the level is full, it may replace the least promising."""
    digest = worst = 0
    for row in range(state.side):
        digest = digest * _HASH_FACTOR + state.open[row] & _HASH_MASK
    for place in range(beam.kept):
        if beam.digest[place] == digest:
            return
        if beam.distance[place] >= beam.distance[worst]:
            worst = place
    distance = distance_to_go(state)
    if beam.kept < beam.width:
        worst = beam.kept
        beam.kept += 1
    elif distance >= beam.distance[worst]:
        return
    beam.distance[worst], beam.digest[worst] = distance, digest
    beam.parent[level, worst], beam.link[level, worst] = parent, link


@kernel
def is_untouched(state: State, links: Links, beam: Beam, link: int) -> bool:
    """Whether the link examines one unit or a pair of lines with no mark since the supposed star.

    Such a link can be skipped, since the techniques found nothing there in the player's position.
    """
    kind, first, last = links.kind[link], links.first[link], links.last[link]
    if kind != UNIT and kind != PAIR and kind != PAIR_ROOM:
        return False
    before = beam.room_at_start[first] + beam.room_at_start[last]
    return bool(state.room[first] + state.room[last] == before)


@kernel
def expand(state: State, links: Links, beam: Beam, level: int, place: int) -> bool:
    """Try each link from one kept position, and offer the results to the next level.

    Returns True at the first link that is a contradiction, with the whole what-if in `links.path`.
    """
    links.length, ancestor = level, place
    for earlier in range(level, 0, -1):
        links.path[earlier - 1] = beam.link[earlier, ancestor]
        ancestor = beam.parent[earlier, ancestor]
    replay(state, links)
    steps = state.steps
    for link in range(links.offered):
        if not is_untouched(state, links, beam, link) and take_link(state, links, link):
            if state.broken:
                links.path[level], links.length = link, level + 1
                return True
            keep_if_promising(state, beam, level + 1, place, link)
            go_back(state, links, steps)
    return False


@entry
def search_level(state: State, links: Links, beam: Beam, level: int) -> bool:
    """Fill the next level from this one. Level 0 has only the supposed star.

    Returns True if a contradiction is met, with the shortest such what-if in `links.path`.
    """
    shortest, kept = UNLIMITED, beam.kept if level else 1
    beam.kept = 0
    for place in range(kept):
        found = expand(state, links, beam, level, place) and prune(state, links)
        if found and links.length < shortest:
            shortest = links.length
            for index in range(shortest):
                beam.best_path[index] = links.path[index]
    if shortest == UNLIMITED:
        return False
    links.length = shortest
    for index in range(shortest):
        links.path[index] = beam.best_path[index]
    return True
