"""The strategies for boards and for layouts of stars."""

from hypothesis import strategies as st

from ..board import Board
from ..board.cells import Cell
from ..board.grid import MAX_SIZE
from .arguments import Dimensions, NumberArgument, check_dimensions, draw_dimensions
from .dice import Dice
from .kinds import with_free_cells, with_given_stars, with_strays
from .layouts import chosen_layout
from .sampling import ANY, ONE_SOLUTION, SOLVABLE, TWO_SOLUTIONS, can_be_tight, random_board

# The (size, stars) pairs at which the stars fit on the board without touching.
_WITH_A_LAYOUT = [(n, k) for n in range(4, MAX_SIZE + 1) for k in range(1, n // 4 + 1)]
_WELL_FORMED = [(n, k) for n in range(1, MAX_SIZE + 1) for k in range(1, n + 1)]


def boards(
    *,
    size: NumberArgument = None,
    stars: NumberArgument = None,
    split: bool = False,
    voids: bool = False,
    free: bool = False,
    given: bool = False,
) -> st.SearchStrategy[Board]:
    """Well-formed boards, shrinking to small ones in stripes. Half have one solution or two.

    Args:
        size, stars: A value or a strategy. Sizes run from 4 to 10 if not given.
        split: Whether a region may be in several patches.
        voids: Whether a cell may be void.
        free: Whether some regions, or all, may be left out, so that their cells are in no region.
        given: Whether stars may be given.

    Raises:
        InputError: No board has the given values. It is also Hypothesis's `InvalidArgument`.

    >>> sb.dumps(find(boards(), lambda board: True))
    '4x1.AAAABBBBCCCCDDDD'
    """
    # A board that is too small for its stars is drawn only if the caller asked for those numbers.
    stars_must_fit = size is None or (stars is None and not (isinstance(size, int) and size < 4))
    pairs = _WITH_A_LAYOUT if stars_must_fit else _WELL_FORMED
    check_dimensions(size, stars, pairs)

    @st.composite
    def board(draw: st.DrawFn) -> Board:
        plain = _sample(draw, size, stars, pairs, ANY)
        board = with_strays(draw, plain, split, voids) if split or voids else plain
        board = with_free_cells(draw, board) if free else board
        return with_given_stars(draw, board) if given else board

    return board()


def _sample(
    draw: st.DrawFn, size: NumberArgument, stars: NumberArgument, pairs: Dimensions, plainest: int
) -> Board:
    """Draw a classic board of the kind `plainest`, or of a kind listed after it in sampling.py."""
    dice = Dice(draw, "kind", "moves")
    kind = plainest + dice.choose("kind", TWO_SOLUTIONS + 1 - plainest)
    is_tight = kind >= ONE_SOLUTION
    n, k = draw_dimensions(
        draw, dice, size, stars, pairs, lambda n, k: not is_tight or can_be_tight(n, k)
    )
    return random_board(kind, n, k, dice.seed, dice.choose("moves", 101))


def star_layouts(
    *, size: NumberArgument = None, stars: NumberArgument = None
) -> st.SearchStrategy[tuple[Cell, ...]]:
    """Sorted cells that give each row and column its stars, none touching.

    Any such layout can be drawn. They shrink towards a regular one.

    Args:
        size, stars: A value or a strategy. Sizes run from 4 to 10 if not given.

    Raises:
        InputError: No board has the given values. It is also Hypothesis's `InvalidArgument`.

    >>> find(star_layouts(size=4), lambda stars: True)
    ((0, 1), (1, 3), (2, 0), (3, 2))
    """
    check_dimensions(size, stars, _WITH_A_LAYOUT)

    @st.composite
    def layout(draw: st.DrawFn) -> tuple[Cell, ...]:
        dice = Dice(draw, "disorder")
        n, k = draw_dimensions(draw, dice, size, stars, _WITH_A_LAYOUT)
        return chosen_layout(dice, n, k)

    return layout()


def solvable_boards(
    *, size: NumberArgument = None, stars: NumberArgument = None
) -> st.SearchStrategy[Board]:
    """Boards with connected regions and at least one solution.

    Args:
        size, stars: A value or a strategy. Sizes run from 4 to 10 if not given.

    Raises:
        InputError: No board has the given values. It is also Hypothesis's `InvalidArgument`.

    >>> find(solvable_boards(), lambda board: board.size > 4).size
    5
    """
    check_dimensions(size, stars, _WITH_A_LAYOUT)

    @st.composite
    def board(draw: st.DrawFn) -> Board:
        return _sample(draw, size, stars, _WITH_A_LAYOUT, SOLVABLE)

    return board()
