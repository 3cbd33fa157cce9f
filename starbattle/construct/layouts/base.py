"""What the generator asks of a layout, and what the two layouts that have regions share."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, ClassVar

from ..._support.deadline import Deadline
from ...argument_names import argument
from ...board.grid import VOID, Board
from ...board.units import split_regions
from ...errors import InputError, impossible_if
from ...techniques.catalogue import COUNTING
from ..constraints.base import Constraint
from ..feasibility import feasible_pockets
from ..near_miss import NearMiss
from ..search import DraftSearch
from ..steps.settings import Settings
from ..steps.zones import Pocket, lay_out_zones

if TYPE_CHECKING:
    from ..recipe import Recipe


class Layout(ABC):
    """One way to make a board round stars that have been placed. Every recipe has exactly one.

    The class methods say what the layout can be asked for, and `make_recipe` calls them. An
    instance serves one search: it gives the draft its zones and its moves, and cuts each new draft.
    """

    has_regions: ClassVar[bool]
    #: The star count at every size, unless the caller gives one. None means the size decides.
    usual_stars: ClassVar[int | None] = None
    #: The advice to give if the search gives up.
    cure: ClassVar[str] = ""

    #: How to tune the squeezing and hardening of this layout's boards.
    settings: Settings
    #: Whether each move must keep to a design, as in steps/conform.py.
    keeps_a_design = False

    def __init__(
        self,
        recipe: "Recipe",
        search: DraftSearch,
        constraints: Sequence[Constraint],
        near_miss: NearMiss,
    ) -> None:
        self.recipe, self.search = recipe, search
        self.constraints, self.near_miss = constraints, near_miss
        lay_out_zones(search.draft, recipe.shapes, recipe.voids, recipe.pockets, recipe.limits)
        self.prepare()

    @classmethod
    def hardest_rungs(cls, size: int, stars: int, rungs: list[int]) -> list[int]:
        """The rungs that can be a puzzle's hardest, given those of a flooded board."""
        return rungs

    @classmethod
    def region_limits(cls, size: int, stars: int) -> tuple[int, int]:
        """The fewest and the most cells in a region, before any constraint changes them."""
        return 1, size * size

    @classmethod
    @abstractmethod
    def refuse(cls, recipe: "Recipe") -> None:
        """Raise InputError, quickly, if this layout cannot give the recipe a puzzle."""

    @classmethod
    def checked_pockets(cls, recipe: "Recipe", deadline: Deadline) -> tuple[Pocket, ...]:
        """The zones between a recipe's shapes and voids. InputError if no stars can suit them."""
        return feasible_pockets(recipe, deadline)

    @abstractmethod
    def prepare(self) -> None:
        """Set the draft up once, and above all give it its `random_move` and its `stuck_move`."""

    @abstractmethod
    def cut(self) -> bool:
        """Try once to give each cell its region, round the stars. False asks for a fresh start."""

    def finish_cut(self) -> bool:
        """Adjust a cut, once the constraints have changed it. False asks for a fresh start."""
        return True

    def after_squeeze(self) -> None:
        """Improve the look of a draft that the ladder can finish, so that the ladder still can."""
        return

    def update_costs(self) -> None:
        """Ask the constraints again what the moves should steer by, if this layout steers."""
        return

    @abstractmethod
    def is_met(self, board: Board) -> bool:
        """The final check that a board has this layout. It shares no logic with the search."""

    @staticmethod
    def refuse_beside(recipe: "Recipe", name: str, reasons: Mapping[str, str]) -> None:
        """Refuse a recipe that has any option in `reasons`, which says why each is ruled out."""
        for other, reason in reasons.items():
            if other in recipe.design or (other == "shapes" and recipe.shapes):
                raise InputError(
                    f"{name} cannot go with {argument(other)}, since {reason}: drop one of them",
                    code="conflicting_options",
                )


class RegionLayout(Layout):
    """A layout that divides the board into as many connected regions as it has rows."""

    has_regions = True

    @classmethod
    def refuse(cls, recipe: "Recipe") -> None:
        size, stars, symmetry = recipe.size, recipe.stars, recipe.design.get("symmetry")
        order = {"half-turn": 2, "quarter-turn": 4}.get(symmetry or "", 1)
        has_void_centre = size % 2 and recipe.void_count % order == 1
        is_certain: object = False
        if recipe.rungs[-1] == COUNTING and (recipe.design.get("given") or 0) < stars:
            reason = (
                f"counting begins from a row, column or region with all its {stars} stars: "
                f"raise {argument('given')}, or use one star"
            )
        elif 2 * recipe.void_count > size * size:
            reason = f"at most half the cells, {size * size // 2}, can be void: use fewer"
        elif recipe.void_count % order:
            # A region can ring a void centre, if its stars go round with the symmetry.
            is_certain = not has_void_centre or (stars % order and recipe.has_symmetric_solution)
            centre = ", and the generator keeps its centre open" * has_void_centre
            reason = (
                f"a {symmetry} takes voids round {order} at a time{centre}: "
                f"use a multiple of {order}, or drop {argument('symmetry')}"
            )
        elif symmetry == "quarter-turn" and size % 4 > 1:
            # More regions could ring the centre, if each held its stars in fours.
            is_certain = stars % 4 and recipe.has_symmetric_solution
            reason = (
                "a quarter-turn takes regions round in fours, with at most one in the centre, so "
                f"it needs a size such as 8, 9, 12 or 13, not {size}: change it, or use half-turn"
            )
        else:
            return
        raise InputError(reason, code=impossible_if(is_certain))

    def is_met(self, board: Board) -> bool:
        recipe = self.recipe
        if not recipe.demands and not recipe.shapes:
            return True  # A plain puzzle is so quick to make that this check would slow it.
        return bool((board.regions == VOID).sum() == recipe.void_count) and not split_regions(board)
