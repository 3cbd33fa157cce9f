"""A calendar: a pack with a puzzle for each day, whose labels are the dates."""

import datetime
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass
from typing import TypeVar, Unpack, cast

from .._support.arguments import true_or_false, whole_number
from .._support.dates import checked_date, date_in
from .._support.deadline import Deadline
from .._support.seeds import Seed, checked_seed
from .._support.words import counted, shown
from ..argument_names import argument, either
from ..choices import Difficulty
from ..construct.options import OPTIONS, Options, checked, takes
from ..construct.recipe import Recipe, make_recipe
from ..errors import InputError
from ..exclusions import Exclusions, Fingerprints
from ..formats.reader import Entry
from ..parallel.workers import WorkerSettings
from ..puzzle import Puzzle
from ..techniques.catalogue import ALL_DIFFICULTIES
from .grading import graded
from .plan import Plan, Slot
from .stream import stream_pack

USUAL_WEEK = "easy", "easy", "medium", "medium", "hard", "hard", "expert"
#: Two days that are at most this many days apart never have the same solution.
DAYS_WITHOUT_A_REPEAT = 60
_DAYS_IN_A_WEEK = 7

_Day = TypeVar("_Day", Puzzle, Entry)


@dataclass(frozen=True, kw_only=True)
class CalendarPlan(Plan):
    """A plan with a section for each weekday, from Monday. A day uses its weekday's recipe."""

    start: datetime.date

    @property
    def edges(self) -> list[int]:
        return [0, self.count]

    def slots(self, start: int = 0) -> Iterator[Slot]:
        for place in range(start, self.count):
            day = self.start + datetime.timedelta(place)
            recipe, _ = self.sections[day.weekday()]
            # Seeds come from the date, so two years with one seed do not have the same puzzles.
            yield Slot(recipe, self.seed, day.toordinal(), day.isoformat())

    def kept_out(self, exclude: Exclusions) -> Fingerprints:
        seen = super().kept_out(exclude)
        seen.keep_recent_solutions(DAYS_WITHOUT_A_REPEAT)
        return seen


@takes(Options)
def generate_calendar(
    start: datetime.date | str,
    count: int,
    *,
    week: Sequence[Difficulty] | None = None,
    seed: Seed | None = None,
    exclude: Exclusions = (),
    distinct_solutions: bool = False,
    workers: int | None = None,
    executor: Executor | None = None,
    time_limit: float | None = None,
    **options: Unpack[Options],
) -> Iterator[Puzzle]:
    """Stream a puzzle for each day, with its ISO date as its `label`.

    From Monday to Sunday neither the difficulty nor the score falls. No board repeats, and no
    solution within 60 days. A larger `count` gives the same days first, and then more.

    Args:
        start: The first day, as a date or as text such as "2027-01-01".
        count: How many days.
        week: Seven difficulties, from Monday. Without it they run from easy to expert.
            `difficulty` or `technique` makes all seven the same.
        seed, exclude, distinct_solutions, workers, executor, time_limit: As for `generate_pack`.
        options: Any option of `generate_puzzle` but `score`. Every day has the same size.

    Raises:
        InputError: An option is wrong, or the board has too few solutions. It is raised at once.
        BudgetError, WorkerError: As for `generate_pack`.

    >>> days = sb.generate_calendar("2027-01-02", 3, seed="mine", size=7)
    >>> [(day.label, day.rating.difficulty) for day in days]
    [('2027-01-02', 'hard'), ('2027-01-03', 'expert'), ('2027-01-04', 'easy')]
    """
    settings = WorkerSettings(workers, executor, time_limit)
    plan = plan_calendar(
        start, count, week, checked_seed(seed), time_limit, distinct_solutions, options
    )
    return stream_pack(plan, plan.kept_out(exclude), 0, settings)


def plan_calendar(
    start: object,
    count: object,
    week: object,
    seed: Seed,
    time_limit: float | None,
    distinct_solutions: bool,
    options: Options,
) -> CalendarPlan:
    first = checked_date(either(python="start", command="--calendar"), start)
    days = whole_number("count", count, 1, (datetime.date.max - first).days + 1)
    distinct_solutions = true_or_false("distinct_solutions", distinct_solutions)
    recipes = _recipes_of_week(week, checked(options), time_limit)
    _check_enough_solutions(recipes[0], time_limit)
    counts = [
        len(range((weekday - first.weekday()) % _DAYS_IN_A_WEEK, days, _DAYS_IN_A_WEEK))
        for weekday in range(_DAYS_IN_A_WEEK)
    ]
    # All seven weekdays get their range of scores even in a calendar of fewer days, so that
    # extending the calendar does not change the ranges.
    sections = tuple(zip(graded(recipes, 0, time_limit), counts, strict=True))
    return CalendarPlan(sections, seed, distinct_solutions=distinct_solutions, start=first)


