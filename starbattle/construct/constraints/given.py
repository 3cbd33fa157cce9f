"""`given`: how many of the solution's stars are shown to the player from the start."""

from typing import TYPE_CHECKING

from ..._support.arguments import whole_number
from ..._support.jit import entry, kernel, lowest_bit
from ..._support.words import counted
from ...argument_names import argument
from ...board.grid import Board
from ...errors import InputError
from ...techniques.catalogue import COUNTING, NEIGHBOURS
from ..draft import Draft
from ..rng import Stream, below
from ..search import DraftSearch
from ..steps.moves import image_of
from .base import Constraint, Option

if TYPE_CHECKING:
    from ..recipe import Recipe


@kernel
def give_orbit(draft: Draft, row: int, column: int, count: int) -> int:
    """Give a star and its images, but no more than `count`. Returns how many are still to give."""
    for _ in range(draft.order):
        if count and not draft.given[row] >> column & 1:
            draft.given[row] |= 1 << column
            count -= 1
        row, column = image_of(draft, row, column)
    return count


@entry
def give_stars(draft: Draft, stream: Stream, count: int, fills_rows: bool) -> None:
    """Give `count` of the solution's stars, chosen at random.

    With `fills_rows`, a row's stars are given together, since `counting` begins from a full line.
    """
    for row in range(draft.side):
        draft.given[row] = 0
    while count:
        row = below(stream, draft.side)
        stars = draft.solution[row]
        for _ in range(0 if fills_rows else below(stream, draft.quota)):
            stars &= stars - 1
        while stars:
            count = give_orbit(draft, row, lowest_bit(stars), count)
            stars &= stars - 1 if fills_rows else 0


class Given(Constraint):
    cure = "change given (the easiest techniques need more)"

    def hardest_rungs(self, size: int, stars: int, rungs: list[int]) -> list[int]:
        # A given star rules cells out from the start, so even the two easiest rungs can begin.
        return sorted({COUNTING, NEIGHBOURS, *rungs})

    def refuse(self, recipe: "Recipe") -> None:
        total = recipe.size * recipe.stars
        if self.value >= total:
            raise InputError(
                f"this board has {counted(total, 'star')}, so at most {total - 1} can be given: "
                f"lower {argument('given')}",
                code="impossible",
            )
        if self.value == total - 1 and COUNTING not in recipe.rungs:
            raise InputError(
                "with one star left to find, a solver needs only counting: "
                f"lower {argument('given')}, or ask for that technique",
                code="impossible",
            )

    def prepare(self, recipe: "Recipe", search: DraftSearch) -> None:
        self._fills_rows = recipe.rungs[-1] == COUNTING

    def after_cut(self, search: DraftSearch) -> bool:
        give_stars(search.draft, search.stream, self.value, self._fills_rows)
        return True

    def is_met(self, recipe: "Recipe", board: Board) -> bool:
        return bool(len(board.given) == self.value)


GIVEN = Option(
    "How many stars are placed from the start.",
    lambda name, value: whole_number(name, value) or None,
    Given,
    int,
)
