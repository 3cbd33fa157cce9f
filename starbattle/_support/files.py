"""What readers and writers of files share: paths, locks, and the words for a failure."""

import errno
import os
from typing import TypeAlias

from ..errors import InputError

FilePath: TypeAlias = str | os.PathLike[str]


def cannot_write(path: FilePath, error: OSError) -> InputError:
    cause = f"{error.strerror or error}; check the folder and its free space"
    if error.errno == errno.ELOOP:
        cause = "its symbolic links go round in a loop; mend them, or choose another name"
    elif os.name == "nt" and isinstance(error, PermissionError):
        # Windows gives the same error for all three causes.
        cause = (
            "access is denied; close any program that has the file open, "
            "and check that neither it nor its folder is read-only"
        )
    return InputError(f"cannot write {path}: {cause}", code="cannot_write")


def lock(descriptor: int, *, wait: bool) -> bool:
    """Lock an open file until it is closed. False if someone else holds it."""
    import filelock  # It takes a tenth of a second to load.

    try:
        return filelock.lock_descriptor(descriptor, blocking=wait)
    except OSError:
        return True  # Some network paths have no locks, which is no reason to stop.
