"""Finds the star count of a grid whose text gives none."""

from collections.abc import Iterable

from .._support.deadline import Deadline, clock_stopped
from .._support.words import counted, listed
from ..argument_names import either
from ..board.grid import Board
from ..errors import InputError
from .reading.found import Found

_SECONDS_TO_INFER = 60


def _verdicts(found: Found, counts: Iterable[int], deadline: Deadline) -> dict[int, str]:
    """Whether the grid has no solution, one or several, for each of the star counts."""
    with clock_stopped():
        from ..model import prove_by  # OR-Tools is slow to load.

    verdicts, allowed = {}, Deadline(_SECONDS_TO_INFER) if deadline.limit is None else deadline
    # The loop takes a refused board to have too many given stars for that count. Any other fault
    # must reach the user, so it is raised here, with a count high enough for all the given stars.
    Board(found.rows, len(found.rows), found.given)
    for stars in counts:
        try:
            verdicts[stars] = str(prove_by(Board(found.rows, stars, found.given), allowed).verdict)
        except InputError:
            verdicts[stars] = "none"
        deadline.check()
    return verdicts


def _possible_counts(found: Found) -> range:
    """Stars may not touch, so a board needs four cells to a side for each star in a row."""
    return range(1, len(found.rows) // 4 + 1)


def infer_stars(found: Found, deadline: Deadline) -> tuple[int, str]:
    """The star count that a grid must have been meant for, and a note that says why."""
    lone, possible = found.likely_stars or found.possible_stars, _possible_counts(found)
    took_lone = f"took the {lone} above the board as its star count"
    verdicts: dict[int, str] = {}
    if lone and lone in possible:
        verdicts = _verdicts(found, [lone], deadline)
        if verdicts[lone] == "unique":
            return lone, took_lone
    verdicts |= _verdicts(found, [stars for stars in possible if stars not in verdicts], deadline)
    unique = [stars for stars in possible if verdicts[stars] == "unique"]
    solvable = [stars for stars in possible if verdicts[stars] != "none"]
    is_known = "unknown" not in verdicts.values()
    for counts, gives in ((unique, "exactly one solution"), (solvable, "any solution")):
        if is_known and len(counts) == 1 and counts != [lone]:
            took = f"took {counted(counts[0], 'star')}, the only count that gives {gives}"
            return counts[0], f"{_no_count(lone)}; {took}"
    if lone and lone in solvable:
        return lone, took_lone
    flag = either(python="stars=", command="--stars")
    if solvable:
        why = f"{listed(map(str, solvable))} fit" if is_known else "trying each count took too long"
        start = _no_count(lone) if lone else "the text gives no star count"
        raise InputError(f"{start}, and {why}: pass {flag}", code="star_count")
    if found.likely_stars and found.likely_stars in possible:
        return found.likely_stars, f"{took_lone}, though no count gives a solution"
    raise InputError(
        "the board has no solution with any star count: check its regions for a slip "
        f"(to repair it, pass {flag})",
        code="star_count",
    )


def _no_count(lone: int | None) -> str:
    if lone:
        return f"the {lone} above the board seems to be its number, not its star count"
    return "no star count given"
