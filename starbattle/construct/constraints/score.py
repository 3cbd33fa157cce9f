"""`score`: a window for the puzzle's score."""

import functools
import math
from collections.abc import Sequence
from decimal import Decimal
from typing import TYPE_CHECKING, cast

from ..._support.arguments import number_span, parse_span, positive_number
from ...errors import InputError
from ...ladder import Ladder
from ...rating import Rating, efforts, score_of
from .base import Miss, Option, SolveConstraint

if TYPE_CHECKING:
    from ..recipe import Recipe

_FAR_ABOVE_ANY = 1_000_000
#: A score is near a window if it is within this factor of it.
_NEAR = 1.1


def _checked_end(name: str, value: object) -> float:
    """Scores have one decimal, but the ends of a window may have any. It may be open above.

    A stored record has None for the open end, because JSON cannot write infinity.
    """
    if value is None:
        return math.inf
    if value in (0, math.inf) and not isinstance(value, bool):
        return float(cast(float, value))
    return positive_number(name, value)


class Score(SolveConstraint):
    cure = "move score"

    def refuse(self, recipe: "Recipe") -> None:
        low, high = self.value
        if low > _FAR_ABOVE_ANY:
            raise InputError(
                f"no score is anywhere near {low:g}: most are from 10 to 500", code="impossible"
            )
        if max(math.ceil(Decimal(str(low)) * 10), 1) > Decimal(str(high)) * 10:
            raise InputError(
                f"a score is above 0 and has one decimal, so none is {low:g} to {high:g}",
                code="impossible",
            )

    def miss(self, recipe: "Recipe", ladder: Ladder) -> Miss:
        (low, high), score = self.value, score_of(efforts(ladder))
        return Miss(math.ceil(100 * max(low - score, score - high, 0) / score), score < low, score)

    def is_met_by(self, recipe: "Recipe", rating: Rating, rungs_used: Sequence[int]) -> bool:
        low, high = self.value
        return bool(low <= rating.score <= high)

    def is_near(self, lowest: float, highest: float) -> bool:
        low, high = self.value
        return bool(lowest <= high * _NEAR and low <= highest * _NEAR)

    def describe(self, lowest: float, highest: float) -> str:
        return f"scores from {lowest:g} to {highest:g}"


SCORE = Option(
    "The lowest and the highest score.",
    functools.partial(number_span, check=_checked_end),
    Score,
    parse=parse_span,
)
