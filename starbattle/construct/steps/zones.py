"""Zones: the parts of a board that each need a set number of stars, before any region is cut.

Each shape that a setter has drawn is a zone, and needs one region's stars. The shapes and the
listed voids may fence the other cells into separate pockets. No region can cross a fence, so each
pocket is a zone too, and needs the stars of a whole number of regions. A board with no shapes and
no listed voids is a single zone.
"""

from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

from ...board.cells import Cell, patches
from ...board.grid import VOID
from ...board.room import room
from ..draft import Draft
from ..rng import Stream, below

Regions: TypeAlias = tuple[tuple[Cell, ...], ...]

_SHARE_NOISE = 1000


class Pocket(NamedTuple):
    """Cells outside the shapes and voids, and the fewest and the most regions that they hold."""

    cells: list[Cell]
    fewest: int
    most: int


def pockets(
    shapes: Regions, voids: Sequence[Cell], size: int, stars: int, limits: tuple[int, int]
) -> tuple[Pocket, ...]:
    """The pockets that shapes and voids leave, for regions whose areas are within `limits`."""
    smallest, largest = limits
    taken = {cell for shape in shapes for cell in shape}.union(voids)
    free = [(r, c) for r in range(size) for c in range(size) if (r, c) not in taken]
    found = []
    for cells in patches(free):
        rows, columns = ({cell[axis] for cell in cells} for axis in (0, 1))
        blocks = {(row // 2, column // 2) for row, column in cells}
        most = min(len(cells) // smallest, len(rows), len(columns), len(blocks) // stars)
        fewest = -(-len(cells) // largest)
        found.append(Pocket(cells, fewest, most if room(cells, stars) == stars else 0))
    return tuple(found)


def lay_out_zones(
    draft: Draft,
    shapes: Regions,
    voids: Sequence[Cell],
    free: Sequence[Pocket],
    limits: tuple[int, int],
) -> None:
    """Write the zones, and each region's limits, into a new draft."""
    draft.smallest[:], draft.largest[:] = limits
    draft.has_zones = bool(shapes or voids)
    if not draft.has_zones:
        draft.zone_quota[0] = draft.side * draft.quota
        return
    draft.shapes, draft.frozen = len(shapes), (1 << len(shapes)) - 1
    draft.zone_quota[: len(shapes)] = draft.quota
    draft.smallest[: len(shapes)] = draft.largest[: len(shapes)] = list(map(len, shapes))
    for zone, cells in enumerate([*shapes, *(pocket.cells for pocket in free)]):
        for cell in cells:
            draft.zone_of[cell] = zone
    for cell in voids:
        draft.zone_of[cell] = VOID


def share_out_stars(draft: Draft, free: Sequence[Pocket], stream: Stream) -> None:
    """Set each pocket's stars, by sharing the regions among the pockets roughly by area."""
    if not free:
        return
    first = draft.shapes
    shares = [pocket.fewest for pocket in free]
    for _ in range(draft.side - first - sum(shares)):
        claims = [
            (below(stream, _SHARE_NOISE) * len(pocket.cells) // shares[n], n)
            for n, pocket in enumerate(free)
            if shares[n] < pocket.most
        ]
        shares[max(claims)[1]] += 1
    draft.zone_quota[first : first + len(free)] = [draft.quota * n for n in shares]
