"""What the formats that store walls, not labels, have in common."""

import itertools
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..._support.words import a_square
from ...board.grid import FREE_LABEL, REGION_LETTERS, VOID_LABEL, Board, lettering, square_rows
from ...board.units import split_regions
from ...board.walls import Walls, areas_within
from ...errors import InputError
from .found import refuse_unless_classic


def check_walls_suffice(board: Board, format_name: str) -> None:
    """Refuse a board that its walls alone do not describe."""
    refuse_unless_classic(board, format_name)
    refuse_split_regions(board, format_name)


def refuse_split_regions(board: Board, format_name: str) -> None:
    if split := split_regions(board):
        raise InputError(
            f"the {format_name} format stores walls, so it cannot hold a split region "
            f"({split[0]}): use line or grid",
            code="cannot_hold",
        )


def lettered_within(walls: Walls) -> list[str]:
    """Letter the areas that the walls enclose. There must be as many as rows."""
    size, (count, numbers) = walls.size, areas_within(walls)
    _check_area_count(count, size)
    return square_rows(numbers.translate(lettering(REGION_LETTERS)).decode(), size)


def _check_area_count(count: int, size: int) -> None:
    if count != size:
        raise InputError(
            f"the walls enclose {count} regions, but {a_square(size)} board needs {size}: "
            "the text is damaged or cut off, so copy it again",
            code="region_count",
        )


def regions_within(right: NDArray[Any], below: NDArray[Any]) -> list[str]:
    """Like `lettered_within`, for arrays that say which cells have a wall to the right or below."""
    return lettered_within(Walls(right.tobytes(), below.tobytes()))


def regions_between_voids(
    right: NDArray[Any], below: NDArray[Any], is_void: NDArray[Any]
) -> list[str]:
    """Like `regions_within`, for a board with void cells.

    If no wall stands between any two other cells, the board is shapeless and those cells are free.
    """
    if (
        not (right & ~is_void[:, 1:] & ~is_void[:, :-1]).any()
        and not (below & ~is_void[1:] & ~is_void[:-1]).any()
    ):
        return ["".join(row) for row in np.where(is_void, VOID_LABEL, FREE_LABEL)]
    return draft_within(right, below, is_void, np.zeros_like(is_void))


def draft_within(
    right: NDArray[Any], below: NDArray[Any], is_void: NDArray[Any], is_free: NDArray[Any]
) -> list[str]:
    """Letter the areas of the cells that are neither void nor free."""
    is_drawn, size = ~(is_void | is_free), len(is_void)
    right, below = (
        right | (is_drawn[:, 1:] != is_drawn[:, :-1]),
        below | (is_drawn[1:] != is_drawn[:-1]),
    )
    areas = np.frombuffer(areas_within(Walls(right.tobytes(), below.tobytes()))[1], np.uint8)
    kept, numbers = np.unique(areas[is_drawn.ravel()], return_inverse=True)
    if len(kept) > size or not is_free.any():
        _check_area_count(len(kept), size)
    cells = np.where(is_void, VOID_LABEL, FREE_LABEL)
    cells[is_drawn] = np.array(list(REGION_LETTERS))[numbers]
    return ["".join(row) for row in cells]


class Digits:
    """An alphabet in which each digit stands for a few walls, high bit first."""

    def __init__(self, alphabet: str) -> None:
        self.width = len(alphabet).bit_length() - 1
        patterns = list(itertools.product((0, 1), repeat=self.width))
        self._digit = dict(zip(patterns, alphabet, strict=True))
        self._bits = dict(zip(alphabet, map(bytes, patterns), strict=True))

    def written(self, bits: bytes) -> str:
        """Zeros at the end fill the last digit."""
        patterns = itertools.zip_longest(*[iter(bits)] * self.width, fillvalue=0)
        return "".join(map(self._digit.__getitem__, patterns))

    def read(self, digits: str, wanted: int, name: str) -> bytes:
        """The bits of the first `wanted` digits."""
        try:
            bits = b"".join(map(self._bits.__getitem__, digits[:wanted]))
        except KeyError as stray:
            raise InputError(
                f"{stray} cannot stand in {name}: it is cut off or damaged", code="damaged"
            ) from None
        if len(digits) < wanted:
            raise InputError(
                f"{name} is cut off: it has {len(digits)} of its {wanted} wall characters, "
                "so copy it again in full",
                code="damaged",
            )
        return bits
