"""The flood: grow a blob round each star, and then join the blobs into regions.

All the blobs grow at once, from random cells, as if water spread from each star. A cell is *dry*
until a blob takes it. Each blob is connected and has one star, so any `quota` neighbouring blobs
make a region. The blobs with the fewest free neighbours are joined first, so that none is stranded.

Under a symmetry, a blob and its images grow and join together. Cells that are their own image,
such as the diagonal, must lie in regions that are their own twins. So those cells are first cut
into *cores*, which are blobs that may have any number of stars. Each core begins one such region.
"""

from typing import Annotated

from ..._support.jit import Bytes, Ints, Struct, entry, kernel
from ...board.grid import MAX_SIZE
from ...techniques.engine.state import CELLS, NOTHING, UNLIMITED
from ..draft import COLUMN_STEPS, DIAGONAL, MOST_STARS, ROW_STEPS, SIDES, Draft, index_regions
from ..rng import Stream, below
from .moves import image_of

#: What `blob_of` holds for a shape, a void or a cell off the board; and for a cell not yet taken.
WALL, DRY = -2, -1
JOIN_NOISE = 3  # A random number below this is added to each blob's rank, to break ties.
JOIN_TRIES = 8
CORE_TRIES = 60
CUT_ONE_IN = 4  # One cell of the diagonal in this many begins a new core.


class Flood(Struct):
    blobs: int
    blob_of: Annotated[Ints, MAX_SIZE + 1, MAX_SIZE + 1]
    cores: int  # How many of the blobs are cores. Cores have the lowest numbers.
    core_stars: Annotated[Ints, MOST_STARS]
    twin: Annotated[Ints, MOST_STARS]
    star_row: Annotated[Ints, MOST_STARS]
    star_column: Annotated[Ints, MOST_STARS]
    gap: Annotated[Ints, MOST_STARS]  # From each blob's star to the nearest star of `beside`.
    pull: int  # How strongly a region prefers stars that are close together.
    wet: int  # How many cells `wet_row` and `wet_column` list.
    wet_row: Annotated[Ints, CELLS]  # Flooded cells that may still have a dry neighbour.
    wet_column: Annotated[Ints, CELLS]
    degree: Annotated[Ints, MOST_STARS]  # How many blobs `neighbour` lists for each blob.
    neighbour: Annotated[Bytes, MOST_STARS, MOST_STARS]
    free_neighbours: Annotated[Ints, MOST_STARS]  # How many of a blob's neighbours lack a region.
    region: Annotated[Ints, MOST_STARS]
    beside: Annotated[Ints, MOST_STARS]  # The latest region to reach the blob's edge.


@kernel
def add_cell(flood: Flood, row: int, column: int, blob: int) -> None:
    flood.blob_of[row, column] = blob
    flood.wet_row[flood.wet], flood.wet_column[flood.wet] = row, column
    flood.wet += 1


@kernel
def new_blob(flood: Flood) -> None:
    flood.degree[flood.blobs] = flood.core_stars[flood.blobs] = 0
    flood.blobs += 1


@kernel
def clear_blobs(draft: Draft, flood: Flood) -> None:
    flood.blobs = flood.cores = flood.wet = 0
    for row in range(-1, draft.side + 1):
        for column in range(-1, draft.side + 1):
            on_board = 0 <= row < draft.side and 0 <= column < draft.side
            is_free = on_board and draft.zone_of[row, column] >= draft.shapes
            flood.blob_of[row, column] = DRY if is_free else WALL


@kernel
def is_core(draft: Draft, row: int, column: int) -> bool:
    """Whether a cell lies on the symmetry's axis, or at a centre that needs its own region."""
    if draft.symmetry == DIAGONAL:
        return row == column
    is_central = max(abs(2 * row + 1 - draft.side), abs(2 * column + 1 - draft.side)) <= 1
    return is_central and bool(draft.side % 2 or (draft.side - draft.shapes) % draft.order)


@kernel
def extend_core(draft: Draft, flood: Flood, stream: Stream, line: int) -> bool:
    """Perhaps extend the latest core towards the diagonal's next cell, in row `line`.

    Cells of the diagonal meet only at corners, so the core takes the two cells beside both.
    """
    is_free = flood.blob_of[line - 1, line - 1] != WALL and flood.blob_of[line - 1, line] == DRY
    if draft.cuts_diagonal or not is_free or below(stream, CUT_ONE_IN) == 0:
        return False
    add_cell(flood, line - 1, line, flood.blobs - 1)
    add_cell(flood, line, line - 1, flood.blobs - 1)
    return True


@kernel
def lay_cores(draft: Draft, flood: Flood, stream: Stream) -> bool:
    """Try once to cut the cores. False unless whole orbits can supply the stars that each lacks."""
    for row in range(draft.side):
        for column in range(draft.side):
            if is_core(draft, row, column) and flood.blob_of[row, column] == DRY:
                if not flood.blobs or (
                    draft.symmetry == DIAGONAL and not extend_core(draft, flood, stream, row)
                ):
                    new_blob(flood)
                add_cell(flood, row, column, flood.blobs - 1)
                flood.core_stars[flood.blobs - 1] += draft.solution[row] >> column & 1
    flood.cores = flood.blobs
    misfits = (draft.side - draft.shapes - flood.cores) % draft.order + (
        flood.cores > draft.side - draft.shapes
    )
    for core in range(flood.cores):
        missing = draft.quota - flood.core_stars[core]
        misfits += missing < 0 or missing % draft.order != 0
    return bool(misfits == 0)


