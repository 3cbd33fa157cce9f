"""Hypothesis strategies for boards, star layouts, puzzles and positions.

`size`, `stars` and `difficulty` each take a value or a strategy. Drawn combinations that cannot
exist are rejected; given ones are refused at once. Making a strategy loads OR-Tools and the
kernels, so that no example pays for an import or a compilation.
"""

import contextlib
from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple, TypeAlias, TypeVar, cast

from .._support.arguments import whole_number
from .._support.deadline import Deadline
from .._support.extras import require
from .._support.seeds import derived_seed
from ..board import Board
from ..board.cells import Cell
from ..board.grid import MAX_SIZE, VOID, BoardLike, as_board, usual_stars
from ..board.rules import check_layout_exists
from ..construct.options import Design, Options, checked, takes
from ..construct.recipe import make_recipe
from ..construct.sizes import SIZES, difficulties
from ..errors import BudgetError, InputError
from ..generate import Generation
from ..puzzle import Puzzle
from ..techniques.catalogue import DIFFICULTIES
from ..verify import solution_of
from ..warming import load_engine

require("hypothesis", "hypothesis", "starbattle.strategies")

from hypothesis import reject  # noqa: E402
from hypothesis import strategies as st  # noqa: E402
from hypothesis.errors import InvalidArgument  # noqa: E402

from .kinds import with_free_cells, with_given_stars, with_strays  # noqa: E402
from .layouts import draw_layout  # noqa: E402
from .sampling import ANY, ONE_SOLUTION, SOLVABLE, TWO_SOLUTIONS, can_be_tight, draw_board  # noqa: E402

__all__ = ["Position", "boards", "positions", "puzzles", "solvable_boards", "star_layouts"]

_Value = TypeVar("_Value")
_Number: TypeAlias = int | st.SearchStrategy[int] | None

_Pairs: TypeAlias = Sequence[tuple[int, int]]

_USUAL_LARGEST = 10
_SEEDS = 1 << 20
_CHANCES = 24
_IMPATIENCE = 50  # A design that is too rare for a drawn board is rejected this much sooner.


class Position(NamedTuple):
    """A player's marks, named as `hint` takes them.

    Attributes:
        stars, dots: Sorted (row, column) pairs.

    >>> Position(stars=((0, 2),), dots=())._asdict()
    {'stars': ((0, 2),), 'dots': ()}
    """

    stars: tuple[Cell, ...]
    dots: tuple[Cell, ...]


class _BadArgumentError(InputError, InvalidArgument):
    """Both this library's error for bad input and Hypothesis's."""


@contextlib.contextmanager
def _as_invalid_argument() -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise _BadArgumentError(str(error), code=error.code) from None


def _is_fixed(value: object) -> bool:
    return value is not None and not isinstance(value, st.SearchStrategy)


def _drawn(draw: st.DrawFn, value: _Value | st.SearchStrategy[_Value]) -> _Value:
    return draw(value) if isinstance(value, st.SearchStrategy) else value


def _fitting(size: object, stars: object, pairs: _Pairs) -> list[tuple[int, int]]:
    found = [pair for pair in pairs if size in (None, pair[0]) and stars in (None, pair[1])]
    usual = max(_USUAL_LARGEST, found[0][0] + 2) if found else 0
    return [pair for pair in found if pair[0] <= usual]


def _check_dimensions(size: _Number, stars: _Number, pairs: _Pairs) -> None:
    with _as_invalid_argument():
        n, k = (
            whole_number(name, value, 1) if _is_fixed(value) else None
            for name, value in (("size", size), ("stars", stars))
        )
        if not _fitting(n, k, pairs):
            check_layout_exists(n or MAX_SIZE, k or 1)
            raise InputError(
                f"no supported board has size={size!r} and stars={stars!r}", code="unsupported"
            )
    load_engine()


def _draw_dimensions(
    draw: st.DrawFn,
    size: _Number,
    stars: _Number,
    pairs: _Pairs,
    prefer: Callable[[int, int], bool] = lambda *_: True,
) -> tuple[int, int, int]:
    """A size and a star count among `pairs`, and a seed.

    A bug shows on only some boards, so one try at a smaller size is not enough. Hence the chances:
    each is hardly ever 0 until Hypothesis shrinks it, and then gives a new and smaller board.
    """
    options = _fitting(_drawn(draw, size), _drawn(draw, stars), pairs) or reject()
    options = [pair for pair in options if prefer(*pair)] or options
    index, seed = draw(st.integers(0, len(options) - 1)), draw(st.integers(0, _SEEDS))
    taken = [n for n in range(_CHANCES * (len(options) > 1)) if draw(st.integers(0, _SEEDS)) == 0]
    index -= sum(1 + n % 2 for n in taken)  # Neighbouring options may differ in stars, not size.
    return *options[max(index, 0)], derived_seed(seed, *taken)


