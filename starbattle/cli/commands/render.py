"""`starbattle render`: draws boards as SVG, PNG or PDF pictures."""

import itertools
import sys
from pathlib import Path
from typing import Annotated

import typer

from ...board.cells import parse_cells
from ...errors import InputError
from ...formats.reader import Entry
from ...render.board_picture import BoardPicture, check_cell_and_line
from ...render.image import image_destination, image_kind, write_picture
from ..inputs import Boards, From, Source, Stars, Theme, carrying_on
from ..outputs import Force


def render(
    source: Source,
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", help="An .svg, .png or .pdf file; numbered for a pack."),
    ] = None,
    cell: Annotated[float, typer.Option(help="A cell's size, in pixels.")] = 48,
    line: Annotated[float, typer.Option(help="A region border's weight, in pixels.")] = 3,
    solution: Annotated[bool, typer.Option("--solution", help="Draw the stars too.")] = False,
    mono: Annotated[bool, typer.Option("--mono", help="Black and white.")] = False,
    label: Annotated[bool, typer.Option(help="Draw a puzzle's label above it.")] = True,
    theme: Theme = None,
    stars: Stars = None,
    format: From = None,
    force: Force = False,
) -> None:
    """Draw boards as pictures. Without -o, one board goes to standard output as SVG."""
    boards = Boards(source, stars, format)
    if output is not None:
        image_kind(output)  # A wrong name is refused before any board is read.
    check_cell_and_line(cell, line)
    themed = parse_cells("--theme", theme) if theme else ()

    def picture_of(entry: Entry) -> BoardPicture:
        picture = BoardPicture(
            entry.board, cell, line, label=entry.label if label else None, mono=mono
        ).with_theme(themed)
        if not solution:
            return picture
        from ...verify import solution_of  # OR-Tools is slow to load.

        return picture._replace(solution=solution_of(entry.board, entry.deadline))

    entries = iter(boards)
    opening = list(itertools.islice(entries, 2))
    if output is None:
        if len(opening) > 1:
            raise InputError(
                "the input holds several boards: pass -o FILE to get a file for each",
                code="several_boards",
            )
        for entry in opening:
            sys.stdout.write(picture_of(entry).svg())
        return
    for number, entry in enumerate(itertools.chain(opening, entries), 1):
        path = output.with_stem(f"{output.stem}-{number:04}") if len(opening) > 1 else output
        with carrying_on(entry):
            destination = image_destination(path, force, [boards.file])
            write_picture(picture_of(entry), destination)
