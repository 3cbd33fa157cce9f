"""How near a search came, so that it can say which option to loosen when it gives up."""

from .._support.words import counted, listed
from ..techniques.catalogue import CHAIN, TECHNIQUES
from ..techniques.engine.state import NOTHING, UNLIMITED
from .aim import Outcome
from .draft import Draft
from .recipe import Recipe

_LOOSENED = {"region_size": "widen region_size", "style": "drop style", "symmetry": "drop symmetry"}


class Shortfall:
    def __init__(self, recipe: Recipe) -> None:
        self._recipe = recipe
        #: The least that a flood was left from its design: cells, blocks and walls.
        self._flaws: tuple[int, int, int] | None = None
        self.fewest_open = UNLIMITED
        self.hardest = NOTHING
        self._scores: tuple[float, ...] = ()
        self._most_steps = NOTHING

    def note_flaws(self, draft: Draft) -> None:
        flaws = draft.misfit, draft.is_maze * draft.blocks, max(draft.walls - draft.most_walls, 0)
        self._flaws = min(self._flaws or flaws, flaws, key=sum)

    def note_outcome(self, outcome: Outcome) -> None:
        if outcome.fits:
            scores = (*self._scores, outcome.score)
            self._scores = min(scores), max(scores)
            self._most_steps = max(self._most_steps, outcome.hard_steps)

    def __str__(self) -> str:
        """The furthest stage that was reached, and the cure."""
        recipe = self._recipe
        cures = [cure for name, cure in _LOOSENED.items() if name in recipe.wishes]
        cures += ["try other shapes"] if recipe.shapes else []
        if self._scores:
            reached, cures = self._of_effort()
        elif self.hardest != NOTHING:
            reached = f"the hardest that it made needed only {TECHNIQUES[self.hardest]}"
            cures.append("ask for an easier difficulty")
        elif self.fewest_open != UNLIMITED:
            reached = f"the nearest board left {counted(self.fewest_open, 'cell')} unsolved"
            cures += ["ask for a harder difficulty"] if recipe.rungs[-1] < CHAIN else []
        elif self._flaws:
            reached = self._of_flaws(*self._flaws)
        else:
            reached = "no stars and regions could be laid out"
        return f"{reached}; {listed(cures or ['try another seed'], 'or')}"

    def _of_flaws(self, misfit: int, blocks: int, walls: int) -> str:
        if misfit >= blocks + walls:
            return f"the regions came within {counted(misfit, 'cell')} of their sizes"
        extra = counted(blocks, "2x2 block") if blocks else counted(walls, "wall")
        return f"the nearest board had {extra} too many"

    def _of_effort(self) -> tuple[str, list[str]]:
        wishes, (lowest, highest) = self._recipe.wishes, self._scores
        reached, cures = [], []
        if "score" in wishes:
            reached.append(f"scores from {lowest:g} to {highest:g}")
            cures.append("move score")
        if "hard_steps" in wishes:
            reached.append(f"at most {counted(self._most_steps, 'hard step')}")
            cures.append("lower hard_steps")
        return f"it reached {listed(reached)}", [*cures, "change the size"]
