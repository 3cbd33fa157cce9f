"""A board as an image file, in the format that the file's name asks for."""

from pathlib import Path

from .._support.extras import require
from .._support.files import FilePath, write_whole
from ..board.grid import BoardLike, as_board
from ..errors import InputError
from .scene import Scene
from .svg import description, picture_scene, scene_svg

_NEEDED_MODULE = {".svg": None, ".png": "PIL", ".pdf": "reportlab"}


def check_image_path(path: FilePath) -> str:
    """The suffix of `path`, if it names a format that can be written here."""
    suffix = Path(path).suffix.lower()
    if suffix not in _NEEDED_MODULE:
        raise InputError(f"cannot tell the format of {path}: end it in .svg, .png or .pdf")
    if module := _NEEDED_MODULE[suffix]:
        require(module, "book", f"writing {suffix}")
    return suffix


def write_image(
    board: BoardLike,
    path: FilePath,
    *,
    cell: float = 48,
    line: float = 3,
    solution: bool = False,
    time_limit: float | None = None,
) -> None:
    """Draw a board into a file.

    Args:
        board: A board or a puzzle.
        path: It ends in .svg, .png or .pdf.
        cell: A cell's size, in pixels.
        line: A region border's weight, in pixels.
        solution: Whether to draw the stars.
        time_limit: Seconds allowed for finding them.

    Raises:
        InputError: As for `to_svg`, or the file cannot be written.
        MissingExtraError: PNG and PDF need the `book` extra.

    >>> sb.write_image(sb.loads("4x1.AABBABBCABCCDDDD"), "board.png", cell=32)
    """
    check_image_path(path)
    scene = picture_scene(board, cell, line, solution, time_limit)
    write_scene(scene, path, cell, description(as_board(board)))


def write_scene(scene: Scene, path: FilePath, cell: float, described: str) -> None:
    suffix = check_image_path(path)
    if suffix == ".png":
        from .png import scene_png

        content = scene_png(scene, cell)
    elif suffix == ".pdf":
        from .pdf import scene_pdf

        content = scene_pdf(scene, cell)
    else:
        content = scene_svg(scene, cell, described).encode()
    write_whole(path, content)
