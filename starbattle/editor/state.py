"""What one run of the editor holds."""

import secrets
import threading

from .board_file import BoardFile
from .jobs import Jobs


class Editor:
    def __init__(self, file: BoardFile | None) -> None:
        self.file, self.jobs = file, Jobs()
        self.secret = secrets.token_urlsafe(16)
        #: The newest `Stored` of web/storage.js. The server only hands it to the next page.
        self.stored: object = None
        #: The line of that record's draft, if it is not saved.
        self.unsaved = ""
        self._time, self._lock = 0, threading.Lock()

    def remember(self, record: object, unsaved: str, time: int) -> None:
        """Requests may overtake each other, so the page's own `time` says which is the newest."""
        with self._lock:
            if time >= self._time:
                self.stored, self.unsaved, self._time = record, unsaved, time
