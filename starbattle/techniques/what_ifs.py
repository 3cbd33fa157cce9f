"""Searches for a short what-if, which is the hint where no technique up to `blocks` has a step.

A what-if supposes a star on a cell, and follows it through some steps, called links, to a
contradiction. So the cell is empty. what_if_links.py defines the links.

The ladder's `chain` and `trial` take whichever step comes next, and must stay as they are, because
ratings and seeds depend on them. Hints are free to search harder:

    1. A star is supposed on each open cell in turn. If a contradiction follows, the links that it
       does not need are dropped.
    2. The few cells with the shortest chains get a beam search for a shorter one.
    3. Of the shortest chains, the one is chosen whose dot lets the techniques up to `blocks` mark
       the most cells. A tie goes to the chain with the simplest links.
    4. Marks that the contradiction does not need are left out of the links, and neighbouring cells
       that fail by the very same links are added.

A `Scope` says which links may be used. Every limit counts work and not time, so that all machines
give the same hint.
"""

import contextlib
import functools
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from .._support.deadline import Deadline
from ..board.cells import Cell, cells_in, touching
from .catalogue import CHAIN_LINKS, CHAIN_STARS, LAST_SCAN
from .counting import FULL, TOUCHING
from .engine.findings import mark_cell
from .engine.rules import PLAYED
from .engine.scanning import advance
from .engine.state import UNLIMITED, State, rewind
from .what_if_links import BAND, BAND_ROOM, PAIR, PAIR_ROOM, SHARES, UNIT, Links, replay, simplify
from .what_if_search import MOST_LEVELS, Beam, follow, search_level


class Link(NamedTuple):
    """One link of a what-if, whose `kind` is one of those in what_if_links.py.

    `first` and `last` are the first and the last line of a band or pair. In a UNIT link, both are
    the number of the unit.
    """

    kind: int
    first: int
    last: int

    @property
    def effort(self) -> int:
        """Roughly how hard the link is to check."""
        return 0 if self.kind == UNIT else (self.last - self.first + 1) * (1 + (self.kind != BAND))


class Scope(NamedTuple):
    """What a what-if may use."""

    #: The most lines in a BAND link, which compares a band's need with its regions' needs.
    widest_band: int
    #: Whether a link may place the stars of two lines together.
    pairs: bool
    #: The most lines in a SHARES link, which makes marks by the arguments of `blocks`.
    widest_shares: int
    #: The most lines in a BAND_ROOM link, which looks only for a contradiction in a band.
    widest_end: int
    most_stars: int = UNLIMITED
    most_links: int = UNLIMITED


WITHIN_CHAIN = Scope(1, False, 0, 4, CHAIN_STARS, CHAIN_LINKS)
PLAIN_LINKS = Scope(4, True, 0, 4)
ALL_LINKS = Scope(UNLIMITED, True, 4, UNLIMITED)

_BEAM_CELLS = 8  # This many cells, those with the shortest chains, get a beam search.
_BEAM_WIDTH = 4
# The beam search tries chains this many links longer than the shortest so far, since pruning may
# shorten what it finds.
_EXTRA_LEVELS = 1


class WhatIf(NamedTuple):
    """A star on `cell` leads by `links` to a contradiction, which is the last of them."""

    cell: Cell
    links: tuple[Link, ...]
    #: Cells that the links could mark, but that the contradiction does not need.
    spared: frozenset[Cell] = frozenset()
    #: Neighbouring cells on which a star fails by the same steps.
    alike: tuple[Cell, ...] = ()
    forced_stars: int = 0

    @property
    def effort(self) -> int:
        return sum(link.effort for link in self.links)

    @property
    def is_short_chain(self) -> bool:
        """Whether it keeps to the limits of the technique `chain`."""
        are_simple = all(
            link.kind in (UNIT, BAND) and link.first == link.last for link in self.links[:-1]
        )
        return are_simple and len(self.links) <= CHAIN_LINKS and self.forced_stars <= CHAIN_STARS


class _Offer(NamedTuple):
    """Some links, and their kinds, first lines and last lines as three lists for the kernels."""

    links: list[Link]
    columns: list[tuple[int, ...]]


@functools.cache
def _offer(side: int, has_regions: bool, scope: Scope) -> _Offer:
    """The links of a scope, simplest first. Regions come before lines: people see them first."""

    def bands(kind: int, widths: Iterable[int]) -> Iterator[Link]:
        for width in widths:
            for axis_start in 0, side:
                for first in range(axis_start, axis_start + side - width + 1):
                    yield Link(kind, first, first + width - 1)

    def up_to(widest: int) -> range:
        return range(1, min(widest, side - 1) + 1 if has_regions else 0)

    links = [
        *(Link(UNIT, unit, unit) for unit in reversed(range((2 + has_regions) * side))),
        *bands(BAND, up_to(scope.widest_band)),
        *bands(PAIR if scope.pairs else PAIR_ROOM, [2]),
        *bands(BAND_ROOM, up_to(scope.widest_end)),
        *bands(SHARES, up_to(scope.widest_shares)),
    ]
    return _Offer(links, list(zip(*links, strict=True)))


