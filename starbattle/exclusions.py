"""What every `exclude` argument takes, and the set of boards that it becomes."""

import contextlib
import itertools
import os
import re
from array import array
from collections import defaultdict, deque
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, TypeAlias, cast

from ._support.arguments import out_of_row
from ._support.files import FilePath
from ._support.words import shown
from .argument_names import argument
from .board.cells import Cell
from .board.grid import Board, BoardLike, as_board
from .board.symmetry import fingerprint_number
from .errors import InputError
from .puzzle import Puzzle

#: A board, a puzzle, a record, or a file of boards or of fingerprints. A string may also be a
#: fingerprint, or the text of a board.
Exclusion: TypeAlias = BoardLike | FilePath | Mapping[str, Any]
Exclusions: TypeAlias = Exclusion | Iterable[Exclusion | tuple[Exclusion]] | None

#: Repeats in a row after which a board counts as having no puzzles left.
MOST_REPEATS = 1000

_FINGERPRINT = re.compile(r"\s*[0-9a-fA-F]{16}\s*")
_HEADING = re.compile("(id|fingerprint)s?", re.IGNORECASE)
_HEX_DIGITS = re.compile("[0-9a-fA-F]{8,}")


class Fingerprints:
    """A set of boards, in which a rotation or a reflection counts as the same board.

    It stores only their fingerprints, in arrays, so that a board takes about ten bytes.
    `with_solutions` makes it keep their solutions too, for a pack that may repeat none.
    """

    _BUCKETS = 1 << 14

    def __init__(self, *, with_solutions: bool = False) -> None:
        self.with_solutions, self._solutions = with_solutions, set[bytes]()
        self._buckets: defaultdict[int, array[int]] = defaultdict(lambda: array("Q"))
        self._recent = deque[bytes](maxlen=0)

    def keep_recent_solutions(self, count: int, earlier: Iterable[Sequence[Cell]] = ()) -> None:
        """From now on, a puzzle is a repeat if it has the solution of one of the last `count`.

        Those are the puzzles admitted or read from a pack. `earlier` has solutions to start with.
        """
        self._recent = deque(map(_columns, earlier), count)

    def __contains__(self, board: object) -> bool:
        if not self._buckets or not isinstance(board, Board):
            return False
        key = fingerprint_number(board)
        return key in self._buckets.get(key % self._BUCKETS, ())

    def add(self, board: Board) -> bool:
        """Add a board. False if it was there already."""
        return self.add_number(fingerprint_number(board))

    def add_number(self, key: int) -> bool:
        """Add a board by its fingerprint, read as a number. False if it was there already."""
        bucket = self._buckets[key % self._BUCKETS]
        is_new = key not in bucket
        if is_new:
            bucket.append(key)
        return is_new

    def is_repeat(self, puzzle: Puzzle) -> bool:
        solution = _columns(puzzle.solution)
        return solution in self._solutions or solution in self._recent or puzzle.board in self

    def admit(self, puzzle: Puzzle) -> bool:
        """Add a puzzle, unless it is a repeat. False if it is."""
        if is_new := not self.is_repeat(puzzle):
            self.keep_out(puzzle.board, puzzle.solution)
            self._recent.append(_columns(puzzle.solution))
        return is_new

    def keep_out(
        self, board: Board, solution: Sequence[Cell] | None, rejected: Iterable[str] = ()
    ) -> None:
        """Add a board, with the fingerprints that were `rejected` at its place in a pack.

        If this set keeps solutions and `solution` is None, the board is solved to find it.
        """
        self.add(board)
        for fingerprint in rejected:
            self.add_number(int(fingerprint, 16))
        if self.with_solutions:
            self._solutions.update(map(_columns, [solution] if solution else _solved(board)))

    def keep_out_stored(self, board: Board, record: Mapping[str, Any] | None) -> None:
        """Add a board that was read, with the solution and the rejections in its record, if any."""
        from .formats.pack_record import stored_puzzle, stored_rejections

        is_needed = self.with_solutions or self._recent.maxlen
        has_solution = is_needed and record and record.get("solution")
        solution = stored_puzzle(board, dict(record or {})).solution if has_solution else None
        self.keep_out(board, solution, stored_rejections(record or {}))
        if self._recent.maxlen:
            self._recent.extend(map(_columns, [solution] if solution else _solved(board)))

    def allow_solution(self, solution: Sequence[Cell]) -> None:
        self._solutions.discard(_columns(solution))

    def count_solutions(self, size: int, stars: int) -> int:
        """How many of the kept solutions belong to boards of this size and number of stars."""
        return sum(len(each) == size * stars and max(each) == size - 1 for each in self._solutions)


