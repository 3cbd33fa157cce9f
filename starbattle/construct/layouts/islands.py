"""The islands layout: one region is a sea, and each of the others is a tidy figure in it.

    . . . . .      The dots are the sea. It holds its own stars, is in one piece, and touches
    . A A A .      every island. A is a figure of the family "tees", and B is one of the "bars".
    B . A . .
    B . . . .

The cut begins with all sea, and draws a figure over some stars for each island in turn. Moving
single cells would spoil a figure, so every later move sinks a whole island and draws another.
Each board draws from one or two families of figures, so that its islands look alike.
"""

from collections.abc import Iterator
from typing import TYPE_CHECKING

import numpy as np

from ..._support.jit import address_of, entry, kernel, lowest_bit, popcount
from ...argument_names import argument
from ...board.cells import cell_name, patches
from ...board.grid import Board
from ...board.looks import is_symmetric_figure, sea_of
from ...board.symmetry import turned
from ...board.units import region_cells
from ...errors import InputError, impossible_if
from ...techniques.catalogue import CHAIN
from ...techniques.engine.state import NOTHING, State, widened
from ..draft import DIAGONAL, Draft, index_regions, move, settle, spread, take_back
from ..rng import Stream, below
from ..search import DraftSearch
from ..steps.moves import LEVEL, image_of
from ..steps.settings import Settings
from ..steps.squeeze import Squeeze, tightest_region
from .base import RegionLayout

if TYPE_CHECKING:
    from ..recipe import Recipe

# Families of figures that go together, drawn a row at a time. Each is symmetric. A figure that is
# listed twice is tried twice as often.
_FAMILIES = {
    "bars": "## ### ### #### #### ##### ######",
    "crosses": ".#./###/.#. .#./###/.#. .#./###/.#./.#. ..#../#####/..#.. .#./###/.#./.#./.#. "
    "..#../..#../#####/..#../..#..",
    "tees": "###/.#. ###/.#./.#. ###/.#./.#. #####/..#.. ###/.#./.#./.#. #####/..#../..#..",
    "cups": "#.#/### #.#/### #..#/#### #.#/#.#/### #...#/##### #..#/#..#/####",
    "squares": "##/## ##/## ###/### ###/###/### ###/###/### ####/#### ####/####/####/####",
    "stairs": "#./## #../##./### #../##./### #../##./.## #.../##../###./#### ..#../.###./#####",
    "corners": "#./## #../#../### #../#../### #.../#.../#.../#### #..../#..../#..../#..../#####",
}
#: The sizes on offer for each star count.
_SIZES = {1: range(5, 15), 2: range(10, 11)}
_SECOND_FAMILY_ONE_IN = 3
#: One figure in this many is a bar whatever the board's families, since a bar fits almost anywhere.
BAR_ONE_IN = 40
#: The most islands of two cells on one board.
MOST_DOMINOES = 2
TRIES = 100
#: One redrawn island in this many moves to a star of the sea. The others keep one of their stars.
OTHER_STAR_ONE_IN = 8
#: The most rows or columns that a figure spans.
LONGEST = 6
#: The mask of families that holds only the bars.
BARS = 1


def _each_figure() -> Iterator[list[int]]:
    """Every figure in every turn: its family, its cells, and a mask for each of its rows."""
    for family, drawings in enumerate(_FAMILIES.values()):
        for drawing in drawings.split():
            cells = np.array([list(row) for row in drawing.split("/")]) == "#"
            for turn in range(8):
                rows = (turned(cells, turn) << np.arange(turned(cells, turn).shape[1])).sum(axis=1)
                yield [family, cells.sum(), *rows, *[0] * (LONGEST - len(rows))]


FIGURES = np.array(list(_each_figure()), np.int64)
FAMILY, AREA, FIRST_ROW = range(3)  # The columns of FIGURES.


@kernel
def choose_figure(draft: Draft, stream: Stream) -> int:
    """A random row of FIGURES, from the board's families, that is not tiny for the board."""
    families = draft.figure_families if below(stream, BAR_ONE_IN) else BARS
    while True:
        figure = below(stream, len(FIGURES))
        is_tiny = 3 * FIGURES[figure, AREA] < draft.side
        if families >> FIGURES[figure, FAMILY] & 1 and not is_tiny:
            return figure


@kernel
def choose_star(draft: Draft, stream: Stream, region: int) -> tuple[int, int]:
    """A random star of a region, or the top left cell if the region has none."""
    best_row = best_column = seen = 0
    for row in range(draft.side):
        stars = draft.cells[region, row] & draft.solution[row]
        while stars:
            seen += 1
            if below(stream, seen) == 0:
                best_row, best_column = row, lowest_bit(stars)
            stars &= stars - 1
    return best_row, best_column


