"""A pack on disk: written as it is made, by one run at a time."""

import itertools
import os
from collections.abc import Iterable
from types import TracebackType
from typing import Self

from .._support.files import FilePath
from ..argument_names import argument
from ..errors import InputError
from ..exclusions import Fingerprints
from ..formats.registry import ONE_LINE_FORMATS, Format
from ..output.destination import Destination, Input
from ..output.kinds import BOARDS
from ..puzzle import Puzzle
from .plan import Plan
from .resuming import Resumption, Unfinished, pack_line, with_stored_seed
from .stored_lines import StoredLines

_RESUME, _FORCE = argument("resume", True), argument("force", True)


class PackFile:
    """Open and lock a file. Nothing in it changes until there is a puzzle to add."""

    def __init__(
        self, path: FilePath, format: Format, *, resume: bool, force: bool, inputs: Iterable[Input]
    ) -> None:
        if resume and force:
            raise InputError(
                f"{_RESUME} cannot go with {_FORCE}: choose one", code="conflicting_options"
            )
        if resume and not format.one_line:
            raise InputError(
                f"{_RESUME} needs one of the formats {', '.join(ONE_LINE_FORMATS)}",
                code="conflicting_options",
            )
        destination = Destination(
            path,
            BOARDS,
            force=force or (resume and os.path.exists(path)),
            inputs=inputs,
            cure=f"pass {_RESUME} to carry it on, or {_FORCE} to overwrite it",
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
        """The plan to follow, and the place from which `extend` wants its puzzles.

        The puzzles before that place join `seen`.
        """
        self._format = self._format.of_version(plan.format_version)
        self._earlier, self._newline = Resumption(), "\n"
        if self._resumes and self._is_regular:
            # On Windows, the lock bars any other handle from reading.
            with open(self._descriptor, "rb", closefd=False) as stream:
                lines = StoredLines(stream, self.path, self._format)
                plan = plan if has_seed else with_stored_seed(plan, lines)
                self._earlier = Unfinished(lines, plan, time_limit).checked(seen)
            self._newline = lines.newline
        self._seed, self._done, self._kept = plan.seed, self._earlier.done, self._earlier.kept
        return plan, self._done + len(self._earlier.rest_of_section)

    def extend(self, puzzles: Iterable[Puzzle]) -> None:
        """Hand each puzzle to the system at once, so that it survives this process."""
        line_end = self._earlier.line_end
        try:
            for puzzle in itertools.chain(self._earlier.rest_of_section, puzzles):
                line = pack_line(self._format, puzzle, self._done, self._seed)
                self._write(line_end + line.replace("\n", self._newline))
                self._done, line_end = self._done + 1, ""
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
                state = f"The finished puzzles are there: make room, then pass {_RESUME}"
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
