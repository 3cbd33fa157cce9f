"""Ways to place stars in a group of cells without touching, and what all the ways agree on.

A technique writes the cells that it cares about to `state.group`, calls `finish_group`, and then
asks for their `capacity` or calls `find_agreement`. A way is a set of stars in the group of which
no two touch. The search for one uses `state.pool`, which is the group less any cells that are being
left out for a test, and puts its answer in `state.way`.
"""

from ..._support.jit import kernel, lowest_bit, popcount
from .state import State, widened

EVEN_COLUMNS = 0x5555555555555555
# The stars do not fit; they fit and force nothing; they fit and force some marks.
NO_WAY, NO_MARKS, NEW_MARKS = range(3)
# A star touches at most 8 cells, and in any set of cells at least one in 4 can hold stars that do
# not touch. Together these show without a search that a large group forces nothing.
MOST_CLOSED, SPACING = 8, 4


@kernel
def spaced(mask: int) -> int:
    """As many cells of a row as fit without touching: every other cell of each run."""
    run_starts = mask & ~(mask << 1)
    # Adding a run's first bit carries through the run and clears it. That picks out the runs that
    # start in an even column, which take their even cells. The other runs take their odd cells.
    even_runs = mask & ~(mask + (run_starts & EVEN_COLUMNS))
    return even_runs & EVEN_COLUMNS | mask & ~even_runs & ~EVEN_COLUMNS


@kernel
def finish_group(state: State, top: int, bottom: int) -> int:
    """Prepare the group just written to rows `top` to `bottom - 1` for a search. Returns its size.

    Empty rows at either end are trimmed, and the group is copied to the pool. Two rows on each side
    are cleared, because the searches look that far past the group.
    """
    while top < bottom and not state.group[top]:
        top += 1
    while top < bottom and not state.group[bottom - 1]:
        bottom -= 1
    state.group_top, state.group_bottom = top, bottom
    for margin in range(2):
        state.group[bottom + margin] = state.group[top - 1 - margin] = 0
        state.pool[bottom + margin] = state.way[bottom + margin] = state.way[top - 1 - margin] = 0
    size = 0
    for row in range(top, bottom):
        state.pool[row] = state.group[row]
        size += popcount(state.group[row])
    state.group_size = size
    return size


@kernel
def take_unit(state: State, unit: int) -> int:
    """Make the unit's open cells the group, and return their number."""
    for row in range(state.top[unit], state.bottom[unit]):
        state.group[row] = state.cells[unit, row] & state.open[row]
    return finish_group(state, state.top[unit], state.bottom[unit])


@kernel
def star_bound(state: State, row: int, here: int, below: int) -> int:
    """An upper bound on the stars that fit in the pool from `row` down.

    `here` and `below` are the cells still available in that row and the next. Two neighbouring rows
    hold no more stars than fit when they are merged into one row.
    """
    paired = popcount(spaced(here | below)) + state.bound_from[row + 2]
    return int(min(paired, popcount(spaced(here)) + state.bound_from[row + 1]))


@kernel
def search_way(state: State, need: int) -> bool:
    """Search depth first, in reading order, for exactly `need` stars in the pool.

    The stack has an entry for each star placed: its row, and the cells that were available in that
    row and the next. The star is on the lowest bit of `stack_here`.
    """
    top, bottom = state.group_top, state.group_bottom
    state.bound_from[bottom] = state.bound_from[bottom + 1] = 0
    for row in range(bottom - 1, top - 1, -1):
        state.bound_from[row] = star_bound(state, row, state.pool[row], state.pool[row + 1])
        state.way[row] = 0
    depth, row, here, below = 0, top, state.pool[top], state.pool[top + 1]
    while depth < need:
        state.work += 1
        while not here and row + 1 < bottom:
            row, here, below = row + 1, below, state.pool[row + 2]
        if here and depth + star_bound(state, row, here, below) >= need:
            state.stack_row[depth], state.stack_here[depth] = row, here
            state.stack_below[depth] = below
            around = widened(here & -here)
            depth, here, below = depth + 1, here & ~around, below & ~around
        elif depth:
            depth -= 1
            row, here = state.stack_row[depth], state.stack_here[depth]
            here, below = here & here - 1, state.stack_below[depth]
        else:
            return False
    for depth in range(need):
        state.way[state.stack_row[depth]] |= state.stack_here[depth] & -state.stack_here[depth]
    return True


@kernel
def find_way(state: State, need: int) -> int:
    """Put at least `need` stars on the pool, in `way`. Returns the surplus, or -1 for no way.

    The surplus is the number of stars beyond `need`. Filling each row greedily is usually enough,
    so the full search runs only when that falls short.
    """
    state.work += 1
    above = count = 0
    for row in range(state.group_top, state.group_bottom):
        above = spaced(state.pool[row] & ~widened(above))
        state.way[row] = above
        count += popcount(above)
    if count >= need:
        return count - need
    return 0 if count and search_way(state, need) else -1


