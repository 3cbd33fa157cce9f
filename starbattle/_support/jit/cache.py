"""Where compiled kernels are kept: a folder for each entry, sealed with a checksum."""

import contextlib
import functools
import hashlib
import os
import shutil
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import platformdirs

from ..files import lock

_PACKAGE = Path(__file__).parents[2]
# Every file whose code or constants reach a kernel. Numba itself notices a change only in the
# file of the function that it caches, and would run stale callees.
KERNEL_SOURCES = (
    "board/grid.py",
    "ladder.py",
    "construct/**/*.py",
    "repairs/moves.py",
    "_support/jit/*.py",
    "techniques/**/*.py",
)
_SEAL = "checksum"

#: Where this process has found or left kernels. None stands for one that could not be kept.
FOLDERS_USED: set[Path | None] = set()


class Locator:
    """Points Numba at our folder. It follows the protocol of NUMBA_CACHE_LOCATOR_CLASSES.

    Numba's own locators pass over a folder that is read-only, and distrust a changed file time.
    """

    folder = Path()

    @classmethod
    def from_function(cls, function: Any, source_file: str) -> "Locator | None":
        return cls() if function.__module__.startswith("starbattle.") else None

    def get_cache_path(self) -> str:
        return str(self.folder)

    def ensure_cache_path(self) -> None:
        """`folder_for` has made it."""

    def get_source_stamp(self) -> str:
        return source_hash()

    def get_disambiguator(self) -> str:
        return "entry"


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
    with contextlib.suppress(RuntimeError):  # The user may have no home folder.
        yield platformdirs.user_cache_path("starbattle", appauthor=False)


def _contents(folder: Path) -> bytes:
    return _checksum(folder.glob("*.nb[ic]")).encode()


def _is_sound(folder: Path) -> bool:
    """Numba trusts its files, and damaged machine code would crash the process."""
    try:
        return (folder / _SEAL).read_bytes() == _contents(folder)
    except OSError:
        return False


def _claim(folder: Path, stack: contextlib.ExitStack) -> bool:
    """Make a folder ready to be filled, unless another process has filled it in the meantime."""
    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        # Take turns, so that one process compiles and the rest load its work.
        lock(
            stack.enter_context((folder.parent / f"{folder.name}.lock").open("ab")).fileno(),
            wait=True,
        )
        if not _is_sound(folder):
            shutil.rmtree(folder, ignore_errors=True)
            folder.mkdir()
    except OSError:
        return False
    return True


def _found_or_claimed(entry: str, platform: str, stack: contextlib.ExitStack) -> Path | None:
    key = hashlib.sha256(f"{source_hash()} {platform}".encode()).hexdigest()[:16]
    folders = (home / f"kernels-{key}" / entry for home in _homes())
    return next((each for each in folders if _is_sound(each) or _claim(each, stack)), None)


def has_empty_folder(entry: str, platform: str) -> bool:
    with contextlib.ExitStack() as stack:
        folder = _found_or_claimed(entry, platform, stack)
        return folder is not None and not _is_sound(folder)


@contextlib.contextmanager
def folder_for(entry: str, platform: str) -> Iterator[Path | None]:
    """A sound folder for an entry, read-only or not; an empty one; or None. It is then sealed."""
    with contextlib.ExitStack() as stack:
        folder = _found_or_claimed(entry, platform, stack)
        Locator.folder = folder or Path()
        yield folder
        if folder and not _is_sound(folder) and any(folder.glob("*.nbc")):
            with contextlib.suppress(OSError):
                (folder / _SEAL).write_bytes(_contents(folder))
        FOLDERS_USED.add(folder.parent if folder and _is_sound(folder) else None)
