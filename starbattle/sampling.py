"""Quick boards for property tests: with any number of solutions, with some, or with one or two.

Each begins as something plain, and then makes so many random moves. With fewer it is plainer.
"""

import numpy as np

from ._support.deadline import Deadline
from .board.cells import Cell
from .board.grid import Board
from .construct.boards import SIZES
from .construct.draft import MOST_STARS, index_regions, settle
from .construct.flood import Flood, flood_regions
from .construct.harden import Guesses, dead_ends
from .construct.moves import WINDING, nudge, stir
from .construct.recipe import make_recipe
from .construct.rng import seeded
from .construct.stars import StarSearch, place_stars
from .construct.workshop import Workshop
from .generate import Generation
from .techniques.catalogue import BANDS

_TRIES = 200
_MOST_DEAD_ENDS = 30
_SQUEEZED_UP_TO = 14


def _stripes(size: int, stars: int, seed: int) -> Workshop:
    shop = Workshop(size, stars, seeded("sample", seed), Deadline())
    shop.regions()[:] = np.arange(size)[:, None]
    shop.draft.smallest[:], shop.draft.largest[:], shop.draft.zone_quota[0] = (
        1,
        size * size,
        size * stars,
    )
    index_regions(shop.draft)
    return shop


def any_board(size: int, stars: int, seed: int, moves: int) -> Board:
    shop = _stripes(size, stars, seed)
    stir(shop.draft, shop.stream, WINDING, moves)
    return shop.board()


def _flooded(shop: Workshop) -> bool:
    draft, stream, search, flood = shop.draft, shop.stream, StarSearch(), Flood()
    tries = range(_TRIES if shop.size * shop.stars <= MOST_STARS else 0)
    return any(
        place_stars(draft, search, stream) and flood_regions(draft, flood, stream) for _ in tries
    )


def regular_layout(size: int, stars: int) -> list[Cell]:
    """A layout that exists whenever any does."""
    return [
        (row, (2 * (row * stars + star) + (size % 2 == 0 and row < size // 2)) % size)
        for row in range(size)
        for star in range(stars)
    ]


def solvable_board(size: int, stars: int, seed: int, moves: int) -> Board:
    shop = _stripes(size, stars, seed)
    if not moves or not _flooded(shop):
        shop.draft.solution[:] = 0
        for row, column in regular_layout(size, stars):
            shop.draft.solution[row] |= 1 << column
    stir(shop.draft, shop.stream, WINDING, moves)
    return shop.board()


def can_be_tight(size: int, stars: int) -> bool:
    """Whether `tight_board` is quick for a board."""
    return (stars == 1 and size >= 4) or (
        size <= min(4 * stars + 3, _SQUEEZED_UP_TO) and size in SIZES.get(stars, ())
    )


def _unique(size: int, stars: int, seed: int) -> Workshop:
    if stars > 1:
        search = Generation(make_recipe(size=size, stars=stars), seed, Deadline())
        while not (search.flood() and search.squeeze()):
            pass
        return search
    shop = _stripes(size, stars, seed)
    _flooded(shop)
    shop.regions()[:] = 0  # One region, round all the stars but its own.
    for region, cell in enumerate(shop.solution()):
        shop.regions()[cell] = region
    index_regions(shop.draft)
    return shop


def tight_board(size: int, stars: int, seed: int, moves: int, solutions: int) -> Board:
    """A board with one solution; or with `solutions` of two, nearly always two."""
    shop, guesses, found = _unique(size, stars, seed), Guesses(), 1
    shop.spare.equip(BANDS)
    for move in range(moves + _TRIES * size):
        most = 1 if move < moves else solutions
        if move >= moves and found == solutions:
            break
        if nudge(shop.draft, shop.stream, WINDING, size * size):
            is_kept = dead_ends(shop.draft, shop.spare.state, guesses, _MOST_DEAD_ENDS, most) > 0
            found = guesses.solutions if is_kept else found
            settle(shop.draft, is_kept)
    return shop.board()