def _recipes_of_week(week: object, options: Options, time_limit: float | None) -> list[Recipe]:
    if "score" in options:
        raise InputError(
            f"a calendar sets its own scores: drop {argument('score')}, and choose the "
            f"difficulties with {argument('week')}",
            code="conflicting_options",
        )
    if fixed := sorted(options.keys() & {"difficulty", "technique"}):
        if week is not None:
            raise InputError(
                f"{argument('week')} names the difficulties: drop it, or {argument(fixed[0])}",
                code="conflicting_options",
            )
        return [make_recipe(Deadline(time_limit), **options)] * _DAYS_IN_A_WEEK
    difficulties = USUAL_WEEK if week is None else _checked_week(week)
    if "size" not in options:  # Each difficulty would otherwise get its own usual board.
        is_extreme = "extreme" in difficulties
        usual = _recipe("extreme" if is_extreme else None, options, time_limit)
        options = {**options, "size": usual.size, "stars": usual.stars}
    recipes = {each: _recipe(each, options, time_limit) for each in dict.fromkeys(difficulties)}
    return [recipes[each] for each in difficulties]


def _checked_week(week: object) -> list[str]:
    is_list = isinstance(week, Iterable) and not isinstance(week, str | bytes | set | dict)
    if len(days := list(cast(Iterable[object], week)) if is_list else []) != _DAYS_IN_A_WEEK:
        example = either(python=str(list(USUAL_WEEK)), command=",".join(USUAL_WEEK))
        raise InputError(
            f"{argument('week')} takes seven difficulties from Monday, such as {example}, "
            f"not {len(days) if is_list else shown(week)}"
        )
    difficulties = [OPTIONS["difficulty"].check("difficulty", day) for day in days]
    if difficulties != sorted(difficulties, key=ALL_DIFFICULTIES.index):
        raise InputError(
            f"the difficulty may not fall from Monday to Sunday: put {argument('week')} in order, "
            "from the easiest"
        )
    return difficulties


def _recipe(difficulty: str | None, options: Options, time_limit: float | None) -> Recipe:
    return make_recipe(Deadline(time_limit), **cast(Options, {**options, "difficulty": difficulty}))


def _check_enough_solutions(recipe: Recipe, time_limit: float | None) -> None:
    """Refuse a board with too few solutions, even for a short calendar, which may be extended."""
    from ..model_queries import too_few_placings  # OR-Tools is slow to load.

    symmetry = recipe.design["symmetry"] if recipe.has_symmetric_solution else None
    count = too_few_placings(
        recipe.size,
        recipe.stars,
        DAYS_WITHOUT_A_REPEAT + 1,
        Deadline(time_limit),
        symmetry=symmetry,
        voids=recipe.voids,
        regions=recipe.shapes,
    )
    if count is not None:
        has_design = bool(symmetry or recipe.voids or recipe.shapes)
        raise InputError(
            f"{'with this design, ' * has_design}a board of {recipe.size}x{recipe.size} with "
            f"{counted(recipe.stars, 'star')} has only {counted(count, 'solution')}, and a "
            f"calendar repeats none within {DAYS_WITHOUT_A_REPEAT} days: use a larger board"
            + ", or a freer design"
            * has_design,
            code="impossible",
        )


def by_date(puzzles: Iterable[_Day]) -> dict[datetime.date, _Day]:
    """A calendar's puzzles, from the earliest."""
    days: dict[datetime.date, _Day] = {}
    for number, puzzle in enumerate(puzzles, 1):
        if not (date := date_in(puzzle.label)):
            fault = f"the label {shown(puzzle.label)}" if puzzle.label else "no label"
            raise InputError(
                f"puzzle {number} has {fault}, and needs a date such as 2027-01-31: "
                "make a calendar with "
                + either(python="generate_calendar", command="`starbattle generate --calendar`"),
                code="bad_record",
            )
        if days.setdefault(date, puzzle) is not puzzle:
            raise InputError(
                f"puzzle {number} is a second puzzle for {date}: keep one", code="bad_record"
            )
    return dict(sorted(days.items()))
