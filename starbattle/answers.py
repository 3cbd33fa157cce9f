"""Checks a player's stars against the rules, and says in words which rules they break."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, field

from ._support.json_values import PlainFields
from .board.cells import Cell, listed_cells
from .board.grid import Board, BoardLike, as_board
from .board.rules import BrokenRule, broken_rules, lasting_faults
from .board.units import FREE_AREA, stars_in
from .language import Catalogue, Language, Message, catalogue_of, message


@dataclass(frozen=True)
class Violation(PlainFields):
    """One broken rule, as `check_answer` and `conflicts` report it.

    Attributes:
        rule: "touching", "void", "repeated", "given", "row", "column" or "region". On a draft,
            `conflicts` also has "free", for too many stars in the cells that have no region.
        index: Which row, column or region, from 0; None for the other rules.
        cells: The stars involved.
        text: What is wrong, in words.
        message: The text as data, as in a `Step`.

    >>> sb.check_answer(sb.loads("4x1.AABBABBCABCCDDDD"), [(0, 0), (1, 1)])[0].text
    'the stars at r1c1 and r2c2 touch'
    """

    rule: str
    index: int | None
    cells: tuple[Cell, ...]
    text: str
    message: Message = field(default_factory=dict, compare=False, repr=False)

    def __str__(self) -> str:
        return self.text


def check_answer(
    board: BoardLike, stars: Iterable[Collection[int]], language: Language | None = None
) -> list[Violation]:
    """List the rules that an answer breaks. The list is empty when the board is solved.

    Args:
        board: A board or a puzzle.
        stars: (row, column) pairs, counted from 0. They include the given stars.
        language: Of each violation's text, as for `explain`. Without it, English.

    Raises:
        InputError: `stars` is not pairs of integers, or one is off the board.

    >>> sb.check_answer(sb.loads("4x1.AABBABBCABCCDDDD"), [(0, 1), (1, 3), (2, 0), (3, 2)])[0].rule
    'region'
    """
    plain, words = as_board(board), catalogue_of(language)
    listed = listed_cells("stars", stars, plain.size)
    return [_violation(plain, listed, each, words) for each in broken_rules(plain, listed)]


def conflicts(
    board: BoardLike, stars: Iterable[Collection[int]], language: Language | None = None
) -> list[Violation]:
    """List the broken rules that more stars cannot mend, for a game that is still in progress.

    A row that lacks stars is no conflict, and one with too many is. The solution is not consulted,
    so the list tells a player nothing that the rules do not.

    Args:
        board: A board or a puzzle.
        stars: The stars so far, as (row, column) pairs from 0. Given stars are implied.
        language: Of each violation's text, as for `explain`. Without it, English.

    Raises:
        InputError: `stars` is not pairs of integers, or one is off the board.

    >>> board = sb.loads("4x1.AABBABBCABCCDDDD")
    >>> sb.conflicts(board, [(0, 0)])
    []
    >>> [each.text for each in sb.conflicts(board, [(0, 0), (0, 3)])]
    ['row 1 has 2 stars and needs 1']
    """
    plain, words = as_board(board), catalogue_of(language)
    listed = listed_cells("stars", stars, plain.size)
    listed = sorted([*listed, *set(plain.given).difference(listed)])
    return [_violation(plain, listed, each, words) for each in lasting_faults(plain, listed)]


def _violation(board: Board, stars: list[Cell], broken: BrokenRule, words: Catalogue) -> Violation:
    rule, unit, cells = broken
    if unit:
        need = stars_in(board, unit)
        said = message("violation.count", unit=[unit], count=len(cells), need=need)
    elif rule == "repeated":
        said = message("violation.repeated", stars=cells, count=stars.count(cells[0]))
    else:
        said = message(f"violation.{rule}", stars=cells)
    index = unit.number if unit and unit != FREE_AREA else None
    return Violation(rule, index, cells, words.phrase(said), said)
