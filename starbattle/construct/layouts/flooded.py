"""The usual layout: regions are flooded outwards from the stars, and then their borders move.

steps/flood.py makes the first cut. Every later move hands a cell on a border to the region beside
it. This is the only layout that can keep to a design, such as a maze or a range of region sizes.
"""

import math
from typing import TYPE_CHECKING

from ..._support.jit import address_of
from ..constraints.region_size import SIZE_COST
from ..search import FLOOD_WORK
from ..sizes import region_limits
from ..steps.conform import conform, set_costs
from ..steps.flood import Flood, flood_regions
from ..steps.moves import LEVEL, WINDING, nudge, stir
from ..steps.settings import DESIGNED, PLAIN, WINDING_UP_TO, for_board, with_free_stars
from ..steps.squeeze import squeeze_move
from .base import RegionLayout

if TYPE_CHECKING:
    from ..recipe import Recipe

#: The moves allowed, for each cell, to bring a new flood within its design.
_CONFORMING_MOVES = 4
# `is_cramped` uses the next four limits to choose the mazes whose squeeze frees the stars. A range
# of region sizes is *narrow* if it lies between half a row's worth of cells and two rows' worth.
#: For each star count, the smallest board that is chosen if it has a half-turn and a narrow range.
_CRAMPED_BY_BOTH_FROM = {1: 8, 2: 12}
#: The smallest board that is chosen if it has either a half-turn or a narrow range.
_CRAMPED_BY_EITHER_FROM = 14
#: The smallest board on which an easy or medium one-star maze is chosen for any narrow range.
_EASY_WITH_NARROW_RANGE_FROM = 11
#: On these smaller boards, such a maze is chosen if every region must have this many cells or more.
_EASY_SMALLEST_REGION_FROM = {9: 6, 10: 7}


def is_cramped(recipe: "Recipe") -> bool:
    """Whether a recipe is a maze with such strict limits that its squeeze should free the stars.

    To free the stars is to forget the placed solution, as steps/squeeze.py explains. That would
    speed up most designs with one or two stars, but it changes the puzzle that each seed gives. So
    it is done only for the mazes that otherwise take over 20 times as long as a plain puzzle.
    """
    design, size = recipe.design, recipe.size
    if design.get("style") != "maze" or recipe.stars not in _CRAMPED_BY_BOTH_FROM:
        return False
    # Given stars are part of the placed solution, so it must be kept. Shapes and voids already give
    # the ladder its first deductions.
    if recipe.shapes or design.keys() & {"given", "voids"}:
        return False
    fewest, most = design.get("region_size") or (1, size * size)
    is_narrow = size <= 2 * fewest and most <= 2 * size
    if is_narrow and _is_easy_without_small_regions(recipe, fewest):
        return True
    # These requests spend so long in hardening or tuning that a quicker squeeze gains little.
    if recipe.difficulty in ("expert", "extreme") or design.keys() & {"score", "hard_steps"}:
        return False
    limits = [design.get("symmetry") == "half-turn", is_narrow]
    if all(limits):
        return size >= _CRAMPED_BY_BOTH_FROM[recipe.stars]
    return any(limits) and size >= _CRAMPED_BY_EITHER_FROM


def _is_easy_without_small_regions(recipe: "Recipe", fewest: int) -> bool:
    """Whether an easy or medium one-star maze forbids the small regions that easy steps need."""
    if recipe.stars != 1 or recipe.difficulty not in ("easy", "medium"):
        return False
    if recipe.design.keys() & {"score", "symmetry"}:
        return False
    return recipe.size >= _EASY_WITH_NARROW_RANGE_FROM or fewest >= _EASY_SMALLEST_REGION_FROM.get(
        recipe.size, math.inf
    )


def stalls_near_the_end(recipe: "Recipe") -> bool:
    """Whether most squeezes of this recipe get stuck with only a few stars left to decide.

    Those stars have a second arrangement far from any border, which no border move rules out. A
    second squeeze that frees the stars can finish such a draft. That changes the puzzle that each
    seed gives, so it is done only for the board that gets stuck most often.
    """
    is_plain = not recipe.demands and not recipe.shapes
    is_quick_to_harden = recipe.difficulty not in ("expert", "extreme")
    return (recipe.size, recipe.stars) == (24, 5) and is_plain and is_quick_to_harden


class Flooded(RegionLayout):
    @classmethod
    def region_limits(cls, size: int, stars: int) -> tuple[int, int]:
        return region_limits(size, stars)

    def prepare(self) -> None:
        recipe, draft = self.recipe, self.search.draft
        draft.random_move, draft.stuck_move = address_of(nudge), address_of(squeeze_move)
        self.keeps_a_design = any(each.is_design for each in self.constraints)
        self.update_costs()
        usual = DESIGNED if self.keeps_a_design else PLAIN
        settings = next((each.settings for each in self.constraints if each.settings), usual)
        self.settings = for_board(settings, recipe.size, recipe.stars, draft.order > 1)
        if is_cramped(recipe):
            self.settings = with_free_stars(self.settings)
        if stalls_near_the_end(recipe):
            self.settings = self.settings._replace(patience=15, frees_stars_when_stuck=True)
        self._flood = Flood()
        self._flood.pull = self.settings.pull

    def update_costs(self) -> None:
        if self.keeps_a_design:
            costs = (cost for each in self.constraints for cost in each.costs(self.recipe))
            self._costs = [SIZE_COST, *costs]
            set_costs(self.search.draft, self._costs)

    def cut(self) -> bool:
        return flood_regions(self.search.draft, self._flood, self.search.stream)

    def finish_cut(self) -> bool:
        """Roughen the flood's borders, and see that its regions keep to their limits and design."""
        search = self.search
        draft, stream, cells = search.draft, search.stream, search.size**2
        if not self.keeps_a_design:
            if search.size <= WINDING_UP_TO:
                return stir(draft, stream, WINDING, 2 * cells)
            return stir(draft, stream, LEVEL, cells // 2)
        stir(draft, stream, LEVEL, cells // 2)
        excess = conform(draft, stream, _CONFORMING_MOVES * cells)
        if excess:
            search.work += FLOOD_WORK * cells * search.size
            self.near_miss.note_costs(self._costs, draft.cost_excess[: draft.costs].tolist())
        return not excess
