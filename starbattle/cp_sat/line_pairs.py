"""Redundant constraints, which follow from the rules and shorten the hardest proofs."""

import functools
import itertools

from ortools.sat.python import cp_model

from ..board.grid import Board
from .star_model import StarModel


def _count_along(model: StarModel, taken: list[cp_model.IntVar], total: int) -> None:
    """`total` of these places are taken, and no two side by side: say how far each can stand."""
    size, never = len(taken), model.new_bool_var("")
    model.add_bool_or(~never)

    @functools.cache
    def reached(count: int, place: int) -> cp_model.BoolVarT:
        """Whether `count` are taken up to this place."""
        if count > 0 and (count > total or place < 2 * (count - 1)):
            return never
        if count <= 0 or place >= size - 1 - 2 * (total - count):
            return ~never
        return model.new_bool_var("")

    model.add(cp_model.LinearExpr.sum(taken) == total)
    for count, place in itertools.product(range(1, total + 2), range(size)):
        here, before = reached(count, place), reached(count, place - 1)
        model.add_bool_or(~before, here)
        model.add_bool_or(~here, reached(count - 1, place - 2))
        model.add_bool_or(~here, before, taken[place])
        model.add_bool_or(~taken[place], ~reached(count - 1, place - 1), here)


def count_along_line_pairs(model: StarModel, board: Board) -> None:
    """Two neighbouring lines hold their stars in a row, with a gap after each."""
    span = range(board.size)
    rows = [[model.star[row, column] for column in span] for row in span]
    columns = [[model.star[row, column] for row in span] for column in span]
    for lines in (rows, columns):
        for first, second in itertools.pairwise(lines):
            taken = [model.new_bool_var("") for _ in span]
            for either, one, other in zip(taken, first, second, strict=True):
                model.add_exactly_one(~either, one, other)
            for neighbours in itertools.pairwise(taken):
                model.add_at_most_one(neighbours)
            _count_along(model, taken, 2 * board.stars)
