"""OUTPUT: what a command may write over."""

from pathlib import Path
from typing import Annotated

import typer

from ..errors import InputError

Output = Annotated[Path | None, typer.Option("--output", "-o", help="The file to write.")]
Force = Annotated[bool, typer.Option("--force", help="Overwrite the file.")]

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
