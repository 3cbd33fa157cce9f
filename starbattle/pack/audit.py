"""Checks what a pack stores against a fresh proof and a fresh rating."""

from collections.abc import Mapping
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from ..board.symmetry import fingerprint_number
from ..errors import InputError
from ..formats.pack_record import rating_fields, stored_puzzle
from ..formats.reading.reader import Entry
from ..puzzle import Puzzle
from ..rating import Rating, rate_by
from ..techniques.catalogue import DIFFICULTIES

if TYPE_CHECKING:
    from ..model import Proof


class Audit:
    def __init__(self) -> None:
        self._first_line: dict[int, int] = {}

    def review(self, entry: Entry, proof: "Proof") -> tuple[list[str], list[str]]:
        """An entry's faults, and its lesser notes. A repeat is a fault only in a pack."""
        key, repeats = fingerprint_number(entry.board), []
        if key in self._first_line:
            repeats.append(f"repeats line {self._first_line[key]}")
        self._first_line.setdefault(key, entry.line)
        if entry.record is None:
            return [], repeats
        faults = []
        try:
            stored_puzzle(entry.board, entry.record)
        except InputError as error:
            faults.append(str(error))
        if proof.verdict != "unique":
            return faults + repeats, []
        rating, notes = rate_by(entry.board, entry.deadline), []
        if _is_refined(entry.record, rating):
            notes.append(f"note: the rating has been refined since this record was made: {rating}")
        else:
            faults += [
                f"the stored rating is wrong: {name} is {value!r}, "
                f"not {entry.record.get(name)!r:.80}"
                for name, value in rating_fields(rating).items()
                if entry.record.get(name) != value
            ]
        return faults + repeats, notes


def _is_refined(record: Mapping[str, Any], rating: Rating) -> bool:
    """Whether a record is from a release with fewer techniques past `chain`, and was sound then."""
    was = record.get("difficulty"), record.get("technique")
    is_beyond_chain = rating.difficulty not in DIFFICULTIES
    is_same = rating_fields(rating).items() <= record.items()
    return was in (("extreme", "trial"), ("unrated", None)) and is_beyond_chain and not is_same


def renewed(entry: Entry) -> Puzzle:
    """An entry proved and rated afresh, with the seed of its record if it has one."""
    from ..verify import imported_puzzle  # OR-Tools takes a second to load.

    stored = None if entry.record is None else stored_puzzle(entry.board, entry.record)
    fresh = imported_puzzle(entry.board)
    return fresh if stored is None else replace(stored, rating=fresh.rating)
