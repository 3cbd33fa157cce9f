"""How the search goes about each kind of request. Seeds depend on every figure here."""

from typing import NamedTuple

from ...techniques.engine.state import UNLIMITED
from .moves import SMOOTH, SMOOTHING, WINDING

#: Boards up to this size are hard only if their borders wind. Larger ones would look ragged.
WINDING_UP_TO = 9
# Squeezing leads small boards, and symmetric ones, to the same few shapes. So up to these sizes a
# solvable board is varied by random moves.
_VARY_UP_TO, _VARY_SYMMETRIC_UP_TO = 7, 9
#: Squeezing leaves boards from this size ragged, so their borders are smoothed.
_POLISH_FROM = 16
#: For each star count, the size from which a board has few stars for its area.
_ROOMY_FROM = {1: 17, 2: 14, 3: 16, 4: 19, 5: 22}


class Settings(NamedTuple):
    #: The squeezing moves allowed without progress before a fresh start, for each row of the board.
    patience: int = 4
    #: One squeezing move in this many is a random move, and not one aimed at a stuck region.
    nudge_one_in: int = 4
    #: How much such a random move may roughen a border.
    roughest: int = SMOOTH
    #: The most cells that a region gives away in one squeezing move.
    most_shed: int = 12
    #: Each rise of this many undecided cells makes a squeezing move e times less likely to be kept.
    cells_per_setback: int = 1
    #: Whether the squeeze forgets the placed stars, and ends with any solution. See squeeze.py.
    frees_stars: bool = False
    #: Whether a squeeze that gives up is followed by one with free stars, on the same draft.
    frees_stars_when_stuck: bool = False
    #: How strongly the flood prefers to give a region stars that are close together.
    pull: int = 0
    #: Whether hardening may wind the borders, even on a large board.
    winds: bool = False
    #: Passes of random moves to make once a board is solvable: the roughest move of each pass.
    reworking: tuple[int, ...] = ()


PLAIN = Settings()
#: A design allows fewer moves and makes a fresh start slower, so its search is more patient.
DESIGNED = Settings(patience=20, roughest=4, most_shed=8, pull=3)
# With few stars for its size, a board needs thin regions between close stars.
_ROOMY = Settings(patience=100, nudge_one_in=2, roughest=WINDING, pull=3)


def with_free_stars(settings: Settings) -> Settings:
    """The settings for a squeeze that forgets the placed stars, as squeeze.py explains.

    Such a squeeze can usually get past a point where it is stuck, so it is allowed more moves.
    """
    return settings._replace(frees_stars=True, patience=100, cells_per_setback=3)


def for_board(settings: Settings, size: int, stars: int, is_symmetric: bool) -> Settings:
    """The settings of a flooded board, adjusted to its size."""
    if size >= _ROOMY_FROM.get(stars, UNLIMITED):
        settings = _ROOMY._replace(winds=settings.winds)
    if is_symmetric and size <= _VARY_SYMMETRIC_UP_TO:
        return settings._replace(reworking=(WINDING,) * 6 + (SMOOTH,))
    if size <= _VARY_UP_TO:
        return settings._replace(reworking=(WINDING,))
    return settings._replace(reworking=(SMOOTHING,)) if size >= _POLISH_FROM else settings
