"""The rules of the puzzle, and the check of an answer against them."""

import itertools
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import NamedTuple

from .._support.words import counted
from ..errors import DisagreementError, InputError
from .cells import Cell, checked_cells, touching
from .grid import VOID, Board, line_of
from .units import FREE_AREA, Unit, stars_in, unit_cells


class BrokenRule(NamedTuple):
    """A rule that some stars break. answers.py puts it into words."""

    rule: str
    #: The unit that has the wrong number of stars, or None for the other rules.
    unit: Unit | None
    cells: tuple[Cell, ...]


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


def broken_rules(board: Board, stars: Sequence[Cell]) -> Iterator[BrokenRule]:
    """The rules that a whole answer breaks. Its stars are on the board, and sorted."""
    yield from _misplaced_stars(board, stars)
    yield from (BrokenRule("given", None, (cell,)) for cell in board.given if cell not in stars)
    for unit, held in _stars_by_unit(board, stars):
        # If every other unit has its stars, the free area has too.
        if len(held) != board.stars and unit != FREE_AREA:
            yield BrokenRule(unit.kind, unit, held)


def is_answer(board: Board, stars: Iterable[Cell]) -> bool:
    return not any(broken_rules(board, sorted(stars)))


def lasting_faults(board: Board, stars: Sequence[Cell]) -> Iterator[BrokenRule]:
    """The broken rules that more stars cannot mend. The stars are on the board, and sorted."""
    yield from _misplaced_stars(board, stars)
    for unit, held in _stars_by_unit(board, stars):
        if len(held) > stars_in(board, unit):
            yield BrokenRule(unit.kind, unit, held)


def ruled_out(board: Board, stars: Collection[Cell]) -> set[Cell]:
    """The cells without a star that touch one, or lie in a unit that has all its stars."""
    cells: set[Cell] = set()
    for unit, held in _stars_by_unit(board, stars):
        is_full = len(held) >= stars_in(board, unit)
        for cell in unit_cells(board)[unit]:
            if is_full or any(touching(cell, star) for star in stars):
                cells.add(cell)
    return cells.difference(stars)


def _misplaced_stars(board: Board, stars: Sequence[Cell]) -> Iterator[BrokenRule]:
    times, regions = Counter(stars), board.regions
    yield from (BrokenRule("void", None, (cell,)) for cell in times if regions[cell] == VOID)
    yield from (BrokenRule("repeated", None, (cell,)) for cell in times if times[cell] > 1)
    for pair in itertools.combinations(times, 2):
        if touching(*pair):
            yield BrokenRule("touching", None, pair)


def _stars_by_unit(board: Board, stars: Iterable[Cell]) -> Iterator[tuple[Unit, tuple[Cell, ...]]]:
    starred = set(stars)
    for unit, members in unit_cells(board).items():
        yield unit, tuple(cell for cell in members if cell in starred)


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
