"""Checks an interrupted pack against the options that are to finish it."""

import copy
import itertools
import json
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import IO

from .._support.seeds import Seed, checked_seed
from ..errors import InputError
from ..formats import loads
from ..formats.pack_record import compact_json
from ..formats.reading.text import MAX_LINE
from ..formats.registry import Format
from ..puzzle import GENERATOR_VERSION, Puzzle
from .plan import Fingerprints, Plan, Slot, by_score

_PACK_SEED = "pack_seed"
_VERSIONS = range(1, GENERATOR_VERSION + 1)


def pack_line(format: Format, puzzle: Puzzle, place: int, pack_seed: Seed) -> str:
    """A pack's first record names the pack's seed too, where its puzzle has another."""
    text = format.text(puzzle)
    if format.holds_records and place == 0 and puzzle.seed != pack_seed:
        text = compact_json({**json.loads(text), _PACK_SEED: pack_seed})
    return format.framed(text, place)


class Unfinished:
    """The part of a pack that an earlier run wrote."""

    def __init__(
        self, stream: IO[bytes], path: Path, format: Format, time_limit: float | None
    ) -> None:
        self._stream, self._path, self._format = stream, path, format
        self._time_limit = time_limit

    def _whole_lines(self) -> Iterator[str]:
        self._stream.seek(0)
        while (line := self._stream.readline(MAX_LINE)).endswith(b"\n"):
            if not (text := line.decode(errors="replace")).strip(self._format.closing + " \r\n"):
                return  # What closes a document is written again at the end.
            yield text

    def with_its_seed(self, plan: Plan) -> Plan:
        """The plan, with the seed of the file's first record if it has one."""
        for line in self._whole_lines():
            try:
                record = json.loads(self._unframed(line))
                return replace(plan, seed=checked_seed(record.get(_PACK_SEED, record["seed"])))
            except (ValueError, TypeError, KeyError, AttributeError, RecursionError):
                raise InputError(
                    f"{self._path} does not record its seed: pass --seed", code="cannot_resume"
                ) from None
        return plan

    def _unframed(self, line: str) -> str:
        return line.removeprefix(self._format.opening).removeprefix(self._format.joiner)

    def checked(self, plan: Plan, seen: Fingerprints) -> tuple[int, int]:
        """How many puzzles can stay, and their length in bytes. They are added to `seen`.

        Those at the edges are made again, which no other options or version would get right.
        """
        finished, lines = sum(1 for _ in self._whole_lines()), self._whole_lines()
        if finished > plan.count:
            raise InputError(
                f"{self._path} already holds {finished:,} puzzles: raise --count",
                code="cannot_resume",
            )
        if not finished:
            self._check_torn_start(plan, seen)
        edges, place, length = {*plan.edges, finished}, 0, 0
        for run in _runs(plan):
            found = list(itertools.islice(lines, len(run)))
            if not found:
                break
            is_whole, end = len(found) == len(run), place + len(run)
            is_edge = (
                place == 0 or end >= finished or (not plan.is_ramp and bool({place, end} & edges))
            )
            if not self._matches(
                found, run, place, seen if is_whole else copy.deepcopy(seen), is_edge
            ):
                raise InputError(
                    f"{self._path}, line {place + 1}: this is not the puzzle that these options "
                    "and this seed give: repeat those of the first run, "
                    "or start again with --force",
                    code="cannot_resume",
                )
            if is_whole:
                place, length = end, length + sum(len(line.encode()) for line in found)
        return place, length

    def _check_torn_start(self, plan: Plan, seen: Fingerprints) -> None:
        """A file with no whole line may be a torn pack, or someone's other file."""
        self._stream.seek(0)
        torn = self._stream.read(MAX_LINE).rstrip(b"\0").decode(errors="replace")
        run = next(_runs(plan), [])
        if torn and not (
            run
            and any(line.startswith(torn) for line in self._remade(run, 0, copy.deepcopy(seen))[0])
        ):
            raise InputError(
                f"{self._path} is not the start of this pack: check --seed, or use --force",
                code="cannot_resume",
            )

    def _remade(self, run: Sequence[Slot], place: int, seen: Fingerprints) -> list[set[str]]:
        """What may stand at each place of a run, as any release writes it."""
        limit = self._time_limit
        puzzles = by_score(slot.fill(slot.make(0, limit), seen, limit) for slot in run)
        return [
            {
                line
                for stored in (replace(puzzle, generator=version) for version in _VERSIONS)
                for line in (
                    self._format.file_text(stored, n),
                    pack_line(self._format, stored, n, run[0].pack_seed),
                )
            }
            for n, puzzle in enumerate(puzzles, place)
        ]

    def _matches(
        self,
        lines: Sequence[str],
        run: Sequence[Slot],
        place: int,
        seen: Fingerprints,
        remake: bool,
    ) -> bool:
        recipe, texts = run[0].recipe, list(map(self._unframed, lines))
        try:
            boards = [loads(text, stars=recipe.stars, format=self._format.name) for text in texts]
            records = list(map(json.loads, texts if self._format.holds_records else ()))
            versions = {repr(record["generator"]) for record in records} - set(map(repr, _VERSIONS))
            seeds = {record["seed"] for record in records}
        except (ValueError, TypeError, KeyError):
            return False
        for version in versions:
            raise InputError(
                f"{self._path} is from generator version {version:.20}, not {GENERATOR_VERSION}: "
                "finish it with the release that began it",
                code="cannot_resume",
            )
        if remake or not seeds <= {slot.seed(0) for slot in run}:
            return all(
                line in right
                for line, right in zip(lines, self._remade(run, place, seen), strict=False)
            )
        return all(board.size == recipe.size and seen.add(board) for board in boards)


def _runs(plan: Plan) -> Iterator[list[Slot]]:
    """The places that are decided together: each alone, or in a ramp a whole section."""
    slots = plan.slots()
    for _, count in plan.sections:
        for length in [count] if plan.is_ramp else itertools.repeat(1, count):
            yield list(itertools.islice(slots, length))
