"""What to generate: the options, checked and completed."""

import functools
import json
import math
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Unpack

from .._support.arguments import whole_number
from .._support.deadline import Deadline
from .._support.words import counted
from ..board.cells import Cell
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
from .constraints.avoid_swastika import has_only_regions
from .constraints.base import Constraint
from .constraints.shapes import checked_shapes
from .constraints.voids import listed_voids
from .layouts.base import Layout
from .options import Design, Options, checked, constraints_of, layout_of
from .sizes import SIZES, check_board, check_offered, difficulties_of, hardest_rungs
from .steps.zones import Pocket, Regions

#: The size for each star count, where the caller gives no size.
_USUAL_SIZE = {1: 8, 2: 10, 3: 14, 4: 17, 5: 21, 6: 25}
_DEFAULT_STARS = {"easy": 1, "medium": 1, "hard": 2, "expert": 2, "extreme": 2}
_EASY_SIZE = 6
_QUARTER_TURN_SIZE = 9


@dataclass(frozen=True)
class Recipe:
    """Everything but the seed that decides a puzzle."""

    size: int
    stars: int
    #: None where a score is asked for, and any difficulty will do.
    difficulty: str | None
    technique: str | None = None
    shapes: Regions = ()
    #: The other options that were given, such as `symmetry`, `style` and `score`.
    design: Design = field(default_factory=Design, hash=False)
    #: The zones between the shapes and the listed voids. Empty if there are neither.
    pockets: tuple[Pocket, ...] = field(default=(), compare=False, repr=False)

    @property
    def layout(self) -> type[Layout]:
        return layout_of(self.design)

    @property
    def has_given_stars_or_no_regions(self) -> bool:
        return "given" in self.design or not self.layout.has_regions

    @property
    def has_symmetric_solution(self) -> bool:
        """Whether the one solution must share the walls' symmetry. Given stars can break it."""
        return "symmetry" in self.design and "given" not in self.design

    @functools.cached_property
    def rungs(self) -> range:
        """The rungs that may be the puzzle's hardest."""
        if self.difficulty is None:
            return range(CHAIN + 1)
        if self.technique is None:
            rungs = rungs_of(self.difficulty, self.stars)
            return range(rungs.start, min(rungs.stop, TRIAL))  # No puzzle of ours needs a guess.
        return range(TECHNIQUES.index(self.technique), TECHNIQUES.index(self.technique) + 1)

    def constraints(self) -> list[Constraint]:
        return constraints_of({**self.design, "shapes": self.shapes})

    @functools.cached_property
    def voids(self) -> tuple[Cell, ...]:
        """The voids whose cells the caller listed. Voids that were only counted are not here."""
        return listed_voids(self)

    @property
    def void_count(self) -> int:
        count = self.design.get("voids")
        return count if isinstance(count, int) else len(self.voids)

    @functools.cached_property
    def limits(self) -> tuple[int, int]:
        """The fewest and the most cells in a region that is not one of the shapes."""
        limits = self.layout.region_limits(self.size, self.stars)
        for constraint in self.constraints():
            limits = constraint.region_limits(self, *limits)
        return limits

    @functools.cached_property
    def demands(self) -> dict[str, object]:
        """The design, without `avoid_swastika=False`, which asks nothing of the search."""
        return {name: value for name, value in self.design.items() if value is not False}

    def seed_key(self) -> tuple[str, ...]:
        """What goes into the random stream beside the seed. To change it is to change every puzzle.

        An option joins the key only when it is given, so a new option changes no other puzzle.
        """
        stars = f"{self.stars} star" + ("" if self.stars == 1 else "s")
        board = f"{self.technique or self.difficulty} {self.size}x{self.size} with {stars}"
        design = (f"{name}={json.dumps(value)}" for name, value in sorted(self.demands.items()))
        return board, repr(self.shapes), *design

    def options(self) -> dict[str, Any]:
        """Keywords that make this recipe again, as plain JSON values.

        The size, the stars and the difficulty are written out even if the caller left them to
        their defaults, so that a stored record does not depend on what the defaults are.
        """
        options = {
            "size": self.size,
            "stars": self.stars,
            "difficulty": self.difficulty,
            "technique": self.technique,
            "shapes": self.shapes or None,
            **self.design,
        }
        return {name: _plain(value) for name, value in sorted(options.items()) if value is not None}

    def __str__(self) -> str:
        name = (
            f"{self.technique or self.difficulty or ''} {board_name(self.size, self.stars)}".strip()
        )
        return ", ".join([name, *(f"{option}={value!r}" for option, value in self.design.items())])


