"""Grids that are mostly dots or dashes: shapeless boards, drafts, and a player's marks.

The three look alike. A draft also has labels, for fewer regions than it has rows. A shapeless board
has only open cells, black cells and given stars. If its crosses or its stars are spread evenly over
the rows and columns, a grid is taken for an answer and not for a board.
"""

import itertools
from collections.abc import Iterator, Sequence

from .._support.words import counted
from ..board.cells import Cell
from ..board.grid import FREE_LABEL, MAX_SIZE, VOID_LABEL
from .grid import LONGEST_ROW, SMALLEST_SPARSE, Block, normalised, without_given
from .reading.found import Marks, cells_with
from .reading.text import Line, Lines
from .reading.tokens import Tokeniser, tokenisers

_OPEN = {FREE_LABEL, ".", "·", "_", "-2"}
_BLACK = {VOID_LABEL, "#", "X", "x", "-1"}
_GIVEN = {"*", "★"}
_STARS, _CROSSES = {*_GIVEN, *"QqOo♛1"}, {*"Xx+"}

Rows = list[list[str]]


def _squares(lines: Sequence[Line]) -> Iterator[tuple[Rows, Tokeniser]]:
    """Each way to split the first lines into a square. A line may begin with "#", a black cell."""
    for split in tokenisers(lines[0].text) if lines and len(lines[0].text) < LONGEST_ROW else ():
        size = len(split(lines[0].text))
        if SMALLEST_SPARSE <= size <= len(lines):
            rows = [split(line.text[:LONGEST_ROW]) for line in lines[:size]]
            if all(len(row) == size and all(row) for row in rows):
                yield rows, split


def _is_answer(cells: Sequence[Cell], size: int) -> bool:
    """Whether some cells give every row and column the same number, as an answer does."""
    counts = {sum(cell[axis] == line for cell in cells) for axis in (0, 1) for line in range(size)}
    return counts != {0} and len(counts) == 1


def shapeless_cells(rows: Sequence[Sequence[str]]) -> tuple[Rows, list[Cell]] | None:
    """The rows and given stars of a shapeless board, if that is what some labels are."""
    bare, given = without_given(rows)
    labels = {label for row in bare for label in row}
    if not labels & _OPEN or not labels <= _OPEN | _BLACK | _GIVEN:
        return None
    given += cells_with(bare, _GIVEN)
    if _is_answer(cells_with(bare, _CROSSES), len(rows)) or (
        labels & _GIVEN and _is_answer(given, len(rows))
    ):
        return None
    return [[VOID_LABEL if label in _BLACK else FREE_LABEL for label in row] for row in bare], given


def _draft_cells(rows: Rows) -> tuple[Rows, list[Cell]] | None:
    """The rows and given stars of a draft, if that is what some labels are."""
    bare, given = without_given(rows)
    labels = {label for row in bare for label in row}
    if len(labels & _OPEN) != 1 or labels <= _OPEN | _STARS - {"1"} | _CROSSES | _BLACK:
        return None
    cells = normalised([[FREE_LABEL if label in _OPEN else label for label in row] for row in bare])
    regions = {label for row in cells for label in row} - {FREE_LABEL, VOID_LABEL}
    return (cells, given) if len(regions) < len(rows) else None


def sparse_block_at(lines: Lines) -> Block | None:
    """The shapeless board or the draft that begins on the next line, if one does."""
    ahead = list(itertools.islice(lines.upcoming(), MAX_SIZE + 1))
    if not any(mark in line.text for line in ahead for mark in _OPEN):
        return None
    for rows, split in _squares(ahead):
        size, note = len(rows), ""
        after = ahead[size : size + 1]
        if any(
            not x.after_gap
            and len(split(x.text)) == size
            and set(split(x.text)) <= {*itertools.chain(*rows)}
            for x in after
        ):
            continue  # It has more rows than columns.
        if not (found := shapeless_cells(rows)) and (found := _draft_cells(rows)):
            drawn = len({*itertools.chain(*found[0])} - {FREE_LABEL, VOID_LABEL})
            note = f"read as a draft, with {drawn} of its {counted(size, 'region')} drawn" * (
                drawn < size - 1
            )
        if found:
            symbols = frozenset(itertools.chain(*rows))
            return Block(found[0], ahead[size - 1], split, found[1], note=note, symbols=symbols)
    return None


def is_position_on(board: Block, block: Block) -> bool:
    """Whether a grid that reads as a shapeless board is really the marks on the one above it.

    A player's crosses look like black cells. The grid is taken as marks if it crosses all of the
    board's black cells, which another board seldom does. Otherwise two of these three signs are
    needed: it crosses none of the black cells, it has stars, or it writes a cross differently from
    how the board writes a black cell.
    """
    black, crossed = (set(cells_with(each.rows, [VOID_LABEL])) for each in (board, block))
    if len(block.rows) != len(board.rows) or block.symbols & _BLACK - _CROSSES:
        return False
    signs = [not black & crossed, bool(block.given), not board.symbols & block.symbols & _BLACK]
    return black <= crossed or sum(signs) > 1


def marks_round_voids(lines: Sequence[Line], board: Block) -> Marks | None:
    """The marks in the next lines, if those are a grid of marks that repeats the board's voids."""
    voids = cells_with(board.rows, [VOID_LABEL])
    for rows, _ in _squares(lines) if voids else ():
        others = {*itertools.chain(*rows)} - _OPEN - (_BLACK - _CROSSES)
        is_copy = len(rows) == len(board.rows) and cells_with(rows, _BLACK - _CROSSES) == voids
        if is_copy and others and others <= _STARS | _CROSSES:
            return marks_in(lines, len(rows))
    return None


def marks_in(lines: Sequence[Line], size: int) -> Marks:
    """The player's marks in a grid of marks.

    A cross usually means "no star here". But some people write an answer with x for each star, so
    crosses are read as stars if they alone make a whole answer.
    """
    rows = next((rows for rows, _ in _squares(lines) if len(rows) == size), None)
    if rows is None:
        return Marks(unclear=list(itertools.product(range(size), range(size))))
    stars, crosses = cells_with(rows, _STARS), cells_with(rows, _CROSSES)
    return Marks(crosses) if not stars and _is_answer(crosses, size) else Marks(stars, crosses)
