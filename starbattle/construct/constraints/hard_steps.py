"""`hard_steps`: the fewest steps that use the techniques of the puzzle's own difficulty."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from ..._support.arguments import positive_whole_number
from ..._support.words import a_square, counted
from ...argument_names import argument
from ...errors import InputError
from ...ladder import Ladder
from ...rating import Rating
from ...techniques.catalogue import difficulty_of, rungs_of
from .base import Miss, Option, SolveConstraint

if TYPE_CHECKING:
    from ..recipe import Recipe

#: The miss for each hard step that a solve lacks.
_MISSING_STEP = 10
#: The further miss for a hard step that comes when no cell is left open. An early hard step misses
#: by less, because it leaves more of the board in which to need others.
_LATE_STEP = 20


class HardSteps(SolveConstraint):
    cure = f"lower {argument('hard_steps')}"

    def refuse(self, recipe: "Recipe") -> None:
        if self.value > recipe.size**2:
            raise InputError(
                f"each step marks a cell, so {a_square(recipe.size)} solve cannot have "
                f"{self.value} of them: lower {argument('hard_steps')}",
                code="impossible",
            )

    def miss(self, recipe: "Recipe", ladder: Ladder) -> Miss:
        state, wanted, stars = ladder.state, self.value, recipe.stars
        rungs = rungs_of(recipe.difficulty or difficulty_of(state.hardest, stars), stars)
        steps = sum(map(ladder.rungs_used().count, rungs))
        if steps >= wanted:
            return Miss(0, False, steps)
        open_cells = int(state.cells_at_rung[rungs.start : rungs.stop].sum())
        lateness = _LATE_STEP * wanted - _LATE_STEP * open_cells // recipe.size**2
        return Miss(_MISSING_STEP * (wanted - steps) + lateness, True, steps)

    def is_met_by(self, recipe: "Recipe", rating: Rating, rungs_used: Sequence[int]) -> bool:
        hard = rungs_of(rating.difficulty, recipe.stars)
        return bool(sum(rung in hard for rung in rungs_used) >= self.value)

    def is_near(self, lowest: float, highest: float) -> bool:
        return bool(highest + 1 >= self.value)

    def describe(self, lowest: float, highest: float) -> str:
        return f"at most {counted(int(highest), 'hard step')}"


HARD_STEPS = Option(
    "The fewest steps that use the difficulty's own techniques.",
    positive_whole_number,
    HardSteps,
    int,
)
