"""A board part-way through a solve, and the log of the steps so far.

A set of cells is one bit mask per row. Units are numbered rows first, then columns, then regions.
The free cells follow the drawn regions as one more, with the stars of all that are not drawn.
"""

from typing import Annotated

from ..._support.jit import Ints, ScratchBytes, ScratchInts, Struct, entry, kernel, lowest_bit
from ...board.grid import FREE, MAX_SIZE, VOID

ROWS = MAX_SIZE + 3  # Spare rows stay empty, so kernels may look past either edge.
UNITS = 3 * MAX_SIZE
CELLS = MAX_SIZE * MAX_SIZE
STEPS = CELLS + 2
AXES = 2
MOST_RUNGS = 16
NOTHING = -1
UNLIMITED = 1 << 40

# Which scans have yet to see a unit's latest change.
STALE_COUNTING = 1
STALE_PLACEMENT = 2
STALE_PAIR = 4
STALE_SPAN = 8
STALE_SHARES = 16
STALE_ALL = 31


class State(Struct):
    # The board.
    side: int
    quota: int
    regions: int  # How many are drawn.
    region_of: Annotated[Ints, MAX_SIZE, MAX_SIZE]
    given: Annotated[Ints, ROWS]
    units: int  # Those that techniques speak of. With no region drawn, only the lines.
    cells: Annotated[Ints, UNITS, ROWS]
    top: Annotated[Ints, UNITS]
    bottom: Annotated[Ints, UNITS]  # One past the unit's last row.

    # The position.
    open: Annotated[Ints, ROWS]
    starred: Annotated[Ints, ROWS]
    unfenced: Annotated[Ints, ROWS]  # Stars whose neighbours may still be open.
    need: Annotated[Ints, UNITS]
    room: Annotated[Ints, UNITS]
    stale: Annotated[Ints, UNITS]
    open_count: int
    broken: int

    # How the solve runs. A careful one takes only the simplest finding of each scan.
    careful: int
    scans: Annotated[Ints, MOST_RUNGS]  # The address of each rung's scan.
    only_room: int  # Whether this scan looks for a contradiction alone.
    rung: int
    hardest: int
    cells_at_rung: Annotated[Ints, MOST_RUNGS]  # Open cells, summed over each rung's uses.
    stars_allowed: int
    work: int
    sum_work: int
    # Cells known to hold a star in some solutions, on which a long search would be wasted.
    unsettled_cells: Annotated[Ints, ROWS]

    # What a technique has just found.
    found_stars: Annotated[Ints, ROWS]
    found_dots: Annotated[Ints, ROWS]
    findings: int

    # The log. Step i marked the cells in trail[step_start[i]:step_start[i + 1]].
    steps: int
    marks: int
    step_start: Annotated[Ints, STEPS]

    # The band in hand.
    first: int
    last: int
    band_need: int
    other_lines: int  # Any lines that the argument names besides, as a mask of units.
    band_regions: int  # The regions that the argument names.
    inside: int
    inside_need: int
    meeting: int
    meeting_need: int
    span: Annotated[Ints, AXES, MAX_SIZE]  # The lines where each region has open cells.
    crossing: Annotated[Ints, AXES, MAX_SIZE]  # The regions with open cells in each line.
    unsettled: Annotated[Ints, AXES]  # The lines that `confinement` has yet to see as they are.

    # The rows that hold the group in hand, and its cells.
    group_top: int
    group_bottom: int
    group_size: int

    # Scratch: no scan reads what another has left here.
    best_stars: Annotated[ScratchInts, ROWS]  # The simplest finding of this scan.
    best_dots: Annotated[ScratchInts, ROWS]
    least: Annotated[
        ScratchInts, MAX_SIZE
    ]  # The stars that each region must and can give the band.
    most: Annotated[ScratchInts, MAX_SIZE]
    group: Annotated[ScratchInts, ROWS]  # The cells in hand, and the search for ways to fill them.
    pool: Annotated[ScratchInts, ROWS]
    way: Annotated[ScratchInts, ROWS]
    ceiling_from: Annotated[ScratchInts, ROWS]
    doubtful: Annotated[ScratchInts, ROWS]
    unavoided: Annotated[ScratchInts, ROWS]
    shadow: Annotated[ScratchInts, ROWS]
    needed_cells: Annotated[ScratchInts, ROWS]
    needed_stars: Annotated[ScratchInts, ROWS]
    stack_row: Annotated[ScratchInts, CELLS]
    stack_here: Annotated[ScratchInts, CELLS]
    stack_below: Annotated[ScratchInts, CELLS]

    # The rest of the log.
    trail_row: Annotated[ScratchInts, CELLS]
    trail_column: Annotated[ScratchInts, CELLS]
    step_rung: Annotated[ScratchInts, STEPS]
    step_rule: Annotated[ScratchInts, STEPS]
    step_unit: Annotated[ScratchInts, STEPS]
    step_lines: Annotated[ScratchInts, STEPS]  # The lines that it names, as a mask of units.
    step_regions: Annotated[ScratchInts, STEPS]
    step_count: Annotated[ScratchInts, STEPS]  # The number of stars that the argument turns on.
    step_size: Annotated[ScratchInts, STEPS]  # How much there is to look at.
    step_choices: Annotated[ScratchInts, STEPS]  # How many findings the scan had to choose from.
    step_needed: Annotated[ScratchInts, STEPS]  # Whether a chain's contradiction rests on the step.

    # What `blocks` remembers of each region.
    shares_known: Annotated[ScratchInts, AXES, MAX_SIZE, MAX_SIZE]
    known_least: Annotated[ScratchBytes, AXES, MAX_SIZE, MAX_SIZE, MAX_SIZE]
    known_most: Annotated[ScratchBytes, AXES, MAX_SIZE, MAX_SIZE, MAX_SIZE]


