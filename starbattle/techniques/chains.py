"""`chain` and `trial`: suppose a star on a cell, and if a contradiction follows, the cell is empty.

On this one-star board the letters are the open cells of two regions. A star at `?` would fill the
top row. A's star would then be on its lower cell, where it fills the second row and touches the
last B. B would have no room, so `?` is empty:

    ? . . A . B
    . . . A . B
    . . . . B .

A link is a step that takes thought, so this chain has two: A's forced star, and the contradiction.
A chain is found in four stages:

    1. `ChainSearch.find` takes a `Lookahead`, which says how far a star may be followed, and
       `try_row` goes through the open cells in reading order.
    2. `suppose` puts a star on the cell, and runs the ordinary scans until they stop.
    3. If they met a contradiction, `trim_chain` goes back through their steps, keeps those that
       the contradiction rests on, and counts the links. Either way, `rewind` undoes the steps.
    4. Of the cells whose chains are short enough, the one with the fewest links gets a dot. A
       quick ladder, or a lookahead with `takes_first`, stops at the first chain that is short
       enough. If no cell has one, the next lookahead is tried.

The scans take whichever step comes next, so a shorter chain than the one found may exist. The steps
are not stored: an explanation calls `suppose` again to get them. `chain` and `trial` differ only in
their lookaheads and their limit on links, which catalogue.py sets.
"""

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

#: Once a solve's `state.work` passes this, the search for chains is cut short. The limit counts
#: work and not time, so that every machine gets the same result.
WORK_BUDGET = 200_000_000
_WORK_PER_CALL = 20_000  # The work between checks of the deadline: about a millisecond.


@kernel
def note_unit_as_premise(state: State, unit: int, only_stars: bool) -> None:
    """Note that a step relies on all the marks in a unit, or with `only_stars` on its stars."""
    for row in range(state.top[unit], state.bottom[unit]):
        state.premise_stars[row] |= state.cells[unit, row]
        if not only_stars:
            state.premise_cells[row] |= state.cells[unit, row]


@kernel
def note_premises(state: State, step: int) -> None:
    """Note the cells whose marks a step relies on: those of the units that the step names.

    Where the rule uses only a unit's need, and not which of its cells are open, the unit's dots do
    not matter. Leaving them out keeps the steps that made them out of the chain.
    """
    rule, unit = state.step_rule[step], state.step_unit[step]
    if rule == TOUCHING:  # This rule logs its star's row as the unit, and its column as the count.
        state.premise_stars[unit] |= 1 << state.step_count[step]
        return
    if unit != NOTHING:
        note_unit_as_premise(state, unit, rule == FULL or rule == OVERFULL)
    lines = state.step_lines[step]
    while lines:
        note_unit_as_premise(
            state, lowest_bit(lines), rule == REGIONS_IN_BAND or rule == BAND_FLOODED
        )
        lines &= lines - 1
    regions = state.step_regions[step]
    while regions:
        note_unit_as_premise(
            state, region_unit(state, lowest_bit(regions)), rule == BAND_IN_REGIONS
        )
        regions &= regions - 1


@kernel
def trim_chain(state: State, supposed: int) -> int:
    """Find the steps that a contradiction rests on, and return how many of them are links.

    The log ends with the contradiction, and step `supposed` placed the supposed star. Going
    backwards, a step is needed if it made a mark that a later needed step relies on, and
    `step_needed` records the answer. The dots round a star and in a full unit take no thought, so
    those steps are not links.
    """
    for row in range(state.side):
        state.premise_cells[row] = state.premise_stars[row] = 0
    links = 0
    for step in range(state.steps - 1, supposed, -1):
        needed = int(step == state.steps - 1)
        for mark in range(state.step_start[step], state.step_start[step + 1]):
            row, column = state.trail_row[mark], state.trail_column[mark]
            wanted = state.premise_cells[row] | state.premise_stars[row] & state.starred[row]
            needed |= wanted >> column & 1
        state.step_needed[step] = needed
        if needed:
            note_premises(state, step)
            links += state.step_rule[step] != FULL and state.step_rule[step] != TOUCHING
    return links


