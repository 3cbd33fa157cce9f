"""The rules of the puzzle, and the check of an answer against them."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass

from .._support.words import counted
from ..errors import InputError
from .cells import Cell, cell_name, checked_cells, touching
from .grid import VOID, Board, BoardLike, as_board
from .units import unit_cells


def rule_text(board: Board) -> str:
    return (
        f"Place {counted(board.stars, 'star')} in every row, column and region. "
        "Stars never touch, even at a corner."
    )


@dataclass(frozen=True)
class Violation:
    """One broken rule. `rule` is "touching", "void", "row", "column" or "region"."""

    rule: str
    #: Which row, column or region, from 0; None for the other rules.
    index: int | None
    #: The stars involved.
    cells: tuple[Cell, ...]
    text: str

    def __str__(self) -> str:
        return self.text


def check_answer(board: BoardLike, stars: Iterable[Collection[int]]) -> list[Violation]:
    """List the rules that `stars` break on `board`. The list is empty when it is solved."""
    board = as_board(board)
    cells = checked_cells("stars", stars, board.size)
    regions = board.regions
    broken = [
        Violation("void", None, (cell,), f"the star at {cell_name(cell)} is on a void cell")
        for cell in cells
        if regions[cell] == VOID
    ]
    for place, first in enumerate(cells):
        for second in cells[place + 1 :]:
            if touching(first, second):
                text = f"the stars at {cell_name(first)} and {cell_name(second)} touch"
                broken.append(Violation("touching", None, (first, second), text))
    starred = set(cells)
    for unit, members in unit_cells(board).items():
        held = tuple(cell for cell in members if cell in starred)
        if len(held) != board.stars:
            text = f"{unit} has {counted(len(held), 'star')} and needs {board.stars}"
            broken.append(Violation(unit.kind, unit.number, held, text))
    return broken


def board_name(size: int, stars: int) -> str:
    return f"{size}x{size} with {counted(stars, 'star')}"


def check_layout_exists(size: int, stars: int) -> None:
    if size < 4 * stars:
        raise InputError(
            f"no star layout fits {board_name(size, stars)}: "
            f"the size must be at least {4 * stars}, four times the stars"
        )
