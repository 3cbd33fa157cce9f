"""Which puzzle stands at each place of a pack. Workers and interruptions cannot change it."""

import itertools
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Unpack, cast

from .._support.arguments import true_or_false, whole_number
from .._support.cores import core_count
from .._support.deadline import Deadline
from .._support.seeds import Seed, derived_seed
from ..argument_names import argument
from ..board.rules import board_name
from ..choices import Difficulty
from ..construct.options import Options, checked
from ..construct.recipe import Recipe, make_recipe
from ..errors import BudgetError, InputError
from ..exclusions import MOST_REPEATS, Exclusions, Fingerprints, excluded
from ..formats.pack_record import FORMAT_VERSION
from ..puzzle import Puzzle

# A worker takes about a second to start. This much work, in the units of `_work_for_one`, takes
# one core about three seconds.
_WORTH_WORKERS = 4_000_000
# A score window, a design or an expert's techniques multiply a puzzle's work by about this much.
_DEMANDING = 10
#: By size and stars, the ways to place the stars of a small board, whatever its regions.
_SOLUTION_COUNTS = {
    **{(5, 1): 14, (6, 1): 90, (7, 1): 646, (8, 1): 5242, (9, 1): 47_622, (10, 1): 479_306},
    **{(9, 2): 664, (10, 2): 146_510},
}
#: It stands in for the count of any larger board.
_MANY_SOLUTIONS = 10_000


@dataclass(frozen=True)
class Slot:
    """One place in a pack. It takes the first of its attempts that is not a repeat."""

    recipe: Recipe
    pack_seed: Seed
    index: int
    label: str | None = None

    def seed(self, attempt: int) -> Seed:
        # A pack opens with the puzzle that its seed gives alone, so its first record names it.
        is_first = self.index == attempt == 0
        return self.pack_seed if is_first else derived_seed(self.pack_seed, self.index, attempt)

    def make(self, attempt: int = 0, time_limit: float | None = None) -> Puzzle:
        from ..generate import Generation  # OR-Tools is slow to load.

        puzzle = Generation(self.recipe, self.seed(attempt), Deadline(time_limit)).run()
        return replace(puzzle, label=self.label) if self.label else puzzle

    def fill(self, puzzle: Puzzle, seen: Fingerprints, time_limit: float | None = None) -> Puzzle:
        """Starting from the puzzle of attempt 0, find one that is not in `seen`, and add it."""
        for attempt in range(1, MOST_REPEATS + 1):
            if seen.admit(puzzle):
                return puzzle
            puzzle = self.make(attempt, time_limit)
        wanted = "solutions" if seen.with_solutions else "puzzles"
        where = f"on {self.label}" if self.label else f"after {self.index:,}"
        raise BudgetError(
            f"{self.recipe} ran out of distinct {wanted} {where}: "
            f"the next {MOST_REPEATS:,} tries were all repeats; use a larger board"
        )


@dataclass(frozen=True)
class Plan:
    """A pack's options: its sections in order, and its seed."""

    sections: tuple[tuple[Recipe, int], ...]
    seed: Seed
    #: Whether each section is put in order of score, as a campaign's are.
    is_ramp: bool = False
    distinct_solutions: bool = False

    def __post_init__(self) -> None:
        if self.distinct_solutions:
            check_enough_solutions(self.sections)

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

    def kept_out(self, exclude: Exclusions) -> Fingerprints:
        """The puzzles that the pack may not repeat. Each new one is added as it is made."""
        return excluded(exclude, with_solutions=self.distinct_solutions)


def solution_count(size: int, stars: int) -> int:
    """How many ways there are to place a board's stars. A large board just has many."""
    return 2 if size == 4 * stars else _SOLUTION_COUNTS.get((size, stars), _MANY_SOLUTIONS)


def has_few_solutions(size: int, stars: int) -> bool:
    """Whether a pack might use them up: the board is small, or has barely room for its stars."""
    return (size, stars) in _SOLUTION_COUNTS or size <= 4 * stars + 1


def check_enough_solutions(sections: Iterable[tuple[Recipe, int]]) -> None:
    counts = Counter[tuple[int, int]]()
    for recipe, count in sections:
        counts[recipe.size, recipe.stars] += count
    for board, count in counts.items():
        if count > (most := solution_count(*board)) and most != _MANY_SOLUTIONS:
            raise InputError(
                f"{board_name(*board)} has only {most:,} solutions, too few for {count:,} puzzles "
                "that repeat none: use a larger board, or ask for fewer",
                code="impossible",
            )


def by_score(puzzles: Iterable[Puzzle]) -> list[Puzzle]:
    return sorted(puzzles, key=lambda puzzle: puzzle.rating.score or 0)


def make_plan(
    count: int | Mapping[str, int],
    seed: Seed,
    time_limit: float | None = None,
    distinct_solutions: bool = False,
    **options: Unpack[Options],
) -> Plan:
    given = checked(options)
    distinct_solutions = true_or_false("distinct_solutions", distinct_solutions)
    if not isinstance(count, Mapping):
        section = make_recipe(Deadline(time_limit), **given), whole_number("count", count)
        return Plan((section,), seed, distinct_solutions=distinct_solutions)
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
    return Plan(tuple(sections), seed, distinct_solutions=distinct_solutions)


def usual_workers(plan: Plan) -> int:
    work = sum(count * _work_for_one(recipe) for recipe, count in plan.sections)
    return 1 if work < _WORTH_WORKERS else core_count()


def _work_for_one(recipe: Recipe) -> int:
    is_demanding = recipe.demands or recipe.difficulty in ("expert", "extreme")
    return (recipe.size**4 + 4000) * (_DEMANDING if is_demanding else 1)
