"""The flood: grow a blob round each star, then join the blobs into regions."""

from typing import Annotated

from .._support.jit import Bytes, Ints, Struct, entry, kernel
from ..board.grid import MAX_SIZE
from ..techniques.engine.state import CELLS, NOTHING, UNLIMITED
from .draft import COLUMN_STEPS, MOST_STARS, ROW_STEPS, SIDES, Draft, index_regions
from .rng import Stream, below

WALL, DRY = -2, -1
JOIN_NOISE = 3
JOIN_TRIES = 8


class Flood(Struct):
    blobs: int
    blob_of: Annotated[Ints, MAX_SIZE + 1, MAX_SIZE + 1]
    wet: int
    wet_row: Annotated[Ints, CELLS]  # Flooded cells that may still have a dry neighbour.
    wet_column: Annotated[Ints, CELLS]
    degree: Annotated[Ints, MOST_STARS]
    neighbour: Annotated[Bytes, MOST_STARS, MOST_STARS]
    free_neighbours: Annotated[Ints, MOST_STARS]
    region: Annotated[Ints, MOST_STARS]
    beside: Annotated[Ints, MOST_STARS]  # The latest region to reach the blob's edge.


@kernel
def soak(flood: Flood, row: int, column: int, blob: int) -> None:
    flood.blob_of[row, column] = blob
    flood.wet_row[flood.wet], flood.wet_column[flood.wet] = row, column
    flood.wet += 1


@kernel
def seed_blobs(draft: Draft, flood: Flood) -> None:
    flood.blobs = flood.wet = 0
    for row in range(-1, draft.side + 1):
        for column in range(-1, draft.side + 1):
            on_board = 0 <= row < draft.side and 0 <= column < draft.side
            is_free = on_board and draft.zone_of[row, column] >= draft.shapes
            flood.blob_of[row, column] = DRY if is_free else WALL
            if is_free and draft.solution[row] >> column & 1:
                soak(flood, row, column, flood.blobs)
                flood.degree[flood.blobs] = 0
                flood.blobs += 1


@kernel
def link_blobs(flood: Flood, blob: int, other: int) -> None:
    for index in range(flood.degree[blob]):
        if flood.neighbour[blob, index] == other:
            return
    flood.neighbour[blob, flood.degree[blob]] = other
    flood.degree[blob] += 1


@kernel
def grow_blobs(flood: Flood, stream: Stream) -> None:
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
                soak(flood, near_row, near_column, blob)
            elif other != WALL and other != blob:
                link_blobs(flood, blob, other)
                link_blobs(flood, other, blob)


@kernel
def loneliest(flood: Flood, stream: Stream, beside: int) -> int:
    """The free blob with the fewest free neighbours, give or take; next to a region if given."""
    best, lowest = NOTHING, UNLIMITED
    for blob in range(flood.blobs):
        if flood.region[blob] == NOTHING and (beside == NOTHING or flood.beside[blob] == beside):
            rank = 2 * flood.free_neighbours[blob] + below(stream, JOIN_NOISE)
            if rank < lowest:
                best, lowest = blob, rank
    return best


@kernel
def join_blobs(draft: Draft, flood: Flood, stream: Stream) -> bool:
    for blob in range(flood.blobs):
        flood.region[blob] = flood.beside[blob] = NOTHING
        flood.free_neighbours[blob] = flood.degree[blob]
    for region in range(draft.shapes, draft.side):
        for member in range(draft.quota):
            blob = loneliest(flood, stream, region if member else NOTHING)
            if blob == NOTHING:
                return False
            flood.region[blob] = region
            for index in range(flood.degree[blob]):
                other = flood.neighbour[blob, index]
                flood.free_neighbours[other] -= 1
                flood.beside[other] = region
    return True


@entry
def flood_regions(draft: Draft, flood: Flood, stream: Stream) -> bool:
    """Cut the free cells into connected regions, each with its quota of stars."""
    seed_blobs(draft, flood)
    grow_blobs(flood, stream)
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
