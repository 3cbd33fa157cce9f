"""What the generator asks of a constraint, and how the option for one is declared."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple

from ...board.grid import Board
from ...ladder import Ladder
from ...rating import Rating
from ..search import DraftSearch
from ..steps.conform import Cost
from ..steps.settings import Settings

if TYPE_CHECKING:
    from ..recipe import Recipe


class Miss(NamedTuple):
    """How far a finished solve is from what a constraint wants of it."""

    #: The distance, where 1 counts as much as a score that is 1% out. It is 0 if the solve is fine.
    amount: int
    is_too_easy: bool
    #: The solve's own figure, such as its score, for the message of a search that gives up.
    reached: float


class Constraint:
    """One thing asked of a puzzle. `value` is the checked value of the option that asks for it.

    The generator calls each method at some point of its loop. Override the ones that apply.
    """

    #: The advice to give if the search gives up.
    cure: ClassVar[str] = ""
    #: Whether it limits how regions look. A flooded board then keeps within all its `costs`.
    is_design: ClassVar[bool] = False
    #: How to search a flooded board, if the usual settings do badly with this constraint.
    settings: ClassVar[Settings | None] = None

    def __init__(self, value: Any) -> None:
        self.value = value

    def hardest_rungs(self, size: int, stars: int, rungs: list[int]) -> list[int]:
        """The rungs that can be a puzzle's hardest, given those without this constraint."""
        return rungs

    def region_limits(self, recipe: "Recipe", fewest: int, most: int) -> tuple[int, int]:
        """The fewest and the most cells in a region, given the limits without this constraint."""
        return fewest, most

    def refuse(self, recipe: "Recipe") -> None:
        """Raise InputError, quickly, if no puzzle of the recipe can meet this constraint."""

    def prepare(self, recipe: "Recipe", search: DraftSearch) -> None:
        """Set the search's draft up, once."""

    def costs(self, recipe: "Recipe") -> list[Cost]:
        """What the compiled search has to bring down, as it moves borders.

        The generator asks again after each board that it passes over, so the list may grow.
        """
        return []

    def after_cut(self, search: DraftSearch) -> bool:
        """Change a draft whose regions have just been cut. False asks for a fresh start."""
        return True

    def passes_over(self, board: Board) -> bool:
        """Whether to drop a finished board, for a rare flaw that the search does not avoid."""
        return False

    def is_met(self, recipe: "Recipe", board: Board) -> bool:
        """The final check of the board. It shares no logic with the search."""
        return True


class SolveConstraint(Constraint):
    """A constraint on how the solve goes, which only a solve as for a rating can measure."""

    def miss(self, recipe: "Recipe", ladder: Ladder) -> Miss:
        raise NotImplementedError

    def is_met_by(self, recipe: "Recipe", rating: Rating, rungs_used: Sequence[int]) -> bool:
        """The final check of the rating, and of the rung of each step behind it."""
        raise NotImplementedError

    def is_near(self, lowest: float, highest: float) -> bool:
        """Whether the scores or step counts reached, `lowest` to `highest`, come near the goal."""
        raise NotImplementedError

    def describe(self, lowest: float, highest: float) -> str:
        """Words for the range of figures that a search reached before it gave up."""
        raise NotImplementedError


class Option(NamedTuple):
    """How a caller asks for something."""

    help: str
    #: Takes the option's name and a caller's value, and returns the value in its one plain form.
    check: Callable[[str, Any], Any]
    #: Makes the constraint from the plain value, if the option and that value ask for one.
    constraint: Callable[[Any], Constraint | None] | None = None
    #: What the command's flag takes. None if the command has its own way to give the option.
    flag_type: type | None = str
    #: Turns the flag's value into the option's.
    parse: Callable[[Any], Any] = lambda value: value
