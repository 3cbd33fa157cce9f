"""The usual layout: regions are flooded outwards from the stars, and then their borders move.

steps/flood.py makes the first cut. Every later move hands a cell on a border to the region beside
it. This is the only layout that can keep to a design, such as a maze or a range of region sizes.
"""

from ..._support.jit import address_of
from ..constraints.region_size import SIZE_COST
from ..search import FLOOD_WORK
from ..sizes import region_limits
from ..steps.conform import conform, set_costs
from ..steps.flood import Flood, flood_regions
from ..steps.moves import LEVEL, WINDING, nudge, stir
from ..steps.settings import DESIGNED, PLAIN, WINDING_UP_TO, for_board
from ..steps.squeeze import squeeze_move
from .base import RegionLayout

#: The moves allowed, for each cell, to bring a new flood within its design.
_CONFORMING_MOVES = 4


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
