"""`starbattle edit`: serves the editor's page until Ctrl-C."""

import signal
import threading
import time
import webbrowser
from pathlib import Path
from typing import Annotated

import typer

from ..._support.arguments import whole_number
from ..._support.extras import require
from ...warming import load_checks
from ..console import notice

_LAST_PORT = 65535


def edit(
    file: Annotated[
        Path | None, typer.Argument(metavar="[FILE]", help="The board to edit. It may be new.")
    ] = None,
    port: Annotated[int | None, typer.Option(help="The port to listen on (a free one).")] = None,
    no_browser: Annotated[
        bool, typer.Option("--no-browser", help="Only print the address.")
    ] = False,
) -> None:
    """Draw a board in the browser, and see at once what it settles."""
    if port is not None:
        whole_number("--port", port, 0, _LAST_PORT)
    require("flask", "edit", "the editor")
    # Flask and OR-Tools are slow to load.
    from ...editor.board_file import BoardFile
    from ...editor.server import serving
    from ...editor.state import Editor

    editor = Editor(BoardFile(file) if file else None)
    if editor.file:
        editor.file.open()  # A file that holds no board is refused before anything starts.
    usual_ending = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        with serving(editor, port) as address:
            print(f"The editor is at {address}", flush=True)
            notice("press Ctrl-C to stop")
            if not no_browser:
                # Some browsers do not return until they are closed.
                threading.Thread(target=_open_browser, args=[address], daemon=True).start()
            load_checks()
            while True:
                time.sleep(1)
    finally:
        signal.signal(signal.SIGTERM, usual_ending)
        if editor.unsaved:
            notice(f"this draft was not saved: {editor.unsaved}")


def _open_browser(address: str) -> None:
    if not webbrowser.open(address):
        notice("found no browser: open the address in one")
