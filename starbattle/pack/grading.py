"""Finds score windows in which the score never falls from one kind of puzzle to the next.

The scores of two difficulties overlap, and they move with the size, the stars and every design
option, so a user could not guess them. A small sample shows the usual scores of each kind of
puzzle, and the windows keep as near to those as they can, because usual scores are quick to reach.
A window is the range from the lowest to the highest score that a section of the series may have.
"""

import itertools
from collections.abc import Sequence
from typing import cast

from ..construct.options import Options
from ..construct.recipe import Recipe, make_recipe
from .plan import Slot

_SAMPLES = 11
#: How many scores are dropped from each end of a sample. Keeping clear of the highest scores also
#: leaves room for a later pack to go on from this one.
_OUTLIERS = 2
#: The least that the scores of one recipe span, and the least for each of its windows, as
#: percentages of the lowest score. Narrower windows take much longer to hit.
_NARROWEST_SPAN, _NARROWEST_WINDOW = 6, 2


def sample_scores(recipe: Recipe, count: int, time_limit: float | None) -> list[float]:
    """The sorted scores of some puzzles. They do not depend on the seed of any pack."""
    puzzles = (Slot(recipe, "sample", index).make(0, time_limit) for index in range(count))
    return sorted(puzzle.rating.score or 0 for puzzle in puzzles)


def graded(recipes: Sequence[Recipe], lowest: float, time_limit: float | None) -> list[Recipe]:
    """The recipes, each with a score window that begins no lower than the one before it ends.

    A run of equal recipes divides their usual scores among them. No window begins below `lowest`.
    Scores are counted here in whole tenths, so that every platform finds the same windows.
    """
    runs = [(recipe, len(list(run))) for recipe, run in itertools.groupby(recipes)]
    usual = [_usual_tenths(recipe, time_limit) for recipe, _ in runs]
    result, high = [], round(10 * lowest)
    for index, (recipe, windows) in enumerate(runs):
        low, high = max(high, usual[index][0]), usual[index][1]
        if index + 1 < len(runs):  # Where two recipes' usual scores overlap, each gets half.
            high = min(high, (high + usual[index + 1][0]) // 2)
        high = max(high, low + low * max(_NARROWEST_SPAN, windows * _NARROWEST_WINDOW) // 100)
        ends = [(low + (high - low) * step // windows) / 10 for step in range(windows + 1)]
        result += [_with_score(recipe, window) for window in itertools.pairwise(ends)]
    return result


def _usual_tenths(recipe: Recipe, time_limit: float | None) -> tuple[int, int]:
    scores = sample_scores(recipe, _SAMPLES, time_limit)
    return round(10 * scores[_OUTLIERS]), round(10 * scores[-1 - _OUTLIERS])


def _with_score(recipe: Recipe, window: tuple[float, float]) -> Recipe:
    return make_recipe(**cast(Options, {**recipe.options(), "score": window}))
