"""Checks what a pack stores against a fresh proof and a fresh rating."""

import functools
from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

from .board.symmetry import fingerprint_number
from .errors import InputError
from .formats.pack_record import is_from_earlier_generator, rating_fields, stored_puzzle
from .formats.reader import Entry
from .parallel.jobs import Job
from .puzzle import Puzzle
from .rating import Rating, rate_by
from .warming import load_checks, load_ladder

if TYPE_CHECKING:
    from .model import Proof, SolutionCount


class FirstLines:
    """Where each board of an input first stood, counting rotations and reflections."""

    def __init__(self) -> None:
        self._lines: dict[int, int] = {}

    def of(self, entry: Entry) -> int | None:
        """The line of an earlier copy of this entry, if there is one."""
        key = fingerprint_number(entry.board)
        earlier = self._lines.get(key)
        self._lines.setdefault(key, entry.line)
        return earlier


class Review(NamedTuple):
    """What `check` finds out about a board. Faults fail the check, and notes do not."""

    proof: "Proof"
    tally: "SolutionCount | None"
    faults: list[str]
    notes: list[str]


def review(entry: Entry, most_counted: int | None) -> Review:
    """Prove an entry, and check its record if it has one."""
    from .model import count_by, prove_by  # OR-Tools is slow to load.

    proof, record = prove_by(entry.board, entry.deadline), entry.record
    count = None if most_counted is None else count_by(entry.board, most_counted, entry.deadline)
    found = Review(proof, count, [], [])
    if record is None:
        return found
    try:
        stored_puzzle(entry.board, record)
    except InputError as error:
        found.faults.append(str(error))
    if proof.verdict != "unique":
        return found
    rating = rated(entry)
    differences = [
        f"the stored rating is wrong: {name} is {value!r}, not {record.get(name)!r:.80}"
        for name, value in rating_fields(rating).items()
        if record.get(name) != value
    ]
    if differences and is_from_earlier_generator(record):
        found.notes.append(f"note: the rating has been refined since this was stored: {rating}")
    else:
        found.faults.extend(differences)
    return found


def rated(entry: Entry) -> Rating:
    return rate_by(entry.board, entry.deadline)


def proved(entry: Entry) -> Puzzle:
    from .verify import imported_puzzle  # OR-Tools is slow to load.

    return imported_puzzle(entry.board, entry.deadline)


def renewed(entry: Entry) -> Puzzle:
    """An entry proved and rated afresh, with the seed of its record if it has one."""
    stored, fresh = entry.record and stored_puzzle(entry.board, entry.record), proved(entry)
    return replace(stored, rating=fresh.rating) if stored else fresh


def reviewing(most_counted: int | None) -> Job[Review]:
    return Job(functools.partial(review, most_counted=most_counted), load_checks)


RATING, PROVING, RENEWING = (
    Job(rated, load_ladder),
    Job(proved, load_checks),
    Job(renewed, load_checks),
)
