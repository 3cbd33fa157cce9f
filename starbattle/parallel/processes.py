"""Local worker processes.

Each worker is a fresh interpreter, which reads pickled tasks from one pipe and writes its replies
to another. A worker of multiprocessing imports the caller's main module. Ours do not, so a notebook
works, and so does a script with no `__main__` guard. A worker of loky can outlive a parent that is
killed, and its death fails the tasks of the whole pool. Ours end when their pipe closes, and the
task of one that dies is tried again.
"""

import contextlib
import os
import pickle
import queue
import subprocess
import sys
import threading
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any, ParamSpec, TypeVar

from .. import warming
from .._support.jit import load_compiler_if_needed, runs_machine_code
from ..errors import WorkerError

_Arguments = ParamSpec("_Arguments")
_Result = TypeVar("_Result")

_TRIES = 3
_STDOUT, _STDERR = 1, 2
# A worker writes this line before its first reply. The parent skips all output up to it, since
# start-up code such as sitecustomize may print.
_READY = b"starbattle worker ready\n"
_BOOT = (
    "import sys; sys.path[:] = sys.argv[2:]; "
    "from starbattle.parallel.processes import serve; serve(sys.argv[1])"
)


class ProcessPool(ThreadPoolExecutor):
    """Each thread hands its tasks to a process of its own, and replaces one that dies."""

    def __init__(self, workers: int, prepare: Callable[[], None] = warming.load_engine) -> None:
        """`prepare` is one of the functions of `warming`, for each new process to call."""
        super().__init__(workers)
        self._prepare = prepare.__name__
        self._processes: dict[int, subprocess.Popen[bytes]] = {}
        self._processes_lock = threading.Lock()
        self._closed = False
        self._settings = {"OPENBLAS_NUM_THREADS": "1"}
        if not runs_machine_code():  # Each worker would else warn again that it cannot compile.
            self._settings["NUMBA_DISABLE_JIT"] = "1"

    def submit(
        self,
        task: Callable[_Arguments, _Result],
        /,
        *args: _Arguments.args,
        **kwargs: _Arguments.kwargs,
    ) -> Future[_Result]:
        return super().submit(self._call, pickle.dumps((task, args, kwargs)))

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        """Stop at once: whatever is still running is no longer wanted."""
        with self._processes_lock:
            self._closed = True
            for process in self._processes.values():
                process.kill()
        super().shutdown(wait, cancel_futures=True)
        for process in self._processes.values():
            _reap(process)

    def _process(self) -> subprocess.Popen[bytes]:
        """The calling thread's process, which is started if the thread has none."""
        with self._processes_lock:
            if self._closed:
                raise WorkerError("the pack was closed")
            if is_new := (thread := threading.get_ident()) not in self._processes:
                self._processes[thread] = subprocess.Popen(
                    [sys.executable, "-c", _BOOT, self._prepare, *map(str, sys.path)],
                    stdin=subprocess.PIPE,
                    stdout=subprocess.PIPE,
                    env={**os.environ, **self._settings},
                    **_own_process_group(),
                )
            process = self._processes[thread]
        if is_new and process.stdout:
            any(line.endswith(_READY) for line in process.stdout)
        return process

    def _call(self, request: bytes) -> Any:
        for _ in range(_TRIES):
            process = self._process()
            assert process.stdin is not None and process.stdout is not None
            try:
                process.stdin.write(request)
                process.stdin.flush()
                succeeded, outcome = pickle.load(process.stdout)
            except (EOFError, OSError, pickle.UnpicklingError):
                with self._processes_lock:
                    _reap(self._processes.pop(threading.get_ident()))
                continue
            if succeeded:
                return outcome
            raise outcome
        raise WorkerError(
            f"a worker died {_TRIES} times running (exit status {process.returncode}): "
            "if memory is short, use fewer workers"
        )


def _own_process_group() -> dict[str, Any]:
    """Arguments for Popen that keep Ctrl-C from reaching a worker, so the parent handles it."""
    if sys.platform == "win32":
        return {"creationflags": subprocess.CREATE_NEW_PROCESS_GROUP}
    return {"start_new_session": True}


def _reap(process: subprocess.Popen[bytes]) -> None:
    with contextlib.suppress(OSError), process:
        process.kill()
    process.wait()


def serve(prepare: str) -> None:
    """The main function of a worker: call `warming.<prepare>`, then run tasks until the end."""
    requests: queue.SimpleQueue[Any] = queue.SimpleQueue()
    replies = os.fdopen(os.dup(_STDOUT), "wb")
    os.dup2(_STDERR, _STDOUT)
    replies.write(_READY)
    replies.flush()

    def listen() -> None:
        try:
            while True:
                requests.put(pickle.load(sys.stdin.buffer))
        finally:
            os._exit(0)  # The parent is gone, even if a task is under way.

    # On Windows, loading a compiled module can hang while a thread reads a pipe. So everything is
    # loaded before the listening thread starts.
    getattr(warming, prepare)()
    load_compiler_if_needed()
    threading.Thread(target=listen, daemon=True).start()
    while True:
        task, args, kwargs = requests.get()
        try:
            reply = True, task(*args, **kwargs)
        except Exception as error:
            reply = False, error
        try:
            pickle.dump(reply, replies)
            replies.flush()
        except OSError:
            os._exit(0)
