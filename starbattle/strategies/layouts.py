"""Draws layouts of stars, which shrink to a regular one."""

from hypothesis import strategies as st

from .._support.deadline import Deadline
from ..board.cells import Cell, touching
from ..construct.rng import seeded
from ..construct.search import DraftSearch
from ..construct.steps.stars import StarSearch, place_stars
from .dice import WIDE_INTEGERS, Dice

_TRIES = 2000
_MOST_TRADES = 6


def regular_layout(size: int, stars: int) -> list[Cell]:
    """A layout that exists whenever any does."""
    return [
        (row, (2 * (row * stars + star) + (size % 2 == 0 and row < size // 2)) % size)
        for row in range(size)
        for star in range(stars)
    ]


def random_layout(size: int, stars: int, *seed: int) -> list[Cell] | None:
    """The result of a randomised search, which can end on any layout; None if it gives up."""
    search, progress = DraftSearch(size, stars, seeded("layout", *seed), Deadline()), StarSearch()
    search.draft.zone_quota[0] = size * stars
    is_placed = any(place_stars(search.draft, progress, search.stream) for _ in range(_TRIES))
    return list(search.solution()) if is_placed else None


def draw_layout(draw: st.DrawFn, dice: Dice, size: int, stars: int) -> tuple[Cell, ...]:
    """Nearly always a random layout. Shrinking turns it into one near to the regular layout.

    That one is the regular layout after some pairs of stars have traded columns. The trades are
    drawn for a random layout too, because Hypothesis never adds draws while it shrinks an example.
    """
    is_random = draw(WIDE_INTEGERS) > 0
    trades = draw(st.lists(WIDE_INTEGERS, max_size=_MOST_TRADES))
    if is_random and (found := random_layout(size, stars, *dice.chances, *trades)):
        return tuple(found)
    layout = regular_layout(size, stars)
    for number in trades:
        choice, first = divmod(number, len(layout))
        possible = [
            traded for second in range(len(layout)) if (traded := _traded(layout, first, second))
        ]
        layout = possible[choice % len(possible)]
    return tuple(sorted(layout))


def _traded(layout: list[Cell], first: int, second: int) -> list[Cell] | None:
    traded = list(layout)
    traded[first] = layout[first][0], layout[second][1]
    traded[second] = layout[second][0], layout[first][1]
    for place in (first, second):
        star = traded[place]
        if any(touching(star, other) for other in traded) or traded.count(star) > 1:
            return None
    return traded