def walk(state: State, what_if: WhatIf, start: int | None = None) -> bool:
    """Take a what-if's steps, and leave them in the log. `state.careful` must be off.

    If `start` is given, the log is first cut back to that many steps. Returns True if every link
    shows something and the last one is a contradiction.
    """
    links, count = Links(), len(what_if.links)
    links.start, links.most_stars = state.steps if start is None else start, UNLIMITED
    links.row, links.column = what_if.cell
    links.kind[:count], links.first[:count], links.last[:count] = zip(*what_if.links, strict=True)
    links.length, links.path[:count] = count, range(count)
    for row, column in what_if.spared:
        links.spared[row] |= 1 << column
    return bool(replay(state, links)) and links.length == count


@contextlib.contextmanager
def _supposing(state: State) -> Iterator[int]:
    """A context whose steps are undone when it ends. It yields the log's length at its start.

    `state.careful` is off inside it, so that each finding is marked at once.
    """
    start, careful, work = state.steps, state.careful, state.work
    state.careful = 0
    try:
        yield start
    finally:
        rewind(state, start)
        state.careful, state.work = careful, work


def _search(state: State, scope: Scope, deadline: Deadline) -> list[WhatIf]:
    """The what-ifs that tie for the fewest links, at most one for each cell."""
    offer, links, beam = _offer(state.side, bool(state.regions), scope), Links(), Beam()
    count = links.offered = len(offer.links)
    links.kind[:count], links.first[:count], links.last[:count] = offer.columns
    links.most_stars, beam.width, beam.room_at_start[:] = scope.most_stars, _BEAM_WIDTH, state.room
    found: dict[Cell, list[int]] = {}

    def path() -> list[int]:
        return list(links.path[: links.length].tolist())

    def fewest() -> int:
        return min(map(len, found.values()), default=0)

    with _supposing(state) as links.start:
        for cell in list(cells_in(state.open[: state.side].tolist())):
            deadline.check()
            links.row, links.column = cell
            if follow(state, links, beam):
                found[cell] = path()
        for cell in sorted(found, key=lambda cell: len(found[cell]))[:_BEAM_CELLS]:
            links.row, links.column = cell
            for level in range(min(fewest() + _EXTRA_LEVELS, MOST_LEVELS - 1)):
                deadline.check()
                if search_level(state, links, beam, level):
                    found[cell] = min(path(), found[cell], key=len)
                    break
        shortest = fewest()
        for cell in [cell for cell in found if len(found[cell]) == shortest]:
            links.row, links.column = cell
            links.length, links.path[:shortest] = shortest, found[cell]
            simplify(state, links)
            found[cell] = path()
    shortest = min(fewest(), scope.most_links)
    return [
        WhatIf(cell, tuple(offer.links[number] for number in numbers))
        for cell, numbers in found.items()
        if len(numbers) <= shortest
    ]


def _left_open(state: State, cell: Cell) -> int:
    """How many cells the techniques up to `blocks` leave open, once this cell has its dot."""
    with _supposing(state):
        mark_cell(state, *cell, 0, PLAYED, 0)
        return advance(state, LAST_SCAN, UNLIMITED)


def _listed_steps(state: State, start: int) -> list[tuple[int, int, int, int, list[Cell]]]:
    """The rule, unit, lines, count and marked cells of each link in the log."""
    end, marks = state.steps, state.marks
    trail = list(
        zip(state.trail_row[:marks].tolist(), state.trail_column[:marks].tolist(), strict=True)
    )
    starts = state.step_start[: end + 1].tolist()
    fields = state.step_rule, state.step_unit, state.step_lines, state.step_count
    rules, units, lines, counts = (field[:end].tolist() for field in fields)
    return [
        (rules[n], units[n], lines[n], counts[n], trail[starts[n] : starts[n + 1]])
        for n in range(start + 1, end)
        if rules[n] not in (FULL, TOUCHING)
    ]


def _tidied(state: State, what_if: WhatIf) -> WhatIf:
    """The what-if with its `spared`, `alike` and `forced_stars` filled in."""
    others = set(cells_in(state.open[: state.side].tolist())) - {what_if.cell}
    placed = set(cells_in(state.starred[: state.side].tolist())) | {what_if.cell}
    with _supposing(state) as start:
        walk(state, what_if, start)
        for link, (*_, cells) in zip(what_if.links, _listed_steps(state, start), strict=True):
            for cell in cells if link.kind in (UNIT, PAIR) and len(cells) > 1 else ():
                fewer = what_if._replace(spared=what_if.spared | {cell})
                if walk(state, fewer, start):
                    what_if = fewer
        walk(state, what_if, start)
        stars = set(cells_in(state.starred[: state.side].tolist())) - placed
        steps, group = _listed_steps(state, start), [what_if.cell]
        for member in group:  # The group grows while the loop runs.
            for cell in sorted(cell for cell in others if touching(cell, member)):
                others.remove(cell)
                fails = walk(state, what_if._replace(cell=cell), start)
                if fails and _listed_steps(state, start) == steps:
                    group.append(cell)
    return what_if._replace(alike=tuple(sorted(group[1:])), forced_stars=len(stars))


def shortest_what_if(state: State, scope: Scope, deadline: Deadline) -> WhatIf | None:
    """The best what-if that the search finds, or None. The position is left as it was.

    The position must be one in which no technique up to `blocks` has a step.
    """
    found = _search(state, scope, deadline)
    if not found:
        return None
    return _tidied(state, min(found, key=lambda each: (_left_open(state, each.cell), each.effort)))
