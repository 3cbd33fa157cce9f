"""`bands` on a shapeless board: some rows against the columns that hold all their open cells.

The lines need not be neighbours, and rows and columns may change places. Solvers call it a fish.
"""

from .._support.jit import kernel, lowest_bit, popcount
from .engine.findings import report
from .engine.rules import declare_rule
from .engine.state import AXES, State

FISH = declare_rule("fish")  # Some lines take all the stars of the lines that cross them.

LARGEST_FISH = 5  # Lines. People see no larger one, and up to 11x11 none is needed.


@kernel
def note_crossings(state: State) -> None:
    """Set `crossing` to the places along each line where it has open cells."""
    for line in range(state.side):
        state.crossing[0, line], state.crossing[1, line] = state.open[line], 0
        for row in range(state.side):
            state.crossing[1, line] |= (state.open[row] >> line & 1) << row


@kernel
def need_of(state: State, axis: int, lines: int) -> int:
    need = 0
    while lines:
        need += state.need[axis * state.side + lowest_bit(lines)]
        lines &= lines - 1
    return need


@kernel
def clear_crossed_lines(state: State, axis: int, lines: int, crossed: int) -> None:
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
    """Go depth first through the sets of lines, while they can still match what they cross."""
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
