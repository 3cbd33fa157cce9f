"""How stars pack into a few cells. For messages and sentences; the ladder has its own kernels."""

import functools
import itertools
from collections.abc import Collection, Iterable, Iterator
from typing import TypeAlias

from .cells import Cell, touching

Blocks: TypeAlias = tuple[tuple[Cell, ...], ...]


def room(cells: Iterable[Cell], limit: int) -> int:
    """The most stars that fit on some cells without touching, counting no higher than `limit`."""

    @functools.cache
    def fits(left: tuple[Cell, ...], count: int) -> bool:
        if count == 0:
            return True
        if len({(row // 2, column // 2) for row, column in left}) < count:
            return False
        first, rest = left[0], left[1:]
        clear = tuple(cell for cell in rest if not touching(first, cell))
        return fits(clear, count - 1) or fits(rest, count)

    ordered = tuple(sorted(cells))
    return next((count for count in range(limit) if not fits(ordered, count + 1)), limit)


def cover(cells: Iterable[Cell], blocks: int) -> Blocks | None:
    """Split cells into at most `blocks` groups that each fit a 2x2 block, if that can be done."""
    left = sorted(cells)
    if not left:
        return ()
    if len(left) > 4 * blocks:
        return None
    top, column = left[0]
    for edge in (column, column - 1):
        group = tuple((r, c) for r, c in left if r - top in (0, 1) and c - edge in (0, 1))
        if (rest := cover(set(left).difference(group), blocks - 1)) is not None:
            return (group, *rest)
    return None


def covers(cells: Collection[Cell], blocks: int) -> Iterator[Blocks]:
    """The covers that come of starting from each corner of the board in turn."""
    for down, right in itertools.product((1, -1), repeat=2):
        mirrored = cover([(down * row, right * column) for row, column in cells], blocks)
        if mirrored is None:
            return
        yield tuple(tuple(sorted((down * r, right * c) for r, c in block)) for block in mirrored)
