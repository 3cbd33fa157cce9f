"""Writing files safely: whole or not at all, and one writer at a time."""

import contextlib
import os
import secrets
import shutil
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import IO, TypeAlias

from ..errors import InputError

FilePath: TypeAlias = str | os.PathLike[str]


def cannot_write(path: FilePath, error: OSError) -> InputError:
    cause = error.strerror or error
    return InputError(
        f"cannot write {path}: {cause}; check the folder and its free space", code="cannot_write"
    )


@contextlib.contextmanager
def replacing(path: FilePath) -> Iterator[IO[bytes]]:
    """Write beside `path`, and take its place only when the block ends well."""
    try:
        if Path(path).exists() and not Path(path).is_file():  # A device or a pipe stays one.
            with Path(path).open("wb") as stream:
                yield stream
            return
        target = Path(path).resolve()
        scratch = target.with_name(f".starbattle-{secrets.token_hex(6)}.part")
        try:
            with scratch.open("xb") as stream:
                yield stream
            if target.exists():
                shutil.copymode(target, scratch)
            scratch.replace(target)
        finally:
            scratch.unlink(missing_ok=True)
    except OSError as error:
        raise cannot_write(path, error) from None


def write_whole(path: FilePath, content: bytes) -> None:
    with replacing(path) as stream:
        stream.write(content)


def lock(descriptor: int, *, wait: bool) -> bool:
    """Lock an open file until it is closed. False if someone else holds it."""
    import filelock  # It takes a tenth of a second to load.

    try:
        return filelock.lock_descriptor(descriptor, blocking=wait)
    except OSError:
        return True  # Some network paths have no locks, which is no reason to stop.


def _is_same_file(path: FilePath, other: FilePath | int) -> bool:
    try:
        return os.path.isfile(path) and os.path.samestat(os.stat(path), os.stat(other))
    except (OSError, ValueError):  # It does not exist, or is a puzzle's text and no path.
        return False


def check_not_read(output: FilePath, inputs: Iterable[FilePath | int | None]) -> None:
    """Refuse to write over a file that the same job reads, by path or by descriptor."""
    if any(source is not None and _is_same_file(output, source) for source in inputs):
        raise InputError(
            f"{output} is an input of this run: choose another file to write", code="file_exists"
        )
