"""The one file that the editor reads and writes."""

import contextlib
import hashlib
import itertools
import re
import threading
from pathlib import Path
from typing import Any

from ..board.grid import FREE_LABEL, Labelled
from ..errors import InputError
from ..formats.registry import format_of_path, written_format
from ..output.destination import Destination
from ..output.kinds import BOARDS
from .draft import draft_line, read_as_drawn, read_draft
from .opening import MOST_BYTES, SECONDS_PER_BOARD, Opened, first_board

#: These hold free cells and the setter's labels. A board that one refuses may fit the other.
_DRAFT_FORMATS = ["line", "grid"]
_OTHER_FORMATS = ["sbn", "url", "task", "pzprv3"]


class BoardFile:
    """Opens and saves the file, and never writes over a change that was made from outside.

    A revision is a digest of the file's content. The page sends the last one that it saw with
    each save, and the save is refused if the file now has another.
    """

    def __init__(self, path: Path) -> None:
        self.path = path
        self._saving = threading.Lock()

    def open(self) -> dict[str, Any]:
        content = self._content()
        if not content.strip():
            self._destination()  # A name that could never be saved to is refused now.
            return {"line": None, "notes": [], "revision": _revision(content)}
        opened = first_board(content, self.path.name)
        if not self._lossless_formats(content, opened):
            opened.notes.append(self._holds_more_message())
        return {**opened.for_page(), "revision": _revision(content)}

    def save(self, line: str, revision: str) -> str:
        """Write a draft in the format that the file has, and return the new revision."""
        with self._saving:
            old = self._content()
            self._check_revision(old, revision)
            content = self._written(line, self._formats_for(old))
            with self._destination().rewriting() as (held, stream):
                self._check_revision(held.read(MOST_BYTES), revision)  # Now the file is locked.
                stream.write(content)
        return _revision(content)

    def _destination(self) -> Destination:
        return Destination(self.path, BOARDS, force=True)

    def _content(self) -> bytes:
        """The file's first MOST_BYTES. A longer file holds several boards, and is never saved."""
        try:
            if self.path.exists() and not self.path.is_file():
                raise OSError("it is not a plain file")
            with self.path.open("rb") as stream:
                return stream.read(MOST_BYTES)
        except FileNotFoundError:
            return b""
        except (OSError, ValueError) as error:
            cause = getattr(error, "strerror", None) or error
            raise InputError(
                f"cannot read {self.path}: {cause}; check the path", code="cannot_read"
            ) from None

    def _check_revision(self, content: bytes, revision: str) -> None:
        if content and _revision(content) != revision:
            raise InputError(
                f"{self.path.name} was changed from outside: open its board to see it; "
                "to replace it all the same, then undo and save",
                code="file_exists",
            )

    def _holds_more_message(self) -> str:
        return (
            f"{self.path.name} holds more than this board, so it is never written over: "
            "download the draft, or copy its line"
        )

    def _formats_for(self, old: bytes) -> list[str]:
        """The formats to try in turn, for a file with this content."""
        if not old.strip():
            return self._formats_by_file_name()
        if formats := self._lossless_formats(old, first_board(old, self.path.name)):
            return formats
        raise InputError(self._holds_more_message(), code="cannot_write")

    def _formats_by_file_name(self) -> list[str]:
        named = format_of_path(self.path) or "line"
        return _DRAFT_FORMATS if named == "line" else [named]

    def _lossless_formats(self, content: bytes, opened: Opened) -> list[str]:
        """The formats to save in: the one that the file has, then those that its name suggests.

        The file's format is found by writing its board in each, and comparing the texts. If none
        matches, the file holds something more, such as a comment, and the list is empty.
        """
        entry = opened.entry
        try:
            named = self._formats_by_file_name()
        except InputError:  # The suffix, such as .png, is not that of a file of boards.
            return []
        if opened.has_more or entry.is_picture:
            return []
        bare = _without_layout(content)
        for name in dict.fromkeys([*_DRAFT_FORMATS, *_OTHER_FORMATS, *named]):
            with contextlib.suppress(InputError):
                if _without_layout(self._text(Labelled(entry.board, entry.labels), name)) == bare:
                    return [name, *named]
        # A board that was typed by hand may have other labels, or no numbers before its cells.
        cells = _without_layout("".join(map(str, itertools.chain(*entry.found.rows))).encode())
        heading = f"(?:{entry.board.size}){{0,2}}(?:{entry.board.stars})?"
        typed = re.fullmatch(rf"(?:([0-9]+x[0-9]+\.)|{heading}){re.escape(cells)}", bare)
        return ["line" if typed[1] else "grid", *named] if typed else []

    def _text(self, draft: Labelled, format: str) -> bytes:
        layout = written_format(format, self.path, time_limit=SECONDS_PER_BOARD)
        return (layout.file_text(draft).rstrip() + "\n" + layout.closing).encode()

    def _written(self, line: str, formats: list[str]) -> bytes:
        draft, drawn = read_draft(line), read_as_drawn(line)
        if formats[0] == "line" and FREE_LABEL in drawn.labels:
            return f"{draft_line(drawn)}\n".encode()  # The usual writer letters the free cells.
        for format in formats[:-1]:
            with contextlib.suppress(InputError):
                return self._text(draft, format)
        return self._text(draft, formats[-1])


def _revision(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def _without_layout(content: bytes) -> str:
    """The text in lower case, without spaces, commas or the * that marks a given star."""
    return re.sub(r"[\s,*]", "", content.decode("utf-8-sig", "replace")).casefold()
