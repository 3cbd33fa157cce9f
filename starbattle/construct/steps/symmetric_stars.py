"""Places stars at random on a board that has a symmetry, listed voids or fixed stars.

Such a board leaves too few choices for the search in reading order of stars.py. This depth-first
search instead fills the shapes first, and then always the row or column with the least room to
spare. It stars a random cell there, together with the cell's images, and backs up when any line
or zone can no longer get its stars. Without a symmetry, an orbit is just one cell.
"""

from typing import Annotated

from ..._support.jit import Ints, Struct, entry, kernel, lowest_bit, popcount
from ...board.grid import MAX_SIZE, VOID
from ...techniques.engine.star_placements import spaced
from ...techniques.engine.state import AXES, ROWS, UNLIMITED, widened
from ..draft import MOST_STARS, Draft
from ..rng import Stream, below
from .moves import image_of

NODES_PER_LINE = 12  # The steps allowed before the search gives up, for each row.
LINE_NOISE = 3  # A random number below this is added to each line's rank, to break ties.
#: Results that mean that no more stars are needed, and that the needed stars cannot fit.
FILLED, STUCK = -1, -2


class OrbitSearch(Struct):
    fixed: Annotated[Ints, ROWS]  # The stars that a setter has placed.
    # For each depth of the search, the cells that can still take a star, and the stars so far.
    free: Annotated[Ints, MOST_STARS, ROWS]
    stars: Annotated[Ints, MOST_STARS, ROWS]
    zone_cells: Annotated[Ints, MAX_SIZE + 1, ROWS]
    # For each row and each column at the current depth, its free cells and the stars it lacks.
    line_free: Annotated[Ints, AXES, ROWS]
    line_need: Annotated[Ints, AXES, ROWS]
    #: The cells among which the next star is tried.
    choices: Annotated[Ints, ROWS]


@kernel
def close_full_zones(draft: Draft, search: OrbitSearch, depth: int) -> int:
    """Rule out the free cells of each zone that has all its stars.

    Returns a shape that still needs a star, FILLED if none does, or STUCK if a zone lacks room.
    """
    unfilled = FILLED
    for zone in range(draft.side if draft.has_zones else 0):
        need, room = draft.zone_quota[zone], 0
        for row in range(draft.side):
            need -= popcount(search.stars[depth, row] & search.zone_cells[zone, row])
            room += popcount(spaced(search.free[depth, row] & search.zone_cells[zone, row]))
        if not 0 <= need <= room:
            return STUCK
        if need and zone < draft.shapes:
            unfilled = zone
        for row in range(0 if need else draft.side):
            search.free[depth, row] &= ~search.zone_cells[zone, row]
    return unfilled


@kernel
def close_full_lines(draft: Draft, search: OrbitSearch, depth: int) -> None:
    """Rule out the free cells of each full line, and fill in `line_free` and `line_need`."""
    side, unfilled = draft.side, 0
    for column in range(side):
        need = draft.quota
        for row in range(side):
            need -= search.stars[depth, row] >> column & 1
        search.line_need[1, column], search.line_free[1, column] = need, 0
        unfilled |= (need > 0) << column
    for row in range(side):
        need = draft.quota - popcount(search.stars[depth, row])
        search.free[depth, row] &= unfilled if need > 0 else 0
        search.line_need[0, row], search.line_free[0, row] = need, search.free[depth, row]
        for column in range(side):
            search.line_free[1, column] |= (search.free[depth, row] >> column & 1) << row


@kernel
def spare_room(search: OrbitSearch, axis: int, first: int, last: int) -> int:
    """How many more stars one line, or two neighbours, could take than they need."""
    need = search.line_need[axis, first] + (search.line_need[axis, last] if last > first else 0)
    return int(
        popcount(spaced(search.line_free[axis, first] | search.line_free[axis, last])) - need
    )


@kernel
def tightest_line(draft: Draft, search: OrbitSearch, stream: Stream) -> int:
    """The unfinished line with about the least room to spare, or FILLED, or STUCK.

    Rows are numbered from 0, and columns from `draft.side`.
    """
    best, lowest = FILLED, UNLIMITED
    for axis in range(AXES):
        for line in range(draft.side):
            spare = spare_room(search, axis, line, line)
            spare = min(spare, spare_room(search, axis, line, min(line + 1, draft.side - 1)))
            if spare < 0 or search.line_need[axis, line] < 0:
                return STUCK
            spare = min(spare, spare_room(search, axis, max(line - 1, 0), line))
            rank = 4 * spare + popcount(search.line_free[axis, line]) + below(stream, LINE_NOISE)
            if search.line_need[axis, line] and rank < lowest:
                best, lowest = axis * draft.side + line, rank
    return best


@kernel
def narrow_choices(draft: Draft, search: OrbitSearch, stream: Stream, depth: int) -> int:
    """Fill in `choices`. Returns how many there are, or FILLED, or STUCK."""
    shape = close_full_zones(draft, search, depth)
    close_full_lines(draft, search, depth)
    line, count = tightest_line(draft, search, stream), 0
    if shape == STUCK or line < 0:
        return STUCK if shape == STUCK else line
    for row in range(draft.side):
        cells = 1 << line - draft.side if line >= draft.side else -(row == line)
        search.choices[row] = search.free[depth, row] & (
            cells if shape == FILLED else search.zone_cells[shape, row]
        )
        count += popcount(search.choices[row])
    return count if count else STUCK


@kernel
def star_orbit(draft: Draft, search: OrbitSearch, depth: int, row: int, column: int) -> bool:
    """Fill in the next depth by starring a cell's orbit. False if those stars do not fit.

    The orbit is also ruled out at this depth, so that it is not tried again after backing up.
    """
    deeper, fits = depth + 1, True
    for line in range(draft.side):
        search.free[deeper, line], search.stars[deeper, line] = (
            search.free[depth, line],
            search.stars[depth, line],
        )
    for _ in range(draft.order):
        cell = 1 << column
        fits = fits and bool((search.free[deeper, row] | search.stars[deeper, row]) & cell)
        search.stars[deeper, row] |= cell
        search.free[depth, row] &= ~cell
        for near in range(row - 1, row + 2):
            search.free[deeper, near] &= ~widened(cell)
        row, column = image_of(draft, row, column)
    return fits


@kernel
def try_a_choice(draft: Draft, search: OrbitSearch, depth: int, index: int) -> bool:
    row = 0
    while index >= popcount(search.choices[row]):
        index -= popcount(search.choices[row])
        row += 1
    cells = search.choices[row]
    for _ in range(index):
        cells &= cells - 1
    return star_orbit(draft, search, depth, row, lowest_bit(cells))


@entry
def place_symmetric_stars(draft: Draft, search: OrbitSearch, stream: Stream) -> bool:
    """Try once to fill `solution` with stars that have the draft's symmetry."""
    side, depth = draft.side, 0
    for row in range(side):
        for column in range(side):
            search.zone_cells[draft.zone_of[row, column], row] |= 1 << column
        near = widened(search.fixed[row - 1] | search.fixed[row] | search.fixed[row + 1])
        search.free[0, row] = (1 << side) - 1 & ~search.zone_cells[VOID, row] & ~near
        search.stars[0, row] = search.fixed[row]
    for _ in range(NODES_PER_LINE * side):
        count = narrow_choices(draft, search, stream, depth)
        if count == FILLED:
            for row in range(side):
                draft.solution[row] = search.stars[depth, row]
            return True
        if count != STUCK:
            depth += try_a_choice(draft, search, depth, below(stream, count))
        elif depth:
            depth -= 1
        else:
            break
    return False
