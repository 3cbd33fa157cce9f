"""A Dask cluster as the executor of a pack."""

import contextlib
import threading
from collections.abc import Iterator
from concurrent.futures import Executor
from typing import Any

from .._support.extras import require
from ..errors import WorkerError

#: Seconds to wait for the scheduler, and for a cluster with no workers to gain one.
PATIENCE = 10


@contextlib.contextmanager
def dask_executor(address: str) -> Iterator[tuple[Executor, int]]:
    """Connect to a scheduler. Yields its executor, and how many tasks it can run at once."""
    require("distributed", "dask", "a Dask scheduler")
    import distributed

    connect: Any = distributed.Client
    with contextlib.ExitStack() as stack:
        try:
            client = stack.enter_context(connect(address, timeout=PATIENCE, set_as_default=False))
            client.wait_for_workers(1, timeout=PATIENCE)
        except (OSError, ValueError) as error:
            raise WorkerError(
                f"cannot use the Dask scheduler at {address} ({error}): "
                "check that it is running and has a worker"
            ) from None
        except AssertionError:
            # An assertion in Dask fails if a message about another client's tasks arrives while
            # this client is connecting.
            raise WorkerError(f"the Dask scheduler at {address} was busy: try again") from None
        finished = threading.Event()
        stack.callback(finished.set)
        threading.Thread(
            target=_cancel_if_workers_vanish, args=(client, finished), daemon=True
        ).start()
        yield client.get_executor(pure=False), sum(client.nthreads().values())


def _cancel_if_workers_vanish(client: Any, finished: threading.Event) -> None:
    """Dask waits for ever when its last worker is gone. Cancel the tasks instead."""
    idle = 0
    with contextlib.suppress(Exception):  # If the client itself fails, so do its tasks.
        while idle < PATIENCE and not finished.wait(1):
            idle = 0 if client.nthreads() else idle + 1
        while not finished.is_set():
            client.cancel(_futures(client))
            finished.wait(1)


def _futures(client: Any) -> list[Any]:
    import distributed

    future: Any = distributed.Future
    return [future(key, client) for key in list(client.futures)]
