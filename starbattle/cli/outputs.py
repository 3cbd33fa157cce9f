"""OUTPUT: its format, and writing boards to it."""

import contextlib
import shutil
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any, Protocol, TypeAlias

import typer

from .._support.arguments import one_of
from ..board.grid import BoardLike, as_board
from ..errors import InputError
from ..formats.pack_record import version_for
from ..formats.registry import WRITE_FORMATS, Format, written_format
from ..output.destination import Destination

Record: TypeAlias = dict[str, Any]

Output = Annotated[Path | None, typer.Option("--output", "-o", help="The file to write.")]
Steps = Annotated[bool, typer.Option("--steps", help="With --format json, add every step.")]
Force = Annotated[bool, typer.Option("--force", help="Overwrite the file.")]

_FORMATS = ("text", *WRITE_FORMATS)
FORMAT_HELP = f"One of {', '.join(_FORMATS)}."


def chosen_format(
    name: str, path: Path | None, steps: bool = False, **writing: object
) -> Format | None:
    """None stands for pictures."""
    is_text = one_of("format", name, _FORMATS) == "text"
    return (
        None
        if is_text and not steps
        else written_format("line" if is_text else name, path, steps=steps, **writing)
    )


class _Write(Protocol):
    def __call__(self, source: BoardLike, stored: Record | None, variant: str = "") -> None: ...


@contextlib.contextmanager
def written_to(file: Destination | None, format: Format) -> Iterator[_Write]:
    """A way to write boards to standard output, or to a file that is made only if it gets some.

    Each board comes with the record that it was read from and its variant's flag, if it has them.
    """
    with contextlib.ExitStack() as stack:
        stream = stack.enter_context(file.replacing()) if file else sys.stdout.buffer
        written, version, bare = 0, 1, format._replace(opening="")
        # A document opens with its version, which is known only at its end.
        body = stack.enter_context(tempfile.TemporaryFile()) if format.opening else stream

        def write(source: BoardLike, stored: Record | None, variant: str = "") -> None:
            nonlocal written, version
            body.write(bare.keeping(stored, variant).file_text(source, written).encode())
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
        if file and not written:
            raise InputError(
                f"{file.path} was not written: there was no board to put in it", code="no_puzzle"
            )
