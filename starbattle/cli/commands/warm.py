"""`starbattle warm`: compiles the kernels ahead of need."""

from ... import warming
from ..._support.jit.cache import FOLDERS_USED
from ..._support.words import printable
from ...errors import InputError
from ...techniques.catalogue import LAST_SCAN


def warm() -> None:
    """Compile every kernel now, so that no later run pauses."""
    with warming.compiling_on_two_cores(LAST_SCAN):
        warming.warm()
    if None in FOLDERS_USED:
        raise InputError(
            "no cache could be written: set NUMBA_CACHE_DIR to a writable folder",
            code="cannot_write",
        )
    print(
        printable(
            f"Ready. The kernels are in: {', '.join(map(str, FOLDERS_USED)) or 'plain Python'}"
        )
    )
