"""Where compiled kernels are kept."""

import contextlib
import functools
import hashlib
import os
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from ..locks import try_lock

_PACKAGE = Path(__file__).parents[2]
# Every file whose code or constants reach a kernel. Numba itself notices a change only in the
# file of the function that it caches, and would run stale callees.
KERNEL_SOURCES = (
    "board/grid.py",
    "ladder.py",
    "scale.py",
    "construct/*.py",
    "_support/jit/*.py",
    "techniques/**/*.py",
)


def source_hash() -> str:
    digest = hashlib.sha256()
    for pattern in KERNEL_SOURCES:
        for path in sorted(_PACKAGE.glob(pattern)):
            digest.update(path.name.encode() + path.read_bytes())
    return digest.hexdigest()[:16]


def _candidates() -> Iterator[Path]:
    if chosen := os.environ.get("NUMBA_CACHE_DIR"):
        yield Path(chosen) / "starbattle"
    yield _PACKAGE / "__pycache__"
    user_cache = os.environ.get("LOCALAPPDATA" if sys.platform == "win32" else "XDG_CACHE_HOME")
    with contextlib.suppress(RuntimeError):  # An account may have no home.
        yield Path(user_cache or Path.home() / ".cache") / "starbattle"


@functools.cache
def directory() -> Path | None:
    """The first writable cache folder for these sources, or None to go without."""
    name = f"kernels-{source_hash()}"
    for parent in _candidates():
        with contextlib.suppress(OSError):
            (parent / name).mkdir(parents=True, exist_ok=True)
            tempfile.TemporaryFile(dir=parent / name).close()
            return parent / name
    return None


@contextlib.contextmanager
def exclusive() -> Iterator[None]:
    """Take turns with other processes, so that one compiles and the rest load its work."""
    with contextlib.ExitStack() as stack:
        folder = directory()
        if folder is not None:
            with contextlib.suppress(OSError):
                lock = stack.enter_context((folder / "lock").open("ab"))
                while not try_lock(lock.fileno()):
                    time.sleep(0.02)
        yield
