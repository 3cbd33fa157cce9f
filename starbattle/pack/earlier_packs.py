"""The packs that a campaign goes on from, as `after` names them."""

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple, TypeAlias

from .._support.files import FilePath
from .._support.words import shown
from ..argument_names import argument
from ..errors import InputError
from ..formats.load_and_dump import load_pack
from ..formats.pack_record import stored_puzzle
from ..formats.reader import read_source, strictly
from ..puzzle import Puzzle
from ..techniques.catalogue import ALL_DIFFICULTIES

_Pack: TypeAlias = FilePath | Mapping[str, Any] | Iterable[Puzzle | Mapping[str, Any] | str]
#: A pack or its path, or several of either.
EarlierPacks: TypeAlias = _Pack | Iterable[_Pack]


class Ending(NamedTuple):
    """The highest difficulty, score and size that some packs reach."""

    difficulty: str
    score: float
    size: int
    #: The stars of the boards of that size.
    stars: int


def earlier_puzzles(after: EarlierPacks | None, time_limit: float | None) -> list[Puzzle]:
    if after is None:
        return []
    if not (puzzles := list(_puzzles_in(after, time_limit))):
        raise InputError(
            f"{argument('after')} holds no puzzle. If it is an iterator that has been used up, "
            "keep its puzzles in a list",
            code="no_puzzle",
        )
    return puzzles


def ending_of(puzzles: Sequence[Puzzle]) -> Ending | None:
    """Where some puzzles leave off. An unrated one sets neither the difficulty nor the score."""
    if not puzzles:
        return None
    found = {puzzle.rating.difficulty for puzzle in puzzles} | {ALL_DIFFICULTIES[0]}
    return Ending(
        [each for each in ALL_DIFFICULTIES if each in found][-1],
        max(puzzle.rating.score or 0 for puzzle in puzzles),
        *max((puzzle.board.size, puzzle.board.stars) for puzzle in puzzles),
    )


def _puzzles_in(source: object, time_limit: float | None) -> Iterator[Puzzle]:
    if isinstance(source, Puzzle):
        yield source
    elif isinstance(source, str | os.PathLike):
        yield from _puzzles_in_file(source, time_limit)
    elif isinstance(source, Mapping):
        yield from load_pack(source)  # It is a record, or a parsed JSON document.
    elif isinstance(source, Iterable) and not isinstance(source, bytes):
        for each in source:
            yield from _puzzles_in(each, time_limit)
    else:
        raise InputError(
            f"{argument('after')} takes packs of puzzles, or their paths, not {shown(source)}"
        )


def _puzzles_in_file(path: FilePath, time_limit: float | None) -> Iterator[Puzzle]:
    """The puzzles of a file, or of its text. A board with no record is proved and rated."""
    from ..verify import imported_puzzle  # OR-Tools is slow to load.

    for entry in strictly(read_source(path, None, None, time_limit)):
        try:
            if entry.record is None:
                yield imported_puzzle(entry.board, entry.deadline)
            else:
                yield stored_puzzle(entry.board, entry.record)
        except InputError as error:
            raise error.at(entry.place, entry.line) from None
