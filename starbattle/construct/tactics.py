"""How the search goes about each kind of request. Seeds depend on every figure here."""

from typing import NamedTuple

from ..techniques.engine.state import UNLIMITED
from .moves import SMOOTH, SMOOTHING, WINDING
from .recipe import Recipe

LOOKS = frozenset({"symmetry", "style", "region_size"})

# Squeezing leads small or symmetric boards to the same few shapes, and frays the largest.
_VARY_UP_TO, _VARY_SYMMETRIC_UP_TO, _POLISH_FROM = 7, 9, 16
_ROOMY_FROM = {1: 17, 2: 14, 3: 16, 4: 19, 5: 22}


class Tactics(NamedTuple):
    #: Squeezing moves without success before a fresh start, for each row of the board.
    patience: int = 4
    #: One squeezing move in so many is a random nudge, roughening by up to `roughest`.
    nudge_one_in: int = 4
    roughest: int = SMOOTH
    most_shed: int = 12
    #: How strongly a region prefers stars that are close together.
    pull: int = 0
    #: The roughest move of each pass over the board, once it is solvable.
    reworking: tuple[int, ...] = ()


_PLAIN = Tactics()
# A design leaves fewer moves, and a fresh start costs more.
_BY_STYLE = {
    None: Tactics(patience=20, roughest=4, most_shed=8, pull=3),
    "compact": Tactics(patience=20, roughest=4, most_shed=8, pull=6),
    "maze": Tactics(patience=40, nudge_one_in=2, roughest=WINDING, most_shed=5, pull=5),
}
# With few stars for its size, a board needs thin regions between close stars.
_ROOMY = Tactics(patience=100, nudge_one_in=2, roughest=WINDING, pull=3)


def tactics_for(recipe: Recipe) -> Tactics:
    size, wishes = recipe.size, recipe.wishes
    tactics = _BY_STYLE[wishes.get("style")] if wishes.keys() & LOOKS else _PLAIN
    if size >= _ROOMY_FROM.get(recipe.stars, UNLIMITED):
        tactics = _ROOMY
    if "symmetry" in wishes and size <= _VARY_SYMMETRIC_UP_TO:
        return tactics._replace(reworking=(WINDING,) * 6 + (SMOOTH,))
    if size <= _VARY_UP_TO:
        return tactics._replace(reworking=(WINDING,))
    return tactics._replace(reworking=(SMOOTHING,)) if size >= _POLISH_FROM else tactics
