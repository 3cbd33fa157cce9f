"""The generator's loop: place stars, make regions round them, and run both checks.

The two checks are that the ladder, the human techniques of ladder.py, solves the board, and that
CP-SAT proves its solution to be the only one. Until it has passed them, a board is a draft.

The stars come first, so every draft has a solution. The recipe's layout (construct/layouts/) cuts
the board round them. construct/reshaping.py then moves the borders until that solution is the only
one, and is as hard to find as was asked. If any step fails, the loop starts afresh with new stars.
"""

from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from ._support.deadline import Deadline
from ._support.seeds import Seed, checked_seed, derived_seed
from ._support.words import listed
from .argument_names import argument
from .board.cells import Cell
from .board.rules import disagreement
from .choices import Difficulty, Style, Symmetry, Technique
from .construct.recipe import Recipe, make_recipe
from .construct.reshaping import Reshaping
from .construct.rng import below, seeded
from .construct.search import FLOOD_WORK
from .construct.steering import course_for, steer
from .construct.steps.stars import StarSearch, place_stars
from .construct.steps.symmetric_stars import OrbitSearch, place_symmetric_stars
from .construct.steps.zones import share_out_stars
from .errors import BudgetError, InputError
from .exclusions import MOST_REPEATS, Exclusions, Fingerprints, excluded
from .puzzle import STREAM_SALT, Puzzle
from .rating import Rating
from .verify import certify

#: The search for a plain puzzle gives up after this many runs of the ladder and fresh starts. A
#: puzzle is plain if its recipe has no `demands`, such as a symmetry, a style or a score.
STEP_BUDGET = 500_000
#: The work allowed for an 8x8 with design options, which takes some seconds. It grows with the
#: cube of the size. construct/search.py says how work is counted.
WORK_BUDGET = 50_000_000
#: The budget is divided by this number if a search stays far from its score or its hard steps.
_HOPELESS_BUDGET_DIVISOR = 5
#: After a search gives up, it is retried with one option left out at a time, so that the error can
#: say which option to drop. Each retry has the budget divided by this number.
_RETRY_BUDGET_DIVISOR = 50


def generate_puzzle(
    *,
    size: int | None = None,
    stars: int | None = None,
    difficulty: Difficulty | None = None,
    technique: Technique | None = None,
    score: tuple[float, float] | None = None,
    hard_steps: int | None = None,
    symmetry: Symmetry | None = None,
    style: Style | None = None,
    region_size: tuple[int, int] | None = None,
    shapes: Iterable[Iterable[Collection[int]]] | None = None,
    shapeless: bool | None = None,
    voids: int | Iterable[Collection[int]] | None = None,
    given: int | None = None,
    avoid_swastika: bool | None = None,
    seed: Seed | None = None,
    exclude: Exclusions = None,
    time_limit: float | None = None,
) -> Puzzle:
    """Make a puzzle with exactly one solution, exactly as it was asked for.

    With no options it is a medium 8x8 with one star. An option that is None counts as not given.

    Args:
        size: Cells along one side, from 4 to 25. Without it, the size suits the other options.
        stars: Stars in each row, column and region. Without it, the number suits the size.
        difficulty: "easy", "medium", "hard", "expert" or "extreme".
        technique: The hardest technique that the puzzle needs, in place of a difficulty:
            "counting", "neighbours", "confinement", "placement", "bands", "test_square",
            "blocks", "chain" or "sums".
        score: The lowest and the highest score that the puzzle's rating may have.
        hard_steps: The fewest steps of the solve that use the difficulty's own techniques.
        symmetry: The symmetry of the walls: "half-turn", "quarter-turn" or "diagonal".
        style: "maze" (no 2x2 block in a region), "compact" (short borders) or "islands"
            (figures in a sea).
        region_size: The fewest and the most cells in a region.
        shapes: Lists of (row, column) cells, counted from 0. Each list becomes one region.
        shapeless: Whether to make a board with no regions, and some black cells.
        voids: How many cells are void, or a list of them as (row, column) pairs. A void is a
            black cell, which is in no region and holds no star.
        given: How many stars are placed from the start.
        avoid_swastika: Whether to skip boards whose walls or regions form a swastika. They are
            skipped unless this is False.
        seed: Any integer or string. With the same options and generator version it gives the
            same puzzle. Without it a fresh one is drawn, and kept in `Puzzle.seed`.
        exclude: Boards to keep out, with their rotations and reflections: boards, puzzles,
            records, fingerprints, board lines or paths of files, alone or in any iterable. If the
            seed's own puzzle is among them, `Puzzle.seed` is another, which needs no `exclude`.
        time_limit: Seconds allowed. It never changes the puzzle.

    Raises:
        InputError: An option is wrong, or no such puzzle can exist.
        BudgetError: The search gave up. For `time_limit` it is a `TimeLimitError`.

    >>> puzzle = sb.generate_puzzle(size=10, difficulty="hard", seed=42)
    >>> puzzle.board.stars, puzzle.rating.difficulty
    (2, 'hard')
    """
    deadline = Deadline(time_limit)
    recipe = make_recipe(
        deadline,
        size=size,
        stars=stars,
        difficulty=difficulty,
        technique=technique,
        score=score,
        hard_steps=hard_steps,
        symmetry=symmetry,
        style=style,
        region_size=region_size,
        shapes=shapes,
        shapeless=shapeless,
        voids=voids,
        given=given,
        avoid_swastika=avoid_swastika,
    )
    return _first_new_puzzle(recipe, checked_seed(seed), excluded(exclude), deadline)


