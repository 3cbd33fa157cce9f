"""What all the solutions of a board agree on; why it has none; and whether a design has few."""

import itertools
from collections.abc import Iterable, Sequence

from ortools.sat.python import cp_model

from ._support.deadline import Deadline
from .board.cells import Cell
from .board.grid import VOID, Board
from .board.looks import images
from .board.units import FREE_AREA, Unit, in_order, unit_cells
from .cp_sat.solving import Solution, is_surely_infeasible, run, solve
from .model import rules_of, rules_without_regions

# These are in CP-SAT's deterministic time, which counts work and not seconds.
_EFFORT_PER_UNIT = 0.2
_EFFORT_TO_COUNT = 0.5


def stars_in_solutions(board: Board, deadline: Deadline) -> tuple[set[Cell], set[Cell]]:
    """The cells that hold a star in every solution, and those that hold one in some.

    Each solve asks for a solution that would change either set, until there is none.
    """
    cells = set(itertools.product(range(board.size), range(board.size)))
    always, ever = cells, set[Cell]()
    with rules_of(board) as model:
        while (outcome := solve(model, board, deadline)).solution is not None:
            always, ever = always.intersection(outcome.solution), ever.union(outcome.solution)
            gained = model.stars_in(sorted(cells - ever))
            lost = [~star for star in model.stars_in(sorted(always))]
            model.add_bool_or([*gained, *lost])
    if not outcome.is_infeasible:
        raise deadline.error()
    return always & ever, ever


def some_solutions(board: Board, most: int, deadline: Deadline) -> list[Solution]:
    """All of a board's solutions, or else `most` of them."""
    solutions: list[Solution] = []
    with rules_of(board) as model:
        while len(solutions) < most:
            solution, is_infeasible = solve(model, board, deadline)
            if is_infeasible:
                break
            if solution is None:
                raise deadline.error()
            solutions.append(solution)
            model.forbid(solution)
    return solutions


def conflicting_units(board: Board, deadline: Deadline) -> tuple[Unit, ...]:
    """For a board with no solution, some units that cannot all have their stars.

    Each is dropped in turn, the lines first, if the rest are still soon shown to fail.
    """
    members, regions = unit_cells(board), board.regions

    def fails(units: list[Unit]) -> bool:
        with rules_without_regions(board.size, None) as model:
            model.add_star_count([cell for cell in model.star if regions[cell] == VOID], 0)
            for cell in board.given:
                model.add_bool_or(model.star[cell])
            for unit in units:
                model.add_star_count(members[unit], board.stars)
            return is_surely_infeasible(model, deadline, _EFFORT_PER_UNIT)

    kept = [unit for unit in in_order(members) if unit != FREE_AREA]
    # Whole kinds go first, which leaves an argument along one axis where there is one.
    groups = [[unit for unit in kept if unit.kind == kind] for kind in ("column", "row")]
    for group in [*groups, *([unit] for unit in kept)]:
        rest = [unit for unit in kept if unit not in group]
        if len(rest) < len(kept) and fails(rest):
            kept = rest
    return tuple(kept)


def too_few_placings(
    size: int,
    stars: int,
    needed: int,
    deadline: Deadline,
    *,
    symmetry: str | None,
    voids: Sequence[Cell],
    regions: Iterable[Sequence[Cell]],
) -> int | None:
    """The number of ways to place the stars, or None unless it is soon proved below `needed`.

    The stars have the `symmetry`, avoid the `voids`, and fill each of the `regions`.
    """
    count = 0

    def wants_more() -> bool:
        nonlocal count
        count += 1
        return count < needed

    with rules_without_regions(size, stars) as model:
        model.add_star_count(voids, 0)
        for cells in regions:
            model.add_star_count(cells, stars)
        if symmetry:
            for cell, star in model.star.items():
                model.add_implication(star, *model.stars_in(images([cell], size, symmetry)))
        response = run(model, deadline, wants_more, max_deterministic_time=_EFFORT_TO_COUNT)
    is_complete = response.status in (cp_model.OPTIMAL, cp_model.INFEASIBLE)
    return count if is_complete and count < needed else None
