"""A slow, plain ladder up to `blocks`, written from the definitions in docs/techniques.md.

It imports nothing of the package, keeps nothing between steps, and takes every finding at once.
A set of cells is an integer, with bit `row * size + column` for each.
"""

import functools
import itertools
from collections.abc import Iterable, Iterator

VOID, FREE = -1, -2
LARGEST_LEFTOVER = 3
LARGEST_FISH = 5

#: The cells that get a star, and those that get a dot.
Finding = tuple[int, int]


def each_cell(cells: int) -> Iterator[int]:
    while cells:
        yield cells & -cells
        cells &= cells - 1


def union(groups: Iterable[int]) -> int:
    return functools.reduce(int.__or__, groups, 0)


class Position:
    def __init__(self, grid: list[list[int]], stars: int, given: Iterable[tuple[int, int]] = ()):
        size = len(grid)
        span = range(size)
        bit = {(r, c): 1 << r * size + c for r in span for c in span}
        self.rows = [union(bit[r, c] for c in span) for r in span]
        self.columns = [union(bit[r, c] for r in span) for c in span]
        areas = {n: union(bit[r, c] for r, c in bit if grid[r][c] == n) for n in range(FREE, size)}
        self.regions = [areas[n] for n in span if areas[n]]
        self.units = [*self.rows, *self.columns, *self.regions]
        self.quota = stars
        self.starred = union(bit[cell] for cell in given)
        self.open = union(bit.values()) & ~areas[VOID] & ~self.starred
        steps = list(itertools.product((-1, 0, 1), repeat=2))
        #: Each cell with the eight round it.
        self.near = {
            m: union(bit.get((r + y, c + x), 0) for y, x in steps) for (r, c), m in bit.items()
        }
        self.fits = functools.cache(self._fits)

    def need(self, *units: int) -> int:
        return sum(self.quota - (unit & self.starred).bit_count() for unit in units)

    def _fits(self, cells: int, count: int) -> bool:
        """Whether so many stars fit on some cells. If they do, one can be on or by any cell."""
        if count <= 0 or cells.bit_count() < count:
            return count <= 0
        is_wide = sum(bool(cells & row) for row in self.rows) <= 2
        edge = next(filter(None, (cells & line for line in self.columns))) if is_wide else cells
        choices = each_cell(cells & self.near[edge & -edge])
        return any(self.fits(cells & ~self.near[cell], count - 1) for cell in choices)

    def room(self, cells: int, most: int) -> int:
        return next((n for n in range(most) if not self.fits(cells & self.open, n + 1)), most)

    def agreed(self, cells: int, count: int) -> Finding:
        """What every way to put at least so many stars on some cells agrees on."""
        cells &= self.open
        stars = (cell for cell in each_cell(cells) if not self.fits(cells ^ cell, count))
        dots = (
            cell
            for cell in each_cell(self.open & union(map(self.near.get, each_cell(cells))))
            if not self.fits(cells & ~self.near[cell], count - bool(cell & cells))
        )
        return union(stars), union(dots)

    def each_band(self, widths: Iterable[int]) -> Iterator[tuple[int, int, int]]:
        """The open cells of each run of neighbouring lines, its need, and its width."""
        for width, lines in itertools.product(widths, (self.rows, self.columns)):
            for first in range(len(lines) - width + 1):
                run = lines[first : first + width]
                yield union(run) & self.open, self.need(*run), width

    def counting(self) -> Iterator[Finding]:
        for unit in self.units:
            cells, need = unit & self.open, self.need(unit)
            yield cells if cells.bit_count() == need else 0, 0 if need else cells

    def neighbours(self) -> Iterator[Finding]:
        return ((0, self.near[star] & self.open) for star in each_cell(self.starred))

    def _pinned(self, band: int, need: int, others: list[int]) -> Iterator[Finding]:
        meeting = [unit for unit in others if unit & band]
        inside = [unit for unit in meeting if not unit & self.open & ~band]
        if inside and self.need(*inside) == need:
            yield 0, band & ~union(inside)
        if meeting and self.need(*meeting) == need:
            yield 0, union(meeting) & self.open & ~band

    def confinement(self) -> Iterator[Finding]:
        for band, need, _ in self.each_band([1]):
            yield from self._pinned(band, need, self.regions)

    def placement(self) -> Iterator[Finding]:
        return (self.agreed(unit, self.need(unit)) for unit in self.units)

    def bands(self) -> Iterator[Finding]:
        if not self.regions:
            yield from self._fish()
        for band, need, _ in self.each_band(range(2, len(self.rows))):
            yield from self._pinned(band, need, self.regions)

    def _fish(self) -> Iterator[Finding]:
        for lines, across in itertools.permutations((self.rows, self.columns)):
            for count in range(2, LARGEST_FISH + 1):
                for chosen in itertools.combinations(filter(self.need, lines), count):
                    cells = union(chosen) & self.open
                    met = [line for line in across if line & cells]
                    if self.need(*met) == self.need(*chosen):
                        yield 0, union(met) & self.open & ~cells

    def test_square(self) -> Iterator[Finding]:
        needs = [(unit, need) for unit in self.units if (need := self.need(unit))]
        for cell in each_cell(self.open):
            filled = union(unit for unit, need in needs if unit & cell and need == 1)
            left = self.open & ~self.near[cell] & ~filled
            if not all(self.fits(unit & left, need - bool(unit & cell)) for unit, need in needs):
                yield 0, cell

    def blocks(self) -> Iterator[Finding]:
        yield from (self.agreed(pair, need) for pair, need, _ in self.each_band([2]))
        yield from self._with_regions(0, 0, self.regions)
        for band, need, width in self.each_band(range(1, len(self.rows)) if self.regions else ()):
            meeting = [region for region in self.regions if region & band]
            if any(region & self.open & ~band for region in meeting):
                yield from self._leftovers(band, need, meeting)
            yield from self._shares(band, need, width, meeting)

    def _leftovers(self, band: int, need: int, meeting: list[int]) -> Iterator[Finding]:
        inside = [region for region in meeting if not region & self.open & ~band]
        apart = [region for region in self.regions if region not in meeting]
        yield from self._with_regions(band & ~union(inside), need - self.need(*inside), inside)
        yield from self._with_regions(union(meeting) & ~band, self.need(*meeting) - need, apart)

    def _with_regions(self, cells: int, count: int, regions: list[int]) -> Iterator[Finding]:
        """Place some cells' stars together with those of any of the regions, up to the limit."""
        if count <= LARGEST_LEFTOVER:
            yield self.agreed(cells, count)
            for place, region in enumerate(regions, 1):
                if need := self.need(region):
                    yield from self._with_regions(cells | region, count + need, regions[place:])

    def _shares(self, band: int, need: int, width: int, meeting: list[int]) -> Iterator[Finding]:
        most = {r: self.room(r & band, self.need(r)) for r in meeting}
        least = {r: self.need(r) - self.room(r & ~band, self.need(r)) for r in meeting}
        for region in meeting:
            rest = sum(most.values()) - most[region]
            rest = min(rest, self.room(band & ~region, need)) if width <= 2 else rest
            left_for_it = need - sum(least.values()) + least[region]
            for side, count in (band, need - rest), (~band, self.need(region) - left_for_it):
                if count == self.need(region):
                    yield 0, region & self.open & ~side
                elif count > 0:
                    yield self.agreed(region & side, count)


TECHNIQUES = {
    technique.__name__: technique
    for technique in (
        Position.counting,
        Position.neighbours,
        Position.confinement,
        Position.placement,
        Position.bands,
        Position.test_square,
        Position.blocks,
    )
}


def easiest_findings(position: Position) -> tuple[str, Finding] | None:
    """The easiest technique that makes progress, and all that it finds."""
    for name, technique in TECHNIQUES.items():
        if found := [finding for finding in technique(position) if any(finding)]:
            return name, (union(stars for stars, _ in found), union(dots for _, dots in found))
    return None


def hardest_needed(
    grid: list[list[int]], stars: int, given: Iterable[tuple[int, int]] = ()
) -> str | None:
    """The hardest technique that a board with one solution needs. None if it is beyond these."""
    position, used = Position(grid, stars, given), set()
    while position.open:
        if (found := easiest_findings(position)) is None:
            return None
        name, (starred, dotted) = found
        used.add(name)
        position.starred |= starred
        position.open &= ~starred & ~dotted
    return max(used, key=list(TECHNIQUES).index, default="counting")
