"""Checks an interrupted pack against the options that are to finish it.

Every puzzle in the file stays, and counts towards the pack. To confirm the options and the seed,
some of them are made again, a batch at a time. A batch is one puzzle, or a campaign's section.
A record of today's generator must come out the same. Any other puzzle may differ, because an
earlier generator made it or the owner added it, as long as a batch near it comes out the same.
A puzzle that `replace` put in counts as the one that it replaced, whose fingerprint it records.
"""

import contextlib
import copy
import itertools
import json
import logging
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from .._support.deadline import Deadline
from .._support.seeds import Seed, checked_seed
from ..argument_names import argument
from ..board import Board
from ..board.symmetry import fingerprint
from ..construct.recipe import Recipe
from ..errors import BudgetError, InputError
from ..exclusions import MOST_REPEATS, Fingerprints
from ..formats.pack_record import (
    compact_json,
    is_from_earlier_generator,
    stored_options,
    stored_rejections,
)
from ..formats.registry import Format
from ..puzzle import GENERATOR_VERSION, Puzzle
from ..rating import rate_by
from .plan import Plan, Slot, by_score
from .stored_lines import StoredLine, StoredLines, StoredPuzzle

PACK_SEED = "pack_seed"
#: One of the file's first batches must confirm the options, and so must one of its last. A new
#: generator changes a few seeds in a hundred, so it is unlikely to change this many in a row.
_FIRST_BATCHES, _LAST_BATCHES = 8, 4
#: In a file this short every board may have changed, so it is enough that the stored seeds match.
_FEW_BATCHES = 2
#: How many more puzzles a campaign may make, in search of those that keep its scores from falling.
_MOST_SPARES = 200

logger = logging.getLogger("starbattle")


def pack_line(format: Format, puzzle: Puzzle, place: int, pack_seed: Seed) -> str:
    """A pack's first record names the pack's seed too, where its puzzle has another."""
    text = format.text(puzzle)
    if format.holds_records and place == 0 and puzzle.seed != pack_seed:
        text = compact_json({**json.loads(text), PACK_SEED: pack_seed})
    return format.framed(text, place)


class Resumption(NamedTuple):
    """How to carry on with a file."""

    #: How many puzzles the file holds.
    done: int = 0
    #: How many of its bytes stay.
    kept: int = 0
    #: What ends the file's last line, if it lacks an ending.
    line_end: str = ""
    #: The puzzles that finish a campaign's section, if the file stops in the middle of one.
    rest_of_section: Sequence[Puzzle] = ()


class _Batch(NamedTuple):
    """Places that are decided together: each alone, or in a campaign a whole section."""

    place: int
    slots: list[Slot]
    #: What the file has at those places. It may stop short of the last.
    stored: list[StoredPuzzle]

    @property
    def recipe(self) -> Recipe:
        return self.slots[0].recipe


class _ScratchFingerprints(Fingerprints):
    """Counts the boards of `seen` as repeats, but adds none to `seen`."""

    def __init__(self, seen: Fingerprints) -> None:
        super().__init__(with_solutions=seen.with_solutions)
        self._seen = seen

    def add(self, board: Board) -> bool:
        return board not in self._seen and super().add(board)

    def is_repeat(self, puzzle: Puzzle) -> bool:
        return self._seen.is_repeat(puzzle) or super().is_repeat(puzzle)


def with_stored_seed(plan: Plan, lines: StoredLines) -> Plan:
    """The plan, with the seed of the file's first record if the file has a puzzle."""
    has_whole_end = lines.unended is not None and lines.holds_puzzle(lines.unended)
    for first in lines.puzzles(with_unended=has_whole_end):
        seed = first.record.get(PACK_SEED, first.record.get("seed"))
        if type(seed) not in (int, str):
            raise lines.refusal(f"does not record its seed: pass {argument('seed')}")
        return replace(plan, seed=checked_seed(seed))
    return plan