class Lookahead(NamedTuple):
    """How far the consequences of a supposed star are followed."""

    #: The highest rung whose scan may draw consequences.
    ceiling: int
    #: The most stars that may be forced, besides the supposed one.
    stars: int
    #: If those scans meet no contradiction, this rung's scan has one more look for a band with no
    #: room. NOTHING leaves that look out.
    room_rung: int = NOTHING
    #: Whether to take the first cell that fails, where comparing them all would cost too much.
    takes_first: bool = False


class Refutation(NamedTuple):
    """A cell where a star leads to a contradiction."""

    cell: Cell
    lookahead: Lookahead


class LookaheadRun(Struct):
    """One lookahead's pass over the board: its settings, its progress and its shortest chain.

    Kernels cannot take a `Lookahead`, so the first four fields are a copy of one.
    """

    ceiling: int
    stars: int
    room_rung: int
    takes_first: int
    most_links: int
    next_row: int  # Where the pass goes on after a pause.
    found: int  # How many cells have a chain that is short enough.
    # The length of the shortest chain so far, and the cell that it starts from.
    links: int
    row: int
    column: int


@entry
def suppose(state: State, row: int, column: int, ceiling: int, stars: int, room_rung: int) -> int:
    """Put a star on a cell and follow it. Returns the links to a contradiction, or 0 for none.

    The last three arguments are those of a `Lookahead`. The steps stay in the log for the caller to
    read or to `rewind`. They are taken as a quick ladder takes them, and do not count towards the
    hardest rung of the solve.
    """
    supposed, careful, hardest = state.steps, state.careful, state.hardest
    state.careful, state.stars_allowed = 0, stars
    mark_cell(state, row, column, 1, SUPPOSED, 0)
    advance(state, ceiling, UNLIMITED)
    check_room(state, room_rung)
    state.careful, state.hardest = careful, hardest
    return trim_chain(state, supposed) if state.broken else 0


@kernel
def try_row(state: State, run: LookaheadRun, row: int) -> bool:
    """Suppose a star on each open cell of a row, and keep the shortest chain in `run`.

    Returns True if a chain was found and the search is to take the first that it finds.
    """
    steps, cells = state.steps, state.open[row] & ~state.possible_stars[row]
    while cells:
        column = lowest_bit(cells)
        cells &= cells - 1
        links = suppose(state, row, column, run.ceiling, run.stars, run.room_rung)
        rewind(state, steps)
        if 0 < links <= run.most_links:
            if not run.found or links < run.links:
                run.links, run.row, run.column = links, row, column
            run.found += 1
            if run.takes_first or not state.careful:
                return True
    return False


@entry
def try_rows(state: State, run: LookaheadRun, pause: int) -> bool:
    """Try the next rows until `state.work` passes `pause`. Returns False once the pass is over.

    The pause lets the caller check the deadline, which a kernel cannot do.
    """
    while run.next_row < state.side and not try_row(state, run, run.next_row):
        run.next_row += 1
        if state.work > pause:
            return True
    return False


class ChainSearch:
    """Tries a star on each open cell, with each of its lookaheads in turn."""

    def __init__(self, lookaheads: tuple[Lookahead, ...], most_links: int) -> None:
        """A chain is refused if it has more than `most_links` links, the contradiction included."""
        self._lookaheads, self._run = lookaheads, LookaheadRun()
        self._run.most_links = most_links

    def find(self, state: State, deadline: Deadline) -> Finding | None:
        """A dot on a cell where a star fails, from the first lookahead that finds such a cell."""
        run = self._run
        for lookahead in self._lookaheads:
            run.ceiling, run.stars, run.room_rung, run.takes_first = lookahead
            run.found = run.next_row = 0
            while try_rows(state, run, min(state.work + _WORK_PER_CALL, WORK_BUDGET)):
                if state.work > WORK_BUDGET:
                    break
                deadline.check()
            if run.found:
                cell, size = (run.row, run.column), run.links * state.side
                return Finding(REFUTED, (), [cell], size, run.found, Refutation(cell, lookahead))
        return None