def _columns(solution: Sequence[Cell]) -> bytes:
    """Every row has the same number of stars, so their columns tell one solution from another."""
    return bytes(column for _, column in sorted(solution))


def _solved(board: Board) -> Sequence[Sequence[Cell]]:
    """A board's solution in a list, which is empty unless the board has exactly one."""
    from .model import prove  # OR-Tools is slow to load.

    return proof.solutions if (proof := prove(board)).verdict == "unique" else []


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


def excluded(exclude: Exclusions, *, with_solutions: bool = False) -> Fingerprints:
    seen = Fingerprints(with_solutions=with_solutions)
    for item in listed_exclusions(exclude):
        fingerprints = _fingerprints_in(item)
        for fingerprint in fingerprints:
            seen.add_number(int(fingerprint, 16))
        if isinstance(item, Puzzle):
            seen.keep_out(item.board, item.solution, item.replaces)
        elif isinstance(getattr(item, "board", item), Board):
            seen.keep_out(as_board(cast(BoardLike, item)), None)
        elif not fingerprints:
            for board, record in _stored_in(item):
                seen.keep_out_stored(board, record)
    return seen


def _fingerprints_in(item: Exclusion) -> list[str]:
    """The fingerprints of an item that is one, or that names a file with one on each line."""
    if not isinstance(item, str | os.PathLike):
        return []
    if not os.path.isfile(item):  # Files come first, since a name can look like a fingerprint.
        return [item] if isinstance(item, str) and _FINGERPRINT.fullmatch(item) else []
    found, stray = _leading_fingerprints(item)
    if _look_like_rows(found) and (stray or len(found) % 16 == 0):
        return []
    if stray is None:
        return found
    number, line = stray
    # One line, or a multiple of 16, may yet be the start of a file of unusual 16x16 boards.
    if len(found) % 16 == 0 or (len(found) == 1 and len(line) == 16):
        return []
    raise InputError(
        f"{shown(line)} is not a fingerprint of 16 hex digits, as the lines before it are: "
        "mend it, or move it to a file of its own",
        code="damaged",
    ).at(f"{os.fspath(item)}, line {number}", number)


def _leading_fingerprints(path: FilePath) -> tuple[list[str], tuple[int, str] | None]:
    """The fingerprints that a file begins with, and the number and text of the line that ends them.

    Comments are skipped, and so are the heading and the quotes of a column saved from a table.
    """
    from .formats.grid import is_comment  # The readers are slow to load.
    from .formats.reader import open_text

    found: list[str] = []
    # A file that is not text may be a screenshot. The reader of boards reports any real fault.
    with contextlib.suppress(InputError), open_text(path) as stream:
        for number, text in enumerate(stream, 1):
            line = text.lstrip("\ufeff").strip().strip('"')
            if _FINGERPRINT.fullmatch(line):
                found.append(line)
            elif line and not is_comment(line) and not _HEADING.fullmatch(line):
                return found, (number, line)
    return found, None


def _look_like_rows(lines: list[str]) -> bool:
    """Whether lines of 16 hex digits look like the rows of a 16x16 board, and not fingerprints.

    Most cells of a board have the same label as the next cell. In a fingerprint, one digit in 16
    is the same as the next.
    """
    alike = sum(first == second for line in lines for first, second in itertools.pairwise(line))
    return alike > 3 * len(lines)


def _stored_in(item: Exclusion) -> Iterable[tuple[Board, Mapping[str, Any] | None]]:
    """The boards of a record, a text or a file, each with its record if it has one."""
    # The readers are slow to load, and most calls exclude nothing that has to be read.
    from .formats.pack_record import board_of_record
    from .formats.reader import read_source, strictly

    if isinstance(item, Mapping):
        return [(board_of_record(dict(item)), item)]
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
    return ((entry.board, entry.record) for entry in strictly(read_source(item, None, None, None)))
