"""Draws layouts of stars, which shrink to a regular one."""

import itertools
import random

from .._support.deadline import Deadline
from .._support.seeds import derived_seed
from ..board.cells import Cell, touching
from ..board.symmetry import turned_cell
from ..construct.rng import seeded
from ..construct.search import DraftSearch
from ..construct.steps.stars import StarSearch, place_stars
from .dice import BYTE_VALUES, Dice

_TRIES = 2000
_ORIENTATIONS = 8
_MOST_TRADES = 3


def regular_layout(size: int, stars: int) -> list[Cell]:
    """A fixed pattern of stars, which obeys the rules at every size where any layout does."""
    return [
        (row, (2 * (row * stars + star) + (size % 2 == 0 and row < size // 2)) % size)
        for row in range(size)
        for star in range(stars)
    ]


def random_layout(size: int, stars: int, *seed: int) -> list[Cell] | None:
    """A layout from a random search, or None if the search gives up. Any layout is possible."""
    search, progress = DraftSearch(size, stars, seeded("layout", *seed), Deadline()), StarSearch()
    search.draft.zone_quota[0] = size * stars
    if not any(place_stars(search.draft, progress, search.stream) for _ in range(_TRIES)):
        return None
    # The search goes in reading order, and so hardly ever finds certain layouts. It finds their
    # rotations and reflections far more often.
    orientation = derived_seed("orientation", *seed) % _ORIENTATIONS
    return sorted(turned_cell(cell, size, orientation) for cell in search.solution())


def chosen_layout(dice: Dice, size: int, stars: int) -> tuple[Cell, ...]:
    """The layout that `dice` select. They must have a choice named "disorder".

    Nearly every value of that choice gives a random layout. Shrinking tries the lowest values
    first: 0 gives the regular layout, and each value up to `_MOST_TRADES` gives the regular layout
    after that many pairs of stars have traded columns.
    """
    disorder = dice.choose("disorder", BYTE_VALUES)
    if disorder > _MOST_TRADES and (found := random_layout(size, stars, dice.seed, disorder)):
        return tuple(found)
    layout = regular_layout(size, stars)
    for trade in range(min(disorder, _MOST_TRADES)):
        pairs = list(itertools.combinations(range(len(layout)), 2))
        random.Random(derived_seed(dice.seed, trade)).shuffle(pairs)
        layout = next(filter(None, (_traded(layout, *pair) for pair in pairs)), layout)
    return tuple(sorted(layout))


def _traded(layout: list[Cell], first: int, second: int) -> list[Cell] | None:
    """The layout after two stars trade columns; None if that breaks a rule or changes nothing."""
    traded = list(layout)
    traded[first] = layout[first][0], layout[second][1]
    traded[second] = layout[second][0], layout[first][1]
    for place in (first, second):
        star = traded[place]
        if any(touching(star, other) for other in traded) or traded.count(star) > 1:
            return None
    return traded if set(traded) != set(layout) else None
