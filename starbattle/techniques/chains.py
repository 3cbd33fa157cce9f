"""`chain` and `trial`: follow a supposed star, and keep the steps that its failure rests on."""

from typing import NamedTuple

from .._support.deadline import Deadline
from .._support.jit import Struct, entry, kernel, lowest_bit
from ..board.cells import Cell
from .bands import BAND_FLOODED, BAND_IN_REGIONS, REGIONS_IN_BAND
from .counting import FULL, OVERFULL, TOUCHING
from .engine.finders import Finding
from .engine.findings import mark_cell
from .engine.rules import SUPPOSED, declare_rule
from .engine.scanning import advance, check_room
from .engine.state import NOTHING, UNLIMITED, State, region_unit, rewind

REFUTED = declare_rule("refuted")  # A star on the cell led to a contradiction.

#: Searches for a way to fill a unit, after which one solve gives up.
WORK_BUDGET = 200_000_000
_WORK_PER_CALL = 20_000  # About a millisecond.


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
    lines = state.step_lines[step]
    while lines:
        need_unit(state, lowest_bit(lines), rule == REGIONS_IN_BAND or rule == BAND_FLOODED)
        lines &= lines - 1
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
    #: The rung whose scan then looks for a band with no room, if any.
    room_rung: int = NOTHING
    #: Whether to take the first cell that fails, where comparing them all would cost too much.
    hasty: bool = False


class Refutation(NamedTuple):
    """A cell where a star leads to a contradiction."""

    cell: Cell
    lookahead: Lookahead


class Tally(Struct):
    """One lookahead over the whole board: its settings, and the shortest refutation so far."""

    ceiling: int
    stars: int
    room_rung: int
    hasty: int
    most_links: int
    next_row: int
    found: int
    links: int
    row: int
    column: int


@entry
def suppose(state: State, row: int, column: int, ceiling: int, stars: int, room_rung: int) -> int:
    """Put a star on a cell and follow it. Returns the links to a contradiction, or 0 for none."""
    supposed, careful, hardest = state.steps, state.careful, state.hardest
    state.careful, state.stars_allowed = 0, stars
    mark_cell(state, row, column, 1, SUPPOSED, 0)
    advance(state, ceiling, UNLIMITED)
    check_room(state, room_rung)
    state.careful, state.hardest = careful, hardest
    return trim_chain(state, supposed) if state.broken else 0


@kernel
def try_row(state: State, tally: Tally, row: int) -> bool:
    """Suppose a star on each open cell of a row. True if there is no need to look further."""
    steps, cells = state.steps, state.open[row] & ~state.unsettled_cells[row]
    while cells:
        column = lowest_bit(cells)
        cells &= cells - 1
        links = suppose(state, row, column, tally.ceiling, tally.stars, tally.room_rung)
        rewind(state, steps)
        if 0 < links <= tally.most_links:
            if not tally.found or links < tally.links:
                tally.links, tally.row, tally.column = links, row, column
            tally.found += 1
            if tally.hasty or not state.careful:
                return True
    return False


@entry
def try_rows(state: State, tally: Tally, pause: int) -> bool:
    """Try the next rows, until the work passes `pause`. False once the search is over."""
    while tally.next_row < state.side and not try_row(state, tally, tally.next_row):
        tally.next_row += 1
        if state.work > pause:
            return True
    return False


class ChainSearch:
    """Tries a star on each open cell, with each of its lookaheads in turn."""

    def __init__(self, lookaheads: tuple[Lookahead, ...], most_links: int) -> None:
        """`most_links` counts the forced steps and the contradiction."""
        self._lookaheads, self._tally = lookaheads, Tally()
        self._tally.most_links = most_links

    def find(self, state: State, deadline: Deadline) -> Finding | None:
        tally = self._tally
        for lookahead in self._lookaheads:
            tally.ceiling, tally.stars, tally.room_rung, tally.hasty = lookahead
            tally.found = tally.next_row = 0
            while try_rows(state, tally, min(state.work + _WORK_PER_CALL, WORK_BUDGET)):
                if state.work > WORK_BUDGET:
                    break
                deadline.check()
            if tally.found:
                cell, size = (tally.row, tally.column), tally.links * state.side
                return Finding(REFUTED, (), [cell], size, tally.found, Refutation(cell, lookahead))
        return None
