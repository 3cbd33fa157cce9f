"""Which puzzle stands at each place of a pack. Workers and interruptions cannot change it."""

import itertools
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Unpack, cast

from .._support.arguments import whole_number
from .._support.cores import core_count
from .._support.deadline import Deadline
from .._support.seeds import Seed, derived_seed
from ..argument_names import argument
from ..choices import Difficulty
from ..construct.options import Options, checked
from ..construct.recipe import Recipe, make_recipe
from ..errors import BudgetError, InputError
from ..exclusions import MOST_REPEATS, Fingerprints
from ..formats.pack_record import FORMAT_VERSION
from ..puzzle import Puzzle

# A worker takes about a second to start, and this much work takes one core about three.
_WORTH_WORKERS = 4_000_000


@dataclass(frozen=True)
class Slot:
    """One place in a pack. It takes the first of its attempts that is not a repeat."""

    recipe: Recipe
    pack_seed: Seed
    index: int

    def seed(self, attempt: int) -> Seed:
        # A pack opens with the puzzle that its seed gives alone, so its first record names it.
        is_first = self.index == attempt == 0
        return self.pack_seed if is_first else derived_seed(self.pack_seed, self.index, attempt)

    def make(self, attempt: int = 0, time_limit: float | None = None) -> Puzzle:
        from ..generate import Generation  # OR-Tools is slow to load.

        return Generation(self.recipe, self.seed(attempt), Deadline(time_limit)).run()

    def fill(self, puzzle: Puzzle, seen: Fingerprints, time_limit: float | None = None) -> Puzzle:
        """Starting from the puzzle of attempt 0, find one that is not in `seen`, and add it."""
        for attempt in range(1, MOST_REPEATS + 1):
            if seen.add(puzzle.board):
                return puzzle
            puzzle = self.make(attempt, time_limit)
        raise BudgetError(
            f"{self.recipe} ran out of distinct puzzles after {self.index:,}: "
            f"the next {MOST_REPEATS:,} tries were all repeats; use a larger board"
        )


@dataclass(frozen=True)
class Plan:
    """A pack's options: its sections in order, and its seed."""

    sections: tuple[tuple[Recipe, int], ...]
    seed: Seed
    #: Whether each section is put in order of score, as a campaign's are.
    is_ramp: bool = False

    @property
    def count(self) -> int:
        return sum(count for _, count in self.sections)

    @property
    def edges(self) -> list[int]:
        """The place where each section begins, and then the end."""
        return [0, *itertools.accumulate(count for _, count in self.sections)]

    @property
    def format_version(self) -> int:
        is_newer = any(recipe.has_given_stars_or_no_regions for recipe, _ in self.sections)
        return FORMAT_VERSION if is_newer else 1

    def slots(self, start: int = 0) -> Iterator[Slot]:
        for recipe, count in self.sections:
            yield from (Slot(recipe, self.seed, index) for index in range(start, count))
            start = max(start - count, 0)


def by_score(puzzles: Iterable[Puzzle]) -> list[Puzzle]:
    return sorted(puzzles, key=lambda puzzle: puzzle.rating.score or 0)


def make_plan(
    count: int | Mapping[str, int],
    seed: Seed,
    time_limit: float | None = None,
    **options: Unpack[Options],
) -> Plan:
    given = checked(options)
    if not isinstance(count, Mapping):
        return Plan(
            ((make_recipe(Deadline(time_limit), **given), whole_number("count", count)),), seed
        )
    if "difficulty" in given or "technique" in given:
        raise InputError(
            "a mixed pack names its own difficulties: "
            f"drop {argument('difficulty')} and {argument('technique')}",
            code="conflicting_options",
        )
    sections = []
    for difficulty, number in count.items():
        given["difficulty"] = cast(Difficulty, difficulty)  # make_recipe checks it.
        sections.append((make_recipe(Deadline(time_limit), **given), whole_number("count", number)))
    return Plan(tuple(sections), seed)


def usual_workers(plan: Plan) -> int:
    if (
        sum(count * recipe.size**4 + count * 4000 for recipe, count in plan.sections)
        < _WORTH_WORKERS
    ):
        return 1
    return core_count()
