"""A board under construction: its stars, its regions, and the moves not yet settled."""

from typing import Annotated

from .._support.jit import Ints, Struct, entry, kernel, popcount
from ..board.grid import FREE, MAX_SIZE, VOID
from ..techniques.engine.state import CELLS, ROWS, State, start, widened

MOST_STARS = 160
MOST_COSTS = 4
AREAS = MAX_SIZE + 2  # The regions, and at the end the two that FREE and VOID index.
SIDES = 4
ROW_STEPS = (-1, 0, 1, 0)
COLUMN_STEPS = (0, 1, 0, -1)
NO_SYMMETRY, HALF_TURN, QUARTER_TURN, DIAGONAL = range(4)


class Draft(Struct):
    side: int
    quota: int
    regions: int  # 0 for a shapeless board, and else the side.
    solution: Annotated[Ints, ROWS]
    given: Annotated[Ints, ROWS]

    # Zones are the shapes, numbered as their regions, and then the free pockets between them.
    # A void that the setter has placed has the zone VOID.
    shapes: int
    has_zones: int
    zone_of: Annotated[Ints, MAX_SIZE, MAX_SIZE]
    zone_quota: Annotated[Ints, MAX_SIZE]

    # The last row and column stay void, so kernels may look past any edge.
    region_of: Annotated[Ints, MAX_SIZE + 1, MAX_SIZE + 1]
    cells: Annotated[Ints, AREAS, ROWS]
    area: Annotated[Ints, AREAS]
    smallest: Annotated[Ints, MAX_SIZE]
    largest: Annotated[Ints, MAX_SIZE]
    frozen: int  # The regions that neither give nor take cells.
    original: Annotated[Ints, MAX_SIZE, MAX_SIZE]  # The regions that a repair began with.

    # A symmetry takes a cell round an orbit of `order` cells, and a region to its twin.
    symmetry: int
    order: int
    twin: Annotated[Ints, AREAS]

    cuts_diagonal: int  # Whether each cell of a diagonal symmetry's axis begins its own region.

    # A design's costs, as in steps/conform.py. Kernels are given by their addresses.
    mender: int  # 0 without a design.
    costs: int
    cost_amount: Annotated[Ints, MOST_COSTS]
    cost_added: Annotated[Ints, MOST_COSTS]
    cost_blame: Annotated[Ints, MOST_COSTS]
    cost_allowed: Annotated[Ints, MOST_COSTS]
    cost_excess: Annotated[Ints, MOST_COSTS]  # As it was last measured. Negative is room to spare.
    slack: int  # How far a move may take a region past its limits, until that is mended.
    blamed: Annotated[Ints, ROWS]

    # How it changes: see steps/moves.py and steps/squeeze.py. A constraint may have its own ways.
    random_move: int
    stuck_move: int
    setting: int  # For those to use as they like.

    moves: int
    move_row: Annotated[Ints, CELLS]
    move_column: Annotated[Ints, CELLS]
    move_source: Annotated[Ints, CELLS]
    reached: Annotated[Ints, ROWS]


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
    above, below = draft.cells[region, row - 1], draft.cells[region, row + 1]
    return popcount(above & columns) + popcount(below & columns)


@kernel
def closeness(draft: Draft, region: int, row: int, column: int) -> int:
    """How closely a region surrounds a cell: 2 for each side, and 1 for each corner."""
    corners = sum_above_and_below(draft, region, row, widened(1 << column) ^ 1 << column)
    return 2 * contacts(draft, region, row, column) + corners


@kernel
def spread(draft: Draft, region: int) -> bool:
    """Grow `reached` within a region. False once it has stopped growing."""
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
    for other in range(draft.side):
        draft.reached[other] = 0
    draft.cells[region, row] ^= 1 << column
    joint = is_seeded = False
    for direction in range(SIDES):
        if region_beside(draft, row, column, direction) == region and not joint:
            near_row, near = row + ROW_STEPS[direction], 1 << column + COLUMN_STEPS[direction]
            if not is_seeded:
                draft.reached[near_row], is_seeded = near, True
            while not draft.reached[near_row] & near and not joint:
                joint = not spread(draft, region)
    draft.cells[region, row] ^= 1 << column
    return joint


@kernel
def can_give(draft: Draft, row: int, column: int) -> bool:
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
    """Hand a cell to another region, until the next `settle`."""
    draft.move_row[draft.moves], draft.move_column[draft.moves] = row, column
    draft.move_source[draft.moves] = draft.region_of[row, column]
    draft.moves += 1
    assign(draft, row, column, target)


@kernel
def take_back(draft: Draft, moves: int) -> None:
    """Undo every unsettled move after the first `moves`."""
    while draft.moves > moves:
        draft.moves -= 1
        last = draft.moves
        assign(draft, draft.move_row[last], draft.move_column[last], draft.move_source[last])


@entry
def settle(draft: Draft, keep: bool) -> None:
    """Keep the moves made since the last call, or take them back."""
    take_back(draft, draft.moves if keep else 0)
    draft.moves = 0


@entry
def start_solve(draft: Draft, state: State) -> None:
    """Start the ladder on the draft's regions. The stars stay behind."""
    state.side, state.quota, state.regions = draft.side, draft.quota, draft.regions
    for row in range(draft.side):
        state.given[row] = draft.given[row]
        for column in range(draft.side):
            state.region_of[row, column] = draft.region_of[row, column]
    start(state)
