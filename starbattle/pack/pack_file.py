"""A pack on disk: written as it is made, by one run at a time."""

import os
from collections.abc import Iterable
from types import TracebackType
from typing import Self

from .._support.files import FilePath
from ..errors import InputError
from ..formats.registry import ONE_LINE_FORMATS, Format
from ..output.destination import Destination, Input
from ..output.kinds import BOARDS
from ..puzzle import Puzzle
from .plan import Fingerprints, Plan
from .resuming import Unfinished, pack_line


class PackFile:
    """Open and lock a file. Nothing in it changes until there is a puzzle to add."""

    def __init__(
        self, path: FilePath, format: Format, *, resume: bool, force: bool, inputs: Iterable[Input]
    ) -> None:
        if resume and force:
            raise InputError(
                "--resume cannot go with --force: choose one", code="conflicting_options"
            )
        if resume and not format.one_line:
            raise InputError(
                f"--resume needs one of the formats {', '.join(ONE_LINE_FORMATS)}",
                code="conflicting_options",
            )
        destination = Destination(
            path,
            BOARDS,
            force=force or (resume and os.path.exists(path)),
            inputs=inputs,
            cure="pass --resume to carry it on, or --force to overwrite it",
        )
        self.path, self._format, self._resumes = destination.path, format, resume
        self._descriptor, self._created = destination.open_in_place()
        self._is_regular = self.path.is_file()
        #: How many of the file's bytes stay; None once the rest have been dropped.
        self._kept: int | None = 0

    def __enter__(self) -> Self:
        return self

    def __exit__(
        self, kind: type[BaseException] | None, error: BaseException | None, _: TracebackType | None
    ) -> None:
        os.close(self._descriptor)
        if kind is not None and self._created and self._kept is not None:
            self._created.unlink(missing_ok=True)

    def begin(
        self, plan: Plan, seen: Fingerprints, time_limit: float | None, *, has_seed: bool
    ) -> tuple[Plan, int]:
        """The plan to follow, and how many of its puzzles the file has. They join `seen`."""
        done, self._format = 0, self._format.of_version(plan.format_version)
        if self._resumes and self._is_regular:
            # On Windows, the lock bars any other handle from reading.
            with open(self._descriptor, "rb", closefd=False) as stream:
                earlier = Unfinished(stream, self.path, self._format, time_limit)
                plan = plan if has_seed else earlier.with_its_seed(plan)
                done, self._kept = earlier.checked(plan, seen)
        self._seed, self._done = plan.seed, done
        return plan, done

    def extend(self, puzzles: Iterable[Puzzle]) -> None:
        """Hand each puzzle to the system at once, so that it survives this process."""
        try:
            for puzzle in puzzles:
                self._write(pack_line(self._format, puzzle, self._done, self._seed))
                self._done += 1
            self._write("" if self._done else self._format.opening)
        finally:
            if self._kept is None and self._format.closing:  # So that it can be read.
                self._write(self._format.closing)

    def _write(self, text: str) -> None:
        data = text.encode(errors="backslashreplace")
        try:
            if self._kept is not None and self._is_regular:
                self._drop_the_rest(self._kept, len(data))
            self._kept = None
            self._write_all(data)
        except OSError as error:
            if self._kept is None or self._done:
                state = "The finished puzzles are there: make room, then pass --resume"
            else:
                state = "Nothing was written or changed: make room, and run it again"
            raise InputError(
                f"cannot write {self.path}: {error.strerror}. {state}", code="cannot_write"
            ) from None

    def _write_all(self, data: bytes) -> None:
        while data:
            data = data[os.write(self._descriptor, data) :]

    def _drop_the_rest(self, kept: int, room: int) -> None:
        """Cut the file to `kept` bytes, but only once it has shown that it can take `room` more."""
        length = os.lseek(self._descriptor, 0, os.SEEK_END)
        try:
            self._write_all(b"\n" * room)
        finally:
            os.ftruncate(self._descriptor, length)
        os.ftruncate(self._descriptor, kept)
        os.lseek(self._descriptor, kept, os.SEEK_SET)
