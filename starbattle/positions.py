"""A game in progress, read from a file, a text or a screenshot."""

import itertools
import logging
import os
from collections.abc import Sequence
from dataclasses import dataclass

from ._support.deadline import Deadline
from ._support.files import FilePath
from ._support.words import by_number, listed
from .board.cells import Cell, cell_name
from .board.colours import describe_colours
from .board.grid import VOID, Board
from .board.units import region_cells
from .choices import ReadFormat
from .errors import InputError
from .formats.reader import Entry, only_entry, read_source
from .formats.reading.found import Marks
from .formats.screenshots.judging import excess_of_stars, misread
from .model import prove_by
from .render.board_picture import BoardPicture
from .render.step_scene import position_scene
from .render.svg import NOTEBOOK_CELL, scene_svg

_MOST_SETS_TRIED = 200
# If a picture has no stars and at least this many dots, all on the solution's stars, then the dots
# are probably small stars that were misread.
_FEWEST_SUSPECT_DOTS = 3

logger = logging.getLogger("starbattle")


@dataclass(frozen=True)
class Position:
    """A board and a player's marks, as `load_position` returns them. A notebook draws both.

    Attributes:
        board: The `Board`.
        stars, dots: The marks, as sorted (row, column) pairs.
        unclear: Cells of a picture that hold something which is neither for sure.
        colours: The colour of each region in a picture, in hex; or empty.
        region_names: Those colours in English words, for `hint`; or None.

    >>> sb.load_position("661e5vCBfHUpN21W00000000000").dots
    ((0, 0),)
    """

    board: Board
    stars: tuple[Cell, ...] = ()
    dots: tuple[Cell, ...] = ()
    unclear: tuple[Cell, ...] = ()
    colours: tuple[str, ...] = ()
    region_names: tuple[str, ...] | None = None

    def _repr_svg_(self) -> str:
        scene = position_scene(self.board, self.stars, self.dots, (), self.colours)
        described = BoardPicture(self.board, stars=self.stars, dots=self.dots).description()
        return scene_svg(scene, NOTEBOOK_CELL, described)


def load_position(
    source: FilePath,
    *,
    stars: int | None = None,
    format: ReadFormat | None = None,
    time_limit: float | None = None,
) -> Position:
    """Read one board with the marks on it.

    If the board has one solution only once some of the stars are taken as given, they become
    its given stars, with a note to the "starbattle" logger.

    Args:
        source: The path of a file or a screenshot, or the text itself.
        stars, format, time_limit: As for `loads`.

    Raises:
        InputError: It holds no board, a faulty one, or several; or a picture may be misread.
        TimeLimitError: The time ran out.

    >>> sb.load_position("4 1\\nAABB\\nABBC\\nABCC\\nDDDD\\n\\nx.*.\\n....\\n....\\n....").stars
    ((0, 2),)
    """
    if not isinstance(source, str | os.PathLike):
        raise InputError(f"expected a file's path or a text, not {type(source).__name__}")
    return position_of(only_entry(read_source(source, stars, format, time_limit)))


def position_of(entry: Entry) -> Position:
    board, found, deadline = entry.board, entry.found, entry.deadline
    readings = found.marks or [Marks()]
    if len(readings[0].unclear) == board.size**2 and not entry.is_picture:
        raise InputError(
            f"{entry.place}: the marks do not fit the board: copy them again in full",
            code="damaged",
            line=entry.line,
        )
    has_marks = any(each.stars or each.dots for each in readings)
    proof = prove_by(board, deadline) if has_marks or entry.is_picture else None
    deadline.check()
    solution = proof.solutions[0] if proof and proof.verdict == "unique" else ()
    # The two dialects of SBN can both fit. A player's marks are mostly right.
    marks = min(readings, key=lambda marks: _mistakes(marks, solution) if solution else 0)
    if proof and proof.verdict == "multiple":
        board = _with_given_stars(board, marks, entry.place, deadline)
        if entry.is_picture and board is entry.board:
            raise misread(board, "what was read has several solutions").at(entry.place)
    if entry.is_picture:
        marks = _believable(board, marks, solution, entry.place)
    if marks.unclear:
        logger.warning("%s: %s unclear, and taken as unmarked", entry.place, _named(marks.unclear))
    colours = (
        tuple(found.colours[cells[0][0]][cells[0][1]] for cells in region_cells(board))
        if found.colours
        else ()
    )
    names = describe_colours(colours) if colours else None
    dots = (cell for cell in marks.dots if board.regions[cell] != VOID)
    return Position(
        board,
        tuple(sorted(marks.stars)),
        tuple(sorted(dots)),
        tuple(marks.unclear),
        colours,
        (names and tuple(names)) or None,
    )


def _believable(board: Board, marks: Marks, solution: Sequence[Cell], place: str) -> Marks:
    """A picture's marks. Far too many stars are refused, and suspect dots become unclear."""
    if excess := excess_of_stars(board, marks.stars):
        raise misread(board, excess).at(place)
    are_on_stars = len(marks.dots) >= _FEWEST_SUSPECT_DOTS and {*marks.dots} <= {*solution}
    if are_on_stars and not marks.stars:  # The game may draw its stars very small.
        return Marks(unclear=sorted([*marks.dots, *marks.unclear]))
    return marks


def _named(cells: Sequence[Cell]) -> str:
    return f"{listed(map(cell_name, cells))} {by_number(cells, 'is', 'are')}"


def _mistakes(marks: Marks, solution: Sequence[Cell]) -> int:
    return len({*marks.stars} - {*solution}) + len({*marks.dots} & {*solution})


def _with_given_stars(board: Board, marks: Marks, place: str, deadline: Deadline) -> Board:
    """The board with as few of the stars given as leave one solution, if any do."""
    counts = range(1, len(marks.stars))
    sets = itertools.chain.from_iterable(itertools.combinations(marks.stars, n) for n in counts)
    best, fewest = board, len(marks.stars) + len(marks.dots)
    for given in [*itertools.islice(sets, _MOST_SETS_TRIED), marks.stars] if marks.stars else ():
        try:
            tried = Board(board.regions, board.stars, [*board.given, *given])
        except InputError:
            continue
        proof = prove_by(tried, deadline)
        deadline.check()
        if proof.verdict == "unique" and (wrong := _mistakes(marks, proof.solutions[0])) < fewest:
            best, fewest = tried, wrong
            if not wrong:
                break
    if best is not board:
        taken = _named([cell for cell in best.given if cell not in board.given])
        logger.warning(
            "%s: the board has one solution only if %s given, so that is assumed", place, taken
        )
    return best