@kernel
def fits_at(draft: Draft, region: int, figure: int, top: int, left: int) -> bool:
    """Whether a figure would cover only the sea and this region, and one region's stars."""
    stars = 0
    for line in range(LONGEST):
        cells = FIGURES[figure, FIRST_ROW + line] << left
        if cells:
            if cells & ~(draft.cells[draft.sea, top + line] | draft.cells[region, top + line]):
                return False
            stars += popcount(cells & draft.solution[top + line])
    return stars == draft.quota


@kernel
def sink(draft: Draft, region: int) -> None:
    """Give all of an island's cells to the sea."""
    for row in range(draft.side):
        while draft.cells[region, row]:
            move(draft, row, lowest_bit(draft.cells[region, row]), draft.sea)


@kernel
def draw_figure(draft: Draft, region: int, figure: int, top: int, left: int) -> bool:
    """Replace an island and its twins. False if the figure clashes with its own images."""
    for _ in range(draft.order):
        sink(draft, region)
        region = draft.twin[region]
    for line in range(LONGEST):
        cells = FIGURES[figure, FIRST_ROW + line] << left
        while cells:
            row, column = top + line, lowest_bit(cells)
            cells &= cells - 1
            for _ in range(draft.order):
                if draft.region_of[row, column] == draft.sea:
                    move(draft, row, column, region)
                elif draft.region_of[row, column] != region:
                    return False
                (row, column), region = image_of(draft, row, column), draft.twin[region]
    return bool(draft.area[region] == FIGURES[figure, AREA])


@kernel
def is_sea_sound(draft: Draft) -> bool:
    """Whether the sea is large enough, is in one piece, and touches every island.

    It also checks that no more than MOST_DOMINOES regions have two cells.
    """
    sea, dominoes, is_seeded = draft.sea, 0, False
    for row in range(draft.side):
        draft.reached[row] = 0 if is_seeded else draft.cells[sea, row] & -draft.cells[sea, row]
        is_seeded = is_seeded or draft.reached[row] != 0
    while spread(draft, sea):
        pass
    for region in range(draft.side):
        shore = 0
        for row in range(draft.side):
            cells, water = draft.cells[region, row], draft.reached[row]
            shore |= cells & (widened(water) | draft.reached[row - 1] | draft.reached[row + 1])
            if region == sea and cells != water:
                return False
        if draft.area[region] and not shore:
            return False
        dominoes += draft.area[region] == 2
    return dominoes <= MOST_DOMINOES and bool(3 * draft.area[sea] >= draft.side * draft.side)


@entry
def reshape_island(draft: Draft, stream: Stream, region: int) -> bool:
    """Draw an island anew, usually over a star that it has. False if no figure was found to fit."""
    moves = draft.moves
    for _ in range(TRIES):
        stays = draft.area[region] and below(stream, OTHER_STAR_ONE_IN)
        row, column = choose_star(draft, stream, region if stays else draft.sea)
        figure = choose_figure(draft, stream)
        for _ in range(FIGURES[figure, AREA] * LONGEST):
            line, place = below(stream, LONGEST), below(stream, LONGEST)
            top, left = row - line, column - place
            if FIGURES[figure, FIRST_ROW + line] >> place & 1 and min(top, left) >= 0:
                if fits_at(draft, region, figure, top, left):
                    if draw_figure(draft, region, figure, top, left) and is_sea_sound(draft):
                        return True
                    take_back(draft, moves)
                break
    return False


@entry
def reshape_any_island(draft: Draft, stream: Stream, roughest: int, tries: int) -> bool:
    """The random move: redraw any island. It has no use for `roughest` or `tries`."""
    first = draft.sea + 1
    return reshape_island(draft, stream, first + below(stream, draft.side - first))


@entry
def reshape_open_island(draft: Draft, state: State, squeeze: Squeeze, stream: Stream) -> bool:
    """The move for a stuck ladder: redraw an island that is nearly decided, or sometimes any."""
    region = tightest_region(draft, state, stream)
    if region == NOTHING or region == draft.sea or below(stream, squeeze.nudge_one_in) == 0:
        region = draft.sea + 1 + below(stream, draft.side - draft.sea - 1)
    return reshape_island(draft, stream, region)


def _stars_on_axis(search: DraftSearch) -> int:
    """How many stars of the sea are their own image. Each needs a region that is its own twin."""
    draft, middle = search.draft, search.size // 2
    axis = range(search.size) if draft.symmetry == DIAGONAL else [middle]
    return sum(draft.region_of[n, n] == draft.sea and draft.solution[n] >> n & 1 for n in axis)


