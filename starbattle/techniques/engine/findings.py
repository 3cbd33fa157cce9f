"""How a technique hands in what it found.

A finding is a step that could be taken. A scan writes its marks to `state.found_stars` and
`state.found_dots` and calls `report`, or it calls `contradict` if the position has no solution.
"""

from ..._support.jit import entry, kernel, popcount
from .state import NOTHING, State, mark_row


@kernel
def forget_band(state: State) -> None:
    """Clear the current band, so that the next step in the log names no lines or regions of it."""
    state.first = state.last = NOTHING
    state.band_regions = state.other_lines = 0


@kernel
def write_log_entry(state: State, rule: int, unit: int, count: int, size: int) -> None:
    """Describe the next step in the log. Until `close_step`, a simpler finding may overwrite it."""
    step = state.steps
    state.step_rung[step], state.step_rule[step], state.step_unit[step] = state.rung, rule, unit
    band = 0 if state.first == NOTHING else (2 << state.last) - (1 << state.first)
    state.step_lines[step] = band | state.other_lines
    state.step_regions[step] = state.band_regions
    state.step_count[step], state.step_size[step] = count, size


@kernel
def close_step(state: State) -> None:
    """End the step that is being logged, once its marks are made."""
    state.step_choices[state.steps] = state.findings
    state.steps += 1
    state.step_start[state.steps] = state.marks


@kernel
def report(state: State, rule: int, unit: int, count: int, size: int) -> None:
    """Hand in the marks in `found_stars` and `found_dots` as one finding, and clear both.

    A quick solve makes the marks at once. A careful solve only remembers them, if their `size` is
    the smallest of this scan so far. A finding with more stars than `stars_allowed` is dropped. The
    arguments are logged as `step_rule`, `step_unit`, `step_count` and `step_size`.
    """
    stars = 0
    for row in range(state.side):
        stars += popcount(state.found_stars[row])
    wanted = stars <= state.stars_allowed
    state.findings += wanted
    if wanted and not state.careful:
        write_log_entry(state, rule, unit, count, size)
        for row in range(state.side):
            if state.found_stars[row] | state.found_dots[row]:
                mark_row(state, row, state.found_stars[row], state.found_dots[row])
        state.stars_allowed -= stars
        close_step(state)
        return
    simplest = wanted and (state.findings == 1 or size < state.step_size[state.steps])
    if simplest:
        write_log_entry(state, rule, unit, count, size)
    for row in range(state.side):
        if simplest:
            state.best_stars[row] = state.found_stars[row]
            state.best_dots[row] = state.found_dots[row]
        state.found_stars[row] = state.found_dots[row] = 0


@kernel
def is_done(state: State) -> bool:
    """Whether a scan should stop, after a contradiction or after a quick solve's first finding."""
    return bool(state.broken or (state.findings and not state.careful))


@kernel
def apply_simplest(state: State) -> None:
    """Take the step that `report` remembered during a careful scan."""
    for row in range(state.side):
        mark_row(state, row, state.best_stars[row], state.best_dots[row])
    close_step(state)


@kernel
def contradict(state: State, rule: int, unit: int, count: int) -> None:
    """Log why the position has no solution."""
    if not state.broken:
        state.broken = 1
        write_log_entry(state, rule, unit, count, 0)
        close_step(state)


@entry
def mark_cell(state: State, row: int, column: int, star: int, rule: int, size: int) -> None:
    """Log a step that marks one open cell."""
    forget_band(state)
    write_log_entry(state, rule, NOTHING, 1, size)
    mark_row(state, row, star << column, 1 - star << column)
    close_step(state)


@entry
def take_step(state: State, rule: int, size: int) -> None:
    """Log a step that makes the marks in `found_stars` and `found_dots`."""
    forget_band(state)
    write_log_entry(state, rule, NOTHING, 0, size)
    for row in range(state.side):
        mark_row(state, row, state.found_stars[row], state.found_dots[row])
    close_step(state)
