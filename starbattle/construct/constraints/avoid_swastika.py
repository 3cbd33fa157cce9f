"""`avoid_swastika`: no four walls form one, and no region is one."""

from typing import TYPE_CHECKING

from ..._support.arguments import switch
from ...board.grid import Board
from ...board.swastikas import has_hooked_region, has_swastika
from ...errors import BudgetError
from ..search import DraftSearch
from . import Constraint, Option

if TYPE_CHECKING:
    from ..recipe import Recipe

_MOST_PASSED_OVER = 50


class AvoidSwastika(Constraint):
    """So few boards have one that they are simply passed over."""

    def prepare(self, recipe: "Recipe", search: DraftSearch) -> None:
        self._passed_over = 0

    def passes_over(self, board: Board) -> bool:
        if not has_swastika(board) and not has_hooked_region(board):
            return False
        self._passed_over += 1
        if self._passed_over == _MOST_PASSED_OVER:
            raise BudgetError(
                f"each of {_MOST_PASSED_OVER} boards had a swastika, as nearly all "
                "do with a quarter-turn at an even size: use an odd size, or half-turn"
            )
        return True


AVOID_SWASTIKA = Option("Pass over boards whose walls form one.", switch, AvoidSwastika, bool)
