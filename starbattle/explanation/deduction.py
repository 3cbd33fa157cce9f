"""A deduction as data: the ladder's log read back, the way the user holds the board."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from ..board.cells import Cell
from ..board.symmetry import Frame
from ..board.units import UNIT_KINDS, Unit, unit_cells
from ..errors import InputError
from ..ladder import BROKEN, Ladder, Solve
from ..techniques.catalogue import LAST_SCAN
from ..techniques.chains import Refutation, suppose
from ..techniques.counting import TOUCHING
from ..techniques.engine.state import NOTHING, State
from ..techniques.sums import Sum
from .step import Term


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
    #: For a refuted star, the steps that its contradiction rests on, and then the contradiction.
    chain: tuple["Deduction", ...] = ()
    terms: tuple[Term, ...] = ()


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
    is_fence = rule == TOUCHING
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
        deduction = read_deduction(state, step, frame)
        evidence = ladder.evidence.get(step)
        if isinstance(evidence, Refutation):
            deduction = replace(deduction, chain=_chain(deduction, evidence, frame))
        if isinstance(evidence, Sum):
            deduction = replace(deduction, terms=tuple(_terms(deduction, evidence, frame)))
        yield deduction


def _chain(refuted: Deduction, refutation: Refutation, frame: Frame) -> tuple[Deduction, ...]:
    """Walk the supposition again on a second ladder, to read its steps."""
    again = Ladder(careful=False)
    again.load(frame.regions, frame.board.stars)
    again.mark(map(frame.inward, refuted.stars_before), star=True)
    again.mark(map(frame.inward, refuted.dots_before), star=False)
    again.climb(LAST_SCAN)
    state, supposed = again.state, again.state.steps
    ceiling, stars, room_rung, _ = refutation.lookahead
    suppose(state, *refutation.cell, ceiling, stars, room_rung)
    needed = (step for step in range(supposed + 1, state.steps) if state.step_needed[step])
    return tuple(read_deduction(state, step, frame) for step in needed)


def _terms(deduction: Deduction, argument: Sum, frame: Frame) -> Iterator[Term]:
    units = {frame.unit(number): times for number, times in argument.units.items()}
    for unit in sorted(units, key=lambda unit: (UNIT_KINDS.index(unit.kind), unit.number)):
        cells = set(unit_cells(frame.board)[unit]) - deduction.dots_before
        need = frame.board.stars - len(cells & deduction.stars_before)
        yield Term(*unit, units[unit], tuple(sorted(cells - deduction.stars_before)), need)
    blocks = {tuple(sorted(map(frame.outward, cells))): n for cells, n in argument.blocks.items()}
    yield from (Term("block", None, blocks[cells], cells, 1) for cells in sorted(blocks))
