"""The picture that `hint` and `analyse` draw when they are given -o."""

import itertools
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ..errors import InputError
from ..formats.reader import Entry
from ..output.destination import Destination
from ..render.image import write_scene
from ..render.scene import Scene
from .inputs import Boards

if TYPE_CHECKING:
    pass


Picture = Annotated[
    Path | None, typer.Option("--output", "-o", help="Draw it: .svg, .png or .pdf.")
]
_CELL_PIXELS = 48


def entries_to_draw(boards: Boards, picture: Destination | None) -> Iterable[Entry]:
    """The boards to work on. A picture holds one board, so with a picture several are refused."""
    if picture is None:
        return boards
    entries = list(itertools.islice(boards, 2))
    if len(entries) > 1:
        raise InputError(
            "-o draws one board, and the input has more: drop it", code="several_boards"
        )
    return entries


def draw(scene: Scene, picture: Destination, described: str) -> None:
    write_scene(scene, picture, _CELL_PIXELS, described)
