"""Zones: the shapes and voids that a setter has drawn, and the pockets of cells that they leave."""

from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

from ..._support.words import counted
from ...board.cells import Cell, cell_name, patches
from ...board.grid import VOID
from ...board.room import room
from ...errors import InputError
from ..draft import Draft
from ..rng import Stream, below

Regions: TypeAlias = tuple[tuple[Cell, ...], ...]

_SHARE_NOISE = 1000


class Pocket(NamedTuple):
    """A connected stretch of free cells, and how many regions it can hold."""

    cells: list[Cell]
    fewest: int
    most: int


def pockets(
    shapes: Regions, voids: Sequence[Cell], size: int, stars: int, limits: tuple[int, int]
) -> list[Pocket]:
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
    return found


def check_pockets(free: Sequence[Pocket], regions: int) -> None:
    if regions < 0:
        raise InputError(
            f"there are more shapes than the board has regions: drop {-regions}", code="impossible"
        )
    for pocket in free:
        if pocket.most < pocket.fewest:
            raise InputError(
                f"the shapes fence off a pocket of {counted(len(pocket.cells), 'cell')} at "
                f"{cell_name(pocket.cells[0])} that cannot hold whole regions: open it or fill it",
                code="impossible",
            )
    fewest, most = sum(p.fewest for p in free), sum(p.most for p in free)
    if not fewest <= regions <= most:
        raise InputError(
            f"the pockets that the shapes leave hold {fewest} to {most} whole regions, "
            f"but the board needs {regions} more: redraw the shapes",
            code="region_count",
        )


def lay_out_zones(
    draft: Draft, shapes: Regions, voids: Sequence[Cell], limits: tuple[int, int]
) -> list[Pocket]:
    draft.smallest[:], draft.largest[:] = limits
    draft.has_zones = bool(shapes or voids)
    if not draft.has_zones:
        draft.zone_quota[0] = draft.side * draft.quota
        return []
    draft.shapes, draft.frozen = len(shapes), (1 << len(shapes)) - 1
    draft.zone_quota[: len(shapes)] = draft.quota
    draft.smallest[: len(shapes)] = draft.largest[: len(shapes)] = list(map(len, shapes))
    free = pockets(shapes, voids, draft.side, draft.quota, limits)
    for zone, cells in enumerate([*shapes, *(pocket.cells for pocket in free)]):
        for cell in cells:
            draft.zone_of[cell] = zone
    for cell in voids:
        draft.zone_of[cell] = VOID
    return free


def share_out_regions(draft: Draft, free: Sequence[Pocket], stream: Stream) -> None:
    """Decide how many regions each pocket between the shapes holds, roughly by area."""
    first = draft.shapes
    if not free:
        return
    shares = [pocket.fewest for pocket in free]
    for _ in range(draft.side - first - sum(shares)):
        claims = [
            (below(stream, _SHARE_NOISE) * len(pocket.cells) // shares[n], n)
            for n, pocket in enumerate(free)
            if shares[n] < pocket.most
        ]
        shares[max(claims)[1]] += 1
    draft.zone_quota[first : first + len(free)] = [draft.quota * n for n in shares]
