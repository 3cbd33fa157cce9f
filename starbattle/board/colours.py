"""Soft region colours, shared out so that neighbours differ clearly."""

import functools
import math

from ..board import Board
from ..board.grid import VOID

PALETTE = (
    "#a9ccf7",
    "#ffcf9e",
    "#b9e3a5",
    "#cbb5ee",
    "#f7ee96",
    "#ffa99c",
    "#9fe0dc",
    "#f6bde0",
    "#d9d9d9",
    "#cdbb9f",
    "#8fc9ad",
    "#aab3c5",
)
INK = "#20242c"
PAPER = "#ffffff"
VOID_FILL = "#4a4f59"
ACCENT = "#1446c8"
WARNING = "#c4162a"

_CLEARLY_DIFFERENT = 25  # In CIE76 units, where 2 is just noticeable.
_XYZ_ROWS = ((0.4339, 0.3762, 0.1899), (0.2126, 0.7152, 0.0722), (0.0178, 0.1095, 0.8727))


def channels(colour: str) -> tuple[int, int, int]:
    red, green, blue = bytes.fromhex(colour[1:])
    return red, green, blue


def blended(colour: str, other: str, share: float) -> str:
    """`colour` with a `share` of `other` mixed in. Print allows no transparency."""
    pairs = zip(channels(colour), channels(other), strict=True)
    return "#" + bytes(round(a + (b - a) * share) for a, b in pairs).hex()


def _lab(colour: str) -> tuple[float, float, float]:
    linear = [((value / 255 + 0.055) / 1.055) ** 2.4 for value in channels(colour)]
    x, y, z = (sum(map(float.__mul__, row, linear)) ** (1 / 3) for row in _XYZ_ROWS)
    return 116 * y - 16, 500 * (x - y), 200 * (y - z)


@functools.cache
def _difference(first: int, second: int) -> int:
    return round(math.dist(_lab(PALETTE[first]), _lab(PALETTE[second])))


@functools.cache
def _clearest_of(others: frozenset[int]) -> list[int]:
    """The colours that differ clearly from these, or else as much as any can."""
    gaps = [
        min([_CLEARLY_DIFFERENT, *(_difference(colour, other) for other in others)])
        for colour in range(len(PALETTE))
    ]
    return [colour for colour, gap in enumerate(gaps) if gap == max(gaps)]


def _neighbours(board: Board) -> list[set[int]]:
    regions = board.regions
    neighbours: list[set[int]] = [set() for _ in range(board.size)]
    for grid in (regions, regions.T):
        for first, second in zip(
            grid[1:].ravel().tolist(), grid[:-1].ravel().tolist(), strict=True
        ):
            if first != second and VOID not in (first, second):
                neighbours[first].add(second)
                neighbours[second].add(first)
    return neighbours


@functools.lru_cache(maxsize=8)
def palette_indices(board: Board) -> tuple[int, ...]:
    """A colour for each region: clear of its neighbours' first, and then its own if possible."""
    neighbours = _neighbours(board)
    chosen: dict[int, int] = {}
    for region in sorted(range(board.size), key=lambda region: -len(neighbours[region])):
        beside = frozenset(chosen[other] for other in neighbours[region] if other in chosen)
        chosen[region] = min(_clearest_of(beside), key=list(chosen.values()).count)
    return tuple(chosen[region] for region in range(board.size))


def region_colours(board: Board) -> list[str]:
    return [PALETTE[index] for index in palette_indices(board)]
