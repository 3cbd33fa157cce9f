"""Judges a puzzle from plain lists. It imports nothing of the package."""

import itertools
from collections import Counter
from collections.abc import Iterator
from typing import Any

import plain_ladder

Grid = list[list[int]]
Cell = tuple[int, int]

TURNS = {
    "half-turn": lambda r, c, last: (last - r, last - c),
    "quarter-turn": lambda r, c, last: (c, last - r),
    "diagonal": lambda r, c, last: (c, r),
}
# The manual's scale: each technique, and its difficulty with one star and with more.
SCALE = {
    "counting": ("easy", "easy"),
    "neighbours": ("easy", "easy"),
    "confinement": ("easy", "easy"),
    "placement": ("medium", "easy"),
    "bands": ("hard", "medium"),
    "test_square": ("hard", "hard"),
    "blocks": ("expert", "hard"),
    "chain": ("expert", "expert"),
    "sums": ("extreme", "extreme"),
}
# The most walls of a compact board, at each size's usual number of stars.
COMPACT_WALLS = {6: 20, 7: 28, 8: 33, 9: 41, 10: 51, 12: 72, 14: 97}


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


def design_faults(grid: Grid, stars: int, options: dict[str, Any]) -> Iterator[str]:
    size = len(grid)
    cells = [(r, c) for r in range(size) for c in range(size)]
    regions = {frozenset((r, c) for r, c in cells if grid[r][c] == n) for n in range(size)}
    if size != options["size"] or len(regions) != size or not all(regions):
        yield "size"
    elif not all(_is_connected(set(region)) for region in regions):
        yield "split region"
    if stars != options.get("stars", stars):
        yield "stars"
    least, most = options.get("region_size", (1, size * size))
    if not all(least <= len(region) <= most for region in regions):
        yield "region_size"
    if not all(frozenset(shape) in regions for shape in options.get("shapes", ())):
        yield "shapes"
    if turn := TURNS.get(options.get("symmetry", "")):
        images = {frozenset(turn(r, c, size - 1) for r, c in region) for region in regions}
        yield from ["symmetry"] * (images != regions)
    blocks = ({*grid[r - 1][c - 1 : c + 1], *grid[r][c - 1 : c + 1]} for r, c in cells if r and c)
    if options.get("style") == "maze" and any(len(block) == 1 for block in blocks):
        yield "maze"
    walls = (
        a != b for line in [*grid, *zip(*grid, strict=True)] for a, b in itertools.pairwise(line)
    )
    if options.get("style") == "compact" and sum(walls) > COMPACT_WALLS[size]:
        yield "compact"


def effort_faults(
    grid: Grid, stars: int, techniques: list[Any], score: Any, options: dict[str, Any]
) -> Iterator[str]:
    """Holds what the real ladder reports against the plain ladder, and against the request."""
    if not set(techniques) <= set(SCALE):
        yield "guessing"
        return
    hardest = max(techniques, key=list(SCALE).index)
    level = {name: levels[stars > 1] for name, levels in SCALE.items()}
    low, high = options.get("score", (0, score))
    hard_steps = sum(level[technique] == level[hardest] for technique in techniques)
    needed = plain_ladder.hardest_needed(grid, stars)
    checks = {
        "rating": needed == (hardest if hardest in plain_ladder.TECHNIQUES else None),
        "technique": hardest == options.get("technique", hardest),
        "difficulty": level[hardest] == options.get("difficulty", level[hardest]),
        "score": low <= score <= high,
        "hard_steps": hard_steps >= options.get("hard_steps", 0),
    }
    yield from (name for name, holds in checks.items() if not holds)
