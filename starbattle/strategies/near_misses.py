"""Finds the answers nearest to a board's solution that break one rule and keep all the others.

Moving a star at random nearly always breaks several rules at once, and then a validator that has
forgotten one of them still refuses the answer. So CP-SAT searches for these answers.
"""

import functools
from collections.abc import Sequence
from typing import NamedTuple

from ortools.sat.python import cp_model

from .._support.deadline import Deadline
from ..board.cells import Cell
from ..board.grid import VOID, Board
from ..board.units import FREE_AREA, unit_cells
from ..cp_sat.solving import run
from ..cp_sat.star_model import StarModel

#: The steps from a cell to the later cells that touch it: across, down, and the two diagonals.
DIRECTIONS = ((0, 1), (1, 0), (1, 1), (1, -1))

# These limits are in CP-SAT's deterministic time, which counts work. The first is for the nearest
# answer, and the second for any answer. Without the second, a 25x25 could take minutes.
_NEAREST_SEARCH = 0.2
_ANY_SEARCH = 2.0


class Fault(NamedTuple):
    """A rule to break. For "touching", the stars may touch only in the given directions."""

    rule: str
    directions: tuple[Cell, ...] = ()


def _break_touching(model: StarModel, fault: Fault) -> list[cp_model.IntVar]:
    """Forbid stars to touch, except in the fault's directions.

    Returns a flag for each pair of cells that may touch. A true flag puts a star on both.
    """
    flags = []
    for (row, column), star in model.star.items():
        for down, across in DIRECTIONS:
            other = model.star.get((row + down, column + across))
            if other is None:
                continue
            if (down, across) in fault.directions:
                flags.append(model.new_bool_var(""))
                model.add_bool_and(star, other).only_enforce_if(flags[-1])
            else:
                model.add_bool_or(~star, ~other)
    return flags


def _break_units(model: StarModel, board: Board, fault: Fault) -> list[cp_model.IntVar]:
    """Require the right number of stars in each unit, except in those that the fault is about.

    If the fault's rule is "row", for example, the rows are exempt. Returns a flag for each exempt
    unit. A true flag gives the unit a wrong number of stars.
    """
    flags = []
    for unit, cells in unit_cells(board).items():
        if unit.kind == fault.rule:
            flags.append(model.new_bool_var(""))
            held = cp_model.LinearExpr.sum(model.stars_in(cells))
            model.add(held != board.stars).only_enforce_if(flags[-1])
        elif unit != FREE_AREA:
            model.add_star_count(cells, board.stars)
    return flags


def _model_with(board: Board, fault: Fault) -> StarModel:
    """A model of the answers that have this fault and no other."""
    model = StarModel(board.size)
    breaches: list[cp_model.LiteralT] = [
        *_break_touching(model, fault),
        *_break_units(model, board, fault),
    ]
    regions = board.regions
    kept: dict[str, Sequence[cp_model.LiteralT]] = {
        "void": [~star for cell, star in model.star.items() if regions[cell] == VOID],
        "given": model.stars_in(board.given),
    }
    for rule, literals in kept.items():
        if rule == fault.rule:
            breaches += [~literal for literal in literals]
        else:
            model.add_bool_and(literals)
    model.add_bool_or(breaches)
    return model


@functools.lru_cache(maxsize=1024)  # Shrinking asks for the same answer many times.
def near_miss(
    board: Board, solution: Sequence[Cell], fault: Fault, moved: Sequence[Cell]
) -> tuple[Cell, ...] | None:
    """An answer with only this fault, and none of the stars in `moved`; None if none is found.

    It differs from the solution in as few cells as a brief search can manage.
    """
    if board.stars == 1 and fault.directions and all(0 in step for step in fault.directions):
        return None  # Two stars side by side would also overfill their row or column.
    model = _model_with(board, fault)
    model.add_bool_and(~star for star in model.stars_in(moved))
    # The distance from the solution is the number of its stars that the answer lacks, plus any
    # stars on voids. Other new stars need no count, since the rules fix the total outside voids.
    on_voids = [cell for cell in model.star if fault.rule == "void" and board.regions[cell] == VOID]
    left = len(solution) - cp_model.LinearExpr.sum(model.stars_in(solution))
    model.minimize(left + cp_model.LinearExpr.sum(model.stars_in(on_voids)))
    response = run(
        model, Deadline(), optimize_with_core=True, max_deterministic_time=_NEAREST_SEARCH
    )
    # If the search ran out of time, any answer will do, however far from the solution. This second
    # search is skipped while `moved` has stars, since the caller's retry without them is quicker.
    if response.status == cp_model.UNKNOWN and not moved:
        model.clear_objective()  # type: ignore[no-untyped-call]
        model.try_first(solution)
        response = run(model, Deadline(), max_deterministic_time=_ANY_SEARCH)
    is_found = response.status in (cp_model.OPTIMAL, cp_model.FEASIBLE)
    return model.starred(model.star, response) if is_found else None