def _plain(value: object) -> object:
    """JSON has neither tuples nor infinity, so a score window that is open above ends in None."""
    if isinstance(value, tuple | list):
        return [_plain(each) for each in value]
    return None if value == math.inf else value


def make_recipe(deadline: Deadline | None = None, /, **options: Unpack[Options]) -> Recipe:
    """Check the options and fill in the defaults."""
    given = checked(options)
    size, stars, shapes = (
        given.pop("size", None),
        given.pop("stars", None),
        given.pop("shapes", None),
    )
    difficulty: str | None = given.pop("difficulty", None)
    technique: str | None = given.pop("technique", None)
    rung = None if technique is None else TECHNIQUES.index(technique)
    stars = stars or layout_of(given).usual_stars
    if size is None and _has_swastika_at_usual_size(stars, difficulty, rung, given):
        size = _QUARTER_TURN_SIZE
    size, stars = _board_for(size, stars, difficulty, rung)
    check_board(size, stars)
    rungs = offered_rungs(size, stars, given)
    if rung is None and (difficulty or "score" not in given):
        difficulty = difficulty or _usual_difficulty(size, given)
        check_offered(difficulty, difficulties_of(rungs, stars), size, stars)
    elif rung is not None:
        technique = TECHNIQUES[rung]
        check_offered(technique, [TECHNIQUES[r] for r in rungs], size, stars)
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
    recipe.layout.refuse(recipe)
    for constraint in recipe.constraints():
        constraint.refuse(recipe)
    if shapes or recipe.voids:
        pockets = recipe.layout.checked_pockets(recipe, deadline or Deadline())
        recipe = replace(recipe, pockets=pockets)
    return recipe


def offered_rungs(size: int, stars: int, options: Mapping[str, object]) -> list[int]:
    """The rungs that can be the hardest of a puzzle with some checked options."""
    rungs = layout_of(options).hardest_rungs(size, stars, hardest_rungs(size, stars))
    for constraint in constraints_of(options):
        rungs = constraint.hardest_rungs(size, stars, rungs)
    return rungs


def _usual_difficulty(size: int, design: Design) -> str:
    # No search has found an easier 8x8 with a quarter-turn.
    return "hard" if (size, design.get("symmetry")) == (8, "quarter-turn") else "medium"


def _has_swastika_at_usual_size(
    stars: int | None, difficulty: str | None, rung: int | None, design: Design
) -> bool:
    """Whether the usual board would be refused, as a one-star 8x8 with a quarter-turn is."""
    return (
        design.get("symmetry") == "quarter-turn"
        and design.get("avoid_swastika") is not False
        and has_only_regions(design)
        and _board_for(None, stars, difficulty, rung) == (_USUAL_SIZE[1], 1)
    )


def _board_for(
    size: int | None, stars: int | None, difficulty: str | None, rung: int | None
) -> tuple[int, int]:
    """The size and the star count, with a default for each that the caller left out."""
    stars = None if stars is None else whole_number("stars", stars, 1, max(SIZES))
    if size is not None:
        return size, stars or usual_stars(size)
    if difficulty is None and rung is not None:
        difficulty = "easy" if rung <= CONFINEMENT else "medium" if rung == PLACEMENT else "hard"
    stars = stars or _DEFAULT_STARS[difficulty or "medium"]
    return _EASY_SIZE if (stars, difficulty) == (1, "easy") else _USUAL_SIZE[stars], stars
