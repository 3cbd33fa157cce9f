"""Where compiled kernels are kept: a file for each entry, sealed with a checksum."""

import contextlib
import functools
import hashlib
import os
from collections.abc import Callable, Iterator
from pathlib import Path

import platformdirs

from ..files import lock

_PACKAGE = Path(__file__).parents[2]
# Every file whose code or constants reach a kernel.
KERNEL_SOURCES = (
    "board/grid.py",
    "ladder.py",
    "construct/**/*.py",
    "repairs/moves.py",
    "_support/jit/*.py",
    "techniques/**/*.py",
)

#: Where this process has found or left kernels. None stands for one that could not be kept.
FOLDERS_USED: set[Path | None] = set()


@functools.cache
def _folder_name(platform: str) -> str:
    digest = hashlib.sha256(platform.encode())
    for path in sorted(path for pattern in KERNEL_SOURCES for path in _PACKAGE.glob(pattern)):
        digest.update(path.name.encode() + path.read_bytes())
    return f"kernels-{digest.hexdigest()[:16]}"


def _homes() -> Iterator[Path]:
    if chosen := os.environ.get("NUMBA_CACHE_DIR"):
        yield Path(chosen) / "starbattle"
    yield _PACKAGE / "__pycache__"
    with contextlib.suppress(RuntimeError):  # The user may have no home folder.
        yield platformdirs.user_cache_path("starbattle", appauthor=False)


def _seal(path: Path, code: bytes) -> bytes:
    """It covers the names too, so that code for another CPU or kernel does not pass."""
    return hashlib.sha256(f"{path.parent.name}/{path.name}".encode() + code).hexdigest().encode()


def _sound_code(path: Path) -> bytes | None:
    """Damaged machine code would crash the process."""
    try:
        seal, _, code = path.read_bytes().partition(b"\n")
    except OSError:
        return None
    return code if seal == _seal(path, code) else None


def _claim(path: Path, stack: contextlib.ExitStack) -> bool:
    """Take turns at a file, so that one process compiles and the rest load its work."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        lock(stack.enter_context(path.with_suffix(".lock").open("ab")).fileno(), wait=True)
    except OSError:
        return False
    return True


def _look_up(
    entry: str, platform: str, stack: contextlib.ExitStack
) -> tuple[Path | None, bytes | None]:
    """The first file that has an entry's code or can be claimed for it, and any code in it."""
    for home in _homes():
        path = home / _folder_name(platform) / f"{entry}.kernel"
        if code := _sound_code(path):
            return path, code
        if _claim(path, stack):
            return path, _sound_code(path)  # Another process may have filled it in the meantime.
    return None, None


def _keep(path: Path, code: bytes) -> bool:
    try:
        path.write_bytes(_seal(path, code) + b"\n" + code)
    except OSError:  # The disk may be full.
        return False
    return True


def awaits_caching(entry: str, platform: str) -> bool:
    with contextlib.ExitStack() as stack:
        path, code = _look_up(entry, platform, stack)
        return path is not None and code is None


def cached(entry: str, platform: str, compiled: Callable[[bool], bytes]) -> bytes:
    """An entry's code from a cache, read-only or not. Else `compiled(whether it can be kept)`."""
    with contextlib.ExitStack() as stack:
        path, code = _look_up(entry, platform, stack)
        if code is None:
            code = compiled(path is not None)
            path = path if path and _keep(path, code) else None
        FOLDERS_USED.add(path.parent if path else None)
        return code
