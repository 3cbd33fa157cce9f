"""A pack on disk: written as it is made, by one run at a time, and resumable."""

import json
import os
import stat
from collections.abc import Iterator
from pathlib import Path
from types import TracebackType
from typing import IO, Self

from .._support.files import cannot_write, lock
from .._support.seeds import Seed, checked_seed
from ..board import Board
from ..errors import InputError
from ..formats import ONE_LINE_FORMATS, dumps, loads
from ..formats.reading.text import MAX_LINE
from ..puzzle import GENERATOR_VERSION
from .plan import Fingerprints, Plan, Slot


class PackFile:
    """Open and lock a file. Nothing in it changes until `start_afresh` or `resume`."""

    def __init__(self, path: Path, *, may_exist: bool) -> None:
        self.path = path
        flags = os.O_RDWR | os.O_CREAT | getattr(os, "O_BINARY", 0)
        is_device = path.exists() and not path.is_file()
        try:
            self._descriptor = os.open(
                path, flags if may_exist or is_device else flags | os.O_EXCL, 0o666
            )
        except FileExistsError:
            raise InputError(
                f"{path} exists: pass --resume to carry it on, or --force to overwrite it"
            ) from None
        except OSError as error:
            raise cannot_write(path, error) from None
        self._is_regular = stat.S_ISREG(os.fstat(self._descriptor).st_mode)
        if self._is_regular and not lock(self._descriptor, wait=False):
            os.close(self._descriptor)
            raise InputError(f"another run is writing {path}: wait for it, or choose another file")

    def __enter__(self) -> Self:
        return self

    def __exit__(
        self, kind: type[BaseException] | None, error: BaseException | None, _: TracebackType | None
    ) -> None:
        os.close(self._descriptor)

    def _cut_at(self, length: int) -> None:
        if self._is_regular:
            os.ftruncate(self._descriptor, length)
            os.lseek(self._descriptor, length, os.SEEK_SET)

    def start_afresh(self) -> None:
        self._cut_at(0)

    def append(self, text: str) -> None:
        """Hand one puzzle to the system at once, so that it survives this process."""
        data = text.encode()
        try:
            while data:
                data = data[os.write(self._descriptor, data) :]
        except OSError as error:
            raise InputError(
                f"cannot write {self.path}: {error.strerror}. "
                "The finished puzzles are there: make room, then pass --resume"
            ) from None

    def _reader(self) -> IO[bytes]:
        return self.path.open("rb") if self._is_regular else open(os.devnull, "rb")

    def _whole_lines(self) -> Iterator[bytes]:
        with self._reader() as stream:
            while (line := stream.readline(MAX_LINE)).endswith(b"\n"):
                yield line

    def first_seed(self) -> Seed | None:
        """The pack's seed, from its first record; None if nothing is finished yet."""
        for line in self._whole_lines():
            try:
                return checked_seed(json.loads(line)["seed"])
            except (ValueError, TypeError, KeyError, RecursionError):
                raise InputError(f"{self.path} does not record its seed: pass --seed") from None
        return None

    def resume(self, plan: Plan, format: str, seen: Fingerprints) -> int:
        """Check the finished puzzles against the plan, and drop a torn last line.

        Returns how many are finished, and adds them to `seen`. The first and the last of each
        section are made again, which no other options or version would get right.
        """
        if format not in ONE_LINE_FORMATS:
            raise InputError(f"--resume needs one of the formats {', '.join(ONE_LINE_FORMATS)}")
        finished = sum(1 for _ in self._whole_lines())
        counts, slots, length = dict(plan.sections), plan.slots(), 0
        for number, line in enumerate(self._whole_lines(), 1):
            if (slot := next(slots, None)) is None:
                raise InputError(f"{self.path} already holds {finished:,} puzzles: raise --count")
            at_edge = number == finished or slot.index in (0, counts[slot.recipe] - 1)
            if not self._matches(line.decode(errors="replace"), slot, format, seen, at_edge):
                raise InputError(
                    f"{self.path}, line {number}: this is not the puzzle that these options and "
                    "this seed give: repeat those of the first run, or start again with --force"
                )
            length += len(line)
        if not finished:
            self._check_torn_start(plan, format)
        self._cut_at(length)
        return finished

    def _check_torn_start(self, plan: Plan, format: str) -> None:
        """A file with no whole line may be a torn pack, or someone's other file."""
        with self._reader() as stream:
            torn = stream.read(MAX_LINE).rstrip(b"\0")
        slot = next(plan.slots(), None)
        if torn and not (slot and dumps(slot.make(), format).encode().startswith(torn)):
            raise InputError(
                f"{self.path} is not the start of this pack: check --seed, or use --force"
            )

    def _matches(
        self, line: str, slot: Slot, format: str, seen: Fingerprints, remake: bool
    ) -> bool:
        try:
            board: Board = loads(line, stars=slot.recipe.stars, format=format)
            record = json.loads(line) if format == "jsonl" else {}
        except ValueError:
            return False
        if record:
            if record.get("generator") != GENERATOR_VERSION:
                raise InputError(
                    f"{self.path} is from generator version {record.get('generator')}, and this "
                    f"is version {GENERATOR_VERSION}: finish it with the release that began it"
                )
            remake = remake or record.get("seed") != slot.seed(0)
        if remake:
            return line == dumps(slot.fill(slot.make(), seen), format) + "\n"
        return board.size == slot.recipe.size and seen.add(board)
