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

#: Added to a solve's `Miss` for each step that comes before the step on the setter's regions.
_EARLY_STEP = 10


def with_only(board: Board, regions: Collection[int]) -> Board:
    """A draft that has only some of a board's regions, with its voids and given stars."""
    stays = np.isin(board.regions, [*regions, VOID])
    return Board(np.where(stays, board.regions, FREE), board.stars, board.given)


def unchanged_regions(before: Board, after: Board, among: Collection[int]) -> set[int]:
    """Which of the regions `among` are the same on both boards, as `after` numbers them."""
    found = set()
    for region in among:
        cells = before.regions == region
        if np.array_equal(after.regions == (successor := after.regions[cells][0]), cells):
            found.add(int(successor))
    return found


def opening_length(before: Board, after: Board, own: Collection[int], deadline: Deadline) -> int:
    """How many steps name only the setter's regions, before one names any other region.

    The steps are those that solve `after`, the repair of `before`. `own` holds the setter's regions
    as `before` numbers them, and one that the repair has changed no longer counts as the setter's.
    """
    ours, length = unchanged_regions(before, after, own), 0
    for deduction in deductions(solve(after, deadline)):
        named = Narrator(deduction, Wording(catalogue_of())).step().regions
        if not ours.issuperset(named):
            break
        length += bool(named)
    return length


def opening_rung(draft: Board, ceiling: int, deadline: Deadline) -> int:
    """The hardest rung that a solve of the draft uses, up to its first step that names a region.

    Raises InputError if the rungs up to `ceiling` find no such step.
    """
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
    """0 if the first step that names a region names only those in the bit mask `own`.

    Otherwise it is 1 more than the number of steps before the first at `rung` or above. The `own`
    regions have a step at `rung`, but the ladder takes every easier step first. So the fewer those
    are, the nearer the board is to opening on `own`. The ladder must have run in careful mode.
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
    """Asks that the solve begin on the recipe's shapes. `value` is their `opening_rung`."""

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