_WITH_A_LAYOUT = [(n, k) for n in range(4, MAX_SIZE + 1) for k in range(1, n // 4 + 1)]
_WELL_FORMED = [(n, k) for n in range(1, MAX_SIZE + 1) for k in range(1, n + 1)]
_GENERATED = sorted((n, k) for k, sizes in SIZES.items() for n in sizes)


def boards(
    *,
    size: _Number = None,
    stars: _Number = None,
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
        free: Whether some regions, or all, may be left undrawn.
        given: Whether stars may be given.

    Raises:
        InputError: No board has the given values. It is also Hypothesis's `InvalidArgument`.

    >>> sb.dumps(find(boards(), lambda board: True))
    '4x1.AAAABBBBCCCCDDDD'
    """
    is_free = size is None or (stars is None and not (isinstance(size, int) and size < 4))
    pairs = _WITH_A_LAYOUT if is_free else _WELL_FORMED
    _check_dimensions(size, stars, pairs)

    @st.composite
    def board(draw: st.DrawFn) -> Board:
        plain = _sample(draw, size, stars, pairs, ANY)
        board = with_strays(draw, plain, split, voids) if split or voids else plain
        board = with_free_cells(draw, board) if free else board
        return with_given_stars(draw, board) if given else board

    return board()


def _sample(draw: st.DrawFn, size: _Number, stars: _Number, pairs: _Pairs, plainest: int) -> Board:
    kind = draw(st.integers(plainest, TWO_SOLUTIONS))
    is_tight = kind >= ONE_SOLUTION
    n, k, seed = _draw_dimensions(
        draw, size, stars, pairs, lambda n, k: not is_tight or can_be_tight(n, k)
    )
    return draw_board(draw, kind, n, k, seed)


def star_layouts(
    *, size: _Number = None, stars: _Number = None
) -> st.SearchStrategy[tuple[Cell, ...]]:
    """Sorted cells that give each row and column its stars, none touching.

    Args:
        size, stars: A value or a strategy. Sizes run from 4 to 10 if not given.

    Raises:
        InputError: No board has the given values. It is also Hypothesis's `InvalidArgument`.

    >>> find(star_layouts(size=4), lambda stars: True)
    ((0, 1), (1, 3), (2, 0), (3, 2))
    """
    _check_dimensions(size, stars, _WITH_A_LAYOUT)

    @st.composite
    def layout(draw: st.DrawFn) -> tuple[Cell, ...]:
        n, k, _ = _draw_dimensions(draw, size, stars, _WITH_A_LAYOUT)
        return draw_layout(draw, n, k)

    return layout()


def solvable_boards(*, size: _Number = None, stars: _Number = None) -> st.SearchStrategy[Board]:
    """Boards with connected regions and at least one solution.

    Args:
        size, stars: A value or a strategy. Sizes run from 4 to 10 if not given.

    Raises:
        InputError: No board has the given values. It is also Hypothesis's `InvalidArgument`.

    >>> find(solvable_boards(), lambda board: board.size > 4).size
    5
    """
    _check_dimensions(size, stars, _WITH_A_LAYOUT)

    @st.composite
    def board(draw: st.DrawFn) -> Board:
        return _sample(draw, size, stars, _WITH_A_LAYOUT, SOLVABLE)

    return board()


@takes(Design)
def puzzles(*, size: _Number = None, **options: Any) -> st.SearchStrategy[Puzzle]:
    """Generated puzzles, shrinking in size, stars and difficulty. Each option may be a strategy.

    Without `difficulty`, `technique` or `score`, they come at every level from easy to expert.

    Args:
        size: Cells along one side; from 4 to 10 if not given.

    Raises:
        InputError: No puzzle has the given values. It is also Hypothesis's `InvalidArgument`.

    >>> find(puzzles(style="maze"), lambda puzzle: True).rating.difficulty
    'easy'
    """
    stars = options.pop("stars", None)
    _check_dimensions(size, stars, _GENERATED)
    fixed = {name: value for name, value in options.items() if _is_fixed(value)}
    with _as_invalid_argument():
        pairs = _offering(size, stars, checked(fixed))

    @st.composite
    def puzzle(draw: st.DrawFn) -> Puzzle:
        # Fewer stars than usual make a board slow, so they must be asked for.
        n, k, seed = _draw_dimensions(draw, size, stars, pairs, lambda n, k: k >= usual_stars(n))
        drawn = {name: _drawn(draw, value) for name, value in options.items()}
        if all(drawn.get(name) is None for name in ("difficulty", "technique", "score")):
            drawn["difficulty"] = draw(st.sampled_from(difficulties(n, k)[: len(DIFFICULTIES)]))
        try:
            search = Generation(
                make_recipe(size=n, stars=k, **drawn),
                seed,
                Deadline(),
            )
            search.work_budget //= _IMPATIENCE
            return search.run()
        except (InputError, BudgetError):
            reject()

    return puzzle()


def _offering(size: _Number, stars: _Number, options: Options) -> _Pairs:
    """The boards that can have some options. If none can, the last reason is raised."""
    pairs, refusal = [], None
    for n, k in _GENERATED:
        if (not _is_fixed(size) or n == size) and (not _is_fixed(stars) or k == stars):
            try:
                make_recipe(**cast(Options, {**options, "size": n, "stars": k}))
                pairs.append((n, k))
            except InputError as error:
                refusal = error
    if refusal and not pairs:
        raise refusal
    return pairs


def positions(puzzle: BoardLike, *, time_limit: float | None = None) -> st.SearchStrategy[Position]:
    """Correct marks for a puzzle, part-way through play, shrinking to none.

    Args:
        puzzle: A puzzle or a board.
        time_limit: Seconds allowed for proving a board.

    Raises:
        InputError: The board has not exactly one solution.

    >>> find(positions(sb.generate_puzzle()), lambda position: True)
    Position(stars=(), dots=())
    """
    with _as_invalid_argument():
        board, solution = as_board(puzzle), solution_of(puzzle, Deadline(time_limit))
    cells = [
        (r, c)
        for r, row in enumerate(board.regions.tolist())
        for c, x in enumerate(row)
        if x != VOID and (r, c) not in board.given
    ]

    load_engine()

    @st.composite
    def position(draw: st.DrawFn) -> Position:
        free = list(cells)
        count = draw(st.integers(0, len(free)))
        marked = {free.pop(draw(st.integers(0, len(free) - 1))) for _ in range(count)}
        return Position(
            tuple(sorted(marked.intersection(solution))), tuple(sorted(marked.difference(solution)))
        )

    return position()
