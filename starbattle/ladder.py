"""The ladder: human techniques tried easiest first, with no guess and no sight of the solution.

Generating, rating, explaining and hinting all climb this one ladder.
"""

from collections.abc import Collection, Iterable, Iterator
from typing import NamedTuple

from ._support.deadline import Deadline
from ._support.jit import entry, kernel
from .board import Board
from .board.cells import Cell, checked_cells
from .board.grid import VOID, BoardLike, Grid, as_board
from .board.symmetry import Frame
from .errors import InputError
from .explanation.deduction import read_deduction
from .explanation.narrator import narrate
from .explanation.step import Mistake, Step, find_mistake, revealed_star
from .scale import (
    BLOCKS,
    CHAIN,
    CONFINEMENT,
    COUNTING,
    NEIGHBOURS,
    PLACEMENT,
    TEST_SQUARE,
    TRIAL,
)
from .techniques import rules
from .techniques.bands import scan_bands
from .techniques.blocks import scan_blocks
from .techniques.chains import trim_chain
from .techniques.counting import scan_counting, scan_neighbours
from .techniques.engine.findings import apply_simplest, forget_band, mark_cell
from .techniques.engine.state import UNLIMITED, State, rewind, start
from .techniques.placement import scan_placement
from .techniques.squares import scan_test_square

SOLVED, BROKEN = 0, -1  # Any other outcome is the number of cells left open.

CHAIN_STARS = 4
CHAIN_LINKS = 6  # Forced steps and the contradiction, so that a chain can be followed by eye.
#: Searches for a way to fill a unit, after which one solve gives up.
WORK_BUDGET = 200_000_000


@kernel
def scan(state: State, rung: int, only_room: bool) -> None:
    state.rung, state.findings = rung, 0
    forget_band(state)
    if rung == COUNTING:
        scan_counting(state)
    elif rung == NEIGHBOURS:
        scan_neighbours(state)
    elif rung == PLACEMENT:
        scan_placement(state)
    elif rung == TEST_SQUARE:
        scan_test_square(state)
    elif rung == BLOCKS:
        scan_blocks(state, only_room)
    else:
        scan_bands(state, 1 if rung == CONFINEMENT else state.side)


@entry
def advance(state: State, ceiling: int, last_step: int, check_room: bool) -> int:
    """Take the easiest step, again and again, among the rungs that suppose nothing.

    With `check_room`, a position that is stuck is then searched for a band with no room.
    """
    rung = COUNTING
    while not state.broken and state.steps < last_step and (rung <= ceiling or check_room):
        only_room = rung > ceiling
        scan(state, BLOCKS if only_room else rung, only_room)
        if state.findings and not state.broken:
            if state.careful:
                apply_simplest(state)
            state.hardest = max(state.hardest, rung)
            state.cells_at_rung[rung] += state.open_count
            rung = COUNTING
        elif only_room or not state.open_count:
            break
        else:
            rung += 1
    return BROKEN if state.broken else state.open_count


class Lookahead(NamedTuple):
    """How far the consequences of a supposed star are followed."""

    ceiling: int
    stars: int
    check_room: bool


class Refutation(NamedTuple):
    """A cell where a star leads to a contradiction. The simplest sorts first."""

    links: int
    cell: Cell
    lookahead: Lookahead


# A unit with no room is easier to see than a band with none, so the plain chain comes first.
CHAINS = (Lookahead(PLACEMENT, CHAIN_STARS, False), Lookahead(PLACEMENT, CHAIN_STARS, True))
TRIALS = (Lookahead(PLACEMENT, UNLIMITED, True), Lookahead(BLOCKS, UNLIMITED, False))