@kernel
def seed_blobs(draft: Draft, flood: Flood, stream: Stream) -> bool:
    """Begin the cores, and a blob at each other star. False if no cores were found to fit."""
    for _ in range(CORE_TRIES):
        clear_blobs(draft, flood)
        if draft.order == 1 or lay_cores(draft, flood, stream):
            for row in range(draft.side):
                for column in range(draft.side):
                    if flood.blob_of[row, column] == DRY and draft.solution[row] >> column & 1:
                        add_cell(flood, row, column, flood.blobs)
                        flood.star_row[flood.blobs], flood.star_column[flood.blobs] = row, column
                        new_blob(flood)
            for index in range(flood.wet):
                row, column = flood.wet_row[index], flood.wet_column[index]
                flood.twin[flood.blob_of[row, column]] = flood.blob_of[image_of(draft, row, column)]
            return True
    return False


@kernel
def link_blobs(flood: Flood, blob: int, other: int) -> None:
    for index in range(flood.degree[blob]):
        if flood.neighbour[blob, index] == other:
            return
    flood.neighbour[blob, flood.degree[blob]] = other
    flood.degree[blob] += 1


@kernel
def grow_blobs(draft: Draft, flood: Flood, stream: Stream) -> None:
    """Flood every dry cell, and note which blobs are neighbours."""
    while flood.wet:
        index = below(stream, flood.wet)
        row, column = flood.wet_row[index], flood.wet_column[index]
        flood.wet -= 1
        flood.wet_row[index] = flood.wet_row[flood.wet]
        flood.wet_column[index] = flood.wet_column[flood.wet]
        blob = flood.blob_of[row, column]
        for direction in range(SIDES):
            near_row, near_column = row + ROW_STEPS[direction], column + COLUMN_STEPS[direction]
            other = flood.blob_of[near_row, near_column]
            if other == DRY:
                taker = blob
                for _ in range(draft.order):
                    add_cell(flood, near_row, near_column, taker)
                    near_row, near_column = image_of(draft, near_row, near_column)
                    taker = flood.twin[taker]
            elif other != WALL and other != blob:
                link_blobs(flood, blob, other)
                link_blobs(flood, other, blob)


@kernel
def next_blob(flood: Flood, stream: Stream, beside: int) -> int:
    """The blob without a region that has about the fewest free neighbours, or NOTHING.

    Unless `beside` is NOTHING, the blob must touch that region, and nearer stars are preferred.
    """
    best, lowest = NOTHING, UNLIMITED
    for blob in range(flood.blobs):
        if flood.region[blob] == NOTHING and (beside == NOTHING or flood.beside[blob] == beside):
            rank = 2 * flood.free_neighbours[blob] + below(stream, JOIN_NOISE)
            rank += 0 if beside == NOTHING else flood.pull * flood.gap[blob]
            if rank < lowest:
                best, lowest = blob, rank
    return best


@kernel
def put_in_region(flood: Flood, blob: int, region: int) -> None:
    flood.region[blob] = region
    for index in range(flood.degree[blob]):
        other = flood.neighbour[blob, index]
        flood.free_neighbours[other] -= 1
        gap = abs(flood.star_row[other] - flood.star_row[blob]) + abs(
            flood.star_column[other] - flood.star_column[blob]
        )
        flood.gap[other] = min(gap, flood.gap[other]) if flood.beside[other] == region else gap
        flood.beside[other] = region


@kernel
def grow_region(draft: Draft, flood: Flood, stream: Stream, region: int, beside: int) -> bool:
    """Give a region one more blob, and its twins the images of that blob."""
    blob = next_blob(flood, stream, beside)
    for _ in range(0 if blob == NOTHING else draft.order):
        # The twins take their blobs first. `flood.beside` keeps only the latest region to reach
        # a blob, and the next call needs that to be the region that is being grown.
        if draft.order > 1:
            blob, region = flood.twin[blob], draft.twin[region]
        put_in_region(flood, blob, region)
    return blob != NOTHING


@kernel
def join_blobs(draft: Draft, flood: Flood, stream: Stream) -> bool:
    """Try once to group the blobs into regions. False if a region runs out of neighbours."""
    for blob in range(flood.blobs):
        flood.region[blob] = draft.shapes + blob if blob < flood.cores else NOTHING
        flood.beside[blob], flood.free_neighbours[blob] = NOTHING, flood.degree[blob]
    for core in range(flood.cores):
        region = draft.twin[draft.shapes + core] = draft.shapes + core
        put_in_region(flood, core, region)
        for _ in range((draft.quota - flood.core_stars[core]) // draft.order):
            if not grow_region(draft, flood, stream, region, region):
                return False
    for region in range(draft.shapes + flood.cores, draft.side, draft.order):
        for turn in range(draft.order):
            draft.twin[region + turn] = region + (turn + 1) % draft.order
        for member in range(draft.quota):
            if not grow_region(draft, flood, stream, region, region if member else NOTHING):
                return False
    return True


@entry
def flood_regions(draft: Draft, flood: Flood, stream: Stream) -> bool:
    """Cut the free cells into connected regions, each with its quota of stars."""
    if not seed_blobs(draft, flood, stream):
        return False
    grow_blobs(draft, flood, stream)
    for _ in range(JOIN_TRIES):
        if join_blobs(draft, flood, stream):
            for row in range(draft.side):
                for column in range(draft.side):
                    blob = flood.blob_of[row, column]
                    shape = draft.zone_of[row, column]
                    draft.region_of[row, column] = shape if blob == WALL else flood.region[blob]
            index_regions(draft)
            return True
    return False
