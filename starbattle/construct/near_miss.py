"""How near a search came, so that it knows when to give up, and which option to loosen."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from .._support.words import counted, listed
from ..techniques.catalogue import CHAIN, TECHNIQUES
from ..techniques.engine.state import NOTHING, UNLIMITED
from .constraints.base import Miss, SolveConstraint
from .steps.conform import Cost

if TYPE_CHECKING:
    from .recipe import Recipe

#: A search can count as hopeless only after this many drafts have been tuned without success.
_ENOUGH_TUNINGS = 20


class NearMiss:
    def __init__(self, recipe: "Recipe") -> None:
        self._recipe = recipe
        #: How many drafts have been tuned toward a score or hard steps, and then dropped.
        self.failed_tunings = 0
        #: The least total by which a flood missed its design, and its worst cost in words.
        self._excess = UNLIMITED, "no stars and regions could be laid out"
        #: The fewest cells that a failed squeeze left undecided.
        self.fewest_open = UNLIMITED
        #: The hardest rung that a failed hardening reached.
        self.hardest = NOTHING
        #: The lowest and the highest figure that tuning reached, for each constraint.
        self._reached: dict[SolveConstraint, tuple[float, float]] = {}

    def note_costs(self, costs: Sequence[Cost], excesses: Sequence[int]) -> None:
        total = sum(max(excess, 0) for excess in excesses)
        if total < self._excess[0]:
            worst = max(excesses)
            self._excess = total, costs[excesses.index(worst)].describe(worst)

    def note_misses(self, misses: Mapping[SolveConstraint, Miss]) -> None:
        for constraint, miss in misses.items():
            figures = (*self._reached.get(constraint, ()), miss.reached)
            self._reached[constraint] = min(figures), max(figures)

    def is_hopeless(self) -> bool:
        """Whether many drafts have been tuned, and none has come near what is wanted.

        Drafts that fail before tuning are not counted. For some requests only one squeeze in
        thousands succeeds, so many failed squeezes do not show that a request is impossible.
        """
        return self.failed_tunings >= _ENOUGH_TUNINGS and bool(self._far_from_met())

    def _far_from_met(self) -> list[SolveConstraint]:
        """The constraints on the score or the hard steps that no draft has come near meeting."""
        return [each for each, span in self._reached.items() if not each.is_near(*span)]

    def __str__(self) -> str:
        """What the search reached in the furthest step that it got to, and what to try next."""
        recipe = self._recipe
        cures = [
            each.cure for each in recipe.constraints() if not isinstance(each, SolveConstraint)
        ]
        cures.append(recipe.layout.cure)
        if self._reached:
            spans = (each.describe(*span) for each, span in self._reached.items())
            reached = f"it reached {listed(spans)}"
            to_blame = self._far_from_met() or list(self._reached)
            cures = [*(each.cure for each in to_blame), "change the size"]
        elif self.hardest != NOTHING:
            reached = f"the hardest that it made needed only {TECHNIQUES[self.hardest]}"
            cures.append("ask for an easier difficulty")
        elif self.fewest_open != UNLIMITED:
            reached = f"the nearest board left {counted(self.fewest_open, 'cell')} unsolved"
            cures += ["ask for a harder difficulty"] if recipe.rungs[-1] < CHAIN else []
        else:
            reached = self._excess[1]
        return (
            f"{reached}; {listed(dict.fromkeys(filter(None, cures)) or ['try another seed'], 'or')}"
        )
