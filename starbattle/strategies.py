"""Hypothesis strategies for boards, star layouts, puzzles and positions.

`size`, `stars` and `difficulty` each take a value or a strategy. Drawn combinations that cannot
exist are rejected; given ones are refused at once. Making a strategy loads OR-Tools and the
kernels, so that no example pays for an import or a compilation.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, TypeAlias, TypeVar

from ._support.arguments import one_of, whole_number
from ._support.extras import require
from .board import Board
from .board.cells import Cell, beside, touching
from .board.grid import MAX_SIZE, VOID, BoardLike, as_board
from .board.rules import check_layout_exists
from .construct.boards import SIZES, difficulties
from .construct.recipe import make_recipe
from .errors import InputError
from .generate import generate_puzzle
from .puzzle import Puzzle
from .techniques.catalogue import ALL_DIFFICULTIES, DIFFICULTIES
from .verify import solution_of
from .warming import load_engine

require("hypothesis", "hypothesis", "starbattle.strategies")

from hypothesis import reject  # noqa: E402
from hypothesis import strategies as st  # noqa: E402
from hypothesis.errors import InvalidArgument  # noqa: E402

__all__ = ["Position", "boards", "positions", "puzzles", "solvable_boards", "star_layouts"]

_Value = TypeVar("_Value")
_Number: TypeAlias = int | st.SearchStrategy[int] | None
_Labels: TypeAlias = dict[Cell, int]

_USUAL_LARGEST = 10
_GROUPING_TRIES = 20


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


def _is_fixed(value: object) -> bool:
    return value is not None and not isinstance(value, st.SearchStrategy)


def _dimensions(
    size: _Number, stars: _Number, pairs: Sequence[tuple[int, int]]
) -> st.SearchStrategy[tuple[int, int]]:
    """Sizes and star counts among `pairs`, shrinking to the smallest."""

    def fitting(n: object, k: object) -> list[tuple[int, int]]:
        for name, value in (("size", n), ("stars", k)):
            if value is not None:
                whole_number(name, value, 1)
        found = [pair for pair in pairs if n in (None, pair[0]) and k in (None, pair[1])]
        usual = max(_USUAL_LARGEST, found[0][0] + 2) if found else 0
        return [pair for pair in found if pair[0] <= usual]

    try:
        fixed_size, fixed_stars = (value if _is_fixed(value) else None for value in (size, stars))
        if not fitting(fixed_size, fixed_stars):
            if isinstance(fixed_size, int):
                check_layout_exists(fixed_size, fixed_stars if isinstance(fixed_stars, int) else 1)
            raise InputError(f"no supported board has size={size!r} and stars={stars!r}")
    except InputError as error:
        raise _BadArgumentError(str(error)) from None

    load_engine()

    @st.composite
    def dimensions(draw: st.DrawFn) -> tuple[int, int]:
        options = fitting(_drawn(draw, size), _drawn(draw, stars))
        return draw(st.sampled_from(options)) if options else reject()

    return dimensions()


def _drawn(draw: st.DrawFn, value: _Value | st.SearchStrategy[_Value]) -> _Value:
    return draw(value) if isinstance(value, st.SearchStrategy) else value


_WITH_A_LAYOUT = [(n, k) for n in range(4, MAX_SIZE + 1) for k in range(1, n // 4 + 1)]
_WELL_FORMED = [(n, k) for n in range(1, MAX_SIZE + 1) for k in range(1, n + 1)]
_GENERATED = sorted((n, k) for k, sizes in SIZES.items() for n in sizes)


def _grow(draw: st.DrawFn, size: int, seeds: Sequence[Cell]) -> _Labels:
    """Grow a connected patch round each seed. With every draw at 0, patches grow along rows."""
    labels: _Labels = {}
    frontier: list[tuple[bool, Cell, int]] = []

    def claim(cell: Cell, label: int) -> None:
        labels[cell] = label
        on_board = (near for near in beside(cell) if min(near) >= 0 and max(near) < size)
        frontier.extend((near[0] != cell[0], near, label) for near in on_board)

    for label, cell in enumerate(seeds):
        claim(cell, label)
    while choices := sorted(entry for entry in frontier if entry[1] not in labels):
        frontier[:] = choices
        claim(*choices[draw(st.integers(0, len(choices) - 1))][1:])
    return labels


def _board(labels: _Labels, size: int, stars: int) -> Board:
    return Board([[labels[row, column] for column in range(size)] for row in range(size)], stars)


def boards(
    *, size: _Number = None, stars: _Number = None, split: bool = False, voids: bool = False
) -> st.SearchStrategy[Board]:
    """Well-formed boards with any number of solutions, shrinking to small ones in stripes.

    Args:
        size, stars: A value or a strategy. Sizes run from 4 to 10 if not given.
        split: Whether a region may be in several patches.
        voids: Whether a cell may be void.

    Raises:
        InputError: No board has the given values. It is also Hypothesis's `InvalidArgument`.

    >>> sb.dumps(find(boards(), lambda board: True))
    '4x1.AAAABBBBCCCCDDDD'
    """
    is_free = size is None or (stars is None and not (isinstance(size, int) and size < 4))
    dimensions = _dimensions(size, stars, _WITH_A_LAYOUT if is_free else _WELL_FORMED)

    @st.composite
    def board(draw: st.DrawFn) -> Board:
        n, k = draw(dimensions)
        free = [(row, column) for column in range(n) for row in range(n)]
        seeds = [free.pop(draw(st.integers(0, len(free) - 1))) for _ in range(n)]
        labels = _grow(draw, n, seeds)
        if free and (split or voids):
            strays = st.integers(VOID if voids else 0, n - 1 if split else VOID)
            labels |= draw(st.dictionaries(st.sampled_from(free), strays, max_size=n))
        return _board(labels, n, k)

    return board()


def _arrangements(placed: list[int], columns: list[int]) -> Iterator[list[int]]:
    """One-star layouts as a column for each row, those nearest to the given order first."""
    if not columns:
        yield placed
    for column in columns:
        if not placed or abs(column - placed[-1]) > 1:
            yield from _arrangements([*placed, column], [c for c in columns if c != column])


def _layout(draw: st.DrawFn, size: int, stars: int) -> tuple[Cell, ...]:
    """Start from a regular layout, and have drawn pairs of stars trade columns."""
    if stars == 1:
        return tuple(enumerate(next(_arrangements([], draw(st.permutations(range(size)))))))
    layout = [
        (row, (2 * (row * stars + star) + (size % 2 == 0 and row < size // 2)) % size)
        for row in range(size)
        for star in range(stars)
    ]
    index = st.integers(0, len(layout) - 1)
    for first, choice in draw(st.lists(st.tuples(index, index), max_size=3 * len(layout))):
        trades = [
            trade for second in range(len(layout)) if (trade := _traded(layout, first, second))
        ]
        layout = trades[choice % len(trades)]
    flip_rows, flip_columns, transpose = (draw(st.booleans()) for _ in range(3))
    layout = [
        (size - 1 - r if flip_rows else r, size - 1 - c if flip_columns else c) for r, c in layout
    ]
    return tuple(sorted((c, r) if transpose else (r, c) for r, c in layout))


def _traded(layout: list[Cell], first: int, second: int) -> list[Cell] | None:
    traded = list(layout)
    traded[first] = layout[first][0], layout[second][1]
    traded[second] = layout[second][0], layout[first][1]
    for place in (first, second):
        star = traded[place]
        if any(touching(star, other) for other in traded) or traded.count(star) > 1:
            return None
    return traded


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
    dimensions = _dimensions(size, stars, _WITH_A_LAYOUT)

    @st.composite
    def layout(draw: st.DrawFn) -> tuple[Cell, ...]:
        return _layout(draw, *draw(dimensions))

    return layout()


def _grouped(patches: _Labels, count: int, stars: int, turn: int) -> _Labels | None:
    """Join patches into connected groups of `stars`, the most hemmed-in first."""
    neighbours: dict[int, set[int]] = {patch: set() for patch in range(count)}
    for cell, patch in patches.items():
        neighbours[patch].update(patches.get(near, patch) for near in beside(cell))
    free, region_of = set(neighbours), {}
    for region in range(count // stars):
        reach = set(free)
        for member in range(stars):
            if not reach:
                return None
            patch = min(reach, key=lambda p: (len(neighbours[p] & free), p * (turn + 1) % 101, p))
            free.remove(patch)
            region_of[patch] = region
            reach = ((reach if member else set()) | neighbours[patch]) & free
    return {cell: region_of[patch] for cell, patch in patches.items()}


def solvable_boards(*, size: _Number = None, stars: _Number = None) -> st.SearchStrategy[Board]:
    """Boards with connected regions and at least one solution.

    Args:
        size, stars: A value or a strategy. Sizes run from 4 to 10 if not given.

    Raises:
        InputError: No board has the given values. It is also Hypothesis's `InvalidArgument`.

    >>> find(solvable_boards(), lambda board: board.size > 4).size
    5
    """
    dimensions = _dimensions(size, stars, _WITH_A_LAYOUT)

    @st.composite
    def board(draw: st.DrawFn) -> Board:
        n, k = draw(dimensions)
        patches = _grow(draw, n, _layout(draw, n, k))
        groupings = (_grouped(patches, n * k, k, turn) for turn in range(_GROUPING_TRIES))
        rows = {cell: cell[0] for cell in patches}  # Always a valid grouping, if a dull one.
        return _board(next(filter(None, groupings), rows), n, k)

    return board()


def puzzles(
    *,
    size: _Number = None,
    stars: _Number = None,
    difficulty: str | st.SearchStrategy[str] | None = None,
) -> st.SearchStrategy[Puzzle]:
    """Generated puzzles, shrinking in size, stars and difficulty.

    Args:
        size, stars: A value or a strategy. Sizes run from 4 to 10 if not given.
        difficulty: A value or a strategy; any if not given.

    Raises:
        InputError: No board has the given values. It is also Hypothesis's `InvalidArgument`.

    >>> find(puzzles(), lambda puzzle: True).rating.difficulty
    'easy'
    """
    dimensions = _dimensions(size, stars, _GENERATED)
    try:
        if _is_fixed(difficulty):
            level = one_of("difficulty", difficulty, ALL_DIFFICULTIES)
            if isinstance(size, int):
                make_recipe(
                    size=size,
                    stars=stars
                    if isinstance(stars, int)
                    else min(k for n, k in _GENERATED if n == size),
                    difficulty=level,
                )
    except InputError as error:
        raise _BadArgumentError(str(error)) from None

    @st.composite
    def puzzle(draw: st.DrawFn) -> Puzzle:
        n, k = draw(dimensions)
        offered = difficulties(n, k)
        wanted = _drawn(
            draw,
            st.sampled_from(offered[: len(DIFFICULTIES)]) if difficulty is None else difficulty,
        )
        if one_of("difficulty", wanted, ALL_DIFFICULTIES) not in offered:
            reject()
        return generate_puzzle(size=n, stars=k, difficulty=wanted, seed=draw(st.integers(0, 2**32)))

    return puzzle()


def positions(puzzle: BoardLike) -> st.SearchStrategy[Position]:
    """Correct marks for a puzzle, part-way through play, shrinking to none.

    Args:
        puzzle: A puzzle or a board.

    Raises:
        InputError: The board has not exactly one solution.

    >>> find(positions(sb.generate_puzzle()), lambda position: True)
    Position(stars=(), dots=())
    """
    try:
        regions, solution = as_board(puzzle).regions, solution_of(puzzle)
    except InputError as error:
        raise _BadArgumentError(str(error)) from None
    cells = [
        (r, c) for r, row in enumerate(regions.tolist()) for c, x in enumerate(row) if x != VOID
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
