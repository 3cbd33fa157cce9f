"""`chain` and `trial`: follow a supposed star, and keep the steps that its failure rests on."""

from typing import NamedTuple

from .._support.jit import Struct, kernel, lowest_bit
from .bands import BAND_FLOODED, BAND_IN_REGIONS, REGIONS_IN_BAND
from .counting import FULL, OVERFULL, TOUCHING
from .engine.rules import declare_rule
from .engine.state import NOTHING, State, region_unit

REFUTED = declare_rule("refuted")  # A star on the cell led to a contradiction.


@kernel
def need_unit(state: State, unit: int, only_stars: bool) -> None:
    for row in range(state.top[unit], state.bottom[unit]):
        state.needed_stars[row] |= state.cells[unit, row]
        if not only_stars:
            state.needed_cells[row] |= state.cells[unit, row]


@kernel
def need_premises(state: State, step: int) -> None:
    """Note the cells whose marks a step relies on."""
    rule, unit = state.step_rule[step], state.step_unit[step]
    if rule == TOUCHING:
        state.needed_stars[unit] |= 1 << state.step_count[step]
        return
    if unit != NOTHING:
        need_unit(state, unit, rule == FULL or rule == OVERFULL)
    if state.step_first[step] != NOTHING:
        only_stars = rule == REGIONS_IN_BAND or rule == BAND_FLOODED
        for line in range(state.step_first[step], state.step_last[step] + 1):
            need_unit(state, line, only_stars)
    regions = state.step_regions[step]
    while regions:
        need_unit(state, region_unit(state, lowest_bit(regions)), rule == BAND_IN_REGIONS)
        regions &= regions - 1


@kernel
def trim_chain(state: State, supposed: int) -> int:
    """Set `step_needed` for the steps after `supposed`. Returns the links among them.

    A link is a step that takes thought: dots round a star and along a full unit are not links.
    """
    for row in range(state.side):
        state.needed_cells[row] = state.needed_stars[row] = 0
    links = 0
    for step in range(state.steps - 1, supposed, -1):
        needed = int(step == state.steps - 1)
        for mark in range(state.step_start[step], state.step_start[step + 1]):
            row, column = state.trail_row[mark], state.trail_column[mark]
            wanted = state.needed_cells[row] | state.needed_stars[row] & state.starred[row]
            needed |= wanted >> column & 1
        state.step_needed[step] = needed
        if needed:
            need_premises(state, step)
            links += state.step_rule[step] != FULL and state.step_rule[step] != TOUCHING
    return links


class Lookahead(NamedTuple):
    """How far the consequences of a supposed star are followed."""

    ceiling: int
    stars: int
    check_room: bool
    #: Whether to take the first cell that fails, where comparing them all would cost too much.
    hasty: bool = False


class Suppositions(NamedTuple):
    """A technique that tries a star on each open cell, with each of its lookaheads in turn."""

    lookaheads: tuple[Lookahead, ...]
    #: Forced steps and the contradiction.
    most_links: int


class Tally(Struct):
    """One lookahead over the whole board: its settings, and the shortest refutation so far."""

    ceiling: int
    stars: int
    check_room: int
    hasty: int
    most_links: int
    next_row: int
    found: int
    links: int
    row: int
    column: int
