"""Getting every pause out of the way at once."""

import contextlib
import functools
import importlib
import os
import subprocess
import sys
from collections.abc import Iterator

from ._support.cores import core_count
from ._support.forks import NO_FORKING
from ._support.jit import address_of, is_worth_precompiling, load_all
from ._support.jit.definition import Kernel
from .construct.steps.flood import flood_regions
from .construct.steps.harden import walk_randomly
from .construct.steps.moves import nudge
from .construct.steps.squeeze import squeeze_move, squeeze_on
from .construct.steps.stars import place_stars
from .ladder import Ladder
from .techniques.catalogue import CATALOGUE, LAST_SCAN
from .techniques.engine.finders import Scan


def load_ladder() -> None:
    """Load the scans: all that rating takes."""
    Ladder(careful=False).equip(LAST_SCAN)


def load_checks() -> None:
    """Load the ladder and OR-Tools."""
    importlib.import_module(".verify", __package__)
    load_ladder()


@functools.cache
def load_engine() -> None:
    """Load OR-Tools, and compile or load every kernel."""
    with NO_FORKING:
        from .generate import generate_puzzle  # OR-Tools is slow to load.

        importlib.import_module(".repairs", __package__)
        load_all()
        load_ladder()
        generate_puzzle(size=5, seed=0)


def _scans(ceiling: int) -> list[Kernel]:
    finders = (each.finder for each in CATALOGUE[: ceiling + 1])
    return [each.run for each in finders if isinstance(each, Scan)]


def take_over_numba() -> None:
    """For a process that is ours alone: hurry Numba's own machine code, which we never run."""
    os.environ.setdefault("NUMBA_OPT", "0")


def compile_scans_backwards(ceiling: int) -> None:
    take_over_numba()
    for scan in reversed(_scans(ceiling)):
        address_of(scan)


@contextlib.contextmanager
def compiling_on_two_cores(ceiling: int) -> Iterator[None]:
    """On a first run, a helper compiles the scans from the hardest down, while this process
    compiles the generator and then the scans from the easiest up. They meet in the cache."""
    if not is_worth_precompiling(_scans(ceiling)[-1]) or core_count() == 1:
        yield
        return
    code = f"from {__name__} import compile_scans_backwards as run; run({ceiling})"
    # It is in a session of its own, so that Ctrl-C reaches it only through this process.
    with subprocess.Popen(
        [sys.executable, "-P", "-c", code],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        start_new_session=True,
    ) as helper:
        try:
            for entry in (
                nudge,
                squeeze_move,
                place_stars,
                flood_regions,
                squeeze_on,
                walk_randomly,
            ):
                address_of(entry)
            yield
        finally:
            helper.kill()


def warm() -> None:
    """Compile or load everything that any later call needs, so that none of them pauses.

    Call it when an image is built, and when a server starts. It takes no arguments and raises
    nothing: where no cache can be written, it compiles for this process alone.

    >>> sb.warm()
    """
    load_engine()
    package = importlib.import_module(__package__)
    for name in package.__all__:
        getattr(package, name)
