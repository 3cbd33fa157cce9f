"""Keeps compiled kernels on disk.

There is a folder for each platform, which here means a CPU together with the tools that compile
for it. In the folder, each entry has a file that is named by the key of its definition. The file
holds a checksum on its first line, and then the machine code.
"""

import contextlib
import hashlib
import os
from collections.abc import Callable, Iterator
from pathlib import Path

import platformdirs

from ..files import lock
from . import toolchain

_PACKAGE = Path(__file__).parents[2]

#: The folders where this process has found or left kernels. The set also holds None if a kernel
#: was compiled and could not be written anywhere.
FOLDERS_USED: set[Path | None] = set()


def _folder_name(platform: str) -> str:
    return f"kernels-{hashlib.sha256(platform.encode()).hexdigest()[:16]}"


def _homes() -> Iterator[Path]:
    """The places where a cache may be, in order of preference."""
    if chosen := os.environ.get("NUMBA_CACHE_DIR"):
        yield Path(chosen) / "starbattle"
    yield _PACKAGE / "__pycache__"
    with contextlib.suppress(RuntimeError):  # The user may have no home folder.
        yield platformdirs.user_cache_path("starbattle", appauthor=False)


def _checksum(path: Path, code: bytes) -> bytes:
    """The checksum covers the file's name too, so code for another CPU or kernel fails it."""
    return hashlib.sha256(f"{path.parent.name}/{path.name}".encode() + code).hexdigest().encode()


def _undamaged_code(path: Path) -> bytes | None:
    """The code in a file, or None if it is missing or damaged: damaged code would crash Python."""
    try:
        checksum, _, code = path.read_bytes().partition(b"\n")
    except OSError:
        return None
    return code if checksum == _checksum(path, code) else None


def _claim(path: Path, stack: contextlib.ExitStack) -> bool:
    """Lock a file until `stack` closes, so that one process compiles and the rest load its work.

    The result is False if the folder cannot be written.
    """
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        lock(stack.enter_context(path.with_suffix(".lock").open("ab")).fileno(), wait=True)
    except OSError:
        return False
    return True


def _look_up(
    key: str, platform: str, stack: contextlib.ExitStack
) -> tuple[Path | None, bytes | None]:
    """The first file that has an entry's code or can be claimed for it, and any code in it."""
    for home in _homes():
        path = home / _folder_name(platform) / f"{key}.kernel"
        if code := _undamaged_code(path):
            return path, code
        if _claim(path, stack):
            # Another process may have filled the file while this one waited for the lock.
            return path, _undamaged_code(path)
    return None, None


def _keep(path: Path, code: bytes) -> bool:
    try:
        path.write_bytes(_checksum(path, code) + b"\n" + code)
    except OSError:  # The disk may be full.
        return False
    return True


def awaits_caching(key: str, platform: str) -> bool:
    """Whether an entry is missing from the cache, and there is a place to keep it."""
    with contextlib.ExitStack() as stack:
        path, code = _look_up(key, platform, stack)
        return path is not None and code is None


def cached(key: str, platform: Callable[[], str], compiled: Callable[[bool], bytes]) -> bytes:
    """An entry's machine code, from the cache.

    On a miss, `compiled` makes the code, and is told whether the cache can be written. Compiling
    imports tools that may have been upgraded since this process started. The code is then used but
    not kept, which is why `platform` is asked again afterwards.
    """
    with contextlib.ExitStack() as stack:
        expected = platform()
        path, code = _look_up(key, expected, stack)
        if code is None:
            code = compiled(path is not None)
            has_same_tools = platform() == expected and not toolchain.changed_between_imports()
            path = path if path and has_same_tools and _keep(path, code) else None
        FOLDERS_USED.add(path.parent if path else None)
        return code
