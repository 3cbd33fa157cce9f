"""Where compiled kernels are kept: a folder for each entry, sealed with a checksum."""

import contextlib
import functools
import hashlib
import os
import shutil
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

import platformdirs

from ..files import lock

_PACKAGE = Path(__file__).parents[2]
# Every file whose code or constants reach a kernel. Numba itself notices a change only in the
# file of the function that it caches, and would run stale callees.
KERNEL_SOURCES = (
    "board/grid.py",
    "ladder.py",
    "construct/**/*.py",
    "_support/jit/*.py",
    "techniques/**/*.py",
)
_SEAL = "checksum"

#: Where this process has found or left kernels. None stands for one that could not be kept.
FOLDERS_USED: set[Path | None] = set()


class Shelf(NamedTuple):
    #: None where nothing can be written.
    folder: Path | None
    is_stocked: bool


def _checksum(paths: Iterable[Path]) -> str:
    digest = hashlib.sha256()
    for path in sorted(paths):
        digest.update(path.name.encode() + path.read_bytes())
    return digest.hexdigest()


@functools.cache
def source_hash() -> str:
    return _checksum(path for pattern in KERNEL_SOURCES for path in _PACKAGE.glob(pattern))


def _homes() -> Iterator[Path]:
    if chosen := os.environ.get("NUMBA_CACHE_DIR"):
        yield Path(chosen) / "starbattle"
    yield _PACKAGE / "__pycache__"
    yield platformdirs.user_cache_path("starbattle", appauthor=False)


def _contents(folder: Path) -> bytes:
    return _checksum(folder.glob("*.nb[ic]")).encode()


def _is_sound(folder: Path) -> bool:
    """Numba trusts its files, and damaged machine code would crash the process."""
    try:
        return (folder / _SEAL).read_bytes() == _contents(folder)
    except OSError:
        return False


@contextlib.contextmanager
def shelf(entry: str, platform: str) -> Iterator[Shelf]:
    """A sound folder for an entry, read-only or not; or else an empty one, sealed afterwards."""
    key = hashlib.sha256(f"{source_hash()} {platform}".encode()).hexdigest()[:16]
    for folder in (home / f"kernels-{key}" / entry for home in _homes()):
        if _is_sound(folder):
            FOLDERS_USED.add(folder.parent)
            yield Shelf(folder, True)
            return
        with contextlib.ExitStack() as stack:
            try:
                folder.parent.mkdir(parents=True, exist_ok=True)
                # Take turns with other processes, so that one compiles and the rest load its work.
                lock(stack.enter_context((folder.parent / "lock").open("ab")).fileno(), wait=True)
                if not (is_stocked := _is_sound(folder)):
                    shutil.rmtree(folder, ignore_errors=True)
                    folder.mkdir()
            except OSError:
                continue
            yield Shelf(folder, is_stocked)
            if any(folder.glob("*.nbc")):
                with contextlib.suppress(OSError):
                    (folder / _SEAL).write_bytes(_contents(folder))
            FOLDERS_USED.add(folder.parent if _is_sound(folder) else None)
            return
    FOLDERS_USED.add(None)
    yield Shelf(None, False)
