"""Adds split regions, voids, free cells or given stars to a classic board.

Shrinking takes these changes away again.
"""

import contextlib

import numpy as np
from hypothesis import strategies as st

from ..board.grid import FREE, VOID, Board
from ..errors import InputError


def with_strays(draw: st.DrawFn, board: Board, split: bool, voids: bool) -> Board:
    """Move some cells to any region if `split`, or make them void if `voids`.

    A cell's new region need not be next to it. No region loses its last cell.
    """
    grid, size = board.regions.copy(), board.size
    strays = st.integers(VOID if voids else 0, size - 1 if split else VOID)
    changes = st.dictionaries(st.integers(0, size * size - 1), strays, max_size=size)
    for cell, region in draw(changes).items():
        if grid.flat[cell] != VOID and (grid == grid.flat[cell]).sum() > 1:
            grid.flat[cell] = region
    return Board(grid, board.stars)


def with_free_cells(draw: st.DrawFn, board: Board) -> Board:
    """Remove some regions, or all of them, so that their cells are in no region."""
    every = list(range(board.size))
    undrawn = draw(st.one_of(st.lists(st.sampled_from(every), unique=True), st.just(every)))
    return Board(np.where(np.isin(board.regions, undrawn), FREE, board.regions), board.stars)


def with_given_stars(draw: st.DrawFn, board: Board) -> Board:
    """Add up to three given stars. They break no rule, but might not be part of any solution."""
    line = st.integers(0, board.size - 1)
    for cell in draw(st.lists(st.tuples(line, line), max_size=3)):
        with contextlib.suppress(InputError):
            board = Board(board.regions, board.stars, [*board.given, cell])
    return board
