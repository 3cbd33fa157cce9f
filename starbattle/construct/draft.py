"""A board under construction: its stars, its regions, and the moves that are still pending.

A *move* hands one cell to another region. It is *pending* until `settle` keeps it or takes it back,
so a search can try some moves, run the ladder, and then decide. A set of cells is stored as one bit
mask for each row, with bit n for column n.

A symmetry takes a cell to its *image*. A cell and its successive images form an *orbit*. The image
of a whole region is another region, or the same one, and is called its *twin*.
"""

from typing import Annotated

from .._support.jit import Ints, Struct, entry, kernel, popcount
from ..board.grid import FREE, MAX_SIZE, VOID
from ..techniques.engine.state import CELLS, ROWS, State, start, widened

MOST_STARS = 160
MOST_COSTS = 4
#: One place for each region, and two at the end for FREE and VOID, which are negative indexes.
AREAS = MAX_SIZE + 2
SIDES = 4
ROW_STEPS = (-1, 0, 1, 0)
COLUMN_STEPS = (0, 1, 0, -1)
NO_SYMMETRY, HALF_TURN, QUARTER_TURN, DIAGONAL = range(4)


class Draft(Struct):
    side: int  # The number of rows, and of columns.
    quota: int  # The stars in each row, column and region.
    regions: int  # How many regions there are: `side`, or 0 on a shapeless board.
    solution: Annotated[Ints, ROWS]  # The placed stars.
    given: Annotated[Ints, ROWS]  # The stars that the player is shown.

    # The zones of steps/zones.py. The setter's shapes come first, with the numbers of their
    # regions, and the pockets follow. A void that the setter has listed has the zone VOID.
    shapes: int  # How many shapes there are.
    has_zones: int  # Whether there is any shape or listed void.
    zone_of: Annotated[Ints, MAX_SIZE, MAX_SIZE]
    zone_quota: Annotated[Ints, MAX_SIZE]  # The stars in each zone.

    # The last row and column stay void, and index -1 reaches them, so kernels may look past edges.
    region_of: Annotated[Ints, MAX_SIZE + 1, MAX_SIZE + 1]
    cells: Annotated[Ints, AREAS, ROWS]  # Each region's set of cells.
    area: Annotated[Ints, AREAS]
    smallest: Annotated[Ints, MAX_SIZE]  # The limits on each region's area.
    largest: Annotated[Ints, MAX_SIZE]
    frozen: int  # A mask of the regions that neither give nor take cells.
    original: Annotated[Ints, MAX_SIZE, MAX_SIZE]  # The regions that a repair began with.

    symmetry: int
    order: int  # The most cells in an orbit. It is 1 without a symmetry.
    twin: Annotated[Ints, AREAS]
    cuts_diagonal: int  # Whether each cell of a diagonal symmetry's axis begins its own region.

    # A design's costs, which steps/conform.py explains. Kernels are stored as their addresses.
    mender: int  # The kernel `mend`, or 0 without a design.
    costs: int  # How many costs there are. The next four arrays hold the fields of each `Cost`.
    cost_amount: Annotated[Ints, MOST_COSTS]
    cost_added: Annotated[Ints, MOST_COSTS]
    cost_blame: Annotated[Ints, MOST_COSTS]
    cost_allowed: Annotated[Ints, MOST_COSTS]
    cost_excess: Annotated[Ints, MOST_COSTS]  # The amount less the allowance, when last measured.
    slack: int  # The cells by which a move may take a region past its limits, before mending.
    blamed: Annotated[Ints, ROWS]  # The cells whose moves could lower a cost.

    # The addresses of the layout's two moves. Each returns whether it moved any cell.
    random_move: int  # Any move. It is called as `nudge` in steps/moves.py is.
    stuck_move: int  # A move to help a stuck ladder, called as `squeeze_move` is.

    sea: int  # On a board of islands, the region that is the sea.
    figure_families: int  # On a board of islands, a mask of the families of figures in use.
    most_black: int  # On a shapeless board, the most black cells that random moves may lead to.

    moves: int  # How many moves are pending. The next three arrays say how to take each back.
    move_row: Annotated[Ints, CELLS]
    move_column: Annotated[Ints, CELLS]
    move_source: Annotated[Ints, CELLS]
    reached: Annotated[Ints, ROWS]  # Working space for `spread`.


@entry
def index_regions(draft: Draft) -> None:
    """Derive `cells` and `area` from `region_of`."""
    side = draft.side
    for region in range(FREE, side):
        draft.area[region] = 0
        for row in range(side):
            draft.cells[region, row] = 0
    for row in range(side):
        for column in range(side):
            region = draft.region_of[row, column]
            draft.cells[region, row] |= 1 << column
            draft.area[region] += 1
    draft.moves = 0


