"""Listens on the loopback address, for the length of a `with` block."""

import contextlib
import os
import socket
import threading
from collections.abc import Iterator

from werkzeug.serving import WSGIRequestHandler, make_server

from ..argument_names import argument
from ..errors import InputError
from .page import file_key
from .routes import make_app
from .state import Editor

_LOOPBACK = "127.0.0.1"
_USUAL_PORTS = range(20_000, 30_000)
_SECONDS_BETWEEN_POLLS = 0.1


class _QuietHandler(WSGIRequestHandler):
    timeout = 20  # Seconds that a connection may stay silent.
    disable_nagle_algorithm = True

    def log(self, type: str, message: str, *args: object) -> None:
        """A log of requests would bury the address, and repeat the secret."""


def _listener(port: int | None, editor: Editor) -> socket.socket:
    if port is None:
        # A browser has separate storage for each port. So a file gets the same port whenever
        # that is free, and a draft that was not saved comes back in the next run.
        usual = _USUAL_PORTS[int(file_key(editor.file), 16) % len(_USUAL_PORTS)]
        with contextlib.suppress(OSError):
            return socket.create_server((_LOOPBACK, usual))
    try:
        return socket.create_server((_LOOPBACK, port or 0))
    except OSError as error:
        cause = os.strerror(error.errno) if error.errno else error
        raise InputError(
            f"cannot listen on port {port}: {cause}; "
            f"choose another, or leave out {argument('port')}"
        ) from None


@contextlib.contextmanager
def serving(editor: Editor, port: int | None = None) -> Iterator[str]:
    """Serve on other threads, and give the page's address."""
    with _listener(port, editor) as listener:
        port = int(listener.getsockname()[1])
        host = f"{_LOOPBACK}:{port}".removesuffix(":80")
        app = make_app(editor, host)
        server = make_server(
            _LOOPBACK, port, app, threaded=True, request_handler=_QuietHandler, fd=listener.fileno()
        )
    thread = threading.Thread(
        target=server.serve_forever, args=[_SECONDS_BETWEEN_POLLS], daemon=True
    )
    thread.start()
    try:
        yield f"http://{host}/{editor.secret}/"
    finally:
        server.shutdown()
        editor.jobs.stop_all()
        thread.join()
