"""Keeps a fork from copying a lock that another thread holds."""

import os
import threading

#: Held while importing or compiling. A fork waits for it: the child would inherit Python's and
#: Numba's locks, but not the thread that frees them.
NO_FORKING = threading.RLock()

if hasattr(os, "register_at_fork"):
    os.register_at_fork(
        before=NO_FORKING.acquire,
        after_in_parent=NO_FORKING.release,
        after_in_child=NO_FORKING.release,
    )
