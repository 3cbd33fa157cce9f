"""A deduction as data: the ladder's log read back, the way the user holds the board."""

from collections.abc import Iterator
from dataclasses import dataclass

from ..board.cells import Cell
from ..board.symmetry import Frame
from ..board.units import Unit, in_order
from ..errors import InputError
from ..ladder import BROKEN, Solve
from ..techniques.counting import TOUCHING
from ..techniques.engine.state import NOTHING, State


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
    #: What a search handed over with its finding, in the numbering of `frame`.
    evidence: object
    frame: Frame


def _marks(state: State, begin: int, end: int, frame: Frame) -> tuple[list[Cell], list[Cell]]:
    stars: list[Cell] = []
    dots: list[Cell] = []
    starred = state.starred.tolist()
    rows, columns = state.trail_row[begin:end].tolist(), state.trail_column[begin:end].tolist()
    for row, column in zip(rows, columns, strict=True):
        (stars if starred[row] >> column & 1 else dots).append(frame.outward((row, column)))
    return stars, dots


def read_deduction(state: State, step: int, frame: Frame, evidence: object = None) -> Deduction:
    begin, end = state.step_start[step : step + 2].tolist()
    stars, dots = _marks(state, begin, end, frame)
    stars_before, dots_before = _marks(state, 0, begin, frame)
    rule, unit = int(state.step_rule[step]), int(state.step_unit[step])
    lines, size = int(state.step_lines[step]), frame.board.size
    count, regions = int(state.step_count[step]), int(state.step_regions[step])
    is_fence = rule == TOUCHING
    return Deduction(
        rung=int(state.step_rung[step]),
        rule=rule,
        unit=None if is_fence or unit == NOTHING else frame.unit(unit),
        star=frame.outward((unit, count)) if is_fence else None,
        lines=tuple(sorted(frame.unit(n) for n in range(2 * size) if lines >> n & 1)),
        regions=in_order(frame.region(n) for n in range(size) if regions >> n & 1),
        count=count,
        stars=tuple(sorted(stars)),
        dots=tuple(sorted(dots)),
        stars_before=frozenset([*stars_before, *frame.board.given]),
        dots_before=frozenset(dots_before),
        evidence=evidence,
        frame=frame,
    )


def deductions(solved: Solve, first_step: int = 0) -> Iterator[Deduction]:
    """The steps of a solve, as far as it went."""
    ladder, frame, left = solved
    if left == BROKEN:
        raise InputError(
            "this board has no solution: check it for a typo, or mend it with repair",
            code="no_solution",
        )
    state = ladder.state
    for step in range(first_step, state.steps):
        ladder.deadline.check()
        yield read_deduction(state, step, frame, ladder.evidence.get(step))
