"""The strategy for generated puzzles."""

from typing import Any, cast

from hypothesis import reject
from hypothesis import strategies as st

from .._support.deadline import Deadline
from ..board.grid import usual_stars
from ..construct.options import Design, Options, checked, takes
from ..construct.recipe import make_recipe
from ..construct.sizes import SIZES, difficulties
from ..errors import BudgetError, InputError
from ..generate import Generation
from ..puzzle import Puzzle
from ..techniques.catalogue import DIFFICULTIES
from .arguments import (
    Dimensions,
    NumberArgument,
    as_invalid_argument,
    check_dimensions,
    draw_dimensions,
    drawn_value,
    is_fixed,
)
from .dice import Dice

# The generator's budget is divided by this, so that an example whose options are hard to meet is
# rejected quickly.
_BUDGET_DIVISOR = 50
_GENERATED = sorted((n, k) for k, sizes in SIZES.items() for n in sizes)


@takes(Design)
def puzzles(*, size: NumberArgument = None, **options: Any) -> st.SearchStrategy[Puzzle]:
    """Generated puzzles, shrinking in size, stars and difficulty. Each option may be a strategy.

    Without `difficulty`, `technique` or `score`, they come at every level from easy to expert.

    Args:
        size: Cells along one side; from 4 to 10 if not given.
        options: Any other option of `generate_puzzle` but `shapes`.

    Raises:
        InputError: No puzzle has the given values. It is also Hypothesis's `InvalidArgument`.

    >>> find(puzzles(style="maze"), lambda puzzle: True).rating.difficulty
    'easy'
    """
    stars = options.pop("stars", None)
    check_dimensions(size, stars, _GENERATED)
    fixed = {name: value for name, value in options.items() if is_fixed(value)}
    with as_invalid_argument():
        pairs = _offering(size, stars, checked(fixed))

    @st.composite
    def puzzle(draw: st.DrawFn) -> Puzzle:
        dice = Dice(draw, "difficulty")
        # A puzzle with fewer stars than is usual for its size is slow to generate, so it is drawn
        # only if the arguments leave no other choice.
        n, k = draw_dimensions(draw, dice, size, stars, pairs, lambda n, k: k >= usual_stars(n))
        drawn = {name: drawn_value(draw, value) for name, value in options.items()}
        if all(drawn.get(name) is None for name in ("difficulty", "technique", "score")):
            levels = difficulties(n, k)[: len(DIFFICULTIES)]
            drawn["difficulty"] = levels[dice.choose("difficulty", len(levels))]
        try:
            search = Generation(make_recipe(size=n, stars=k, **drawn), dice.seed, Deadline())
            search.work_budget //= _BUDGET_DIVISOR
            return search.run()
        except (InputError, BudgetError):
            reject()

    return puzzle()


def _offering(size: NumberArgument, stars: NumberArgument, options: Options) -> Dimensions:
    """The (size, stars) pairs at which the generator accepts `options`.

    If it accepts them at none, the error for the last pair is raised.
    """
    pairs, refusal = [], None
    for n, k in _GENERATED:
        if (not is_fixed(size) or n == size) and (not is_fixed(stars) or k == stars):
            try:
                make_recipe(**cast(Options, {**options, "size": n, "stars": k}))
                pairs.append((n, k))
            except InputError as error:
                refusal = error
    if refusal and not pairs:
        raise refusal
    return pairs
