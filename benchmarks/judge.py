"""Judges a puzzle from plain lists. It imports nothing of the package."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

Grid = list[list[int]]
Cell = tuple[int, int]

TURNS = {
    "half-turn": [lambda r, c, last: (last - r, last - c)],
    "quarter-turn": [lambda r, c, last: (c, last - r)],
    "diagonal": [lambda r, c, last: (c, r), lambda r, c, last: (last - c, last - r)],
}


def solutions(grid: Grid, stars: int) -> Iterator[set[Cell]]:
    """Backtracking over sets of cells as bits, always in the unit with the least to spare."""
    size = len(grid)
    bit = {(r, c): 1 << r * size + c for r in range(size) for c in range(size)}
    units: Counter[Any] = Counter()
    for (r, c), mask in bit.items():
        units.update({("row", r): mask, ("column", c): mask, grid[r][c]: mask})
    steps = [(down, across) for down in (-1, 0, 1) for across in (-1, 0, 1)]
    near = {m: sum(bit.get((r + y, c + x), 0) for y, x in steps) for (r, c), m in bit.items()}

    def search(placed: int, free: int) -> Iterator[int]:
        needs = [(unit, stars - (unit & placed).bit_count()) for unit in units.values()]
        for unit, need in needs:
            free &= -1 if need else ~unit
        spares = [((unit & free).bit_count() - need, unit & free) for unit, need in needs if need]
        if not spares:
            yield placed
            return
        spare, cells = min(spares)
        for _ in range(spare + 1):
            cell = cells & -cells
            yield from search(placed | cell, free & ~near[cell])
            cells, free = cells ^ cell, free ^ cell

    for placed in search(0, sum(bit.values())):
        yield {cell for cell, mask in bit.items() if placed & mask}


def _is_connected(cells: set[Cell]) -> bool:
    reached = [min(cells)]
    for r, c in reached:
        reached += {(r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)} & cells - set(reached)
    return len(reached) == len(cells)


def design_faults(grid: Grid, options: dict[str, Any]) -> Iterator[str]:
    size = len(grid)
    cells = [(r, c) for r in range(size) for c in range(size)]
    regions = {frozenset((r, c) for r, c in cells if grid[r][c] == n) for n in range(size)}
    if size != options["size"] or len(regions) != size or not all(regions):
        yield "size"
    elif not all(_is_connected(set(region)) for region in regions):
        yield "split region"
    least, most = options.get("region_size", (1, size * size))
    if not all(least <= len(region) <= most for region in regions):
        yield "region_size"
    if "symmetry" in options and not any(
        {frozenset(turn(r, c, size - 1) for r, c in region) for region in regions} == regions
        for turn in TURNS[options["symmetry"]]
    ):
        yield "symmetry"
    blocks = ({*grid[r - 1][c - 1 : c + 1], *grid[r][c - 1 : c + 1]} for r, c in cells if r and c)
    if options.get("style") == "maze" and any(len(block) == 1 for block in blocks):
        yield "maze"