@kernel
def capacity(state: State, limit: int) -> int:
    """The most stars that fit in the group, counting no higher than `limit`."""
    count = find_way(state, 0)
    while count < limit and find_way(state, count + 1) >= 0:
        count += 1
    return min(count, limit)


@kernel
def learn_from_way(state: State, surplus: int) -> None:
    """Drop from `maybe_stars` and `maybe_dots` each cell that `state.way` shows is not forced.

    A cell is no forced star if the way avoids it, or has a star to spare. A cell is no forced dot
    if a star can go there and, with the stars that it touches removed, enough stars remain. `once`,
    `twice` and `thrice` are the cells that at least so many of the way's stars touch or stand on.
    """
    for row in range(max(state.group_top - 1, 0), state.group_bottom + 1):
        state.maybe_stars[row] &= state.way[row] if surplus == 0 else 0
        if not state.maybe_dots[row]:
            continue
        once = twice = thrice = 0
        for near in range(row - 1, row + 2):
            single, double = widened(state.way[near]), state.way[near] << 1 & state.way[near] >> 1
            thrice |= twice & single | once & double
            twice |= once & single | double
            once |= single
        # A star inside the group replaces one star of the way; a star outside replaces none.
        inner, outer = (
            (twice, once) if surplus == 0 else (thrice, twice if surplus == 1 else thrice)
        )
        state.maybe_dots[row] &= inner & state.group[row] | outer & ~state.group[row]


@kernel
def find_forced_stars(state: State, need: int) -> bool:
    """Put in `found_stars` each cell of `maybe_stars` without which the stars do not fit."""
    found = False
    for row in range(state.group_top, state.group_bottom):
        while state.maybe_stars[row]:
            cell = state.maybe_stars[row] & -state.maybe_stars[row]
            state.maybe_stars[row] ^= cell
            state.pool[row] ^= cell
            surplus = find_way(state, need)
            state.pool[row] ^= cell
            if surplus < 0:
                state.found_stars[row] |= cell
                found = True
            else:
                learn_from_way(state, surplus)
    return found


@kernel
def find_forced_dots(state: State, need: int) -> bool:
    """Put in `found_dots` each cell of `maybe_dots` on which a star would leave no way."""
    found = False
    for row in range(max(state.group_top - 1, 0), state.group_bottom + 1):
        while state.maybe_dots[row]:
            column = lowest_bit(state.maybe_dots[row])
            cell, own = 1 << column, state.group[row] >> column & 1
            state.maybe_dots[row] ^= cell
            for near in range(row - 1, row + 2):
                state.pool[near] = state.group[near] & ~widened(cell)
            surplus = find_way(state, need - own)
            for near in range(row - 1, row + 2):
                state.pool[near] = state.group[near]
            if surplus < 0:
                state.found_dots[row] |= cell
                found = True
            else:
                state.way[row] |= own << column
                learn_from_way(state, surplus)
    return found


@kernel
def agree_on_one(state: State) -> int:
    """With one star to place, a lone cell takes it, and a cell that touches them all is empty."""
    top, bottom = state.group_top, state.group_bottom
    if state.group_size <= 1:
        state.found_stars[top] |= state.group[top]
        return NEW_MARKS if state.group_size else NO_WAY
    columns = -1
    for row in range(top, bottom):
        cells = state.group[row]
        while cells:
            columns &= widened(cells & -cells)
            cells &= cells - 1
    found = 0
    for row in range(max(bottom - 2, 0), top + 2):
        state.found_dots[row] |= columns & state.open[row] & ~state.group[row]
        found |= state.found_dots[row]
    return NEW_MARKS if found else NO_MARKS


@kernel
def find_agreement(state: State, need: int) -> int:
    """Find the marks on which all the ways to put `need` or more stars in the group agree.

    Returns NO_WAY, NO_MARKS, or NEW_MARKS with the marks in `found_stars` or `found_dots`.

    The ways are never listed. One way is found, which leaves a few cells that may be forced. Each
    of those is tested by a search for a way that shows otherwise, and each way found clears other
    cells too. Forced stars are returned without dots, so that a step has only one idea.
    """
    if need == 1:
        return agree_on_one(state)
    if state.group_size - MOST_CLOSED > SPACING * (need - 1):
        return NO_MARKS
    surplus = find_way(state, need)
    if surplus < 0:
        return NO_WAY
    for row in range(max(state.group_top - 1, 0), state.group_bottom + 1):
        near = widened(state.way[row - 1] | state.way[row] | state.way[row + 1])
        state.maybe_dots[row], state.maybe_stars[row] = state.open[row] & near, state.group[row]
    learn_from_way(state, surplus)
    return (
        NEW_MARKS if find_forced_stars(state, need) or find_forced_dots(state, need) else NO_MARKS
    )
