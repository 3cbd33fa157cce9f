"""Points Numba's cache at a folder of our choosing."""

import contextlib
import functools
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import llvmlite.binding
import numba

from . import cache

# They serve the host program, should one of its threads compile at the same moment.
_NUMBAS_LOCATORS = "UserProvidedCacheLocator,InTreeCacheLocator,UserWideCacheLocator"


class Locator:
    """Follows the protocol of NUMBA_CACHE_LOCATOR_CLASSES.

    Numba's own locators pass over a folder that is read-only, and distrust a changed file time.
    """

    next_folder = ""

    def __init__(self) -> None:
        self._folder = self.next_folder

    @classmethod
    def from_function(cls, function: Callable[..., Any], source_file: str) -> "Locator | None":
        return cls() if function.__module__.startswith("starbattle.") else None

    def get_cache_path(self) -> str:
        return self._folder

    def ensure_cache_path(self) -> None:
        """The shelf has made it."""

    def get_source_stamp(self) -> str:
        return cache.source_hash()

    def get_disambiguator(self) -> str:
        return "entry"


@contextlib.contextmanager
def configured(setting: str, value: object) -> Iterator[None]:
    """Change one of Numba's settings for a moment, so that the host program keeps its own."""
    previous = getattr(numba.config, setting)
    setattr(numba.config, setting, value)
    try:
        yield
    finally:
        setattr(numba.config, setting, previous)


def caching_in(folder: Path) -> contextlib.AbstractContextManager[None]:
    Locator.next_folder = str(folder)
    others = numba.config.CACHE_LOCATOR_CLASSES or _NUMBAS_LOCATORS
    return configured("CACHE_LOCATOR_CLASSES", f"{__name__}.Locator,{others}")


@functools.cache
def platform() -> str:
    """Everything but the sources that machine code depends on."""
    name, features = numba.config.CPU_NAME, numba.config.CPU_FEATURES
    if name is None:
        name = llvmlite.binding.get_host_cpu_name()
    if features is None:
        features = llvmlite.binding.get_host_cpu_features().flatten()
    versions = sys.implementation.cache_tag, numba.__version__
    return repr((*versions, llvmlite.binding.get_process_triple(), name, features))
