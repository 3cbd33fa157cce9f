"""What to generate: the options, checked and completed."""

import functools
import json
from dataclasses import dataclass, field, replace
from typing import Unpack

from .._support.arguments import whole_number
from .._support.deadline import Deadline
from .._support.words import counted
from ..board.grid import usual_stars
from ..board.rules import board_name
from ..errors import InputError
from ..techniques.catalogue import (
    CHAIN,
    CONFINEMENT,
    PLACEMENT,
    TECHNIQUES,
    TRIAL,
    difficulty_of,
    rungs_of,
)
from .constraints import Constraint
from .constraints.shapes import checked_shapes
from .layouts import check_layout
from .options import OPTIONS, Design, Options, checked
from .sizes import SIZES, check_board, check_offered, difficulties, hardest_rungs, region_limits
from .steps.zones import Regions

_USUAL_SIZE = {1: 8, 2: 10, 3: 14, 4: 17, 5: 21, 6: 25}
_DEFAULT_STARS = {"easy": 1, "medium": 1, "hard": 2, "expert": 2, "extreme": 2}
_EASY_SIZE = 6


@dataclass(frozen=True)
class Recipe:
    """Everything but the seed that decides a puzzle."""

    size: int
    stars: int
    #: None where a score is asked for, and any difficulty will do.
    difficulty: str | None
    technique: str | None = None
    shapes: Regions = ()
    #: The other options that were given.
    design: Design = field(default_factory=Design, hash=False)

    @functools.cached_property
    def rungs(self) -> range:
        """The rungs that may be the puzzle's hardest."""
        if self.difficulty is None:
            return range(CHAIN + 1)
        if self.technique is None:
            rungs = rungs_of(self.difficulty, self.stars)
            return range(rungs.start, min(rungs.stop, TRIAL))  # No puzzle of ours needs a guess.
        return range(TECHNIQUES.index(self.technique), TECHNIQUES.index(self.technique) + 1)

    @functools.cached_property
    def constraints(self) -> list[Constraint]:
        given: dict[str, object] = {**self.design, "shapes": self.shapes or None}
        return [
            option.constraint(given[name])
            for name, option in OPTIONS.items()
            if option.constraint and given.get(name) is not None
        ]

    @functools.cached_property
    def limits(self) -> tuple[int, int]:
        """The fewest and the most cells in a region that is not one of the shapes."""
        limits = region_limits(self.size, self.stars)
        for constraint in self.constraints:
            limits = constraint.region_limits(self, *limits)
        return limits

    def seed_key(self) -> tuple[str, ...]:
        """What goes into the random stream beside the seed. To change it is to change every puzzle.

        An option added since the first release joins the key only when it is given.
        """
        stars = f"{self.stars} star" + ("" if self.stars == 1 else "s")
        board = f"{self.technique or self.difficulty} {self.size}x{self.size} with {stars}"
        design = (f"{name}={json.dumps(value)}" for name, value in sorted(self.design.items()))
        return board, repr(self.shapes), *design

    def __str__(self) -> str:
        name = (
            f"{self.technique or self.difficulty or ''} {board_name(self.size, self.stars)}".strip()
        )
        return ", ".join([name, *(f"{option}={value!r}" for option, value in self.design.items())])


def make_recipe(deadline: Deadline | None = None, /, **options: Unpack[Options]) -> Recipe:
    """Check the options and fill in the defaults."""
    given = checked(options)
    size, stars, shapes = (
        given.pop("size", None),
        given.pop("stars", None),
        given.pop("shapes", None),
    )
    difficulty, technique = given.pop("difficulty", None), given.pop("technique", None)
    rung = None if technique is None else TECHNIQUES.index(technique)
    size, stars = _board_for(size, stars, difficulty, rung)
    check_board(size, stars)
    if rung is None and (difficulty or "score" not in given):
        difficulty = difficulty or _usual_difficulty(size, given)
        check_offered(difficulty, difficulties(size, stars), size, stars)
    elif rung is not None:
        technique = TECHNIQUES[rung]
        check_offered(technique, [TECHNIQUES[r] for r in hardest_rungs(size, stars)], size, stars)
        implied = difficulty_of(rung, stars)
        if difficulty not in (None, implied):
            raise InputError(
                f"with {counted(stars, 'star')}, {technique} makes a puzzle {implied}, "
                f"not {difficulty}: give only the technique or only the difficulty",
                code="conflicting_options",
            )
        difficulty = implied
    recipe = Recipe(size, stars, difficulty, technique, (), given)
    if shapes:
        recipe = replace(recipe, shapes=checked_shapes(shapes, recipe))
    for constraint in recipe.constraints:
        constraint.refuse(recipe)
    if shapes:
        check_layout(
            recipe.shapes, size, stars, recipe.limits, given.get("symmetry"), deadline or Deadline()
        )
    return recipe


def _usual_difficulty(size: int, design: Design) -> str:
    # No search has found an easier 8x8 with a quarter-turn.
    return "hard" if (size, design.get("symmetry")) == (8, "quarter-turn") else "medium"


def _board_for(
    size: int | None, stars: int | None, difficulty: str | None, rung: int | None
) -> tuple[int, int]:
    stars = None if stars is None else whole_number("stars", stars, 1, max(SIZES))
    if size is not None:
        return size, stars or usual_stars(size)
    if difficulty is None and rung is not None:
        difficulty = {CONFINEMENT: "easy", PLACEMENT: "medium"}.get(rung, "hard")
    stars = stars or _DEFAULT_STARS[difficulty or "medium"]
    return _EASY_SIZE if (stars, difficulty) == (1, "easy") else _USUAL_SIZE[stars], stars
