"""Getting every pause out of the way at once."""

import functools
import importlib

from ._support.forks import NO_FORKING
from ._support.jit import load_all
from .ladder import Ladder
from .techniques.catalogue import LAST_SCAN


def load_ladder() -> None:
    """Load Numba and the scans: all that rating takes."""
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
