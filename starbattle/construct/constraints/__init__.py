"""A constraint is one thing that a puzzle can be asked for. Each has a file of its own here."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple

from ...board.grid import Board
from ...errors import InputError
from ...ladder import Ladder
from ...rating import Rating
from ..search import DraftSearch
from ..steps.conform import Cost
from ..steps.settings import Settings

if TYPE_CHECKING:
    from ..recipe import Recipe


class Miss(NamedTuple):
    """How far a finished solve is from what a constraint wants of it."""

    #: In hundredths of the score, or what is worth as much. 0 if it is met.
    amount: int
    is_too_easy: bool
    #: The figure that the solve reached.
    reached: float


class Constraint:
    """Each method is a place where the generator consults it. Override those that apply."""

    #: What to try, if the search gives up.
    cure: ClassVar[str] = ""
    #: Whether it limits the regions' looks. Every move must then keep all `costs` at 0.
    is_design: ClassVar[bool] = False
    #: How to search, where the usual settings do badly.
    settings: ClassVar[Settings | None] = None
    #: The star count at every size, unless one is asked for. None leaves the usual counts.
    usual_stars: ClassVar[int | None] = None

    def __init__(self, value: Any) -> None:
        self.value = value

    def hardest_rungs(self, size: int, stars: int, rungs: list[int]) -> list[int]:
        """The rungs that can be a puzzle's hardest, given those so far."""
        return rungs

    def region_limits(self, recipe: "Recipe", fewest: int, most: int) -> tuple[int, int]:
        """The fewest and the most cells in a region, given the limits so far."""
        return fewest, most

    def refuse(self, recipe: "Recipe") -> None:
        """Raise InputError, quickly, if no puzzle can meet it."""

    def prepare(self, recipe: "Recipe", search: DraftSearch) -> None:
        """Set the search's draft up, once."""

    def costs(self, recipe: "Recipe") -> list[Cost]:
        """What the compiled search has to bring down, as it moves borders.

        It is asked again after each board that is passed over.
        """
        return []

    def after_flood(self, search: DraftSearch) -> bool:
        """Change a draft whose regions have just been cut. False asks for a fresh start."""
        return True

    def after_squeeze(self, recipe: "Recipe", search: DraftSearch) -> None:
        """Change a draft that the ladder can finish, so that it still can."""

    def passes_over(self, board: Board) -> bool:
        """Whether to drop a finished board, for what the search does not steer by."""
        return False

    def is_met(self, recipe: "Recipe", board: Board) -> bool:
        """The final check of the board. It shares no logic with the search."""
        return True


class CuttingConstraint(Constraint):
    """A constraint with its own way to cut the board up, and its own moves, in place of a flood."""

    def cut(self, search: DraftSearch) -> bool:
        """Try once to give each cell of the draft its region, round the stars."""
        raise NotImplementedError


def refuse_beside(recipe: "Recipe", name: str, reasons: dict[str, str]) -> None:
    """Refuse the first of some other options that was given too."""
    for other, reason in reasons.items():
        if other in recipe.design or (other == "shapes" and recipe.shapes):
            raise InputError(
                f"{name} cannot go with {other}, since {reason}: drop one of them",
                code="conflicting_options",
            )


class SolveConstraint(Constraint):
    """A constraint on how the solve goes, which only a careful solve can measure."""

    def miss(self, recipe: "Recipe", ladder: Ladder) -> Miss:
        raise NotImplementedError

    def is_met_by(self, recipe: "Recipe", rating: Rating, rungs_used: Sequence[int]) -> bool:
        """The final check of the rating, and of the rung of each step behind it."""
        raise NotImplementedError

    def describe(self, lowest: float, highest: float) -> str:
        """What a search reached before it gave up."""
        raise NotImplementedError


class Option(NamedTuple):
    """How a caller asks for something."""

    help: str
    #: Takes the option's name and a caller's value, and returns the value in its one plain form.
    check: Callable[[str, Any], Any]
    #: Makes the constraint from that value. None for the options that every puzzle has.
    constraint: Callable[[Any], Constraint] | None = None
    #: What the command's flag takes. None if the command has its own way to give the option.
    flag_type: type | None = str
    #: Turns the flag's value into the option's.
    parse: Callable[[Any], Any] = lambda value: value