@kernel
def widened(mask: int) -> int:
    """The cells of a row mask, and those to their left and right."""
    return mask | mask << 1 | mask >> 1


@kernel
def region_unit(state: State, region: int) -> int:
    return 2 * state.side + region


@kernel
def unit_through(state: State, kind: int, row: int, column: int) -> int:
    """The row (kind 0), column (1) or region (2) that holds a cell."""
    if kind == 0:
        return row
    return state.side + column if kind == 1 else region_unit(state, state.region_of[row, column])


@kernel
def join_unit(state: State, unit: int, row: int, column: int) -> None:
    state.cells[unit, row] |= 1 << column
    state.top[unit] = min(state.top[unit], row)
    state.bottom[unit] = max(state.bottom[unit], row + 1)
    state.room[unit] += state.open[row] >> column & 1
    state.stale[unit] = STALE_ALL


@kernel
def unit_quota(state: State, unit: int) -> int:
    free_area = region_unit(state, state.regions)
    if unit == free_area:
        return state.quota * (state.side - state.regions)
    return state.quota if unit < free_area else 0


@kernel
def is_oversized(state: State, unit: int) -> bool:
    """Whether the free area needs more than a region does, which is too many ways to try."""
    return bool(state.need[unit] > state.quota)


@entry
def start(state: State) -> None:
    """Begin a solve of the board in `side`, `quota`, `regions`, `region_of` and `given`."""
    side = state.side
    state.units = 3 * side if state.regions else 2 * side
    for rung in range(MOST_RUNGS):
        state.cells_at_rung[rung] = 0
    for row in range(ROWS):
        state.open[row] = state.starred[row] = state.unfenced[row] = 0
    for unit in range(3 * side):
        for row in range(side + 1):
            state.cells[unit, row] = 0
        state.top[unit], state.bottom[unit] = side, 0
        state.need[unit], state.room[unit], state.stale[unit] = (
            unit_quota(state, unit),
            0,
            STALE_ALL,
        )
    for axis in range(AXES):
        state.unsettled[axis] = (1 << side) - 1
        for line in range(side):
            state.span[axis, line] = state.crossing[axis, line] = 0
    state.open_count = state.broken = state.steps = state.marks = state.hardest = 0
    state.stars_allowed, state.work, state.sum_work = UNLIMITED, 0, 0
    for row in range(side):
        for column in range(side):
            if state.region_of[row, column] == FREE:  # With every region drawn, it holds no star.
                state.region_of[row, column] = state.regions if state.regions < side else VOID
            if state.region_of[row, column] != VOID:
                state.open[row] |= 1 << column
                state.open_count += 1
                for kind in range(3):
                    join_unit(state, unit_through(state, kind, row, column), row, column)
                if state.given[row] >> column & 1:
                    toggle(state, row, column, 1, -1)
        state.unfenced[row] = state.given[row]


@kernel
def toggle(state: State, row: int, column: int, star: int, change: int) -> None:
    """Close (change -1) or reopen (+1) a cell, which holds a star (1) or a dot (0)."""
    state.open[row] ^= 1 << column
    state.starred[row] ^= star << column
    state.open_count += change
    for kind in range(3):
        unit = unit_through(state, kind, row, column)
        state.room[unit] += change
        state.need[unit] += change * star
        state.stale[unit] = STALE_ALL


@kernel
def mark_row(state: State, row: int, stars: int, dots: int) -> None:
    cells = stars | dots
    state.unfenced[row] |= stars
    state.found_stars[row] = state.found_dots[row] = 0
    while cells:
        column = lowest_bit(cells)
        cells &= cells - 1
        toggle(state, row, column, stars >> column & 1, -1)
        state.trail_row[state.marks], state.trail_column[state.marks] = row, column
        state.marks += 1


@entry
def rewind(state: State, steps: int) -> None:
    """Take back every step after the first `steps`, to a position where the ladder was stuck."""
    while state.marks > state.step_start[steps]:
        state.marks -= 1
        row, column = state.trail_row[state.marks], state.trail_column[state.marks]
        toggle(state, row, column, state.starred[row] >> column & 1, 1)
        state.unfenced[row] = 0
    for unit in range(3 * state.side):
        state.stale[unit] &= STALE_SPAN | STALE_SHARES
    for axis in range(AXES):
        state.unsettled[axis] = (1 << state.side) - 1
    state.steps, state.broken, state.stars_allowed = steps, 0, UNLIMITED