class Islands(RegionLayout):
    cure, usual_stars = f"drop {argument('style')}", 1
    # Once the board is solvable, one pass of random moves varies its figures.
    settings = Settings(patience=30, reworking=(LEVEL,))

    @classmethod
    def hardest_rungs(cls, size: int, stars: int, rungs: list[int]) -> list[int]:
        return [rung for rung in rungs if rung <= CHAIN]

    @classmethod
    def refuse(cls, recipe: "Recipe") -> None:
        super().refuse(recipe)
        cls.refuse_beside(recipe, "islands", {"region_size": "the figures have sizes of their own"})
        if recipe.size not in _SIZES.get(recipe.stars, ()):
            raise InputError(
                "islands come from 5x5 to 14x14 with one star, and at 10x10 with two: "
                "change the size or the stars",
                code="unsupported",
            )
        if reason := cls._why_not_symmetric(recipe):
            is_certain = recipe.stars == 1 and recipe.has_symmetric_solution
            raise InputError(reason, code=impossible_if(is_certain))
        if reason := cls._why_not_drawn(recipe):
            raise InputError(reason, code="unsupported")

    @staticmethod
    def _why_not_symmetric(recipe: "Recipe") -> str | None:
        symmetry = recipe.design.get("symmetry")
        if symmetry and recipe.stars > 1:
            return "islands take a symmetry only with one star: drop one of them"
        if symmetry in ("half-turn", "quarter-turn") and recipe.size % 2 == 0:
            return (
                f"under a {symmetry} the sea is its own image, so its one star is in the centre "
                "cell, which an even size lacks: use an odd size, or diagonal"
            )
        return None

    @staticmethod
    def _why_not_drawn(recipe: "Recipe") -> str | None:
        size, shapes = recipe.size, recipe.shapes
        drawn = {cell for shape in shapes for cell in shape}.union(recipe.voids)
        parts = patches(cell for cell in np.ndindex(size, size) if cell not in drawn)
        if recipe.void_count and not recipe.voids:
            return "among islands, voids cannot be left to chance: list their cells, or drop them"
        if len(parts) != 1:
            return "the sea must be in one piece, and the picture cuts it up: open a way through"
        if 4 * sum(not is_symmetric_figure(shape) for shape in shapes) > size - 1:
            return "at most a quarter of the islands may lack a symmetry: redraw some shapes"
        if len(shapes) > size - 2 or sum(len(shape) == 2 for shape in shapes) > MOST_DOMINOES:
            return "the shapes leave no room for tidy islands: draw fewer, or larger ones"
        lone = (
            f"the shape at {cell_name(s[0])} is too small for an island: enlarge it"
            for s in shapes
            if len(s) == 1
        )
        return next(lone, None)

    def prepare(self) -> None:
        draft = self.search.draft
        draft.sea = draft.shapes  # The setter's shapes come first, then the sea, then the islands.
        draft.random_move = address_of(reshape_any_island)
        draft.stuck_move = address_of(reshape_open_island)

    def cut(self) -> bool:
        search = self.search
        draft, stream, sea = search.draft, search.stream, search.draft.sea
        # Shapes and voids keep their cells, and every other cell begins as sea.
        search.regions()[:] = np.minimum(draft.zone_of[: search.size, : search.size], sea)
        index_regions(draft)
        draft.figure_families = 1 << below(stream, len(_FAMILIES))
        if search.stars > 1 or below(stream, _SECOND_FAMILY_ONE_IN) == 0:
            draft.figure_families |= 1 << below(stream, len(_FAMILIES))
        # Regions before `first_orbit` are their own twins, and the sea must be among them.
        first_orbit = search.size if draft.order == 1 else sea + _stars_on_axis(search)
        if first_orbit == sea:
            return False
        draft.twin[sea:first_orbit] = range(sea, first_orbit)
        for region in range(first_orbit, search.size, draft.order):
            draft.twin[region : region + draft.order] = np.roll(np.arange(draft.order), -1) + region
        for region in range(sea + 1, search.size):
            if not draft.area[region] and not reshape_island(draft, stream, region):
                return False
            settle(draft, True)
        return True

    def is_met(self, board: Board) -> bool:
        sizes = [len(cells) for cells in region_cells(board)]
        has_sea = sea_of(board, smallest_board=1) is not None
        is_tidy = 1 not in sizes and sizes.count(2) <= MOST_DOMINOES
        return has_sea and is_tidy and super().is_met(board)
