"""What all the solutions of a board agree on; or why it has none."""

import itertools

from .._support.deadline import Deadline
from ..board.cells import Cell
from ..board.grid import VOID, Board
from ..board.units import FREE_AREA, Unit, in_order, unit_cells
from .rules import Model, rules_of, shared_rules, variables_of
from .solving import is_surely_infeasible, solve

_EFFORT_PER_UNIT = 0.2


def stars_in_solutions(board: Board, deadline: Deadline) -> tuple[set[Cell], set[Cell]]:
    """The cells that hold a star in every solution, and those that hold one in some.

    Each solve asks for a solution that would change either set, until there is none.
    """
    model, size = rules_of(board), board.size
    cells = set(itertools.product(range(size), range(size)))
    always, ever = cells, set[Cell]()
    while (outcome := solve(model, board, deadline)).solution is not None:
        always, ever = always.intersection(outcome.solution), ever.union(outcome.solution)
        never = sorted(cells - ever)
        model.any_of(
            [*variables_of(never, size), *(~each for each in variables_of(sorted(always), size))]
        )
    if not outcome.is_infeasible:
        raise deadline.error()
    return always & ever, ever


def conflicting_units(board: Board, deadline: Deadline) -> tuple[Unit, ...]:
    """For a board with no solution, some units that cannot all have their stars.

    Each is dropped in turn, the lines first, if the rest are still soon shown to fail.
    """
    size, members = board.size, unit_cells(board)
    fixed = Model(shared_rules(size, None))
    fixed.exactly(0, [place for place, region in enumerate(board.regions.flat) if region == VOID])
    for variable in variables_of(board.given, size):
        fixed.any_of([variable])

    def fails(units: list[Unit]) -> bool:
        model = Model(fixed)
        for unit in units:
            model.exactly(board.stars, variables_of(members[unit], size))
        return is_surely_infeasible(model, deadline, _EFFORT_PER_UNIT)

    kept = [unit for unit in in_order(members) if unit != FREE_AREA]
    # Whole kinds go first, which leaves an argument along one axis where there is one.
    groups = [[unit for unit in kept if unit.kind == kind] for kind in ("column", "row")]
    for group in [*groups, *([unit] for unit in kept)]:
        rest = [unit for unit in kept if unit not in group]
        if len(rest) < len(kept) and fails(rest):
            kept = rest
    return tuple(kept)
