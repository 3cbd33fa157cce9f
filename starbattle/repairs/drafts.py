"""Finishes a half-drawn board: the generator builds round the regions that it has."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from .._support.deadline import Deadline
from .._support.seeds import derived_seed
from ..board.units import region_cells, void_cells
from ..construct.options import Options
from ..construct.recipe import make_recipe
from ..generate import Generation
from ..puzzle import Puzzle
from .opening import opening_length, opening_rung
from .opening_search import HARD_OPENINGS, OpeningSearch
from .request import Request

_MOST_ATTEMPTS = 150


def finished_drafts(request: Request, deadline: Deadline) -> Iterator[Puzzle]:
    """Puzzles that finish the draft, in an order that the seed fixes. A puzzle may come twice."""
    board, seed = request.board, request.seed
    options: Options = {"shapes": region_cells(board), "voids": void_cells(board)}
    options.update(request.design)  # type: ignore[typeddict-item]
    options.update({"size": board.size, "stars": board.stars, "difficulty": request.difficulty})
    if not request.difficulty:
        options.setdefault("score", (0, np.inf))  # Any difficulty will do.
    recipe = make_recipe(deadline, **options)
    rung = opening_rung(board, request.rungs[-1], deadline) if request.keep_opening else None
    found = set()
    for attempt in range(_MOST_ATTEMPTS):
        derived = derived_seed(seed, attempt)
        if rung is None:
            puzzle = Generation(recipe, derived, deadline, board.given).run()
        else:
            puzzle = OpeningSearch(request, recipe, rung, derived, deadline).run()
        if rung in HARD_OPENINGS and puzzle.board in found:
            return  # Each of these searches is slow, and a repeat shows that few puzzles exist.
        if rung is None or opening_length(board, puzzle.board, request.own, deadline):
            found.add(puzzle.board)
            # This seed is for `repair`. With it, `generate_puzzle` would make another puzzle from
            # the search's options, so they are left out.
            yield replace(puzzle, seed=seed, options=None)
