"""Chooses among the ways to read a pictured board, by solving them.

A published puzzle has one solution, and a misread one seldom has. So a reading with no solution, or
with a great many, is taken to be the reader's fault and not the board's.
"""

from collections.abc import Sequence
from typing import NamedTuple

from ..._support.deadline import Deadline, clock_stopped
from ..._support.words import counted
from ...board.cells import Cell
from ...board.grid import Board, line_of
from ...errors import InputError
from ..reading.found import Found

_SECONDS_TO_JUDGE = 20
# Some games publish boards with a few solutions. A board with this many is not believed.
_MOST_SOLUTIONS = 50
# A player may place a few stars too many. A picture that shows more than this multiple of the
# stars in a solution is taken to be misread.
_MOST_STARS_RATIO = 1.5


class Reading(NamedTuple):
    """One way to read a grid."""

    found: Found
    #: None if the picture shows this reading clearly. Otherwise the reading is accepted only if it
    #: has exactly one solution, and this is the error to raise if no reading is accepted.
    doubt: InputError | None = None


def misread(board: Board, fault: str) -> InputError:
    """The error for a doubtful picture. It quotes what was read, for the user to correct."""
    return InputError(
        f"the picture may be misread, since {fault}: take a larger screenshot of the whole board, "
        f"with nothing over it; or correct this line and give it instead: {line_of(board)}",
        code="unclear_picture",
    )


def excess_of_stars(board: Board, stars: Sequence[Cell]) -> str:
    """A clause for `misread` if far more stars are placed than a solution has, or else empty."""
    taken = board.size * board.stars
    is_excess = len(stars) > _MOST_STARS_RATIO * taken
    return f"it shows {len(stars)} stars on a board that takes {taken}" if is_excess else ""


def _boards(found: Found, stars: int | None, more_given: Sequence[Cell] = ()) -> list[Board]:
    """The reading as a board with `stars`, or else with each possible count, highest first."""
    boards = []
    for count in range(len(found.rows) // 4, 0, -1) if stars is None else [stars]:
        try:
            boards.append(Board(found.rows, count, [*found.given, *more_given]))
        except InputError:  # The given stars break a rule with this count.
            continue
    return boards


def best_reading(readings: Sequence[Reading], stars: int | None, deadline: Deadline) -> Found:
    """The first reading with one solution, or else the first clear one if it has few solutions."""
    with clock_stopped():
        from ...model import prove_by  # OR-Tools is slow to load.

    Board(readings[0].found.rows, stars)  # This raises if the caller's star count is at fault.
    allowed = Deadline(_SECONDS_TO_JUDGE) if deadline.limit is None else deadline
    clear: list[tuple[Found, dict[Board, str]]] = []
    for found, doubt in readings:
        verdicts: dict[Board, str] = {}
        for board in _boards(found, stars):
            verdicts[board] = prove_by(board, allowed).verdict
            has_too_many_stars = doubt and excess_of_stars(board, found.marks[0].stars)
            if verdicts[board] == "unique" and not has_too_many_stars:
                return found
        if doubt is None:
            clear.append((found, verdicts))
    if not clear:
        deadline.check()
        raise next(doubt for _, doubt in readings if doubt)
    return _accept_or_refuse(*clear[0], stars, allowed)


def _accept_or_refuse(
    found: Found, verdicts: dict[Board, str], stars: int | None, deadline: Deadline
) -> Found:
    """Accept with a warning, or refuse, a clear reading not proved to have one solution."""
    from ...model import count_by, prove_by

    if "unknown" in verdicts.values():
        return found._replace(note="solving took too long to confirm how the picture was read")
    solvable = [board for board, verdict in verdicts.items() if verdict != "none"]
    if not solvable:
        with_count = "" if stars is None else f" with {counted(stars, 'star')}"
        board = next(iter(verdicts), None) or Board(found.rows, stars)
        raise misread(board, f"what was read has no solution{with_count}")
    board, placed = solvable[0], found.marks[0].stars
    if excess := excess_of_stars(board, placed):
        raise misread(board, excess)
    # Some games draw a given star just as they draw the player's. So many solutions are excused
    # if only one is left when all the placed stars, or any one of them, are taken as given.
    sets = [placed, *([star] for star in placed)] if placed else []
    with_more_given = (each for given in sets for each in _boards(found, board.stars, given))
    is_unique_with_given = any(
        prove_by(each, deadline).verdict == "unique" for each in with_more_given
    )
    if (
        not is_unique_with_given
        and count_by(board, _MOST_SOLUTIONS, deadline).count == _MOST_SOLUTIONS
    ):
        raise misread(board, "what was read has a great many solutions")
    return found._replace(note="the picture may be misread: what was read has several solutions")
