"""Finishes a half-drawn board: the generator builds round the regions that it has."""

from collections.abc import Container
from dataclasses import replace

import numpy as np

from .._support.deadline import Deadline
from .._support.seeds import Seed, derived_seed
from ..board.grid import VOID, Board
from ..board.units import region_cells
from ..choices import Difficulty
from ..construct.recipe import make_recipe
from ..errors import BudgetError
from ..generate import Generation
from ..puzzle import Puzzle

_MOST_REPEATS = 50


def finish_draft(
    board: Board,
    seed: Seed,
    difficulty: Difficulty | None,
    excluded: Container[Board],
    deadline: Deadline,
) -> Puzzle:
    recipe = make_recipe(
        deadline,
        size=board.size,
        stars=board.stars,
        shapes=region_cells(board),
        voids=np.argwhere(board.regions == VOID).tolist(),
        difficulty=difficulty,
        score=None if difficulty else (0, np.inf),  # Any difficulty will do.
    )
    for attempt in range(_MOST_REPEATS):
        search = Generation(recipe, derived_seed(seed, attempt), deadline, board.given)
        if (puzzle := search.run()).board not in excluded:
            # The seed applies to `repair`, so the search's options would not make the puzzle again.
            return replace(puzzle, seed=seed, options=None)
    raise BudgetError("no other way to finish this draft was found: ask for fewer")
