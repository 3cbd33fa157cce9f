"""Redundant constraints, which follow from the rules and shorten the hardest proofs.

Take two neighbouring rows. Stars never touch, so each column has at most one star in those rows,
and no two neighbouring columns both have one. The two rows therefore act as a single strip of
*places*, one for each column, and a place is *taken* if either of its cells holds a star. The strip
holds the stars of both rows with a gap between each and the next, which leaves each star only a few
places. Two neighbouring columns form a strip in the same way.
"""

import functools
import itertools

from ortools.sat.python import cp_model

from ..board.grid import Board
from .star_model import StarModel


def _count_along(model: StarModel, taken: list[cp_model.IntVar], total: int) -> None:
    """Require that `total` places of a strip are taken, with no two of them side by side.

    The running count along the strip gets variables of its own. With them, CP-SAT can tell how
    early and how late in the strip the first star, the second star and so on can stand.
    """
    size, never = len(taken), model.new_bool_var("")
    model.add_bool_or(~never)

    @functools.cache
    def reached(count: int, place: int) -> cp_model.BoolVarT:
        """Whether at least `count` places are taken, from the start up to and including `place`.

        It is false if that many stars cannot fit so early, and true if the others could not all
        fit later. Only the cases in between need a variable.
        """
        if count > 0 and (count > total or place < 2 * (count - 1)):
            return never
        if count <= 0 or place >= size - 1 - 2 * (total - count):
            return ~never
        return model.new_bool_var("")

    model.add(cp_model.LinearExpr.sum(taken) == total)
    for count, place in itertools.product(range(1, total + 2), range(size)):
        here, before = reached(count, place), reached(count, place - 1)
        # In order, the clauses say that the count never falls, that it rises by at most one in two
        # places, that it rises only at a taken place, and that it does rise at a taken place.
        model.add_bool_or(~before, here)
        model.add_bool_or(~here, reached(count - 1, place - 2))
        model.add_bool_or(~here, before, taken[place])
        model.add_bool_or(~taken[place], ~reached(count - 1, place - 1), here)


def count_along_line_pairs(model: StarModel, board: Board) -> None:
    """Add the constraints of a strip for each two neighbouring rows, and each two such columns."""
    span = range(board.size)
    rows = [[model.star[row, column] for column in span] for row in span]
    columns = [[model.star[row, column] for row in span] for column in span]
    for lines in (rows, columns):
        for first, second in itertools.pairwise(lines):
            taken = [model.new_bool_var("") for _ in span]
            for either, one, other in zip(taken, first, second, strict=True):
                # Either the place is not taken, or just one of its two cells holds a star.
                model.add_exactly_one(~either, one, other)
            for neighbours in itertools.pairwise(taken):
                model.add_at_most_one(neighbours)
            _count_along(model, taken, 2 * board.stars)