class Ladder:
    """One solve at a time. A careful ladder takes the simplest step of each rung and counts
    its choices; a quick one takes every step as it finds it."""

    def __init__(self, *, careful: bool, deadline: Deadline | None = None) -> None:
        self.state = State()
        self.state.careful = self._careful = careful
        self._deadline = deadline or Deadline()
        #: How each `chain` and `trial` step was found, by its place in the log.
        self.refutations: dict[int, Refutation] = {}

    def load(self, regions: Grid, stars: int) -> None:
        state, size = self.state, len(regions)
        state.side, state.quota = size, stars
        state.region_of[:size, :size] = regions
        start(state)

    def mark(self, cells: Iterable[Cell], *, star: bool) -> None:
        for row, column in cells:
            mark_cell(self.state, row, column, int(star), rules.GIVEN, 0)

    def climb(self, ceiling: int = TRIAL, last_step: int = UNLIMITED) -> int:
        """Solve as far as the rungs up to `ceiling` go: SOLVED, BROKEN or the cells left open."""
        state = self.state
        while True:
            outcome = advance(state, min(ceiling, BLOCKS), last_step, False)
            if outcome <= SOLVED or ceiling < CHAIN or state.steps >= last_step:
                return outcome
            if not self._refute(CHAIN) and not (ceiling == TRIAL and self._refute(TRIAL)):
                return outcome

    def _refute(self, rung: int) -> bool:
        """Dot a cell where a star leads to a contradiction, if there is one."""
        state = self.state
        for lookahead in CHAINS if rung == CHAIN else TRIALS:
            found = []
            for refutation in self._refutations(lookahead):
                if rung == TRIAL or refutation.links <= CHAIN_LINKS:
                    found.append(refutation)
                    if not self._careful or lookahead.ceiling == BLOCKS:
                        break
            if found:
                best = self.refutations[state.steps] = min(found)
                state.rung, state.findings = rung, len(found)
                state.hardest = max(state.hardest, rung)
                mark_cell(state, *best.cell, 0, rules.REFUTED, best.links * state.side)
                return True
        return False

    def _refutations(self, lookahead: Lookahead) -> Iterator[Refutation]:
        state = self.state
        size, steps = state.side, state.steps
        for row, cells in enumerate(state.open[:size].tolist()):
            for column in range(size):
                if cells >> column & 1:
                    links = suppose(state, row, column, *lookahead)
                    rewind(state, steps)
                    if links:
                        yield Refutation(links, (row, column), lookahead)
            self._deadline.check()
            if state.work > WORK_BUDGET:
                return

    def stars(self) -> tuple[Cell, ...]:
        size = self.state.side
        rows = enumerate(self.state.starred[:size].tolist())
        return tuple((row, c) for row, stars in rows for c in range(size) if stars >> c & 1)


@entry
def suppose(state: State, row: int, column: int, ceiling: int, stars: int, check_room: bool) -> int:
    """Put a star on a cell and follow it. Returns the links to a contradiction, or 0 for none."""
    supposed, careful, hardest = state.steps, state.careful, state.hardest
    state.careful, state.stars_allowed = 0, stars
    mark_cell(state, row, column, 1, rules.SUPPOSED, 0)
    advance(state, ceiling, UNLIMITED, check_room)
    state.careful, state.hardest = careful, hardest
    return trim_chain(state, supposed) if state.broken else 0


def begin(board: Board, deadline: Deadline | None = None) -> tuple[Ladder, Frame]:
    """A careful ladder on the board's canonical form, so that all eight forms solve alike."""
    ladder, frame = Ladder(careful=True, deadline=deadline), Frame(board)
    ladder.load(frame.regions, board.stars)
    return ladder, frame


def _next_step(ladder: Ladder, frame: Frame) -> Step | None:
    state = ladder.state
    step = state.steps
    if ladder.climb(last_step=step + 1) == BROKEN:
        raise InputError("this board has no solution: check it for a typo, or mend it with repair")
    if state.steps == step:
        return None
    deduction = read_deduction(state, step, frame)
    if (refutation := ladder.refutations.get(step)) is None:
        return narrate(frame.board, deduction)
    # Walk the supposition again on a second ladder, to read its steps.
    again = Ladder(careful=False)
    again.load(frame.regions, frame.board.stars)
    again.mark(map(frame.inward, deduction.stars_before), star=True)
    again.mark(map(frame.inward, deduction.dots_before), star=False)
    again.climb(BLOCKS)
    supposed = again.state.steps
    row, column = refutation.cell
    suppose(again.state, row, column, *refutation.lookahead)
    needed = [n for n in range(supposed + 1, again.state.steps) if again.state.step_needed[n]]
    return narrate(frame.board, deduction, [read_deduction(again.state, n, frame) for n in needed])


def explain(board: BoardLike) -> list[Step]:
    """Every step of the solve, in order. If the ladder gets stuck, the steps up to there."""
    ladder, frame = begin(as_board(board))
    return list(iter(lambda: _next_step(ladder, frame), None))


def first_step(board: Board) -> Step | None:
    return _next_step(*begin(board))


def hint(
    board: BoardLike,
    stars: Iterable[Collection[int]] = (),
    dots: Iterable[Collection[int]] = (),
) -> Mistake | Step | None:
    """A wrong mark if there is one, else the easiest next step; None once every star is placed."""
    from .model import only_solution  # It judges the player's marks; the ladder never sees it.

    plain = as_board(board)
    starred = checked_cells("stars", stars, plain.size)
    dotted = checked_cells("dots", dots, plain.size)
    if both := set(starred) & set(dotted):
        raise InputError(f"{min(both)} is both a star and a dot: give each cell one mark")
    solution = only_solution(plain)
    if mistake := find_mistake(plain, solution, starred, dotted):
        return mistake
    if len(starred) == len(solution):
        return None
    ladder, frame = begin(plain)
    regions = plain.regions
    ladder.mark(map(frame.inward, starred), star=True)
    ladder.mark((frame.inward(cell) for cell in dotted if regions[cell] != VOID), star=False)
    return _next_step(ladder, frame) or revealed_star(min(set(solution) - set(starred)))
