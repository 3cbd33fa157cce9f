"""How far a solve is from the score and the hard steps that were asked for."""

import math
from typing import NamedTuple

from ..ladder import Ladder
from ..rating import efforts, score_of
from ..techniques.catalogue import difficulty_of, rungs_of
from .recipe import Recipe

# A miss is measured in hundredths of the score. These are worth as much.
_MISSING_STEP = 10
_WRONG_RUNG = 25
_LATE_STEP = 20  # A hard step that comes early leaves more of the board for others.


class Outcome(NamedTuple):
    score: float
    hard_steps: int
    #: Whether the hardest technique is one that was asked for.
    fits: bool
    #: 0 if the solve is as it should be.
    miss: int
    is_too_easy: bool


def outcome_of(recipe: Recipe, ladder: Ladder) -> Outcome:
    """Measure a finished, careful solve."""
    state, stars = ladder.state, recipe.stars
    window, wanted = recipe.wishes.get("score"), recipe.wishes.get("hard_steps") or 0
    fits = state.hardest in recipe.rungs
    score, steps, miss, is_too_easy = 0.0, 0, 0 if fits else _WRONG_RUNG, not fits
    if wanted:
        rungs = rungs_of(recipe.difficulty or difficulty_of(state.hardest, stars), stars)
        steps = sum(rung in rungs for rung in ladder.rungs_used())
        if steps < wanted:
            open_cells = int(state.cells_at_rung[rungs.start : rungs.stop].sum())
            miss += (
                _MISSING_STEP * (wanted - steps)
                + _LATE_STEP * wanted
                - _LATE_STEP * open_cells // recipe.size**2
            )
            is_too_easy = True
    if window:
        score = score_of(efforts(ladder))
        miss += math.ceil(100 * max(window[0] - score, score - window[1], 0) / score)
        is_too_easy |= score < window[0]
    return Outcome(score, steps, fits, miss, is_too_easy)
