"""The steps that hints are made of: the ladder's scans, and past them the shortest what-if.

A sum proves as much as a what-if does, but nobody finds or checks one at a table. So these steps
have no sums, and a board's rating never depends on them.
"""

from ._support.deadline import Deadline
from .board import Board
from .board.symmetry import Frame
from .ladder import SOLVED, Ladder, Solve, begin
from .techniques.catalogue import CHAIN, CHAIN_LINKS, LAST_SCAN, TRIAL
from .techniques.chains import REFUTED
from .techniques.engine.finders import Finding
from .techniques.engine.state import UNLIMITED
from .techniques.what_ifs import ALL_LINKS, PLAIN_LINKS, WITHIN_CHAIN, WhatIf, shortest_what_if

# A what-if of plain links that is longer than this is compared with one that may use harder links.
_LONG = 2 * CHAIN_LINKS


def _finding(what_if: WhatIf) -> Finding:
    return Finding(REFUTED, (), [what_if.cell, *what_if.alike], len(what_if.links), 1, what_if)


def _next_what_if(ladder: Ladder) -> tuple[int, Finding] | None:
    """The rung and the finding of the best what-if, where no scan has a step."""
    state, deadline = ladder.state, ladder.deadline
    # Where the ladder has a short chain, the hint keeps to the same limits, so that a puzzle that
    # is rated `chain` gets no harder hint.
    if chain := ladder.search(CHAIN):
        found = shortest_what_if(state, WITHIN_CHAIN, deadline)
        is_as_short = found and len(found.links) * state.side <= chain.size
        return CHAIN, _finding(found) if found and is_as_short else chain
    found = shortest_what_if(state, PLAIN_LINKS, deadline)
    if found is None or len(found.links) > _LONG:
        harder = shortest_what_if(state, ALL_LINKS, deadline)
        if harder and (found is None or len(harder.links) < len(found.links)):
            found = harder
    if found:
        return CHAIN if found.is_short_chain else TRIAL, _finding(found)
    trial = ladder.search(TRIAL)  # It may also test squares and find fish on its way.
    return (TRIAL, trial) if trial else None


def climb_simply(ladder: Ladder, last_step: int = UNLIMITED) -> int:
    """As `Ladder.climb`, with the shortest what-if wherever the scans have no step."""
    while True:
        outcome = ladder.climb(LAST_SCAN, last_step)
        if outcome <= SOLVED or ladder.state.steps >= last_step:
            return outcome
        if not (step := _next_what_if(ladder)):
            return outcome
        ladder.log(*step)


def simplest_solve(board: Board, deadline: Deadline) -> Solve:
    """A whole solve made of hints."""
    ladder = begin(frame := Frame(board), deadline)
    return Solve(ladder, frame, climb_simply(ladder))
