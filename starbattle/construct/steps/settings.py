"""How the search goes about each kind of request. Seeds depend on every figure here."""

from typing import NamedTuple

from ...techniques.engine.state import UNLIMITED
from .moves import SMOOTH, SMOOTHING, WINDING

# Squeezing leads small or symmetric boards to the same few shapes, and frays the largest.
_VARY_UP_TO, _VARY_SYMMETRIC_UP_TO, _POLISH_FROM = 7, 9, 16
_ROOMY_FROM = {1: 17, 2: 14, 3: 16, 4: 19, 5: 22}


class Settings(NamedTuple):
    #: Squeezing moves without success before a fresh start, for each row of the board.
    patience: int = 4
    #: One squeezing move in so many is a random nudge, roughening by up to `roughest`.
    nudge_one_in: int = 4
    roughest: int = SMOOTH
    most_shed: int = 12
    #: How strongly a region prefers stars that are close together.
    pull: int = 0
    #: Whether hardening may wind the borders, even on a large board.
    winds: bool = False
    #: The roughest move of each pass over the board, once it is solvable.
    #: None leaves them to the board's size.
    reworking: tuple[int, ...] | None = None


PLAIN = Settings()
#: A design leaves fewer moves, and a fresh start costs more.
DESIGNED = Settings(patience=20, roughest=4, most_shed=8, pull=3)
# With few stars for its size, a board needs thin regions between close stars.
_ROOMY = Settings(patience=100, nudge_one_in=2, roughest=WINDING, pull=3)


def for_board(settings: Settings, size: int, stars: int, is_symmetric: bool) -> Settings:
    if settings.reworking is not None:
        return settings
    if size >= _ROOMY_FROM.get(stars, UNLIMITED):
        settings = _ROOMY._replace(winds=settings.winds)
    if is_symmetric and size <= _VARY_SYMMETRIC_UP_TO:
        return settings._replace(reworking=(WINDING,) * 6 + (SMOOTH,))
    if size <= _VARY_UP_TO:
        return settings._replace(reworking=(WINDING,))
    return settings._replace(reworking=(SMOOTHING,)) if size >= _POLISH_FROM else settings
