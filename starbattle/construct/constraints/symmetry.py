"""`symmetry`: the walls look the same after a turn or a reflection."""

import re
from typing import TYPE_CHECKING

from ..._support.arguments import one_of
from ...argument_names import argument
from ...board.grid import Board
from ...board.looks import SYMMETRY_TURNS, has_symmetry
from ...board.rules import board_name
from ...errors import InputError, impossible_if
from ..draft import DIAGONAL, HALF_TURN, QUARTER_TURN
from ..search import DraftSearch
from .base import Constraint, Option

if TYPE_CHECKING:
    from ..recipe import Recipe

# For each symmetry, the draft's number for it and the most cells in one of its orbits.
_IN_DRAFT = {
    "half-turn": (HALF_TURN, 2),
    "quarter-turn": (QUARTER_TURN, 4),
    "diagonal": (DIAGONAL, 2),
}


def refuse_mirror(symmetry: object, *, has_given_stars: bool) -> None:
    """Explain why a mirror is not among the symmetries, to someone who asks for one."""
    mirror = "mirror|left|top|horizontal|vertical|reflect"
    if isinstance(symmetry, str) and re.search(mirror, symmetry.lower()):
        raise InputError(
            "we make no puzzle that is its own left-right or top-bottom mirror image: without "
            "given stars its solution would be one too, and in the middle the stars would touch "
            f"or stand in one line; choose from {', '.join(SYMMETRY_TURNS)}",
            code=impossible_if(not has_given_stars),
        )


def _checked(name: str, value: object) -> str:
    return one_of(name, value, SYMMETRY_TURNS)


class Symmetry(Constraint):
    """A symmetry needs no cost to steer by, since each step treats a cell and its images alike."""

    cure, is_design = f"drop {argument('symmetry')}", True

    def region_limits(self, recipe: "Recipe", fewest: int, most: int) -> tuple[int, int]:
        # One region may have to run all along the diagonal.
        return fewest, max(most, 3 * recipe.size - 2) if self.value == "diagonal" else most

    def refuse(self, recipe: "Recipe") -> None:
        size, stars, name = recipe.size, recipe.stars, board_name(recipe.size, recipe.stars)
        # At this size the stars can lie in only two ways (see `lay_pinwheel`), and neither fits.
        if self.value == "diagonal" and size == 4 * stars:
            raise InputError(
                f"no star layout of {name} has diagonal symmetry, which the only "
                "solution of such a board would: choose another symmetry or size",
                code=impossible_if(recipe.has_symmetric_solution),
            )
        if self.value == "quarter-turn" and size * stars % 4 > size % 2:
            raise InputError(
                f"with a quarter-turn, {name} would hold its stars in fours, "
                "and one more only in a centre region of its own: change the size or the stars, "
                "or use half-turn",
                code=impossible_if(recipe.has_symmetric_solution),
            )

    def prepare(self, recipe: "Recipe", search: DraftSearch) -> None:
        search.draft.symmetry, search.draft.order = _IN_DRAFT[self.value]

    def is_met(self, recipe: "Recipe", board: Board) -> bool:
        return has_symmetry(board, self.value)


SYMMETRY = Option(f"Of the walls: {', '.join(SYMMETRY_TURNS)}.", _checked, Symmetry)
