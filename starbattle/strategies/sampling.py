"""Draws boards that have any number of solutions, at least one, or exactly one or two.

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
_SQUEEZED_UP_TO = 14  # This is the largest size of a tight board with two or more stars.
_MOST_STIRRED_CELLS = 150  # The number of moves grows with the number of cells, up to this many.
_PERCENT_PER_SWEEP = 15  # At this `percent`, the base number of moves is one for each cell.

#: The kinds of board, plainest first.
ANY, SOLVABLE, ONE_SOLUTION, TWO_SOLUTIONS = range(4)


@functools.lru_cache(maxsize=64)  # Shrinking asks for the same board many times.
def random_board(kind: int, size: int, stars: int, seed: int, percent: int) -> Board:
    """A board of one of the kinds above, whose borders have been moved at random.

    `percent` runs from 0, for the fewest moves, to 100, for the most at this size. A percentage,
    unlike a count of moves, keeps its meaning when the size shrinks.
    """
    moves = percent * min(size * size, _MOST_STIRRED_CELLS) // _PERCENT_PER_SWEEP
    if kind >= ONE_SOLUTION and can_be_tight(size, stars):
        return tight_board(size, stars, seed, moves // 2, 1 + (kind == TWO_SOLUTIONS))
    make = any_board if kind == ANY or size < 4 * stars else solvable_board
    return make(size, stars, seed, 4 * moves)


def _stripes(size: int, stars: int, seed: int) -> DraftSearch:
    """Start a draft in which each row is a region, and regions may take any size."""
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
    """Place random stars in the draft, and grow regions round them. Returns whether that worked."""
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
    """Whether `tight_board` can quickly make a board of this size and number of stars."""
    return (stars == 1 and size >= 4) or (
        size <= min(4 * stars + 3, _SQUEEZED_UP_TO) and size in SIZES.get(stars, ())
    )


def _unique(size: int, stars: int, seed: int) -> DraftSearch:
    """Start a draft that has exactly one solution."""
    if stars > 1:
        made = Generation(make_recipe(size=size, stars=stars), seed, Deadline())
        while not (made.start_afresh() and made.squeeze()):
            pass
        return made
    search = _stripes(size, stars, seed)
    _flooded(search)
    # Each star but one gets a region of a single cell, and the remaining star's region takes the
    # rest of the board. Such a board has only one solution.
    search.regions()[:] = seed % size
    for region, cell in enumerate(search.solution()):
        search.regions()[cell] = region
    index_regions(search.draft)
    return search


def tight_board(size: int, stars: int, seed: int, moves: int, solutions: int) -> Board:
    """A board with one solution if `solutions` is 1. If it is 2, the board nearly always has two.

    Of the first `moves` moves, only those that leave the solution unique are kept. If two solutions
    are wanted, more moves are then tried until one adds a second solution, or the tries run out.
    """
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
