"""Advisory file locks, which the system frees when their process ends."""

import sys

if sys.platform == "win32":
    import msvcrt
    import os

    # Windows locks block readers too, so lock a byte far past any real content.
    _LOCKED_BYTE = 2**62

    def try_lock(descriptor: int) -> bool:
        """Lock an open file until it is closed. False if someone else holds it."""
        position = os.lseek(descriptor, 0, os.SEEK_CUR)
        os.lseek(descriptor, _LOCKED_BYTE, os.SEEK_SET)
        try:
            msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)
        except OSError:
            return False
        finally:
            os.lseek(descriptor, position, os.SEEK_SET)
        return True

else:
    import fcntl

    def try_lock(descriptor: int) -> bool:
        """Lock an open file until it is closed. False if someone else holds it."""
        try:
            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            return False
        except OSError:
            pass  # Some network file systems have no locks; that is no reason to stop.
        return True
