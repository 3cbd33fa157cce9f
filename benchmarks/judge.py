"""Judges a puzzle from plain lists. It imports nothing of the package."""

import itertools
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

import plain_ladder

Grid = list[list[int]]
Cell = tuple[int, int]

VOID, FREE = plain_ladder.VOID, plain_ladder.FREE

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


def solutions(grid: Grid, stars: int, given: Sequence[Cell] = ()) -> Iterator[set[Cell]]:
    """Backtracking over sets of cells as bits, always in the unit with the least to spare."""
    size = len(grid)
    bit = {(r, c): 1 << r * size + c for r in range(size) for c in range(size)}
    units: Counter[Any] = Counter()
    for (r, c), mask in bit.items():
        units.update({("row", r): mask, ("column", c): mask, grid[r][c]: mask})
    voids, _ = units.pop(VOID, 0), units.pop(FREE, 0)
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

    closed = plain_ladder.union([voids, *(near[bit[cell]] for cell in given)])
    for placed in search(sum(bit[cell] for cell in given), sum(bit.values()) & ~closed):
        yield {cell for cell, mask in bit.items() if placed & mask}


def _is_connected(cells: set[Cell]) -> bool:
    reached = [min(cells)]
    for r, c in reached:
        reached += {(r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)} & cells - set(reached)
    return len(reached) == len(cells)


def _is_symmetric(cells: frozenset[Cell]) -> bool:
    def at_origin(figure: list[Cell]) -> set[Cell]:
        top, left = map(min, zip(*figure, strict=True))
        return {(r - top, c - left) for r, c in figure}

    images = zip(*([(-r, c), (r, -c), (-r, -c), (c, r), (-c, -r)] for r, c in cells), strict=True)
    return any(at_origin(list(image)) == at_origin(list(cells)) for image in images)


def are_islands(regions: set[frozenset[Cell]], size: int) -> bool:
    *islands, sea = sorted(regions, key=len)
    shore = {near for r, c in sea for near in ((r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1))}
    areas = list(map(len, islands))
    return (
        3 * len(sea) >= size * size
        and all(island & shore for island in islands)
        and 4 * sum(map(_is_symmetric, islands)) >= 3 * len(islands)
        and (size < 8 or (1 not in areas and areas.count(2) <= 2))
    )


def has_swastika(grid: Grid) -> bool:
    """Four walls leave one corner, and the same way out all end by turning to the same side."""
    size = len(grid)

    def is_wall(r: int, c: int, down: int, across: int) -> bool:
        """Whether one leads from the corner above and left of a cell, by one step."""
        r, c = min(r, r + down), min(c, c + across)
        other = (r, c - 1) if down else (r - 1, c)
        return min(other) >= 0 and max(r, c) < size and grid[r][c] != grid[other[0]][other[1]]

    def is_hook(r: int, c: int, down: int, across: int, length: int, side: int) -> bool:
        end = r + length * down, c + length * across
        return (
            all(is_wall(r + n * down, c + n * across, down, across) for n in range(length))
            and is_wall(*end, side * across, -side * down)
            and not is_wall(*end, -side * across, side * down)
            and not is_wall(*end, down, across)
        )

    arms = (0, 1), (1, 0), (0, -1), (-1, 0)
    return any(
        all(is_hook(r, c, *arm, length, side) for arm in arms)
        for r, c in itertools.product(range(1, size), repeat=2)
        if all(is_wall(r, c, *arm) for arm in arms)
        for length, side in itertools.product(range(1, size), (1, -1))
    )


def kind_faults(grid: Grid, given: Sequence[Cell], options: dict[str, Any]) -> Iterator[str]:
    voids = {(r, c) for r, row in enumerate(grid) for c, n in enumerate(row) if n == VOID}
    asked, is_shapeless = options.get("voids", 0), bool(options.get("shapeless"))
    turn = TURNS.get(options.get("symmetry", ""), lambda r, c, last: (r, c))
    checks = {
        "given": len(given) == options.get("given", 0),
        "shapeless": any(FREE in row for row in grid) == is_shapeless,
        "voids": is_shapeless or asked in (len(voids), sorted(voids)),
        "symmetry": {turn(r, c, len(grid) - 1) for r, c in voids} == voids,
        "swastika": options.get("avoid_swastika") is False or not has_swastika(grid),
    }
    yield from (name for name, holds in checks.items() if not holds)


def design_faults(grid: Grid, stars: int, options: dict[str, Any]) -> Iterator[str]:
    size = len(grid)
    cells = [(r, c) for r in range(size) for c in range(size)]
    regions = {frozenset((r, c) for r, c in cells if grid[r][c] == n) for n in range(size)}
    regions.discard(frozenset())
    if size != options["size"] or len(regions) != (0 if options.get("shapeless") else size):
        yield "size"
    elif options.get("style") == "islands" and not are_islands(regions, size):
        yield "islands"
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
    if options.get("style") == "maze" and any(
        len(block) == 1 and VOID not in block for block in blocks
    ):
        yield "maze"
    walls = (
        a != b for line in [*grid, *zip(*grid, strict=True)] for a, b in itertools.pairwise(line)
    )
    if options.get("style") == "compact" and sum(walls) > COMPACT_WALLS[size]:
        yield "compact"


def effort_faults(
    grid: Grid,
    stars: int,
    given: Sequence[Cell],
    techniques: list[Any],
    score: Any,
    options: dict[str, Any],
) -> Iterator[str]:
    """Holds what the real ladder reports against the plain ladder, and against the request."""
    if not set(techniques) <= set(SCALE):
        yield "guessing"
        return
    hardest = max(techniques, key=list(SCALE).index)
    level = {name: levels[stars > 1] for name, levels in SCALE.items()}
    low, high = options.get("score", (0, score))
    hard_steps = sum(level[technique] == level[hardest] for technique in techniques)
    needed = plain_ladder.hardest_needed(grid, stars, given)
    checks = {
        "rating": needed == (hardest if hardest in plain_ladder.TECHNIQUES else None),
        "technique": hardest == options.get("technique", hardest),
        "difficulty": level[hardest] == options.get("difficulty", level[hardest]),
        "score": low <= score <= high,
        "hard_steps": hard_steps >= options.get("hard_steps", 0),
    }
    yield from (name for name, holds in checks.items() if not holds)
