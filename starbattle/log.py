"""Reads the ladder's compiled log back as plain objects, the way the user holds the board."""

from dataclasses import dataclass

import numpy as np

from .board import UNIT_KINDS, Board, Cell, Unit, canonical_form, turned
from .techniques import rules
from .techniques.state import NOTHING, State


class Frame:
    """Maps between a board and the canonical form of it that the ladder solves."""

    def __init__(self, board: Board) -> None:
        self.board = board
        symmetry, self.regions = canonical_form(board)
        self._places = turned(np.arange(board.size**2).reshape(board.size, -1), symmetry)

    def outward(self, cell: Cell) -> Cell:
        return divmod(int(self._places[cell]), self.board.size)

    def inward(self, cell: Cell) -> Cell:
        size = self.board.size
        return divmod(int(np.argmax(self._places == cell[0] * size + cell[1])), size)

    def region(self, index: int) -> Unit:
        place = self._places.flat[np.argmax(self.regions == index)]
        return Unit("region", int(self.board.regions.flat[place]))

    def unit(self, number: int) -> Unit:
        kind, index = divmod(number, self.board.size)
        if UNIT_KINDS[kind] == "region":
            return self.region(index)
        ends = [(index, 0), (index, -1)] if UNIT_KINDS[kind] == "row" else [(0, index), (-1, index)]
        (row, column), (far_row, _) = map(self.outward, ends)
        return Unit("row", row) if row == far_row else Unit("column", column)


@dataclass(frozen=True)
class Deduction:
    """One step of the log, with the position in which it was taken."""

    rung: int
    rule: int
    unit: Unit | None
    #: The star that a `neighbours` step fences in.
    star: Cell | None
    lines: tuple[Unit, ...]
    regions: tuple[Unit, ...]
    count: int
    stars: tuple[Cell, ...]
    dots: tuple[Cell, ...]
    stars_before: frozenset[Cell]
    dots_before: frozenset[Cell]


def _marks(state: State, begin: int, end: int, frame: Frame) -> tuple[list[Cell], list[Cell]]:
    stars: list[Cell] = []
    dots: list[Cell] = []
    starred = state.starred.tolist()
    rows, columns = state.trail_row[begin:end].tolist(), state.trail_column[begin:end].tolist()
    for row, column in zip(rows, columns, strict=True):
        (stars if starred[row] >> column & 1 else dots).append(frame.outward((row, column)))
    return sorted(stars), sorted(dots)


def read_deduction(state: State, step: int, frame: Frame) -> Deduction:
    begin, end = state.step_start[step : step + 2].tolist()
    stars, dots = _marks(state, begin, end, frame)
    stars_before, dots_before = _marks(state, 0, begin, frame)
    rule, unit = int(state.step_rule[step]), int(state.step_unit[step])
    first, last = int(state.step_first[step]), int(state.step_last[step])
    count, regions = int(state.step_count[step]), int(state.step_regions[step])
    is_fence = rule == rules.TOUCHING
    return Deduction(
        rung=int(state.step_rung[step]),
        rule=rule,
        unit=None if is_fence or unit == NOTHING else frame.unit(unit),
        star=frame.outward((unit, count)) if is_fence else None,
        lines=() if first == NOTHING else tuple(sorted(map(frame.unit, range(first, last + 1)))),
        regions=tuple(sorted(frame.region(n) for n in range(frame.board.size) if regions >> n & 1)),
        count=count,
        stars=tuple(stars),
        dots=tuple(dots),
        stars_before=frozenset(stars_before),
        dots_before=frozenset(dots_before),
    )
