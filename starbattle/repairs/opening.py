"""`keep_opening`: the solve begins on the setter's own regions."""

from collections.abc import Collection, Sequence

import numpy as np

from .._support.deadline import Deadline
from ..argument_names import argument
from ..board.grid import FREE, VOID, Board
from ..construct.constraints.base import Miss, SolveConstraint
from ..construct.recipe import Recipe
from ..errors import InputError
from ..explanation.deduction import deductions
from ..explanation.narrator import Narrator, Wording
from ..ladder import Ladder, solve
from ..language import catalogue_of
from ..rating import Rating
from ..techniques.catalogue import TECHNIQUES
from ..techniques.counting import TOUCHING

#: The miss for each step that comes before the setter's regions have their turn.
_EARLY_STEP = 10


def with_only(board: Board, regions: Collection[int]) -> Board:
    """A draft that has only some of a board's regions, with its voids and given stars."""
    stays = np.isin(board.regions, [*regions, VOID])
    return Board(np.where(stays, board.regions, FREE), board.stars, board.given)


def unchanged_regions(before: Board, after: Board, among: Collection[int]) -> set[int]:
    """The regions of `after` that are exactly one of the regions `among` those of `before`."""
    found = set()
    for region in among:
        cells = before.regions == region
        if np.array_equal(after.regions == (successor := after.regions[cells][0]), cells):
            found.add(int(successor))
    return found


def opening_length(before: Board, after: Board, own: Collection[int], deadline: Deadline) -> int:
    """How many steps of the solve of `after` name `own` regions, before any names another."""
    ours, length = unchanged_regions(before, after, own), 0
    for deduction in deductions(solve(after, deadline)):
        named = Narrator(deduction, Wording(catalogue_of())).step().regions
        if not ours.issuperset(named):
            break
        length += bool(named)
    return length


def opening_rung(draft: Board, ceiling: int, deadline: Deadline) -> int:
    """The hardest rung up to the first step that names a region. InputError if there is none."""
    hardest = 0
    for deduction in deductions(solve(draft, deadline, ceiling)):
        hardest = max(hardest, deduction.rung)
        if Narrator(deduction, Wording(catalogue_of())).step().regions:
            return hardest
    raise InputError(
        f"your regions allow no first step by themselves, with techniques up to "
        f"{TECHNIQUES[ceiling]}: draw them tighter, ask for a harder difficulty, "
        f"or drop {argument('keep_opening')}",
        code="unsupported",
    )


def steps_too_early(ladder: Ladder, own: int, rung: int) -> int:
    """How far a careful solve is from opening on the regions in the mask `own`. 0 if it does.

    Those regions have a step at `rung`, so it counts the easier steps that the others give away.
    """
    state, rungs = ladder.state, ladder.rungs_used()
    for step in range(state.steps):
        region = int(state.step_unit[step]) - 2 * state.side
        is_region = region >= 0 and state.step_rule[step] != TOUCHING
        if named := int(state.step_regions[step]) | (1 << region if is_region else 0):
            if not named & ~own:
                return 0
            break
    return 1 + next((step for step, used in enumerate(rungs) if used >= rung), len(rungs))


class Opening(SolveConstraint):
    """Tunes a generated board to open on its shapes. The value is their `opening_rung`."""

    cure = f"drop {argument('keep_opening')}"

    def miss(self, recipe: Recipe, ladder: Ladder) -> Miss:
        early = steps_too_early(ladder, (1 << len(recipe.shapes)) - 1, self.value)
        return Miss(_EARLY_STEP * early, early > 0, early)

    def is_met_by(self, recipe: Recipe, rating: Rating, rungs_used: Sequence[int]) -> bool:
        return True  # A rating names no regions, so the caller checks `opening_length`.

    def is_near(self, lowest: float, highest: float) -> bool:
        return lowest <= 1

    def describe(self, lowest: float, highest: float) -> str:
        return "solves that open on other regions" if lowest else "your opening"
