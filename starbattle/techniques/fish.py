"""`bands` on a board with no regions: count some rows against the columns that cross them.

If the open cells of some rows all lie in columns that need just as many stars as those rows, the
rows take all the stars of the columns. On this one-star board the first and third rows are open
only at `o`. They take the stars of two columns, so the other cells `x` of those columns are empty:

    . o . . o .
    . x . . x .
    . o . . o .

The lines need not be neighbours, and rows and columns may change places. Sudoku solvers call this
pattern a fish.
"""

from .._support.jit import kernel, lowest_bit, popcount
from .engine.findings import report
from .engine.rules import declare_rule
from .engine.state import AXES, State

FISH = declare_rule("fish")  # Some lines take all the stars of the lines that cross them.

# The most lines in a fish. People do not see larger ones. Up to 11x11 none is needed, because the
# lines that a larger fish leaves out form a smaller fish in the other direction.
LARGEST_FISH = 5


@kernel
def note_crossings(state: State) -> None:
    """Set `crossing` to the places along each line where it has open cells."""
    for line in range(state.side):
        state.crossing[0, line], state.crossing[1, line] = state.open[line], 0
        for row in range(state.side):
            state.crossing[1, line] |= (state.open[row] >> line & 1) << row


@kernel
def need_of(state: State, axis: int, lines: int) -> int:
    """The stars that a mask of rows (axis 0) or of columns (axis 1) needs in all."""
    need = 0
    while lines:
        need += state.need[axis * state.side + lowest_bit(lines)]
        lines &= lines - 1
    return need


@kernel
def clear_crossed_lines(state: State, axis: int, lines: int, crossed: int) -> None:
    """Report dots on the open cells of the `crossed` lines that are not in any of `lines`."""
    found = 0
    for row in range(state.side):
        if axis == 0:
            state.found_dots[row] = 0 if lines >> row & 1 else state.open[row] & crossed
        else:
            state.found_dots[row] = state.open[row] & ~lines if crossed >> row & 1 else 0
        found |= state.found_dots[row]
    if found:  # The step's unit is one of the lines that take the stars.
        state.other_lines = lines << axis * state.side | crossed << (1 - axis) * state.side
        unit, size = axis * state.side + lowest_bit(lines), popcount(state.other_lines)
        report(state, FISH, unit, need_of(state, axis, lines), size)


@kernel
def scan_axis(state: State, axis: int) -> None:
    """Search the sets of rows, or of columns, depth first for a fish.

    `lines` is the set so far, and `crossed` holds the lines that cross it at an open cell. The
    crossed lines need `spare` stars more than the set does, and a fish has none spare. A set is
    extended only if the lines that it may still gain could take up the spare stars.
    """
    depth = lines = crossed = line = 0
    while (line < state.side or depth) and (state.careful or not state.findings):
        if line == state.side:
            depth -= 1
            line, crossed = state.stack_row[depth], state.stack_here[depth]
            lines ^= 1 << line
        elif state.crossing[axis, line]:
            more, wider = lines | 1 << line, crossed | state.crossing[axis, line]
            spare = need_of(state, 1 - axis, wider) - need_of(state, axis, more)
            if spare == 0:
                clear_crossed_lines(state, axis, more, wider)
            elif 0 < spare <= (LARGEST_FISH - 1 - depth) * state.quota:
                state.stack_row[depth], state.stack_here[depth] = line, crossed
                depth, lines, crossed = depth + 1, more, wider
        line += 1


@kernel
def scan_fish(state: State) -> None:
    note_crossings(state)
    for axis in range(AXES):
        scan_axis(state, axis)
