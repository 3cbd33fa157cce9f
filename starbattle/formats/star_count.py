"""Finds the star count of a grid whose text gives none."""

from .._support.deadline import Deadline, clock_stopped
from .._support.words import counted
from ..argument_names import either
from ..board.grid import Board
from ..errors import InputError
from .reading.found import Found

_SECONDS_TO_INFER = 60


def _verdicts(found: Found, counts: range, deadline: Deadline) -> dict[int, str]:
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
    if found.likely_stars and found.likely_stars in _possible_counts(found):
        return (
            found.likely_stars,
            f"took the {found.likely_stars} above the board as its star count",
        )
    verdicts = _verdicts(found, _possible_counts(found), deadline)
    unique = [stars for stars, verdict in verdicts.items() if verdict == "unique"]
    solvable = [stars for stars, verdict in verdicts.items() if verdict != "none"]
    is_known = "unknown" not in verdicts.values()
    for counts, gives in ((unique, "exactly one solution"), (solvable, "any solution")):
        if is_known and len(counts) == 1:
            took = f"took {counted(counts[0], 'star')}, the only count that gives {gives}"
            return counts[0], f"no star count given; {took}"
    if found.possible_stars and found.possible_stars in solvable:
        return (
            found.possible_stars,
            f"took the {found.possible_stars} above the board as its star count",
        )
    why = f"{' and '.join(map(str, solvable))} fit" if solvable else "no count has a solution"
    why = why if is_known else "trying each count took too long"
    raise InputError(
        f"the text gives no star count, and {why}: "
        f"pass {either(python='stars=', command='--stars')}",
        code="star_count",
    )


def check_not_cut_off(found: Found, stars: int | None, deadline: Deadline) -> None:
    """A pictured board with no frame on some side is trusted only if it has one solution."""
    counts = _possible_counts(found) if stars is None else range(stars, stars + 1)
    if "unique" not in _verdicts(found, counts, deadline).values():
        raise InputError(
            f"the board looks cut off: it has no frame at the picture's edge, and as a "
            f"{len(found.rows)}x{len(found.rows)} it has not exactly one solution; "
            "take the screenshot again, with a margin all round",
            code="damaged",
        )
