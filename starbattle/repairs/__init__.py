"""Turn a flawed board into a proper puzzle by moving as few cells as can be found."""

from collections.abc import Collection, Iterable

import numpy as np

from .._support.arguments import one_of
from .._support.deadline import Deadline
from .._support.seeds import Seed, checked_seed
from ..board import Board
from ..board.cells import Cell, checked_cells
from ..board.grid import VOID, BoardLike, Grid, as_board
from ..board.rules import check_layout_exists
from ..construct.sizes import check_offered, difficulties
from ..errors import InputError
from ..puzzle import Puzzle
from ..techniques.catalogue import CHAIN, DIFFICULTIES, rungs_of
from .search import Repair


def repair(
    board: BoardLike,
    *,
    seed: Seed | None = None,
    difficulty: str | None = None,
    keep: Iterable[Collection[int]] = (),
    time_limit: float | None = None,
) -> Puzzle:
    """Mend a board that has several solutions, or none, or that needs guessing.

    Few cells change region, and no region splits. A board that is fine comes back unchanged.

    Args:
        board: A board or a puzzle.
        seed: Any integer or string; fresh if not given.
        difficulty: If given, the result has exactly this one.
        keep: Regions that must not change, each named by one of its cells.
        time_limit: Seconds allowed.

    Raises:
        InputError: No repair can exist, or an argument is wrong.
        BudgetError: The search gave up. For `time_limit` it is a `TimeLimitError`.

    >>> sb.prove(sb.repair(sb.Board(["AAAA", "BBBB", "CCCC", "DDDD"]))).verdict
    'unique'
    """
    return repair_by(as_board(board), Deadline(time_limit), seed, difficulty, keep)


def repair_by(
    plain: Board,
    deadline: Deadline,
    seed: Seed | None,
    difficulty: str | None,
    keep: Iterable[Collection[int]],
) -> Puzzle:
    check_layout_exists(plain.size, plain.stars)
    rungs = range(CHAIN + 1)
    if difficulty is not None:
        difficulty = one_of("difficulty", difficulty, DIFFICULTIES)
        check_offered(difficulty, difficulties(plain.size, plain.stars), plain.size, plain.stars)
        rungs = rungs_of(difficulty, plain.stars)
    kept = {int(plain.regions[cell]) for cell in checked_cells("keep", keep, plain.size)}
    if VOID in kept:
        raise InputError(
            "keep names a void cell: name a cell of the region to keep", code="bad_cell"
        )
    return Repair(plain, checked_seed(seed), rungs, kept, deadline).run()


def matching_regions(before: Board, after: Board) -> Grid:
    """For each region of a repair, its number before. They are matched by the cells they share."""
    shared = np.zeros((before.size + 1,) * 2, np.int64)
    np.add.at(shared, (before.regions, after.regions), 1)
    same = np.full(before.size + 1, VOID)
    for _ in range(before.size + 1):
        region, successor = divmod(int(shared.argmax()), before.size + 1)
        same[successor] = region if region < before.size else VOID
        shared[region, :] = shared[:, successor] = -1
    return same


def moved_cells(before: Board, after: Board) -> list[Cell]:
    """The cells that changed region."""
    is_moved = matching_regions(before, after)[after.regions] != before.regions
    return [(row, column) for row, column in np.argwhere(is_moved).tolist()]
