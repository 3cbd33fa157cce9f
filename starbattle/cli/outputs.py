"""OUTPUT: its format, and what a command may write over."""

import contextlib
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Annotated

import typer

from .._support.arguments import one_of
from .._support.files import replacing
from ..errors import InputError
from ..formats.registry import WRITE_FORMATS, Format

Output = Annotated[Path | None, typer.Option("--output", "-o", help="The file to write.")]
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
        raise InputError(f"{path} exists: pass --force to overwrite it")


def check_kind(path: Path | None, kind: str, force: bool) -> None:
    """A file may take the place of an earlier one of its kind, and of no other without --force."""
    if path is None or force or not path.is_file():
        return
    with path.open("rb") as stream:
        opening = stream.read(256).lstrip().lower()
    if opening and not opening.startswith(_OPENINGS[kind]):
        raise InputError(
            f"{path} exists and is not {kind.upper()}: choose another name, or pass --force"
        )


def chosen_format(name: str) -> Format | None:
    """None stands for pictures."""
    return WRITE_FORMATS.get(one_of("format", name, _FORMATS))


@contextlib.contextmanager
def written_to(path: Path | None) -> Iterator[Callable[[str], object]]:
    """A way to write text to standard output, or to a file that is made only if it gets some."""
    if path is None:
        yield sys.stdout.write
        return
    with replacing(path) as stream:
        lengths = set()
        yield lambda text: lengths.add(stream.write(text.encode()))
        if not any(lengths):
            raise InputError(f"{path} was not written: there was no board to put in it")
