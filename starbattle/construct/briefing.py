"""Tells a draft what a recipe asks of it."""

from collections.abc import Sequence

from ..techniques.engine.state import UNLIMITED
from .boards import most_walls
from .draft import DIAGONAL, HALF_TURN, NO_SYMMETRY, QUARTER_TURN, Draft
from .recipe import Recipe
from .rng import Stream, below
from .shapes import Pocket, pockets
from .tactics import LOOKS

_SYMMETRIES = {
    None: (NO_SYMMETRY, 1),
    "half-turn": (HALF_TURN, 2),
    "quarter-turn": (QUARTER_TURN, 4),
    "diagonal": (DIAGONAL, 2),
}
_SHARE_NOISE = 1000


def set_design(draft: Draft, recipe: Recipe) -> None:
    if recipe.wishes.keys() & LOOKS:
        style = recipe.wishes.get("style")
        draft.is_designed, draft.is_maze, draft.slack = True, style == "maze", 1
        draft.symmetry, draft.order = _SYMMETRIES[recipe.wishes.get("symmetry")]
        draft.most_walls = (
            most_walls(recipe.size, recipe.stars) if style == "compact" else UNLIMITED
        )


def lay_out_zones(draft: Draft, recipe: Recipe) -> list[Pocket]:
    shapes = recipe.shapes
    limits = recipe.limits
    draft.smallest[:], draft.largest[:] = limits
    if not shapes:
        draft.zone_quota[0] = draft.side * draft.quota
        return []
    draft.shapes, draft.frozen = len(shapes), (1 << len(shapes)) - 1
    draft.zone_quota[: len(shapes)] = draft.quota
    draft.smallest[: len(shapes)] = draft.largest[: len(shapes)] = list(map(len, shapes))
    free = pockets(shapes, draft.side, draft.quota, limits)
    for zone, cells in enumerate([*shapes, *(pocket.cells for pocket in free)]):
        for cell in cells:
            draft.zone_of[cell] = zone
    return free


def share_out_regions(draft: Draft, free: Sequence[Pocket], stream: Stream) -> None:
    """Decide how many regions each pocket between the shapes holds, roughly by area."""
    first = draft.shapes
    if not free:
        return
    shares = [pocket.fewest for pocket in free]
    for _ in range(draft.side - first - sum(shares)):
        claims = [
            (below(stream, _SHARE_NOISE) * len(pocket.cells) // shares[n], n)
            for n, pocket in enumerate(free)
            if shares[n] < pocket.most
        ]
        shares[max(claims)[1]] += 1
    draft.zone_quota[first : first + len(free)] = [draft.quota * n for n in shares]
