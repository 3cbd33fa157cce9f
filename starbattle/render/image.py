"""A board as an image file, in the format that the file's name asks for."""

from collections.abc import Iterable

from .._support.extras import require
from .._support.files import FilePath
from ..board.grid import BoardLike, as_board
from ..output.destination import Destination, Input
from ..output.kinds import PDF, PNG, SVG, Kind, kind_named
from .scene import Scene
from .svg import description, picture_scene, scene_svg

_NEEDED_MODULE = {PNG: "PIL", PDF: "reportlab"}


def image_kind(path: FilePath) -> Kind:
    """The kind of image that `path` names, if it can be written here."""
    kind = kind_named(path, SVG, PNG, PDF, needs_ending=True)
    if module := _NEEDED_MODULE.get(kind):
        require(module, "book", f"writing {kind.endings[0]}")
    return kind


def image_destination(path: FilePath, force: bool, inputs: Iterable[Input] = ()) -> Destination:
    return Destination(path, image_kind(path), force=force, inputs=inputs)


def write_image(
    board: BoardLike,
    path: FilePath,
    *,
    cell: float = 48,
    line: float = 3,
    solution: bool = False,
    time_limit: float | None = None,
    force: bool = False,
) -> None:
    """Draw a board into a file.

    Args:
        board: A board or a puzzle.
        path: It ends in .svg, .png or .pdf.
        cell: A cell's size, in pixels.
        line: A region border's weight, in pixels.
        solution: Whether to draw the stars.
        time_limit: Seconds allowed for finding them.
        force: Replace the file even if starbattle did not write it.

    Raises:
        InputError: As for `to_svg`, or the file is someone else's or cannot be written.
        MissingExtraError: PNG and PDF need the `book` extra.

    >>> sb.write_image(sb.loads("4x1.AABBABBCABCCDDDD"), "board.png", cell=32)
    """
    destination = image_destination(path, force)
    scene = picture_scene(board, cell, line, solution, time_limit)
    write_scene(scene, destination, cell, description(as_board(board)))


def write_scene(scene: Scene, destination: Destination, cell: float, described: str) -> None:
    if destination.kind is PNG:
        from .png import scene_png

        content = scene_png(scene, cell)
    elif destination.kind is PDF:
        from .pdf import scene_pdf

        content = scene_pdf(scene, cell)
    else:
        content = scene_svg(scene, cell, described).encode()
    destination.write(content)
