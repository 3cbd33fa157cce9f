"""Draws boards: with any number of solutions, with some, or with one or two.

Each begins as a simple board, and then some random moves shift its borders. Fewer moves leave it
simpler, which is how it shrinks. A board that is made to have one solution or two is called tight.
"""

import functools

import numpy as np

from .._support.deadline import Deadline
from ..board.grid import Board
from ..construct.draft import MOST_STARS, index_regions, settle
from ..construct.recipe import make_recipe
from ..construct.rng import seeded
from ..construct.search import DraftSearch
from ..construct.sizes import SIZES
from ..construct.steps.flood import Flood, flood_regions
from ..construct.steps.harden import Guesses, dead_ends
from ..construct.steps.moves import WINDING, nudge, stir
from ..construct.steps.stars import StarSearch, place_stars
from ..generate import Generation
from ..techniques.catalogue import BANDS
from .layouts import regular_layout

_TRIES = 200
_MOST_DEAD_ENDS = 30
_SQUEEZED_UP_TO = 14
_MOST_STIRRED_CELLS = 150
_PERCENT_PER_SWEEP = 15

#: The kinds of board, plainest first.
ANY, SOLVABLE, ONE_SOLUTION, TWO_SOLUTIONS = range(4)


@functools.lru_cache(maxsize=64)  # Shrinking asks for the same board many times.
def random_board(kind: int, size: int, stars: int, seed: int, percent: int) -> Board:
    """A board of one of the kinds above, after `percent` of the most moves that its size allows.

    A percentage, unlike a count of moves, keeps its meaning when the size shrinks.
    """
    moves = percent * min(size * size, _MOST_STIRRED_CELLS) // _PERCENT_PER_SWEEP
    if kind >= ONE_SOLUTION and can_be_tight(size, stars):
        return tight_board(size, stars, seed, moves // 2, 1 + (kind == TWO_SOLUTIONS))
    make = any_board if kind == ANY or size < 4 * stars else solvable_board
    return make(size, stars, seed, 4 * moves)


def _stripes(size: int, stars: int, seed: int) -> DraftSearch:
    search = DraftSearch(size, stars, seeded("sample", seed), Deadline())
    search.regions()[:] = np.arange(size)[:, None]
    search.draft.smallest[:], search.draft.largest[:], search.draft.zone_quota[0] = (
        1,
        size * size,
        size * stars,
    )
    index_regions(search.draft)
    return search


def any_board(size: int, stars: int, seed: int, moves: int) -> Board:
    search = _stripes(size, stars, seed)
    stir(search.draft, search.stream, WINDING, moves)
    return search.board()


def _flooded(search: DraftSearch) -> bool:
    draft, stream, stars, flood = search.draft, search.stream, StarSearch(), Flood()
    tries = range(_TRIES if search.size * search.stars <= MOST_STARS else 0)
    return any(
        place_stars(draft, stars, stream) and flood_regions(draft, flood, stream) for _ in tries
    )


def solvable_board(size: int, stars: int, seed: int, moves: int) -> Board:
    search = _stripes(size, stars, seed)
    if not moves or not _flooded(search):
        search.draft.solution[:] = 0
        for row, column in regular_layout(size, stars):
            search.draft.solution[row] |= 1 << column
    stir(search.draft, search.stream, WINDING, moves)
    return search.board()


def can_be_tight(size: int, stars: int) -> bool:
    """Whether `tight_board` is quick for a board."""
    return (stars == 1 and size >= 4) or (
        size <= min(4 * stars + 3, _SQUEEZED_UP_TO) and size in SIZES.get(stars, ())
    )


def _unique(size: int, stars: int, seed: int) -> DraftSearch:
    if stars > 1:
        made = Generation(make_recipe(size=size, stars=stars), seed, Deadline())
        while not (made.start_afresh() and made.squeeze()):
            pass
        return made
    search = _stripes(size, stars, seed)
    _flooded(search)
    # Every star but one is a region of one cell, which leaves only one solution.
    search.regions()[:] = seed % size
    for region, cell in enumerate(search.solution()):
        search.regions()[cell] = region
    index_regions(search.draft)
    return search


def tight_board(size: int, stars: int, seed: int, moves: int, solutions: int) -> Board:
    """A board with one solution if `solutions` is 1. If it is 2, nearly always a board with two."""
    search, guesses, found = _unique(size, stars, seed), Guesses(), 1
    search.trial.equip(BANDS)
    for move in range(moves + _TRIES * size):
        most = 1 if move < moves else solutions
        if move >= moves and found == solutions:
            break
        if nudge(search.draft, search.stream, WINDING, size * size):
            is_kept = (
                dead_ends(search.draft, search.trial.state, guesses, _MOST_DEAD_ENDS, most) > 0
            )
            found = guesses.solutions if is_kept else found
            settle(search.draft, is_kept)
    return search.board()
