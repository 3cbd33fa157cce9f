"""Checks what a pack stores against a fresh proof and a fresh rating."""

import contextlib
import functools
from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

from ._support.words import printable
from .board.symmetry import fingerprint_number
from .errors import InputError, TimeLimitError
from .formats.pack_record import is_from_earlier_generator, rating_fields, stored_puzzle
from .formats.reader import Entry
from .ladder import solve
from .parallel.jobs import Job
from .puzzle import Puzzle
from .rating import Rating, efforts, rate_by, rating_of
from .techniques.catalogue import TECHNIQUES
from .warming import load_checks, load_ladder

if TYPE_CHECKING:
    from .model import Proof, SolutionCount


class FirstLines:
    """Where each board of an input first stood, counting rotations and reflections."""

    def __init__(self, *, names_files: bool = False) -> None:
        self._names_files = names_files
        self._places: dict[int, tuple[str | None, int]] = {}

    def of(self, entry: Entry) -> str | None:
        """The place of an earlier copy of this entry, such as "line 3", if there is one."""
        key = fingerprint_number(entry.board)
        if key not in self._places:
            self._places[key] = entry.file, entry.line
            return None
        file, line = self._places[key]
        if not self._names_files:
            return f"line {line}"
        return f"{printable(file)}, line {line}" if file else f"line {line} of an earlier input"


class RatedSolve(NamedTuple):
    """A board's rating, and what the solve that gave the rating was made of."""

    rating: Rating
    #: How many steps each technique took. Every technique is listed, from the easiest.
    steps_by_technique: dict[str, int]


def rated_solve(entry: Entry) -> RatedSolve:
    solved = solve(entry.board, entry.deadline)
    rungs = efforts(solved.ladder).rung.tolist()
    counts: dict[str, int] = {name: rungs.count(rung) for rung, name in enumerate(TECHNIQUES)}
    return RatedSolve(rating_of(solved), counts)


class Review(NamedTuple):
    """What `check` finds out about a board. Faults fail the check, and notes do not."""

    proof: "Proof"
    tally: "SolutionCount | None"
    faults: list[str]
    notes: list[str]
    #: None if the board has not exactly one solution, or if it did not have to be rated.
    solve: RatedSolve | None = None


def review(entry: Entry, most_counted: int | None, rates_all: bool) -> Review:
    """Prove an entry, and check its record if it has one.

    A record is always rated, to check its stored rating. A bare board is rated if `rates_all`.
    """
    from .model import count_by, prove_by  # OR-Tools is slow to load.

    proof, record = prove_by(entry.board, entry.deadline), entry.record
    count = None if most_counted is None else count_by(entry.board, most_counted, entry.deadline)
    found = Review(proof, count, [], [])
    if record is None:
        if rates_all and proof.verdict == "unique":
            # The verdict on a bare board stands even if there is no time left to rate it.
            with contextlib.suppress(TimeLimitError):
                return found._replace(solve=rated_solve(entry))
        return found
    try:
        stored_puzzle(entry.board, record)
    except InputError as error:
        found.faults.append(str(error))
    if proof.verdict != "unique":
        return found
    solved = rated_solve(entry)
    rating = solved.rating
    differences = [
        f"the stored rating is wrong: {name} is {value!r}, not {record.get(name)!r:.80}"
        for name, value in rating_fields(rating).items()
        if record.get(name) != value
    ]
    if differences and is_from_earlier_generator(record):
        found.notes.append(f"note: the rating has been refined since this was stored: {rating}")
    else:
        found.faults.extend(differences)
    return found._replace(solve=solved)


def rated(entry: Entry) -> Rating:
    return rate_by(entry.board, entry.deadline)


def proved(entry: Entry) -> Puzzle:
    from .verify import imported_puzzle  # OR-Tools is slow to load.

    return replace(imported_puzzle(entry.board, entry.deadline), label=entry.label)


def renewed(entry: Entry) -> Puzzle:
    """An entry proved and rated afresh, with the seed of its record if it has one."""
    stored, fresh = entry.record and stored_puzzle(entry.board, entry.record), proved(entry)
    return replace(stored, rating=fresh.rating) if stored else fresh


def reviewing(most_counted: int | None, *, rates_all: bool) -> Job[Review]:
    run = functools.partial(review, most_counted=most_counted, rates_all=rates_all)
    return Job(run, load_checks)


SOLVING = Job(rated_solve, load_ladder)
RATING, PROVING, RENEWING = (
    Job(rated, load_ladder),
    Job(proved, load_checks),
    Job(renewed, load_checks),
)
