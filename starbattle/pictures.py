"""The public functions that draw a board, with a player's marks or its solution.

render/ draws only what it is handed. Finding the solution to draw takes a proof, so that is done
here, above both.
"""

from collections.abc import Collection, Iterable

from ._support.arguments import true_or_false
from ._support.deadline import Deadline
from ._support.files import FilePath
from .board.grid import BoardLike, as_board
from .board.rules import checked_marks
from .puzzle import Puzzle
from .render.board_picture import BoardPicture, check_cell_and_line
from .render.image import image_destination, write_picture


def to_svg(
    board: BoardLike,
    *,
    cell: float = 48,
    line: float = 3,
    stars: Iterable[Collection[int]] = (),
    dots: Iterable[Collection[int]] = (),
    solution: bool = False,
    mono: bool = False,
    theme: Iterable[Collection[int]] = (),
    time_limit: float | None = None,
) -> str:
    """Draw a board as SVG text, which a notebook shows as a picture.

    Args:
        board: A board, or a puzzle, whose label is drawn above it.
        cell: A cell's size, in pixels.
        line: A region border's weight, in pixels.
        stars, dots: A player's marks, as (row, column) pairs from 0. They need not be right.
        solution: Whether to draw the solution's stars. Marks that disagree with it are then red.
        mono: Whether to draw in black and white. Wrong marks are then grey, not red.
        theme: Regions that share one colour, each named by one of its cells. The rest are pale.
        time_limit: Seconds allowed for finding the solution.

    Raises:
        InputError: A size is out of range, a mark is off the board, a cell has both marks, or
            the board has not exactly one solution to draw.

    >>> board = sb.loads("4x1.AABBABBCABCCDDDD")
    >>> sb.to_svg(board, stars=[(0, 2)], dots=[(0, 0), (0, 1)]).startswith("<svg")
    True
    """
    return _checked_picture(board, cell, line, stars, dots, solution, mono, theme, time_limit).svg()


def write_image(
    board: BoardLike,
    path: FilePath,
    *,
    cell: float = 48,
    line: float = 3,
    stars: Iterable[Collection[int]] = (),
    dots: Iterable[Collection[int]] = (),
    solution: bool = False,
    mono: bool = False,
    theme: Iterable[Collection[int]] = (),
    time_limit: float | None = None,
    force: bool = False,
) -> None:
    """Draw a board into a file.

    Args:
        board: A board, or a puzzle, whose label is drawn above it.
        path: It ends in .svg, .png or .pdf.
        cell: A cell's size, in pixels.
        line: A region border's weight, in pixels.
        stars, dots: A player's marks, as (row, column) pairs from 0. They need not be right.
        solution: Whether to draw the solution's stars. Marks that disagree with it are then red.
        mono: Whether to draw in black and white. Wrong marks are then grey, not red.
        theme: Regions that share one colour, each named by one of its cells. The rest are pale.
        time_limit: Seconds allowed for finding the solution.
        force: Replace the file even if starbattle did not write it.

    Raises:
        InputError: As for `to_svg`, or the file is someone else's or cannot be written.
        MissingExtraError: PNG and PDF need the `book` extra.

    >>> sb.write_image(sb.loads("4x1.AABBABBCABCCDDDD"), "board.png", cell=32)
    """
    destination = image_destination(path, force)
    picture = _checked_picture(board, cell, line, stars, dots, solution, mono, theme, time_limit)
    write_picture(picture, destination)


def _checked_picture(
    source: BoardLike,
    cell: float,
    line: float,
    stars: Iterable[Collection[int]],
    dots: Iterable[Collection[int]],
    with_solution: bool,
    mono: bool,
    theme: Iterable[Collection[int]],
    time_limit: float | None,
) -> BoardPicture:
    check_cell_and_line(cell, line)
    board = as_board(source)
    marks = checked_marks(board, stars, dots)
    picture = BoardPicture(board, cell, line, *marks, mono=true_or_false("mono", mono))
    picture = picture.with_theme(theme)
    if isinstance(source, Puzzle):
        picture = picture._replace(label=source.label)
    if not with_solution:
        return picture
    from .verify import solution_of  # OR-Tools is slow to load.

    return picture._replace(solution=solution_of(source, Deadline(time_limit)))
