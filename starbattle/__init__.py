"""Star Battle puzzles, each proved unique by CP-SAT and rated by a ladder of human techniques.

The public names are in __init__.pyi. Each loads on first use, so that importing the package costs
neither Numba nor OR-Tools.
"""

import lazy_loader

from ._support.forks import NO_FORKING

__version__ = "2.0.0"

_load, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)


def __getattr__(name: str) -> object:
    with NO_FORKING:
        return globals().setdefault(name, _load(name))
