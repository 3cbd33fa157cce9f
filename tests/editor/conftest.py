import contextlib

import pytest

from starbattle.editor.board_file import BoardFile
from starbattle.editor.server import serving
from starbattle.editor.state import Editor


@pytest.fixture
def serve():
    """Starts an editor, for a file or for none, and gives its address."""
    with contextlib.ExitStack() as stack:
        yield lambda path=None: stack.enter_context(serving(Editor(path and BoardFile(path)), 0))