class Unfinished:
    """The part of a pack that an earlier run wrote."""

    def __init__(self, lines: StoredLines, plan: Plan, time_limit: float | None) -> None:
        self._lines, self._plan, self._time_limit = lines, plan, time_limit
        #: Whether the puzzles that have been read so far include a replacement.
        self._has_replacement = False

    def checked(self, seen: Fingerprints) -> Resumption:
        """Refuse a file that is not the start of the plan's pack. Its boards join `seen`."""
        lines, last = self._lines, self._lines.unended
        is_whole = last is not None and self._is_whole_puzzle(last, seen)
        done, rest, differing_lines = self._walk(seen, with_unended=is_whole)
        kept, line_end = lines.length if lines.closed_at is None else lines.closed_at, ""
        is_torn = last is not None and not is_whole and self._is_torn(last, done, rest, seen)
        if last and is_torn:
            kept = last.offset
        if not done and lines.first and not (is_torn and lines.first == last):
            raise self._mismatch(lines.first.number)
        if last and not is_torn:
            lines.read(last)  # To add to a damaged puzzle would hide it in the middle of the file.
            if done < self._plan.count:
                line_end = "\n" if last.text.endswith("\r") else lines.newline
        if differing_lines:
            logger.warning(
                "%s, line %s: kept, and counted, although these options and this seed give another "
                "puzzle there today",
                lines.path,
                differing_lines[0],
            )
        for puzzle in rest:
            seen.admit(puzzle)
        return Resumption(done, kept, line_end, rest)

    def _is_whole_puzzle(self, last: StoredLine, seen: Fingerprints) -> bool:
        """Where only boards are stored, the torn start of one may read as a smaller board."""
        if not self._lines.holds_puzzle(last):
            return False
        if not self._lines.format.holds_records:
            with contextlib.suppress(InputError):
                done, rest, _ = self._walk(seen := copy.deepcopy(seen), with_unended=False)
                return not self._is_torn(last, done, rest, seen)
        return True

    def _is_torn(
        self, last: StoredLine, done: int, rest: Sequence[Puzzle], seen: Fingerprints
    ) -> bool:
        """Whether a line is the start, and not the whole, of the one that comes after `done`."""
        format, torn = self._lines.format, last.text.rstrip("\0")  # A crash may leave NULs.
        if done == self._plan.count:
            return not torn
        slots = next(_slots_of_batches(self._plan, done))
        following = rest[0] if rest else self._made(slots, seen)[0]
        if self._is_start_of(torn, following, done):
            return True
        if format.holds_records and self._ends_with_earlier_generator():
            # That generator may have given the next seed another board, or another score. So the
            # line is compared only up to the dot after the board's size. A closing brace before
            # any steps would mean that the record is whole.
            start = pack_line(format, following, done, self._plan.seed).partition(".")[0]
            return torn.startswith(start) and "}" not in torn.partition('"steps"')[0]
        made = [] if rest else self._made_with_swastikas(slots, seen)
        return any(self._is_start_of(torn, puzzle, done) for puzzle in made[:1])

    def _is_start_of(self, torn: str, puzzle: Puzzle, place: int) -> bool:
        format = self._lines.format
        versions = range(1, GENERATOR_VERSION + 1)
        # Records did not always store their options.
        for version, options in itertools.product(versions, (puzzle.options, None)):
            stored = replace(puzzle, generator=version, options=options)
            named = pack_line(format, stored, place, self._plan.seed)
            for text in (named, format.file_text(stored, place)):
                if text.startswith(torn) and len(torn) < len(text.rstrip("\n")):
                    return True
        return False

    def _ends_with_earlier_generator(self) -> bool:
        last = deque(self._lines.puzzles(with_unended=False), maxlen=1)
        return any(is_from_earlier_generator(puzzle.record) for puzzle in last)

    def _batches(self, with_unended: bool) -> Iterator[_Batch]:
        puzzles, place = self._lines.puzzles(with_unended=with_unended), 0
        for slots in _slots_of_batches(self._plan, 0):
            if not (stored := list(itertools.islice(puzzles, len(slots)))):
                return
            yield _Batch(place, slots, stored)
            place += len(slots)
        if surplus := sum(1 for _ in puzzles):
            raise self._lines.refusal(
                f"already holds {place + surplus:,} puzzles: raise {argument('count')}"
            )

    def _walk(
        self, seen: Fingerprints, *, with_unended: bool
    ) -> tuple[int, list[Puzzle], list[int]]:
        """How many puzzles the file has, the rest of their section, and lines found to differ."""
        done, rest, differing_lines = 0, list[Puzzle](), list[int]()
        edges = set() if self._plan.is_ramp else set(self._plan.edges)
        unconfirmed, needs_a_match, stored_seeds_match = list[int](), True, True
        for batch, batches_left in _with_number_left(self._batches(with_unended), _LAST_BATCHES):
            boards = [each.board(batch.recipe.stars) for each in batch.stored]
            done = batch.place + len(boards)
            self._check_versions(batch)
            needs_a_match |= batches_left == _LAST_BATCHES - 1
            is_edge = not batches_left or bool({batch.place, done} & edges)
            made, is_altered = [], any(stored_rejections(each.record) for each in batch.stored)
            self._has_replacement |= is_altered
            if needs_a_match or is_edge or is_altered or not _looks_right(batch, boards, seen):
                made = self._made(batch.slots, seen)
                differing = self._differing(
                    batch, _before_replacing(batch, boards, made), made, seen
                )
                differing_lines += (each.line for each in differing)
                most_match = 2 * len(differing) < len(boards)
                if most_match:
                    unconfirmed, needs_a_match, stored_seeds_match = [], False, True
                elif needs_a_match:
                    unconfirmed.append(differing[0].line)
                    seeds = [puzzle.seed for puzzle in made]
                    stored_seeds_match &= all(
                        each.record.get("seed") in seeds for each in differing
                    )
                if len(unconfirmed) == _FIRST_BATCHES:
                    raise self._mismatch(unconfirmed[0])
            for each, board in zip(batch.stored, boards, strict=True):
                seen.keep_out_stored(board, each.record)
            for original in _replaced_among(made, batch):
                seen.keep_out(original.board, original.solution)  # Later places avoided it.
            if len(boards) < len(batch.slots):
                rest = self._rest_of_section(batch, made, seen)
        if unconfirmed and not (stored_seeds_match and len(unconfirmed) <= _FEW_BATCHES):
            raise self._mismatch(unconfirmed[0])
        return done, rest, differing_lines

    def _check_versions(self, batch: _Batch) -> None:
        for each in batch.stored:
            version = each.record.get("generator")
            if version is not None and version not in range(1, GENERATOR_VERSION + 1):
                raise self._lines.refusal(
                    f"is from generator version {version!r:.20}, not {GENERATOR_VERSION}: "
                    "finish it with the release that began it"
                )

    def _made(self, slots: Sequence[Slot], seen: Fingerprints) -> list[Puzzle]:
        limit, scratch = self._time_limit, _ScratchFingerprints(seen)
        return by_score(slot.fill(slot.make(0, limit), scratch, limit) for slot in slots)

    def _made_with_swastikas(self, slots: Sequence[Slot], seen: Fingerprints) -> list[Puzzle]:
        """Generator 1 did not pass over swastikas, and under some options most boards had one."""
        recipe = slots[0].recipe
        allowing = replace(recipe, design={"avoid_swastika": False, **recipe.design})
        try:
            return self._made([replace(slot, recipe=allowing) for slot in slots], seen)
        except BudgetError:
            return []

    def _differing(
        self, batch: _Batch, boards: list[Board], made: list[Puzzle], seen: Fingerprints
    ) -> list[StoredPuzzle]:
        """The stored puzzles that differ from those just made.

        It is an error if neither an earlier generator nor the owner can account for one.
        """
        is_todays = all(each.record.get("generator") == GENERATOR_VERSION for each in batch.stored)
        # If the pack grew after a replacement, the new places avoided that puzzle too.
        must_match = is_todays and not self._has_replacement
        for each, board, puzzle in zip(batch.stored, boards, made, strict=False):
            if (must_match and board != puzzle.board) or self._has_other_steps(each, puzzle):
                raise self._mismatch(each.line)
        known = {puzzle.board for puzzle in made}
        if not known.issuperset(boards):
            known.update(puzzle.board for puzzle in self._made_with_swastikas(batch.slots, seen))
        differing = []
        for each, board in zip(batch.stored, boards, strict=True):
            if board not in known:
                if not self._may_stand_in(batch, each, board):
                    raise self._mismatch(each.line)
                differing.append(each)
        return differing

    def _has_other_steps(self, stored: StoredPuzzle, puzzle: Puzzle) -> bool:
        """A document has the steps of all its puzzles or of none, in one language."""
        format, record = self._lines.format, stored.record
        if not format.opening or record.get("seed") != puzzle.seed:
            return False
        if is_from_earlier_generator(record):
            return ("steps" in record) != format.writing.steps
        return bool(record.get("steps") != json.loads(format.text(puzzle)).get("steps"))

    def _may_stand_in(self, batch: _Batch, stored: StoredPuzzle, board: Board) -> bool:
        """Whether an earlier generator or the owner could have put this other puzzle here."""
        recipe, seed = batch.recipe, stored.record.get("seed")
        options = stored_options(stored.record)
        if self._has_replacement and options and not stored_rejections(stored.record):
            return options == recipe.options()
        if seed is not None and is_from_earlier_generator(stored.record):
            attempts = itertools.product(range(MOST_REPEATS), batch.slots)
            if all(seed != slot.seed(attempt) for attempt, slot in attempts):
                return False
        elif len(self._plan.sections) == 1:
            return True  # The owner may add any board, since it cannot be another section's.
        if (board.size, board.stars) != (recipe.size, recipe.stars):
            return False
        return recipe.difficulty is None or recipe.difficulty == (
            stored.record.get("difficulty") or rate_by(board, Deadline(self._time_limit)).difficulty
        )

    def _rest_of_section(
        self, batch: _Batch, made: list[Puzzle], seen: Fingerprints
    ) -> list[Puzzle]:
        """The puzzles that finish a campaign's section. `seen` has those that began it.

        If an earlier generator began the section, some of today's puzzles for it may score less
        than the last one stored. Then puzzles from beyond the section's end take their places.
        """
        last, limit, scratch = batch.stored[-1], self._time_limit, _ScratchFingerprints(seen)
        lowest, needed = last.record.get("score"), len(batch.slots) - len(batch.stored)
        if not isinstance(lowest, int | float):
            lowest = rate_by(last.board(batch.recipe.stars), Deadline(limit)).score or 0
        rest = [puzzle for puzzle in made if scratch.admit(puzzle)]
        for index in range(len(batch.slots), len(batch.slots) + _MOST_SPARES):
            if sum((puzzle.rating.score or 0) >= lowest for puzzle in rest) >= needed:
                break
            spare = replace(batch.slots[0], index=index)
            rest.append(spare.fill(spare.make(0, limit), scratch, limit))
        return by_score(rest)[-needed:]

    def _mismatch(self, line: int) -> InputError:
        return self._lines.refusal(
            f"is not the start of this pack: line {line} is not the puzzle that these options and "
            "this seed give. Repeat the options, seed and format of the first run. If you have "
            "deleted a puzzle, put it back and use `replace` on it. If you have "
            "added puzzles of your own, write another file and pass this one to "
            + argument("exclude")
        )


