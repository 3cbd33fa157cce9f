"""The two ways in which a technique can find its steps."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, Protocol

from ..._support.deadline import Deadline
from ...board.cells import Cell
from .state import State


class Scan(NamedTuple):
    """A kernel that looks at the position as it is, and calls `report` with what it finds."""

    run: Callable[[State], None]


class Finding(NamedTuple):
    """One step that a search has found, with its cells numbered as on the ladder's own board."""

    rule: int
    stars: Sequence[Cell]
    dots: Sequence[Cell]
    #: For the score: how much there is to look at, and how many such steps were on offer.
    size: int
    choices: int
    #: What explanation/sentences/ needs to put the step into words, such as a `Sum`.
    evidence: object


class Searcher(Protocol):
    def find(self, state: State, deadline: Deadline) -> Finding | None:
        """The technique's next step, if it has one. The position must be left as it was."""


class Search(NamedTuple):
    """A technique that is run from Python. `begin` makes its searcher, once for each ladder."""

    begin: Callable[[], Searcher]
