"""Replaces some puzzles of a stored pack with fresh ones, and changes no other line."""

import dataclasses
import itertools
import json
import logging
import os
from collections.abc import Iterable, Mapping, Sequence
from typing import IO, Any, cast

from .._support.arguments import whole_number
from .._support.dates import date_in
from .._support.files import FilePath
from .._support.seeds import derived_seed
from .._support.words import counted
from ..argument_names import argument
from ..board.cells import Cell
from ..board.symmetry import fingerprint
from ..construct.options import OPTIONS, Options
from ..construct.recipe import make_recipe
from ..errors import BudgetError, InputError, TimeLimitError
from ..exclusions import Exclusions, Fingerprints, excluded
from ..formats.pack_record import FORMAT_VERSION, compact_json, stored_puzzle
from ..formats.reading.text import MAX_LINE
from ..formats.registry import Format, written_format
from ..language import LANGUAGES, Language
from ..output.destination import Destination
from ..output.kinds import BOARDS
from ..puzzle import Puzzle
from .calendar import DAYS_WITHOUT_A_REPEAT
from .fitting_options import fitting_options
from .plan import Slot, solution_count
from .resuming import PACK_SEED
from .stored_lines import StoredLines, StoredPuzzle

#: A puzzle that scores between two close neighbours is hard to find. So a search that gives up is
#: begun again with another seed, up to this many searches in all.
_SEARCHES = 4

logger = logging.getLogger("starbattle")


def replace(
    path: FilePath,
    numbers: int | Iterable[int],
    *,
    exclude: Exclusions = (),
    language: Language | None = None,
    time_limit: float | None = None,
) -> list[Puzzle]:
    """Give each named puzzle of a pack's file a fresh one in its place. Returns the fresh ones.

    A fresh puzzle has the options and the difficulty of the one that it replaces, and keeps the
    pack's order if it has one. The file remembers the rejected puzzles, so none comes back. It is
    rewritten whole or not at all, and every other line stays as it was.

    Args:
        path: A pack in the jsonl or the json format.
        numbers: Which puzzles to replace, counted from 1.
        exclude: Boards to keep out, as for `generate_puzzle`: the other volumes of a series, say.
        language: The language of a JSON document's steps. It is needed only if they were written
            with your own catalogue of translations, since a built-in language is recognised.
        time_limit: Seconds allowed for each puzzle.

    Raises:
        InputError: The file is no pack, is being written, or has no puzzle of such a number.
        BudgetError: No other puzzle was found for some place. The file is left as it was.

    >>> _ = sb.write_pack(20, "pack.jsonl", size=7)
    >>> fresh = sb.replace("pack.jsonl", [3, 17])
    >>> list(sb.load_pack("pack.jsonl"))[2] == fresh[0]
    True
    """
    is_many = isinstance(numbers, Iterable) and not isinstance(numbers, str | bytes)
    listed = cast(Iterable[object], numbers) if is_many else [numbers]
    places = [whole_number("a puzzle's number", number, 1) - 1 for number in listed]
    if not isinstance(path, str | os.PathLike) or not os.path.isfile(path):
        raise InputError(f"cannot read {path}: name a pack's file", code="cannot_read")
    with Destination(path, BOARDS, force=True).rewriting() as (old, new):
        lines = StoredLines(old, path, _format_of(old, path), refusal_code="bad_record")
        stored = list(lines.puzzles(with_unended=True))
        _check_places(places, len(stored), path)
        puzzles = [_puzzle_of(each, path) for each in stored]
        seen, records = _kept_out(puzzles, places, exclude), {}
        for place in sorted(set(places)):
            format = _written_like(stored[place], puzzles[place], lines.format, language)
            nearby = _solutions_of_nearby_days(puzzles, place)
            seen.keep_recent_solutions(len(nearby), nearby)
            puzzles[place] = _fresh_puzzle(puzzles, place, seen, time_limit)
            records[stored[place].line] = _record_text(puzzles[place], stored[place], place, format)
        _copy_with_records(old, new, lines.format.opening.encode(), records)
    return [puzzles[place] for place in dict.fromkeys(places)]


def _format_of(stream: IO[bytes], path: FilePath) -> Format:
    """The pack's format, which must be jsonl or json: no other can list the rejected puzzles."""
    if stream.seek(0, os.SEEK_END) == 0:
        raise InputError(f"{path} is empty: name a pack that holds puzzles", code="no_puzzle")
    stream.seek(0)
    documents = [written_format("json").of_version(n) for n in range(1, FORMAT_VERSION + 1)]
    while data := stream.readline(MAX_LINE):
        line = data.decode("utf-8-sig", "replace").strip()
        if _is_whole_document(line):
            break
        for document in documents:
            if line.startswith(document.opening):
                return document
        if line.startswith("{") and '"board"' in line:
            return written_format("jsonl")
    raise InputError(
        f"{path} does not have a pack record on each line: "
        "write it as jsonl with `starbattle convert`, and replace puzzles in that file",
        code="bad_record",
    )


def _is_whole_document(line: str) -> bool:
    try:
        return line.startswith("{") and "puzzles" in json.loads(line)
    except (ValueError, RecursionError):
        return False


