"""What every `exclude` argument takes, and the set of boards that it becomes."""

import contextlib
import itertools
import os
import re
from array import array
from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import Any, TypeAlias, cast

from ._support.arguments import out_of_row
from ._support.files import FilePath
from ._support.words import shown
from .argument_names import argument
from .board.grid import Board, BoardLike, as_board
from .board.symmetry import fingerprint_number
from .errors import InputError

#: A board, a puzzle, a record, or a file of boards or of fingerprints. A string may also be a
#: fingerprint, or the text of a board.
Exclusion: TypeAlias = BoardLike | FilePath | Mapping[str, Any]
Exclusions: TypeAlias = Exclusion | Iterable[Exclusion | tuple[Exclusion]] | None

#: Repeats in a row after which a board counts as having no puzzles left.
MOST_REPEATS = 1000

_FINGERPRINT = re.compile(r"\s*[0-9a-fA-F]{16}\s*")
_HEX_DIGITS = re.compile("[0-9a-fA-F]{8,}")


class Fingerprints:
    """A set of boards, up to symmetry, at about ten bytes each."""

    _BUCKETS = 1 << 14

    def __init__(self) -> None:
        self._buckets: defaultdict[int, array[int]] = defaultdict(lambda: array("Q"))

    def __contains__(self, board: object) -> bool:
        if not self._buckets or not isinstance(board, Board):
            return False
        key = fingerprint_number(board)
        return key in self._buckets.get(key % self._BUCKETS, ())

    def add(self, board: Board) -> bool:
        """Add a board. False if it was there already."""
        return self.add_number(fingerprint_number(board))

    def add_number(self, key: int) -> bool:
        """The same, for a board that is known only by its fingerprint."""
        bucket = self._buckets[key % self._BUCKETS]
        is_new = key not in bucket
        if is_new:
            bucket.append(key)
        return is_new


def listed_exclusions(exclude: Exclusions) -> list[Exclusion]:
    """The items of an `exclude` argument, which may be one item alone."""
    if exclude is None:
        return []
    if isinstance(exclude, Mapping) and isinstance(exclude.get("puzzles"), list):
        return list(exclude["puzzles"])  # It is a parsed JSON document.
    is_record = isinstance(exclude, Mapping) and "board" in exclude
    is_one = is_record or isinstance(exclude, str | bytes) or hasattr(exclude, "board")
    is_many = isinstance(exclude, Iterable) and not is_one
    items = map(out_of_row, cast(Iterable[Any], exclude if is_many else [exclude]))
    # An open file gives its blank lines too.
    return [item for item in items if not (isinstance(item, str) and item.isspace())]


def excluded(exclude: Exclusions) -> Fingerprints:
    seen = Fingerprints()
    for item in listed_exclusions(exclude):
        fingerprints = _fingerprints_in(item)
        for fingerprint in fingerprints:
            seen.add_number(int(fingerprint, 16))
        for board in () if fingerprints else _boards_in(item):
            seen.add(board)
    return seen


def _fingerprints_in(item: Exclusion) -> list[str]:
    """The fingerprints of an item that is one, or that names a file with one on each line."""
    if not isinstance(item, str | os.PathLike):
        return []
    if not os.path.isfile(item):  # Files come first, since a name can look like a fingerprint.
        return [item] if isinstance(item, str) and _FINGERPRINT.fullmatch(item) else []
    from .formats.reader import open_text  # The readers are slow to load.

    found = []
    # A file that is not text may be a screenshot. The reader of boards reports any real fault.
    with contextlib.suppress(InputError), open_text(item) as stream:
        for line in filter(None, (text.lstrip("\ufeff").strip() for text in stream)):
            if not _FINGERPRINT.fullmatch(line):
                return []
            found.append(line)
    return [] if _are_grids(found) else found


def _are_grids(lines: list[str]) -> bool:
    """Whether lines of 16 hex digits are the rows of 16x16 boards, and not fingerprints.

    Most cells of a board have the same label as the next cell. In a fingerprint, one digit in 16
    is the same as the next.
    """
    alike = sum(first == second for line in lines for first, second in itertools.pairwise(line))
    return len(lines) % 16 == 0 and alike > 3 * len(lines)


def _boards_in(item: Exclusion) -> Iterable[Board]:
    if isinstance(getattr(item, "board", item), Board):
        return [as_board(cast(BoardLike, item))]
    # The readers are slow to load, and most calls exclude nothing that has to be read.
    from .formats.pack_record import board_of_record
    from .formats.reader import read_source, strictly

    if isinstance(item, Mapping):
        return [board_of_record(dict(item))]
    if not isinstance(item, str | os.PathLike):
        raise InputError(
            f"{argument('exclude')} takes boards, puzzles, records, fingerprints, board lines and "
            f"files, not {shown(item)}"
        )
    if isinstance(item, str) and _HEX_DIGITS.fullmatch(item) and not os.path.exists(item):
        raise InputError(
            f"{argument('exclude')}: {shown(item)} is neither a file nor a fingerprint, "
            f"which has 16 hex digits and not {len(item)}",
            code="cannot_read",
        )
    return (entry.board for entry in strictly(read_source(item, None, None, None)))