def _replaced_among(made: list[Puzzle], batch: _Batch) -> list[Puzzle]:
    rejected = {key for each in batch.stored for key in stored_rejections(each.record)}
    return [puzzle for puzzle in made if fingerprint(puzzle) in rejected] if rejected else []


def _before_replacing(batch: _Batch, boards: list[Board], made: list[Puzzle]) -> list[Board]:
    """The batch's boards, with each replacement changed back to the puzzle that it replaced."""
    originals = {fingerprint(puzzle): puzzle.board for puzzle in _replaced_among(made, batch)}
    rejections = (stored_rejections(each.record) for each in batch.stored)
    return [
        originals.get(rejected[0], board) if rejected else board
        for rejected, board in zip(rejections, boards, strict=True)
    ]


def _looks_right(batch: _Batch, boards: list[Board], seen: Fingerprints) -> bool:
    """What can be checked without making a batch again: its seeds, its sizes, and repeats."""
    seeds, scratch = [slot.seed(0) for slot in batch.slots], _ScratchFingerprints(seen)
    return all(each.record.get("seed", seeds[0]) in seeds for each in batch.stored) and all(
        board.size == batch.recipe.size and scratch.add(board) for board in boards
    )


def _slots_of_batches(plan: Plan, start: int) -> Iterator[list[Slot]]:
    slots = plan.slots(start)
    for begin, end in itertools.pairwise(plan.edges):
        count = max(end - max(begin, start), 0)
        for length in [count] if plan.is_ramp and count else itertools.repeat(1, count):
            yield list(itertools.islice(slots, length))


def _with_number_left(batches: Iterable[_Batch], most: int) -> Iterator[tuple[_Batch, int]]:
    """Each batch with the number of those that follow it, counted no further than `most`."""
    ahead = deque[_Batch]()
    for batch in batches:
        ahead.append(batch)
        if len(ahead) > most:
            yield ahead.popleft(), most
    while ahead:
        yield ahead.popleft(), len(ahead)
