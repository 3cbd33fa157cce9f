"""Checks a finished puzzle against its recipe. It shares no logic with the search."""

import math
from collections.abc import Sequence

from ..board.grid import Board
from ..board.looks import has_symmetry, holds_a_block, wall_count
from ..board.units import region_cells, split_regions
from ..rating import Rating
from ..techniques.catalogue import rungs_of
from .boards import most_walls
from .recipe import Recipe


def broken_design(recipe: Recipe, board: Board) -> str | None:
    """The name of an option about looks that the board does not meet, if there is one."""
    if not recipe.wishes and not recipe.shapes:
        return None
    symmetry, style = recipe.wishes.get("symmetry"), recipe.wishes.get("style")
    fewest, most = recipe.wishes.get("region_size") or (1, board.size**2)
    regions = region_cells(board)
    met = {
        "shapes": set(recipe.shapes) <= set(map(tuple, regions)),
        "symmetry": symmetry is None or has_symmetry(board, symmetry),
        "maze": style != "maze" or not any(map(holds_a_block, regions)),
        "compact": style != "compact" or wall_count(board) <= most_walls(board.size, board.stars),
        "region_size": all(fewest <= len(cells) <= most for cells in regions),
        "connected regions": not split_regions(board),
    }
    return next((name for name, is_met in met.items() if not is_met), None)


def takes_the_effort(recipe: Recipe, rating: Rating, rungs_used: Sequence[int]) -> bool:
    """Whether a rating, and the rung of each step behind it, are what was asked for."""
    low, high = recipe.wishes.get("score") or (0, math.inf)
    if max(rungs_used) not in recipe.rungs or not low <= (rating.score or 0) <= high:
        return False
    hard = rungs_of(rating.difficulty, recipe.stars)
    return sum(rung in hard for rung in rungs_used) >= (recipe.wishes.get("hard_steps") or 0)
