"""A graded series: a campaign of several difficulties, in which the difficulty never falls."""

import math
from collections.abc import Iterator, Mapping, Sequence
from typing import cast

from .._support.arguments import whole_number
from .._support.seeds import Seed
from ..argument_names import argument
from ..construct.options import OPTIONS, Options
from ..construct.recipe import Recipe, make_recipe
from ..errors import InputError
from ..techniques.catalogue import ALL_DIFFICULTIES
from .earlier_packs import Ending
from .grading import graded
from .plan import Plan, check_enough_solutions, has_few_solutions, solution_count

#: A section is a run of levels that share one window of scores. It is sorted before any of it is
#: written, so an interruption loses less work if the sections are short.
_LEVELS_PER_SECTION = 25
#: The most sections of one size and difficulty. More would make their score windows too narrow.
_MOST_SECTIONS = 6


def plan_series(
    mix: Mapping[str, int],
    sizes: range,
    seed: Seed,
    time_limit: float | None,
    options: Options,
    ending: Ending | None,
) -> Plan:
    for name in ("difficulty", "technique", "score"):
        if name in options:
            raise InputError(
                f"a graded series sets its own difficulties and scores: drop {argument(name)}",
                code="conflicting_options",
            )
    counts = _easiest_first(mix)
    first = next(iter(counts))
    if ending and ALL_DIFFICULTIES.index(first) < ALL_DIFFICULTIES.index(ending.difficulty):
        raise InputError(
            f"the earlier pack reaches {ending.difficulty}, so the series cannot go on with "
            f"{first}: begin at {ending.difficulty}, or use {argument('exclude')} in place of "
            + argument("after"),
            code="conflicting_options",
        )
    recipes, lengths = list[Recipe](), list[int]()
    for recipe, count in _levels_by_size(counts, sizes, options):
        sections = min(math.ceil(count / _LEVELS_PER_SECTION), _MOST_SECTIONS)
        recipes += [recipe] * sections
        lengths += [count * (n + 1) // sections - count * n // sections for n in range(sections)]
    # A series that has too few solutions is refused here, before the work of sampling.
    check_enough_solutions(zip(recipes, lengths, strict=True))
    recipes = graded(recipes, ending.score if ending else 0, time_limit)
    return Plan(
        tuple(zip(recipes, lengths, strict=True)), seed, is_ramp=True, distinct_solutions=True
    )


def _easiest_first(mix: Mapping[str, int]) -> dict[str, int]:
    counts = dict.fromkeys(ALL_DIFFICULTIES, 0)
    for difficulty, count in mix.items():
        counts[OPTIONS["difficulty"].check("difficulty", difficulty)] += whole_number(
            "count", count
        )
    if not any(counts.values()):
        raise InputError("a graded series needs at least one level: give a difficulty a count")
    return {difficulty: count for difficulty, count in counts.items() if count}


def _levels_by_size(
    counts: Mapping[str, int], sizes: Sequence[int], options: Options
) -> Iterator[tuple[Recipe, int]]:
    """Share the levels out evenly among the sizes, smallest first.

    A size gets fewer than its share if it has few solutions, and none of a difficulty that it does
    not offer. The larger sizes make up for it.
    """
    left, total = dict(counts), sum(counts.values())
    if total < len(sizes):
        raise InputError(
            f"{len(sizes)} sizes need at least {len(sizes)} levels: ask for more levels, or for "
            "fewer sizes",
            code="impossible",
        )
    for index, size in enumerate(sizes):
        share, is_last = sum(left.values()) // (len(sizes) - index), size == sizes[-1]
        for difficulty in [each for each, count in left.items() if count]:
            try:
                recipe = make_recipe(
                    **cast(Options, {**options, "size": size, "difficulty": difficulty})
                )
            except InputError as error:
                if is_last or error.code != "unsupported" or sum(left.values()) == total:
                    raise
                break
            if not is_last and has_few_solutions(recipe.size, recipe.stars):
                share = min(share, _easily_found_solutions(recipe))
            count = min(share, left[difficulty])
            yield recipe, count
            left[difficulty] -= count
            if not (share := share - count):
                break


def _easily_found_solutions(recipe: Recipe) -> int:
    """How many of a board's solutions can be used before most new puzzles repeat one."""
    solutions = solution_count(recipe.size, recipe.stars)
    if "symmetry" in recipe.design:  # Half of the stars then decide the other half.
        solutions = math.isqrt(solutions) // 2
    return max(solutions // 3, 1)
