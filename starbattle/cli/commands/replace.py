"""`starbattle replace`: gives some puzzles of a pack fresh ones in their places."""

from pathlib import Path
from typing import Annotated

import typer

from ...board.symmetry import fingerprint
from ...pack import replacing
from ..inputs import TimeLimit


def replace(
    pack: Annotated[Path, typer.Argument(help="A jsonl or json pack.", show_default=False)],
    numbers: Annotated[list[int], typer.Argument(help="Which puzzles, counted from 1.")],
    exclude: Annotated[
        list[str] | None, typer.Option(help="Files, boards or ids to avoid.")
    ] = None,
    language: Annotated[
        str | None, typer.Option(help="Your own catalogue, if the steps were written with it.")
    ] = None,
    time_limit: TimeLimit = None,
) -> None:
    """Swap puzzles of a pack for fresh ones that fit their places."""
    fresh = replacing.replace(
        pack, numbers, exclude=exclude, language=language, time_limit=time_limit
    )
    for number, puzzle in zip(dict.fromkeys(numbers), fresh, strict=True):
        print(
            f"puzzle {number}: {puzzle.replaces[-1]} is replaced by {fingerprint(puzzle)}, "
            f"{puzzle.rating.difficulty}, score {puzzle.rating.score:g}"
        )
