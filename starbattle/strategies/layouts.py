"""Draws layouts of stars, which shrink to a regular one."""

from collections.abc import Iterator

from hypothesis import strategies as st

from ..board.cells import Cell, touching


def regular_layout(size: int, stars: int) -> list[Cell]:
    """A layout that exists whenever any does."""
    return [
        (row, (2 * (row * stars + star) + (size % 2 == 0 and row < size // 2)) % size)
        for row in range(size)
        for star in range(stars)
    ]


def _arrangements(placed: list[int], columns: list[int]) -> Iterator[list[int]]:
    """One-star layouts as a column for each row, those nearest to the given order first."""
    if not columns:
        yield placed
    for column in columns:
        if not placed or abs(column - placed[-1]) > 1:
            yield from _arrangements([*placed, column], [c for c in columns if c != column])


def draw_layout(draw: st.DrawFn, size: int, stars: int) -> tuple[Cell, ...]:
    """Start from a regular layout, and have drawn pairs of stars trade columns."""
    if stars == 1:
        return tuple(enumerate(next(_arrangements([], draw(st.permutations(range(size)))))))
    layout = regular_layout(size, stars)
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