def _first_new_puzzle(recipe: Recipe, seed: Seed, seen: Fingerprints, deadline: Deadline) -> Puzzle:
    """It tries the same seeds as the first place of a pack, so the two give the same puzzle."""
    for attempt in range(MOST_REPEATS):
        tried = derived_seed(seed, 0, attempt) if attempt else seed
        if (puzzle := Generation(recipe, tried, deadline).run()).board not in seen:
            return puzzle
    raise BudgetError(
        f"{MOST_REPEATS:,} puzzles in a row were all excluded ({recipe}, seed {seed}): "
        "use a larger board, or a new seed if the excluded puzzles came from this one"
    )


class Generation(Reshaping):
    """The search for one puzzle."""

    def __init__(
        self, recipe: Recipe, seed: Seed, deadline: Deadline, given: Sequence[Cell] = ()
    ) -> None:
        """`given` holds the stars that a setter has placed, which the solution must include."""
        super().__init__(recipe, seeded(STREAM_SALT, *recipe.seed_key(), seed), deadline)
        self.seed = seed
        self.work_budget = WORK_BUDGET * max(self.size, 7) ** 3 // 8**3
        self._is_drawn_by_setter = bool(recipe.shapes or recipe.voids or given)
        self.give(given)
        self._star_search: StarSearch | OrbitSearch
        if self.draft.symmetry or recipe.voids or given:
            self._star_search = OrbitSearch()
            self._star_search.fixed[:] = self.draft.given
        else:
            self._star_search = StarSearch()

    def run(self) -> Puzzle:
        if puzzle := self._found():
            return puzzle
        names = [argument(name) for name in self._options_worth_dropping()]
        advice = f"; a puzzle is soon found if you drop {listed(names, 'or')}" if names else ""
        raise BudgetError(
            f"the search budget ran out before a puzzle was found ({self.recipe}, "
            f"seed {self.seed}): {self.near_miss}{advice}"
        )

    def _found(self) -> Puzzle | None:
        while not self._is_out_of_budget():
            for _ in self._finished_drafts():
                if puzzle := self._certified():
                    return replace(puzzle, options=self.recipe.options())
        return None

    def _options_worth_dropping(self) -> Iterator[str]:
        """Leave out each option in turn, and yield its name if a short search then succeeds."""
        names = [name for name in self.recipe.demands if name != "avoid_swastika"]
        if len(names) < 2 or self._is_drawn_by_setter:
            return
        for name in names:
            with suppress(InputError, BudgetError):
                loosened = make_recipe(self.deadline, **self.recipe.options() | {name: None})
                search = Generation(loosened, self.seed, self.deadline)
                search.work_budget = self.work_budget // _RETRY_BUDGET_DIVISOR
                if search._found():
                    yield name

    def _finished_drafts(self) -> Iterator[None]:
        """Make and reshape one draft, and yield whenever it is ready to be rated and proved."""
        course = course_for(self.recipe)
        if self.start_afresh() and self.squeeze() and (course or self.harden()):
            yield from steer(self, course) if course else self.tune()
            self.near_miss.failed_tunings += 1

    def _is_out_of_budget(self) -> bool:
        if not self.recipe.demands:
            return self.steps >= STEP_BUDGET
        # A setter's shapes, voids or stars may allow very few puzzles, so they get the full budget.
        is_hopeless = not self._is_drawn_by_setter and self.near_miss.is_hopeless()
        return self.work >= self.work_budget // (_HOPELESS_BUDGET_DIVISOR if is_hopeless else 1)

    def start_afresh(self) -> bool:
        """Try once to place new stars, and to cut the board round them."""
        self.set_careful(False)  # `tune` may have left the ladder in its slow mode, for rating.
        self.spend()
        # Every layout is charged for a fresh start as if it flooded the board with regions.
        self.work += FLOOD_WORK * self.size**2
        return (
            self._place_stars()
            and self.layout.cut()
            and all(each.after_cut(self) for each in self.constraints)
            and self.layout.finish_cut()
        )

    def _place_stars(self) -> bool:
        share_out_stars(self.draft, self.recipe.pockets, self.stream)
        if isinstance(self._star_search, OrbitSearch):
            return place_symmetric_stars(self.draft, self._star_search, self.stream)
        return place_stars(self.draft, self._star_search, self.stream)

    def _certified(self) -> Puzzle | None:
        """The draft as a puzzle, rated by the ladder and proved by CP-SAT.

        The result is None if a constraint rejects the board's look, as it does for a swastika, or
        if a fresh solve does not give the wanted rating.
        """
        recipe = self.recipe
        # The plain star search runs from the top left, and a random turn or reflection removes that
        # bias. Shapes, listed voids and a symmetry must stay as they were asked for.
        turn = 0 if self.draft.has_zones or self.draft.symmetry else below(self.stream, 8)
        board, solution = self.board(turn), self.solution(turn)
        broken: list[object] = [each for each in self.constraints if not each.is_met(recipe, board)]
        if not self.layout.is_met(board):
            broken.append(self.layout)
        if broken:
            names = [type(each).__name__ for each in broken]
            raise disagreement(board, f"the search did not keep to {names}")
        if any(each.passes_over(board) for each in self.constraints):
            self.layout.update_costs()
            return None
        return certify(board, solution, self.seed, recipe.rungs[-1], self._is_wanted, self.deadline)

    def _is_wanted(self, rating: Rating, rungs_used: list[int]) -> bool:
        return max(rungs_used) in self.recipe.rungs and all(
            each.is_met_by(self.recipe, rating, rungs_used) for each in self.solve_constraints
        )
