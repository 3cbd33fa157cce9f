"""The compiled loop that runs the scans, easiest first."""

from ..._support.jit import call_at, entry, kernel
from .findings import apply_simplest, forget_band
from .state import NOTHING, State

SOLVED, BROKEN = 0, -1  # Any other outcome is the number of cells left open.


@entry
def scan_once(state: State, rung: int) -> bool:
    """Run one rung's scan. True if it has made marks."""
    state.rung, state.findings = rung, 0
    forget_band(state)
    call_at(state.scans[rung], state)
    if state.broken or not state.findings:
        return False
    if state.careful:
        apply_simplest(state)
    state.hardest = max(state.hardest, rung)
    state.cells_at_rung[rung] += state.open_count
    return True


@entry
def advance(state: State, ceiling: int, last_step: int) -> int:
    """Run the scans up to rung `ceiling`, going back to the easiest after each that makes marks.

    It stops when no scan finds anything, or the log has `last_step` steps. Returns SOLVED, BROKEN
    or the number of open cells.
    """
    rung = 0
    while not state.broken and state.steps < last_step and rung <= ceiling:
        if scan_once(state, rung):
            rung = 0
        elif state.open_count:
            rung += 1
        else:
            break
    return BROKEN if state.broken else state.open_count


@kernel
def check_room(state: State, rung: int) -> None:
    """Have a rung's scan, unless it is NOTHING, look for a contradiction and nothing else."""
    if rung != NOTHING and state.open_count and not state.broken:
        state.contradictions_only = 1
        scan_once(state, rung)
        state.contradictions_only = 0
