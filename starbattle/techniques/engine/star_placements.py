"""Ways to place stars in a group of cells without touching, and what all the ways agree on."""

from ..._support.jit import kernel, lowest_bit, popcount
from .state import State, widened

EVEN_COLUMNS = 0x5555555555555555
NO_WAY, NO_NEWS, NEWS = range(3)
# A star closes at most 8 other cells, and a quarter of any cells can hold stars.
MOST_CLOSED, SPACING = 8, 4


@kernel
def spaced(mask: int) -> int:
    """As many cells of a row as fit without touching: every other cell of each run."""
    run_starts = mask & ~(mask << 1)
    even_runs = mask & ~(mask + (run_starts & EVEN_COLUMNS))  # The carry wipes out each such run.
    return even_runs & EVEN_COLUMNS | mask & ~even_runs & ~EVEN_COLUMNS


@kernel
def frame_group(state: State, top: int, bottom: int) -> int:
    """Note which rows hold the group just written to rows `top` to `bottom`. Returns its size."""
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
    """Make the unit's open cells the group."""
    for row in range(state.top[unit], state.bottom[unit]):
        state.group[row] = state.cells[unit, row] & state.open[row]
    return frame_group(state, state.top[unit], state.bottom[unit])


@kernel
def ceiling(state: State, row: int, here: int, below: int) -> int:
    """A bound, by 2x2 blocks, on the stars that fit from `row` down."""
    paired = popcount(spaced(here | below)) + state.ceiling_from[row + 2]
    return int(min(paired, popcount(spaced(here)) + state.ceiling_from[row + 1]))


@kernel
def search_way(state: State, need: int) -> bool:
    """Depth-first search, in reading order, for exactly `need` stars in the pool."""
    top, bottom = state.group_top, state.group_bottom
    state.ceiling_from[bottom] = state.ceiling_from[bottom + 1] = 0
    for row in range(bottom - 1, top - 1, -1):
        state.ceiling_from[row] = ceiling(state, row, state.pool[row], state.pool[row + 1])
        state.way[row] = 0
    depth, row, here, below = 0, top, state.pool[top], state.pool[top + 1]
    while depth < need:
        state.work += 1
        while not here and row + 1 < bottom:
            row, here, below = row + 1, below, state.pool[row + 2]
        if here and depth + ceiling(state, row, here, below) >= need:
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
    """Put at least `need` stars on the pool, in `way`. Returns the surplus, negative for no way."""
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
    """Clear every cell that this way, less its surplus stars, shows to be possible."""
    for row in range(max(state.group_top - 1, 0), state.group_bottom + 1):
        state.unavoided[row] &= state.way[row] if surplus == 0 else 0
        if not state.doubtful[row]:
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
        state.doubtful[row] &= inner & state.group[row] | outer & ~state.group[row]


@kernel
def find_forced_stars(state: State, need: int) -> bool:
    found = False
    for row in range(state.group_top, state.group_bottom):
        while state.unavoided[row]:
            cell = state.unavoided[row] & -state.unavoided[row]
            state.unavoided[row] ^= cell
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
    found = False
    for row in range(max(state.group_top - 1, 0), state.group_bottom + 1):
        while state.doubtful[row]:
            column = lowest_bit(state.doubtful[row])
            cell, own = 1 << column, state.group[row] >> column & 1
            state.doubtful[row] ^= cell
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
        return NEWS if state.group_size else NO_WAY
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
    return NEWS if found else NO_NEWS


@kernel
def agree(state: State, need: int) -> int:
    """Find what every way to put `need` or more stars in the group agrees on.

    The ways are never listed: one way that spares a cell clears it, and many others with it.
    Forced stars come alone, as one idea; the dots follow in later steps.
    """
    if need == 1:
        return agree_on_one(state)
    if state.group_size - MOST_CLOSED > SPACING * (need - 1):
        return NO_NEWS
    surplus = find_way(state, need)
    if surplus < 0:
        return NO_WAY
    for row in range(max(state.group_top - 1, 0), state.group_bottom + 1):
        near = widened(state.way[row - 1] | state.way[row] | state.way[row + 1])
        state.doubtful[row], state.unavoided[row] = state.open[row] & near, state.group[row]
    learn_from_way(state, surplus)
    return NEWS if find_forced_stars(state, need) or find_forced_dots(state, need) else NO_NEWS