@kernel
def region_beside(draft: Draft, row: int, column: int, direction: int) -> int:
    return int(draft.region_of[row + ROW_STEPS[direction], column + COLUMN_STEPS[direction]])


@kernel
def contacts(draft: Draft, region: int, row: int, column: int) -> int:
    """How many of a cell's four sides face a region."""
    cell = 1 << column
    level = popcount(draft.cells[region, row] & (cell << 1 | cell >> 1))
    return level + sum_above_and_below(draft, region, row, cell)


@kernel
def sum_above_and_below(draft: Draft, region: int, row: int, columns: int) -> int:
    """How many cells a region has in a mask of columns, in the rows above and below a row."""
    above, below = draft.cells[region, row - 1], draft.cells[region, row + 1]
    return popcount(above & columns) + popcount(below & columns)


@kernel
def closeness(draft: Draft, region: int, row: int, column: int) -> int:
    """How closely a region surrounds a cell: 2 for each side, and 1 for each corner."""
    corners = sum_above_and_below(draft, region, row, widened(1 << column) ^ 1 << column)
    return 2 * contacts(draft, region, row, column) + corners


@kernel
def spread(draft: Draft, region: int) -> bool:
    """Add to `reached` the cells of a region that are beside it. False if there were none."""
    grown = 0
    for row in range(draft.side):
        near = widened(draft.reached[row]) | draft.reached[row - 1] | draft.reached[row + 1]
        grown |= near & draft.cells[region, row] & ~draft.reached[row]
        draft.reached[row] |= near & draft.cells[region, row]
    return grown != 0


@kernel
def would_split(draft: Draft, row: int, column: int) -> bool:
    """Whether a cell's region would fall apart without it."""
    region = draft.region_of[row, column]
    if contacts(draft, region, row, column) <= 1:
        return False
    # Take the cell out, and spread from one of its neighbours to see if that reaches the others.
    for other in range(draft.side):
        draft.reached[other] = 0
    draft.cells[region, row] ^= 1 << column
    is_split = is_seeded = False
    for direction in range(SIDES):
        if region_beside(draft, row, column, direction) == region and not is_split:
            near_row, near = row + ROW_STEPS[direction], 1 << column + COLUMN_STEPS[direction]
            if not is_seeded:
                draft.reached[near_row], is_seeded = near, True
            while not draft.reached[near_row] & near and not is_split:
                is_split = not spread(draft, region)
    draft.cells[region, row] ^= 1 << column
    return is_split


@kernel
def can_give(draft: Draft, row: int, column: int) -> bool:
    """Whether a cell has no star and its region can spare a cell. See also `would_split`."""
    region = draft.region_of[row, column]
    if region == VOID or (draft.frozen >> region | draft.solution[row] >> column) & 1:
        return False
    return bool(draft.area[region] > draft.smallest[region] - draft.slack)


@kernel
def can_take(draft: Draft, region: int) -> bool:
    if region == VOID or draft.frozen >> region & 1:
        return False
    return bool(draft.area[region] < draft.largest[region] + draft.slack)


@kernel
def assign(draft: Draft, row: int, column: int, target: int) -> None:
    source = draft.region_of[row, column]
    draft.region_of[row, column] = target
    draft.cells[source, row] ^= 1 << column
    draft.cells[target, row] ^= 1 << column
    draft.area[source] -= 1
    draft.area[target] += 1


@entry
def move(draft: Draft, row: int, column: int, target: int) -> None:
    """Hand a cell to another region. The move is pending until the next `settle`."""
    draft.move_row[draft.moves], draft.move_column[draft.moves] = row, column
    draft.move_source[draft.moves] = draft.region_of[row, column]
    draft.moves += 1
    assign(draft, row, column, target)


@kernel
def take_back(draft: Draft, moves: int) -> None:
    """Undo every pending move after the first `moves`."""
    while draft.moves > moves:
        draft.moves -= 1
        last = draft.moves
        assign(draft, draft.move_row[last], draft.move_column[last], draft.move_source[last])


@entry
def settle(draft: Draft, keep: bool) -> None:
    """Keep all the pending moves, or take them all back."""
    take_back(draft, draft.moves if keep else 0)
    draft.moves = 0


@entry
def start_solve(draft: Draft, state: State) -> None:
    """Start the ladder on what a player would see: the regions and the given stars."""
    state.side, state.quota, state.regions = draft.side, draft.quota, draft.regions
    for row in range(draft.side):
        state.given[row] = draft.given[row]
        for column in range(draft.side):
            state.region_of[row, column] = draft.region_of[row, column]
    start(state)
