"""Identifies the tools that turn a kernel into machine code: this folder's modules, and Numba.

The compiler is imported only when a kernel is missing from the cache, which may be hours after the
rest. If an upgrade came in between, the code that it makes must not be filed under the old tools.
"""

import functools
import hashlib
import importlib
import importlib.util
import sys
from pathlib import Path


def _digest_of_this_folder() -> str:
    sources = sorted(Path(__file__).parent.glob("*.py"))
    return hashlib.sha256(b"".join(path.read_bytes() for path in sources)).hexdigest()


_FIRST_DIGEST = _digest_of_this_folder()
_has_changed = False


def note_import() -> None:
    """Each module of this folder that is imported late calls this, to detect an upgrade."""
    global _has_changed
    _has_changed |= _digest_of_this_folder() != _FIRST_DIGEST


def changed_between_imports() -> bool:
    """Whether this folder's files changed between the imports of two of its modules."""
    return _has_changed


def description() -> str:
    """This folder as it was first imported, and the Numba that is or would be imported."""
    is_imported = "numba" in sys.modules
    version = importlib.import_module("numba").__version__ if is_imported else _installed_numba()
    return repr((_FIRST_DIGEST, version))


@functools.cache
def _installed_numba() -> str:
    """Numba's version, found without importing Numba, which would slow every start."""
    spec = importlib.util.find_spec("numba")
    assert spec and spec.origin
    # An installer names this folder after the version. Asking `importlib.metadata` is the general
    # way, but importing that module takes longer than loading all the kernels does.
    records = list(Path(spec.origin).parents[1].glob("numba-*.dist-info"))
    if len(records) == 1:
        return records[0].stem.removeprefix("numba-")
    return str(importlib.import_module("importlib.metadata").version("numba"))
