"""Checks an interrupted pack against the options that are to finish it."""

import copy
import itertools
import json
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import IO

from .._support.seeds import Seed, checked_seed
from ..errors import InputError
from ..formats import loads
from ..formats.reading.text import MAX_LINE
from ..formats.registry import Format
from ..puzzle import GENERATOR_VERSION, Puzzle
from .plan import Fingerprints, Plan, Slot

_PACK_SEED = "pack_seed"


def opening_line(line: str, puzzle: Puzzle, pack_seed: Seed, format: Format) -> str:
    """A pack's first record names the pack's seed, where an exclusion gave its puzzle another."""
    if format.name != "jsonl" or puzzle.seed == pack_seed:
        return line
    return json.dumps({**json.loads(line), _PACK_SEED: pack_seed}, separators=(",", ":")) + "\n"


class Unfinished:
    """The part of a pack that an earlier run wrote."""

    def __init__(self, stream: IO[bytes], path: Path, format: Format) -> None:
        self._stream, self._path, self._format = stream, path, format

    def _whole_lines(self) -> Iterator[bytes]:
        self._stream.seek(0)
        while (line := self._stream.readline(MAX_LINE)).endswith(b"\n"):
            yield line

    def with_its_seed(self, plan: Plan) -> Plan:
        """The plan, with the seed of the file's first record if it has one."""
        for line in self._whole_lines():
            try:
                record = json.loads(line)
                return replace(plan, seed=checked_seed(record.get(_PACK_SEED, record["seed"])))
            except (ValueError, TypeError, KeyError, AttributeError, RecursionError):
                raise InputError(f"{self._path} does not record its seed: pass --seed") from None
        return plan

    def checked(self, plan: Plan, seen: Fingerprints) -> tuple[int, int]:
        """How many puzzles are finished, and their length in bytes. They are added to `seen`.

        The first and the last of each section are made again, which no other options or version
        would get right.
        """
        finished, slots, length = sum(1 for _ in self._whole_lines()), plan.slots(), 0
        edges = set(itertools.accumulate(count for _, count in plan.sections)) | {finished}
        for number, line in enumerate(self._whole_lines(), 1):
            if (slot := next(slots, None)) is None:
                raise InputError(f"{self._path} already holds {finished:,} puzzles: raise --count")
            if not self._matches(
                line.decode(errors="replace"), slot, seen, slot.index == 0 or number in edges
            ):
                raise InputError(
                    f"{self._path}, line {number}: this is not the puzzle that these options and "
                    "this seed give: repeat those of the first run, or start again with --force"
                )
            length += len(line)
        if not finished:
            self._check_torn_start(plan, seen)
        return finished, length

    def _check_torn_start(self, plan: Plan, seen: Fingerprints) -> None:
        """A file with no whole line may be a torn pack, or someone's other file."""
        self._stream.seek(0)
        torn, slot = self._stream.read(MAX_LINE).rstrip(b"\0"), next(plan.slots(), None)
        if torn and not (
            slot
            and any(
                line.encode().startswith(torn) for line in self._lines_of(slot, copy.deepcopy(seen))
            )
        ):
            raise InputError(
                f"{self._path} is not the start of this pack: check --seed, or use --force"
            )

    def _lines_of(self, slot: Slot, seen: Fingerprints) -> tuple[str, str]:
        """What may stand at a place, as any release writes it."""
        puzzle = slot.fill(slot.make(), seen)
        line = self._format.file_text(puzzle)
        return line, opening_line(line, puzzle, slot.pack_seed, self._format)

    def _matches(self, line: str, slot: Slot, seen: Fingerprints, remake: bool) -> bool:
        try:
            board = loads(line, stars=slot.recipe.stars, format=self._format.name)
            record = json.loads(line) if self._format.name == "jsonl" else {}
        except ValueError:
            return False
        if record:
            if record.get("generator") != GENERATOR_VERSION:
                raise InputError(
                    f"{self._path} is from generator version {record.get('generator')!r:.20}, "
                    f"not {GENERATOR_VERSION}: finish it with the release that began it"
                )
            remake = remake or record.get("seed") != slot.seed(0)
        if remake:
            return line in self._lines_of(slot, seen)
        return board.size == slot.recipe.size and seen.add(board)
