"""The rules of the puzzle, and the check of an answer against them."""

from collections import Counter
from collections.abc import Collection, Iterable
from dataclasses import dataclass

from .._support.words import counted
from ..errors import DisagreementError, InputError
from .cells import Cell, cell_name, checked_cells, listed_cells, touching
from .grid import VOID, Board, BoardLike, as_board, line_of
from .units import FREE_AREA, unit_cells


@dataclass(frozen=True)
class Violation:
    """One broken rule, as `check_answer` reports it.

    Attributes:
        rule: "touching", "void", "repeated", "given", "row", "column" or "region".
        index: Which row, column or region, from 0; None for the other rules.
        cells: The stars involved.
        text: The same in words.

    >>> sb.check_answer(sb.loads("4x1.AABBABBCABCCDDDD"), [(0, 0), (1, 1)])[0].text
    'the stars at r1c1 and r2c2 touch'
    """

    rule: str
    index: int | None
    cells: tuple[Cell, ...]
    text: str

    def __str__(self) -> str:
        return self.text


def checked_marks(
    board: Board, stars: Iterable[Collection[int]], dots: Iterable[Collection[int]]
) -> tuple[list[Cell], list[Cell]]:
    """A player's stars and dots, each sorted. The stars include the board's given stars."""
    starred = sorted({*checked_cells("stars", stars, board.size), *board.given})
    dotted = checked_cells("dots", dots, board.size)
    if both := set(starred) & set(dotted):
        raise InputError(
            f"{min(both)} is both a star and a dot: give each cell one mark", code="bad_cell"
        )
    return starred, dotted


def check_answer(board: BoardLike, stars: Iterable[Collection[int]]) -> list[Violation]:
    """List the rules that an answer breaks. The list is empty when the board is solved.

    Args:
        board: A board or a puzzle.
        stars: (row, column) pairs, counted from 0. They include the given stars.

    Raises:
        InputError: `stars` is not pairs of integers, or one is off the board.

    >>> sb.check_answer(sb.loads("4x1.AABBABBCABCCDDDD"), [(0, 1), (1, 3), (2, 0), (3, 2)])[0].rule
    'region'
    """
    board = as_board(board)
    times = Counter(listed_cells("stars", stars, board.size))
    cells = list(times)
    regions = board.regions
    broken = [
        Violation("void", None, (cell,), f"the star at {cell_name(cell)} is on a void cell")
        for cell in cells
        if regions[cell] == VOID
    ]
    broken += [
        Violation(
            "repeated", None, (cell,), f"the star at {cell_name(cell)} is listed {count} times"
        )
        for cell, count in times.items()
        if count > 1
    ]
    for place, first in enumerate(cells):
        for second in cells[place + 1 :]:
            if touching(first, second):
                text = f"the stars at {cell_name(first)} and {cell_name(second)} touch"
                broken.append(Violation("touching", None, (first, second), text))
    starred = set(cells)
    broken += [
        Violation("given", None, (cell,), f"the given star at {cell_name(cell)} is missing")
        for cell in board.given
        if cell not in starred
    ]
    for unit, members in unit_cells(board).items():
        held = tuple(cell for cell in members if cell in starred)
        if len(held) != board.stars and unit != FREE_AREA:
            text = f"{unit} has {counted(len(held), 'star')} and needs {board.stars}"
            broken.append(Violation(unit.kind, unit.number, held, text))
    return broken


def board_name(size: int, stars: int) -> str:
    return f"{size}x{size} with {counted(stars, 'star')}"


def check_layout_exists(size: int, stars: int) -> None:
    if size < 4 * stars:
        raise InputError(
            f"no star layout fits {board_name(size, stars)}: "
            f"the size must be at least {4 * stars}, four times the stars",
            code="impossible",
        )


def disagreement(board: Board, what: str) -> DisagreementError:
    return DisagreementError(f"{what}. This is a bug; please report it with {line_of(board)}")
