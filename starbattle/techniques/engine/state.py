"""A board part-way through a solve, and the log of the steps so far.

A set of cells is one bit mask per row, in which bit c is column c. A set of lines, regions or units
is one mask. Kernels take a mask's members one by one with `lowest_bit(mask)`, and drop each with
`mask &= mask - 1`. Axis 0 means rows, and axis 1 means columns.

Units are numbered rows first, then columns, then regions. On a half-drawn board, the cells that are
in no region form the free area. It is numbered as one more region after the drawn ones, and needs
the stars of all the regions that are not drawn.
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

# The flags of `State.stale`. A change to a unit sets them all, and each reader clears its own once
# it has nothing more to learn from the unit. The readers are `counting`, `placement`, the line
# pairs of `blocks`, `refresh_spans` and `measure_share`.
STALE_COUNTING = 1
STALE_PLACEMENT = 2
STALE_PAIR = 4
STALE_SPAN = 8
STALE_SHARES = 16
STALE_ALL = 31


class State(Struct):
    """All that a solve reads and writes. Kernels allocate nothing, so their work space is here."""

    # The board.
    side: int  # The number of rows, and of columns.
    quota: int  # The stars in each row, column and region.
    regions: int  # How many are drawn.
    region_of: Annotated[Ints, MAX_SIZE, MAX_SIZE]
    given: Annotated[Ints, ROWS]
    units: int  # How many units the techniques look at. With no region drawn, only the lines.
    cells: Annotated[Ints, UNITS, ROWS]  # Each unit's cells, whether open or marked.
    top: Annotated[Ints, UNITS]  # The unit's first row.
    bottom: Annotated[Ints, UNITS]  # One past the unit's last row.

    # The position.
    open: Annotated[Ints, ROWS]
    starred: Annotated[Ints, ROWS]
    unchecked_stars: Annotated[Ints, ROWS]  # Stars whose neighbours may still be open.
    need: Annotated[Ints, UNITS]  # The stars that each unit still lacks.
    room: Annotated[Ints, UNITS]  # The number of open cells in each unit.
    stale: Annotated[Ints, UNITS]  # Each unit's STALE_ flags.
    open_count: int
    broken: int  # Whether a contradiction has been found.

    # How the solve runs. A careful one takes only the simplest finding of each scan.
    careful: int
    scans: Annotated[Ints, MOST_RUNGS]  # The address of each rung's scan.
    contradictions_only: int  # Whether this scan looks for a contradiction alone.
    rung: int  # The rung that is being tried.
    hardest: int  # The highest rung that has made a mark.
    # For each scan, the cells left open after each of its uses, added up. The generator reads this
    # as a measure of how early and how often a board needs that rung.
    cells_at_rung: Annotated[Ints, MOST_RUNGS]
    stars_allowed: int  # How many more stars the scans may place. Only a chain limits them.
    work: int  # The steps spent on searching for ways to place stars.
    sum_work: int  # The entries of the simplex's table that `sums` has updated.
    # Cells that the caller knows to hold a star in some solution. No argument can empty them, so
    # chains and sums skip them.
    possible_stars: Annotated[Ints, ROWS]

    # What a technique has just found.
    found_stars: Annotated[Ints, ROWS]
    found_dots: Annotated[Ints, ROWS]
    findings: int  # How many steps the current scan has found.

    # The log. The trail, in `trail_row` and `trail_column`, lists the marked cells in order, and
    # has `marks` entries. Step i made those from step_start[i] up to step_start[i + 1].
    steps: int
    marks: int
    step_start: Annotated[Ints, STEPS]

    # The current band: the line units from `first` to `last`, both included.
    first: int
    last: int
    band_need: int
    other_lines: int  # Lines that a step names without their being a band, as a mask of units.
    band_regions: int  # The regions that the step's explanation names.
    inside: int  # The regions whose open cells are all in the band.
    inside_need: int  # The stars that the `inside` regions need in all.
    meeting: int  # The regions with any open cell in the band, which include those inside.
    meeting_need: int
    span: Annotated[Ints, AXES, MAX_SIZE]  # The lines where each region has open cells.
    # The regions with open cells in each line. With no regions, fish.py keeps crossing lines here.
    crossing: Annotated[Ints, AXES, MAX_SIZE]
    stale_lines: Annotated[Ints, AXES]  # The lines that `confinement` must look at again.

    # The first row of `group`, the row after its last, and the number of its cells.
    group_top: int
    group_bottom: int
    group_size: int

    # Work space: no scan reads what another has left here.
    best_stars: Annotated[ScratchInts, ROWS]  # The simplest finding of this scan.
    best_dots: Annotated[ScratchInts, ROWS]
    # The stars that each region must give the current band, and the most that it can give.
    least: Annotated[ScratchInts, MAX_SIZE]
    most: Annotated[ScratchInts, MAX_SIZE]
    group: Annotated[ScratchInts, ROWS]  # The cells that star_placements.py is asked to fill.
    pool: Annotated[ScratchInts, ROWS]  # The cells of the group that one search may use.
    way: Annotated[ScratchInts, ROWS]  # The stars that the latest search placed.
    bound_from: Annotated[ScratchInts, ROWS]  # No more stars than this fit from each row down.
    maybe_dots: Annotated[ScratchInts, ROWS]  # Cells that may yet prove to be forced dots.
    maybe_stars: Annotated[ScratchInts, ROWS]  # Cells that may yet prove to be forced stars.
    closed_by_stars: Annotated[ScratchInts, ROWS]  # What the stars that `test_square` tries close.
    premise_cells: Annotated[ScratchInts, ROWS]  # Cells where a chain relies on any mark.
    premise_stars: Annotated[ScratchInts, ROWS]  # Cells where a chain relies on a star.
    stack_row: Annotated[ScratchInts, CELLS]  # The stack of `search_way`, which fish.py borrows.
    stack_here: Annotated[ScratchInts, CELLS]
    stack_below: Annotated[ScratchInts, CELLS]

    # The rest of the log.
    trail_row: Annotated[ScratchInts, CELLS]
    trail_column: Annotated[ScratchInts, CELLS]
    step_rung: Annotated[ScratchInts, STEPS]
    step_rule: Annotated[ScratchInts, STEPS]
    step_unit: Annotated[ScratchInts, STEPS]  # The unit that the step is about, or NOTHING.
    step_lines: Annotated[ScratchInts, STEPS]  # The lines that it names, as a mask of units.
    step_regions: Annotated[ScratchInts, STEPS]
    step_count: Annotated[ScratchInts, STEPS]  # The number of stars that the argument turns on.
    step_size: Annotated[ScratchInts, STEPS]  # How much a person must look at. Less is simpler.
    step_choices: Annotated[ScratchInts, STEPS]  # How many findings the scan had to choose from.
    step_needed: Annotated[ScratchInts, STEPS]  # Whether a chain's contradiction rests on the step.

    # The cache of `measure_share`, by axis, region, first line, and number of lines less one.
    # `shares_known` has a bit for each such number whose bounds are stored.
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
    """Add a cell to a unit while the board is being set up."""
    state.cells[unit, row] |= 1 << column
    state.top[unit] = min(state.top[unit], row)
    state.bottom[unit] = max(state.bottom[unit], row + 1)
    state.room[unit] += state.open[row] >> column & 1
    state.stale[unit] = STALE_ALL


@kernel
def unit_quota(state: State, unit: int) -> int:
    """The stars that a unit holds in a solution. Region numbers that are not in use have none."""
    free_area = region_unit(state, state.regions)
    if unit == free_area:
        return state.quota * (state.side - state.regions)
    return state.quota if unit < free_area else 0


@kernel
def is_oversized(state: State, unit: int) -> bool:
    """Whether the unit needs more stars than a region holds, as only the free area can.

    Such a unit has too many ways to place its stars, so the techniques do not try them.
    """
    return bool(state.need[unit] > state.quota)


@entry
def start(state: State) -> None:
    """Begin a solve of the board in `side`, `quota`, `regions`, `region_of` and `given`."""
    side = state.side
    state.units = 3 * side if state.regions else 2 * side
    for rung in range(MOST_RUNGS):
        state.cells_at_rung[rung] = 0
    for row in range(ROWS):
        state.open[row] = state.starred[row] = state.unchecked_stars[row] = 0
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
        state.stale_lines[axis] = (1 << side) - 1
        for line in range(side):
            state.span[axis, line] = state.crossing[axis, line] = 0
    state.open_count = state.broken = state.steps = state.marks = state.hardest = 0
    state.stars_allowed, state.work, state.sum_work = UNLIMITED, 0, 0
    for row in range(side):
        for column in range(side):
            if state.region_of[row, column] == FREE:  # If all regions are drawn, it is a void.
                state.region_of[row, column] = state.regions if state.regions < side else VOID
            if state.region_of[row, column] != VOID:
                state.open[row] |= 1 << column
                state.open_count += 1
                for kind in range(3):
                    join_unit(state, unit_through(state, kind, row, column), row, column)
                if state.given[row] >> column & 1:
                    toggle(state, row, column, 1, -1)
        state.unchecked_stars[row] = state.given[row]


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
    """Make some marks in one row, add them to the trail, and clear the row's pending finding."""
    cells = stars | dots
    state.unchecked_stars[row] |= stars
    state.found_stars[row] = state.found_dots[row] = 0
    while cells:
        column = lowest_bit(cells)
        cells &= cells - 1
        toggle(state, row, column, stars >> column & 1, -1)
        state.trail_row[state.marks], state.trail_column[state.marks] = row, column
        state.marks += 1


@entry
def rewind(state: State, steps: int) -> None:
    """Take back every step after the first `steps`.

    The ladder must have been stuck after those steps, because every unit is recorded as having
    nothing new for `counting`, `placement` or the line pairs.
    """
    while state.marks > state.step_start[steps]:
        state.marks -= 1
        row, column = state.trail_row[state.marks], state.trail_column[state.marks]
        toggle(state, row, column, state.starred[row] >> column & 1, 1)
        state.unchecked_stars[row] = 0
    for unit in range(3 * state.side):
        state.stale[unit] &= STALE_SPAN | STALE_SHARES
    for axis in range(AXES):
        state.stale_lines[axis] = (1 << state.side) - 1
    state.steps, state.broken, state.stars_allowed = steps, 0, UNLIMITED
