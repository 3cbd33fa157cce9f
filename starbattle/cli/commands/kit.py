"""`starbattle kit`: writes the JavaScript hint kit."""

from pathlib import Path
from typing import Annotated

import typer

from ...language import LANGUAGES, catalogue_of
from ...play.kit import write_kit
from ..outputs import Force


def kit(
    output: Annotated[Path, typer.Option("--output", "-o", help="The folder to write.")],
    language: Annotated[
        list[str] | None,
        typer.Option(help=f"Only this one of {', '.join(LANGUAGES)}, or a catalogue; repeatable."),
    ] = None,
    force: Force = False,
) -> None:
    """Write a JavaScript module that gives hints in your own app."""
    write_kit(output, list(map(catalogue_of, language or LANGUAGES)), force, language or ())
