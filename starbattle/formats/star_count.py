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
    # The loop below takes an InputError to mean that there are too many given stars for a count.
    # Any other fault must reach the user. Making the board once here raises such a fault, and the
    # count used is so high that there cannot be too many given stars.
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
    """The star count that a grid must have been meant for, and a note that says why.

    A digit that stands alone above the grid may be its star count or the puzzle's number. It is
    taken if it gives exactly one solution, or if it gives some and no other count fits better.
    """
    digit_above, possible = found.likely_stars or found.possible_stars, _possible_counts(found)
    digit_note = f"took the {digit_above} above the board as its star count"
    verdicts: dict[int, str] = {}
    if digit_above and digit_above in possible:
        verdicts = _verdicts(found, [digit_above], deadline)
        if verdicts[digit_above] == "unique":
            return digit_above, digit_note
    verdicts |= _verdicts(found, [stars for stars in possible if stars not in verdicts], deadline)
    unique = [stars for stars in possible if verdicts[stars] == "unique"]
    solvable = [stars for stars in possible if verdicts[stars] != "none"]
    all_finished = "unknown" not in verdicts.values()
    for counts, gives in ((unique, "exactly one solution"), (solvable, "any solution")):
        if all_finished and len(counts) == 1 and counts != [digit_above]:
            took = f"took {counted(counts[0], 'star')}, the only count that gives {gives}"
            return counts[0], f"{_why_no_count(digit_above)}; {took}"
    if digit_above and digit_above in solvable:
        return digit_above, digit_note
    flag = either(python="stars=", command="--stars")
    if solvable:
        why = (
            f"{listed(map(str, solvable))} fit"
            if all_finished
            else "trying each count took too long"
        )
        start = _why_no_count(digit_above) if digit_above else "the text gives no star count"
        raise InputError(f"{start}, and {why}: pass {flag}", code="star_count")
    if found.likely_stars and found.likely_stars in possible:
        return found.likely_stars, f"{digit_note}, though no count gives a solution"
    raise InputError(
        "the board has no solution with any star count: check its regions for a slip "
        f"(to repair it, pass {flag})",
        code="star_count",
    )


def _why_no_count(digit_above: int | None) -> str:
    if digit_above:
        return f"the {digit_above} above the board seems to be its number, not its star count"
    return "no star count given"
