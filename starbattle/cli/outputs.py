"""OUTPUT: its format, and what a command may write over."""

import contextlib
import shutil
import sys
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Annotated

import typer

from .._support.arguments import one_of
from .._support.files import replacing
from ..board.grid import BoardLike, as_board
from ..errors import InputError
from ..formats.pack_record import version_for
from ..formats.registry import WRITE_FORMATS, Format, written_format

Output = Annotated[Path | None, typer.Option("--output", "-o", help="The file to write.")]
Steps = Annotated[bool, typer.Option("--steps", help="With --format json, add every step.")]
Force = Annotated[bool, typer.Option("--force", help="Overwrite the file.")]

_FORMATS = ("text", *WRITE_FORMATS)
FORMAT_HELP = f"One of {', '.join(_FORMATS)}."

_OPENINGS = {
    "html": (b"<!doctype html", b"<html"),
    "pdf": (b"%pdf",),
    "png": (b"\x89png",),
    "svg": (b"<svg", b"<?xml"),
}


def check_absent(path: Path | None, force: bool) -> None:
    if path is not None and path.is_file() and not force:
        raise InputError(f"{path} exists: pass --force to overwrite it", code="file_exists")


def check_kind(path: Path | None, kind: str, force: bool) -> None:
    """A file may take the place of an earlier one of its kind, and of no other without --force."""
    if path is None or force or not path.is_file():
        return
    with path.open("rb") as stream:
        opening = stream.read(256).lstrip().lower()
    if opening and not opening.startswith(_OPENINGS[kind]):
        raise InputError(
            f"{path} exists and is not {kind.upper()}: choose another name, or pass --force",
            code="file_exists",
        )


def chosen_format(name: str, steps: bool = False, **writing: object) -> Format | None:
    """None stands for pictures."""
    is_text = one_of("format", name, _FORMATS) == "text"
    return (
        None
        if is_text and not steps
        else written_format("line" if is_text else name, steps=steps, **writing)
    )


@contextlib.contextmanager
def written_to(path: Path | None, format: Format) -> Iterator[Callable[[BoardLike], None]]:
    """A way to write boards to standard output, or to a file that is made only if it gets some."""
    with contextlib.ExitStack() as stack:
        stream = stack.enter_context(replacing(path)) if path else sys.stdout.buffer
        written, version, bare = 0, 1, format._replace(opening="")
        # A document opens with its version, which is known only at its end.
        body = stack.enter_context(tempfile.TemporaryFile()) if format.opening else stream

        def write(source: BoardLike) -> None:
            nonlocal written, version
            body.write(bare.file_text(source, written).encode())
            written += 1
            if format.opening:
                version = max(version, version_for(as_board(source)))

        try:
            yield write
        finally:
            if written and format.opening:
                stream.write(format.of_version(version).opening.encode())
                body.seek(0)
                shutil.copyfileobj(body, stream)
                stream.write(f"{format.closing}\n".encode())
        if path and not written:
            raise InputError(
                f"{path} was not written: there was no board to put in it", code="no_puzzle"
            )