def _check_places(places: Iterable[int], count: int, path: FilePath) -> None:
    if (last := max(places, default=-1)) >= count:
        raise InputError(
            f"{path} holds {counted(count, 'puzzle')}, so it has no puzzle {last + 1}: "
            f"give numbers from 1 to {count}"
        )


def _puzzle_of(stored: StoredPuzzle, path: FilePath) -> Puzzle:
    try:
        return stored_puzzle(stored.board(1), stored.record)
    except InputError as error:
        raise error.at(f"{path}, line {stored.line}", stored.line) from None


def _kept_out(
    puzzles: Sequence[Puzzle], places: Iterable[int], exclude: Exclusions
) -> Fingerprints:
    """What no fresh puzzle may repeat. A pack that repeats no solution stays that way."""
    is_distinct = len({puzzle.solution for puzzle in puzzles}) == len(puzzles)
    seen = excluded(exclude, with_solutions=is_distinct)
    for puzzle in puzzles:
        seen.keep_out(puzzle.board, puzzle.solution, puzzle.replaces)
    for puzzle in (puzzles[place] for place in places):
        size, stars = puzzle.board.size, puzzle.board.stars
        if 2 * seen.count_solutions(size, stars) >= solution_count(size, stars):
            # Half of all the solutions of this size are taken, so an unused one may be out of
            # reach. The fresh puzzle may then have the same solution as the rejected one.
            seen.allow_solution(puzzle.solution)
    return seen


def _solutions_of_nearby_days(puzzles: Sequence[Puzzle], place: int) -> list[Sequence[Cell]]:
    """The solutions that the day at `place` may not repeat. Empty if its label is no date."""
    if not (day := date_in(puzzles[place].label)):
        return []
    days = ((date_in(puzzle.label), puzzle.solution) for puzzle in puzzles)
    return [
        solution
        for other, solution in days
        if other and 0 < abs((other - day).days) <= DAYS_WITHOUT_A_REPEAT
    ]


def _fresh_puzzle(
    puzzles: Sequence[Puzzle], place: int, seen: Fingerprints, time_limit: float | None
) -> Puzzle:
    """The seeds come from the rejected puzzle, so that the same call gives the same pack."""
    old, options = puzzles[place], fitting_options(puzzles, place)
    if old.options is None:
        logger.warning(
            "puzzle %d does not record its options, so its replacement has those that its board "
            "and its place show: %s",
            place + 1,
            ", ".join(f"{name} {value}" for name, value in options.items()),
        )
    try:
        if unknown := sorted(options.keys() - OPTIONS.keys()):
            raise InputError(
                f"its record has the option {unknown[0]!r:.40}, which this release does not know: "
                "upgrade starbattle",
                code="newer_version",
            )
        recipe = make_recipe(**cast(Options, options))
    except InputError as error:
        raise error.at(f"puzzle {place + 1} cannot be replaced") from None
    replaces = (*old.replaces, fingerprint(old))
    for search in itertools.count(1):
        slot = Slot(recipe, derived_seed("replace", *replaces, search), 0)
        try:
            puzzle = slot.fill(slot.make(0, time_limit), seen, time_limit)
            break
        except TimeLimitError:
            raise
        except BudgetError as error:
            if search == _SEARCHES:
                raise BudgetError(
                    f"no other puzzle was found for the place of puzzle {place + 1} ({recipe}), "
                    "so the file is as it was: leave that puzzle's number out"
                ) from error
    return dataclasses.replace(puzzle, replaces=replaces, label=old.label)


def _written_like(
    stored: StoredPuzzle, puzzle: Puzzle, format: Format, language: Language | None
) -> Format:
    """The format with steps if the stored puzzle has them, and in their language."""
    if not format.opening or "steps" not in stored.record:
        return format
    for candidate in LANGUAGES if language is None else [language]:
        with_steps = written_format(format.name, steps=True, language=candidate)
        if language or json.loads(with_steps.text(puzzle))["steps"] == stored.record["steps"]:
            return with_steps
    raise InputError(
        f"the steps at line {stored.line} are not in words that this release writes: "
        f"name their language with {argument('language')}"
    )


def _record_text(puzzle: Puzzle, old: StoredPuzzle, place: int, format: Format) -> str:
    """The keys that the owner added to the old record, such as a label, stay with the place."""
    kept = {key: value for key, value in old.record.items() if key != "replaces"}
    if kept.get("id") == puzzle.replaces[-1]:
        kept["id"] = fingerprint(puzzle)
    record: dict[str, Any] = json.loads(format.keeping(kept).text(puzzle))
    # `--resume` takes the pack's seed from the first record, so a fresh first record must keep it.
    if place == 0 and (seed := kept.get(PACK_SEED, kept.get("seed"))) is not None:
        record[PACK_SEED] = seed
    return compact_json(record)


def _copy_with_records(
    old: IO[bytes], new: IO[bytes], opening: bytes, records: Mapping[int, str]
) -> None:
    """Copy a file, with new records on some of its lines. What stands around a record stays."""
    old.seek(0)
    for number, line in enumerate(old, 1):
        if number in records:
            start = line.index(b"{", line.find(opening) + len(opening) if opening in line else 0)
            line = line[:start] + records[number].encode() + line[line.rindex(b"}") + 1 :]
        new.write(line)
