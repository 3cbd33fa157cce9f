"""A draft as it passes between the page and the library: a line, in the setter's own letters."""

import itertools
from collections.abc import Iterable, Sequence

from ..board.cells import Cell
from ..board.grid import FREE_LABEL, REGION_LETTERS, Board, Labelled, line_of, region_count
from ..formats.line import read_line
from ..formats.reading.found import Found

_ALPHABET_LENGTH = 26


def read_draft(line: str) -> Labelled:
    found = read_line(line)
    return lettered(Board(found.rows, found.stars, found.given), found)


def read_as_drawn(line: str) -> Labelled:
    found = read_line(line)
    return as_drawn(Board(found.rows, found.stars, found.given), found)


def draft_line(draft: Labelled) -> str:
    return line_of(draft.board, "".join(draft.labels))


def lettered(board: Board, found: Found) -> Labelled:
    """The board with the labels that it was read with, as far as they are letters."""
    return with_letters(board, _labels_read(board, found))


def as_drawn(board: Board, found: Found) -> Labelled:
    """Like `lettered`, but free cells stay free even where they count as the last region."""
    pairs = zip(_labels_read(board, found), lettered(board, found).labels, strict=True)
    return Labelled(board, [label if label == FREE_LABEL else letter for label, letter in pairs])


def _labels_read(board: Board, found: Found) -> list[str]:
    labels = dict(zip(board.regions.ravel().tolist(), itertools.chain(*found.rows), strict=True))
    return [str(labels[region]) for region in range(region_count(board))]


def with_letters(board: Board, preferred: Sequence[str]) -> Labelled:
    """Label each region with its preferred letter, or an unused one if that cannot be had."""
    letters = list(REGION_LETTERS[: max(board.size, _ALPHABET_LENGTH)])
    chosen = []
    for label in map(str.upper, preferred):
        chosen.append(letters.pop(letters.index(label)) if label in letters else "")
    return Labelled(board, [letter or letters.pop(0) for letter in chosen])


def numbered(cells: Iterable[Cell], board: Board) -> list[int]:
    """Cells as the page numbers them: row by row, from 0."""
    return sorted(row * board.size + column for row, column in cells)
