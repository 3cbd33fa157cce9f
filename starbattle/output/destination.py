"""A file that is about to be written: whether it may be, and writing it whole or not at all."""

import contextlib
import errno
import io
import os
import secrets
import shutil
import stat
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import IO, TypeAlias

from .._support.files import FilePath, cannot_write, lock
from ..argument_names import argument
from ..errors import InputError
from .kinds import Kind, kind_named

#: Something that a job reads: a path, a descriptor, or a value that names no file.
Input: TypeAlias = object

_BINARY = getattr(os, "O_BINARY", 0)


class Destination:
    """A path that has passed the rules. A file in the way is looked for again on writing.

    - The name must not promise another kind of file.
    - No input of the job, and no file that another run is writing, is ever replaced.
    - Without `force`, a file is replaced only if `kind` knows it for ours, and a symbolic link
      that leads nowhere is not followed. A link itself is never replaced or removed.
    - A device or a pipe is written to as it is.

    `cure` is the advice for someone whose file is in the way.
    """

    def __init__(
        self,
        path: FilePath,
        kind: Kind,
        *,
        force: bool = False,
        inputs: Iterable[Input] = (),
        cure: str = f"choose another name, or pass {argument('force', True)} to overwrite it",
    ) -> None:
        if any(_is_same_file(path, source) for source in inputs):
            raise InputError(
                f"{path} is an input of this run: choose another file to write", code="file_exists"
            )
        self.kind, self.path = kind_named(path, kind), Path(path)
        self._force, self._cure = force, cure
        with self._reporting(), self._claim():
            pass

    def write(self, content: bytes) -> None:
        with self.replacing() as stream:
            stream.write(content)

    @contextlib.contextmanager
    def replacing(self) -> Iterator[IO[bytes]]:
        """Write beside the file, and take its place only when the block ends well."""
        with self.rewriting() as (_, stream):
            yield stream

    @contextlib.contextmanager
    def rewriting(self) -> Iterator[tuple[IO[bytes], IO[bytes]]]:
        """Like `replacing`, with the old content to read while no other run can change it."""
        with self._reporting(), contextlib.ExitStack() as stack:
            if self._is_device():
                yield io.BytesIO(), stack.enter_context(self.path.open("wb"))
                return
            held = stack.enter_context(self._claim())
            target = Path(os.path.realpath(self.path))
            scratch = target.with_name(f".starbattle-{secrets.token_hex(6)}.part")
            stack.callback(scratch.unlink, missing_ok=True)
            with scratch.open("xb") as stream:
                yield held or io.BytesIO(), stream
            if held is None or not _is_same_file(target, held.fileno()):
                held = stack.enter_context(self._claim())  # A file may have come in the meantime.
            if held is not None:
                if os.name == "nt":
                    # Windows cannot replace an open file. Its only mode is read-only, and a
                    # scratch file with that mode could not be removed after a failure.
                    held.close()
                else:
                    shutil.copymode(target, scratch)
            scratch.replace(target)

    def open_in_place(self) -> tuple[int, Path | None]:
        """A locked descriptor of the unchanged file, and the file's real path if it is new."""
        with self._reporting():
            if self._is_device():
                return os.open(self.path, os.O_RDWR | _BINARY), None
            is_new, target = self._status() is None, Path(os.path.realpath(self.path))
            creating = os.O_CREAT | os.O_EXCL if is_new else 0
            descriptor = os.open(target, os.O_RDWR | _BINARY | creating, 0o666)
            try:
                with open(descriptor, "rb", closefd=False) as stream:
                    self._lock(stream)
                    if not is_new:
                        self._check_replaceable(stream)
            except BaseException:
                os.close(descriptor)
                raise
            return descriptor, target if is_new else None

    @contextlib.contextmanager
    def _reporting(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise cannot_write(self.path, error) from None

    def _status(self) -> os.stat_result | None:
        """What is at the path, or None if a new file can be made there."""
        try:
            status = self.path.stat()
        except FileNotFoundError:
            if self.path.is_symlink() and not self._force:
                raise _dangling_link(self.path) from None
            os.stat(os.path.dirname(os.path.realpath(self.path)))  # The folder must exist.
            return None
        except ValueError as error:
            raise InputError(f"cannot write {str(self.path)!r}: {error}") from None
        if stat.S_ISDIR(status.st_mode):
            raise InputError(
                f"cannot write {self.path}: it is a folder, so name a file in it",
                code="cannot_write",
            )
        return status

    def _is_device(self) -> bool:
        return (status := self._status()) is not None and not stat.S_ISREG(status.st_mode)

    @contextlib.contextmanager
    def _claim(self) -> Iterator[IO[bytes] | None]:
        """The existing file, if there is one, locked and found fit to be replaced."""
        if self._status() is None or self._is_device():
            yield None
            return
        with self.path.open("rb") as stream:
            self._lock(stream)
            self._check_replaceable(stream)
            yield stream

    def _lock(self, stream: IO[bytes]) -> None:
        # The holder of the lock may have put a new file at the path just before letting go.
        if not (lock(stream.fileno(), wait=False) and _is_same_file(self.path, stream.fileno())):
            raise InputError(
                f"another run is writing {self.path}: wait for it, or choose another file",
                code="cannot_write",
            )

    def _check_replaceable(self, stream: IO[bytes]) -> None:
        if self._force:
            return
        if self.kind.is_ours is None:
            raise InputError(f"{self.path} exists: {self._cure}", code="file_exists")
        if os.fstat(stream.fileno()).st_size and not self.kind.is_ours(stream):
            raise InputError(
                f"{self.path} exists, and is not {self.kind.name} as starbattle writes it: "
                f"{self._cure}",
                code="file_exists",
            )


def make_folder(path: Path) -> None:
    """Make a folder to write files in, unless it is there."""
    try:
        try:
            path.stat()
        except FileNotFoundError:
            if path.is_symlink():
                raise _dangling_link(path) from None
        path.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        if error.errno == errno.EEXIST:
            raise InputError(
                f"cannot write {path}: {error.filename} is not a folder, so choose another name",
                code="cannot_write",
            ) from None
        raise cannot_write(path, error) from None


def _dangling_link(path: Path) -> InputError:
    return InputError(
        f"{path} is a symbolic link to {os.readlink(path)}, which does not exist: "
        "mend or remove the link, or choose another name",
        code="file_exists",
    )


def _is_same_file(path: FilePath, other: Input) -> bool:
    """Whether both name one regular file. A terminal or a pipe may be read and written at once."""
    if not isinstance(other, str | os.PathLike | int):
        return False
    try:
        return os.path.isfile(path) and os.path.samestat(os.stat(path), os.stat(other))
    except (OSError, TypeError, ValueError):  # One of the two is missing, or is not a path at all.
        return False
