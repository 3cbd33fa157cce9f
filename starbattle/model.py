"""The CP-SAT model: prove that a board has one solution, or count its solutions.

This is the only importer of OR-Tools, and it shares no logic with the ladder.
"""

import functools
import itertools
import threading
from collections.abc import Sequence
from concurrent.futures import Future, wait
from dataclasses import dataclass
from typing import Literal, TypeAlias

from ortools.sat.python import cp_model

from ._support.arguments import whole_number
from ._support.deadline import Deadline, remembered
from .board import Board
from .board.cells import Cell
from .board.grid import VOID_BYTE, BoardLike, as_board, cell_bytes
from .errors import InputError, StarBattleError

Solution: TypeAlias = tuple[Cell, ...]

_FOUND = (cp_model.OPTIMAL, cp_model.FEASIBLE)
# Most solves end within this much of CP-SAT's deterministic time (a few hundredths of a second),
# and are spared the helper thread that lets Ctrl-C through.
_BRIEF_SOLVE = 0.02
_PLAIN_SOLVE = 0.4  # After this much, the redundant constraints are worth building.
_LAYOUT_SEARCH = 0.5


@dataclass(frozen=True)
class Proof:
    """What CP-SAT established, as `prove` returns it.

    Attributes:
        verdict: "unique", "multiple", "none", or "unknown" if the time ran out.
        solutions: Those that it met on the way: none, one or two.

    >>> sb.prove(sb.loads("4x1.AABBABBCABCCDDDD")).solutions
    (((0, 2), (1, 0), (2, 3), (3, 1)),)
    """

    verdict: Literal["unique", "multiple", "none", "unknown"]
    solutions: tuple[Solution, ...]


@dataclass(frozen=True)
class SolutionCount:
    """What `count_solutions` returns.

    Attributes:
        count: How many solutions were found.
        complete: False when the limit or the time stopped the count, so that there may be more.

    >>> sb.count_solutions(sb.Board(["AAAA", "BBBB", "CCCC", "DDDD"]), limit=1)
    SolutionCount(count=1, complete=False)
    """

    count: int
    complete: bool


def prove(board: BoardLike, *, time_limit: float | None = None) -> Proof:
    """Solve, forbid that solution, and solve again.

    Args:
        board: A board or a puzzle.
        time_limit: Seconds allowed. Running out gives the verdict "unknown".

    Raises:
        InputError: An argument is of the wrong kind.

    >>> sb.prove(sb.loads("4x1.AABBABBCABCCDDDD")).verdict
    'unique'
    """
    return prove_by(as_board(board), Deadline(time_limit))


def prove_by(board: Board, deadline: Deadline, first_try: Solution = ()) -> Proof:
    """`first_try` orders the first search, which saves time and cannot alter the verdict."""
    model = _model(board)
    if first_try:
        _hint(model, first_try, board.size)
    status, first = _solve(model, board, deadline)
    if first is None:
        return Proof("none" if status == cp_model.INFEASIBLE else "unknown", ())
    model.proto.clear_solution_hint()
    _forbid(model, first, board.size)
    status, second = _solve(model, board, deadline)
    if second is not None:
        return Proof("multiple", (first, second))
    return Proof("unique" if status == cp_model.INFEASIBLE else "unknown", (first,))


def count_solutions(
    board: BoardLike, limit: int = 1000, *, time_limit: float | None = None
) -> SolutionCount:
    """Count the solutions of a board.

    Args:
        board: A board or a puzzle.
        limit: Count no higher than this.
        time_limit: Seconds allowed. Running out leaves the count incomplete.

    Raises:
        InputError: An argument is of the wrong kind.

    >>> sb.count_solutions(sb.Board(["AAAA", "BBBB", "CCCC", "DDDD"])).count
    2
    """
    return count_by(as_board(board), whole_number("limit", limit, 1), Deadline(time_limit))


def count_by(board: Board, limit: int, deadline: Deadline) -> SolutionCount:
    counter, solver = _Counter(limit), _solver(deadline)
    solver.parameters.enumerate_all_solutions = True
    status = _interruptible(solver, _model(board), counter)
    complete = status in (cp_model.OPTIMAL, cp_model.INFEASIBLE) and counter.count <= limit
    return SolutionCount(min(counter.count, limit), complete)


@remembered  # A player asks for many hints on one board.
def only_solution(deadline: Deadline, board: Board) -> Solution:
    """The solution of a board that has exactly one. Any other board is refused."""
    proof, cure = prove_by(board, deadline), "check it for a typo, or mend it with repair"
    if proof.verdict == "unknown":
        raise deadline.error()
    if proof.verdict == "none":
        raise InputError(f"this board has no solution: {cure}", code="no_solution")
    if proof.verdict == "multiple":
        raise InputError(f"this board has more than one solution: {cure}", code="several_solutions")
    return proof.solutions[0]


@remembered
def surely_no_layout(
    deadline: Deadline,
    size: int,
    stars: int,
    areas: Sequence[tuple[Sequence[Cell], range]],
    alike: Sequence[Sequence[Cell]],
) -> bool:
    """Whether a brief search proves that no layout gives each area a fitting number of regions.

    The two cells of each pair in `alike` both hold a star, or neither does.
    """
    model = _regionless_model(size, stars).clone()
    for pair in alike:
        first, second = (model.get_bool_var_from_proto_index(r * size + c) for r, c in pair)
        model.add(first == second)
    for cells, regions in areas:
        held = sum(model.get_bool_var_from_proto_index(r * size + c) for r, c in cells)
        model.add(held == stars * model.new_int_var(regions[0], regions[-1], ""))
    solver = _solver(deadline)
    solver.parameters.linearization_level = 2  # These proofs are counting arguments.
    solver.parameters.max_deterministic_time = _LAYOUT_SEARCH
    status = _interruptible(solver, model)
    deadline.check()
    return status == cp_model.INFEASIBLE


class _Workbench(threading.local):
    """A model and a solver for each thread, reused: to make them costs as much as a small solve."""

    def __init__(self) -> None:
        self.model, self.brief_solver = cp_model.CpModel(), _solver(Deadline())
        self.brief_solver.parameters.max_deterministic_time = _BRIEF_SOLVE


class _Counter(cp_model.CpSolverSolutionCallback):
    def __init__(self, limit: int) -> None:
        super().__init__()
        self.limit = limit
        self.count = 0

    def on_solution_callback(self) -> None:
        self.count += 1
        if self.count > self.limit:  # One more tells "exactly the limit" from "over it".
            self.stop_search()


def _require(model: cp_model.CpModel, variables: list[int], stars: int) -> None:
    constraint = model.proto.constraints.add()
    if stars == 1:  # Without presolve, CP-SAT would not see that a sum of 1 is this simpler rule.
        constraint.exactly_one.literals.extend(variables)
        return
    linear = constraint.linear
    linear.vars.extend(variables)
    linear.coeffs.extend([1] * len(variables))
    linear.domain.extend([stars, stars])


@functools.lru_cache(maxsize=32)
def _regionless_model(size: int, stars: int) -> cp_model.CpModel:
    """The rules that all boards of one size share. Variable row * size + column is that cell."""
    model = cp_model.CpModel()
    cells = [[model.new_bool_var("") for _ in range(size)] for _ in range(size)]
    for line in range(size):
        _require(model, [cell.index for cell in cells[line]], stars)
        _require(model, [row[line].index for row in cells], stars)
    for row in range(size - 1):
        for column in range(size - 1):
            model.add_at_most_one(
                cells[row][column : column + 2] + cells[row + 1][column : column + 2]
            )
    return model


def _model(board: Board) -> cp_model.CpModel:
    model = _workbench.model
    model.proto.copy_from(_regionless_model(board.size, board.stars).proto)
    members: dict[int, list[int]] = {}
    for variable, region in enumerate(cell_bytes(board)):
        members.setdefault(region, []).append(variable)
    for region, variables in members.items():
        _require(model, variables, 0 if region == VOID_BYTE else board.stars)
    return model


def _count_along(model: cp_model.CpModel, taken: Sequence[cp_model.IntVar], total: int) -> None:
    """`total` of these places are taken, and no two side by side: say how far each can stand."""
    size, never = len(taken), model.new_bool_var("")
    model.add_bool_or([~never])

    @functools.cache
    def reached(count: int, place: int) -> cp_model.LiteralT:
        """Whether `count` are taken up to this place."""
        if count > 0 and (count > total or place < 2 * (count - 1)):
            return never
        if count <= 0 or place >= size - 1 - 2 * (total - count):
            return ~never
        return model.new_bool_var("")

    model.add(sum(taken) == total)
    for count, place in itertools.product(range(1, total + 2), range(size)):
        here, before = reached(count, place), reached(count, place - 1)
        model.add_implication(before, here)
        model.add_implication(here, reached(count - 1, place - 2))
        model.add_bool_or([before, taken[place]]).only_enforce_if(here)
        model.add_bool_or([here]).only_enforce_if([taken[place], reached(count - 1, place - 1)])


def _count_along_line_pairs(model: cp_model.CpModel, board: Board) -> None:
    """Redundant: two neighbouring lines hold their stars in a row, with a gap after each."""
    span = range(board.size)
    rows = [[model.get_bool_var_from_proto_index(r * board.size + c) for c in span] for r in span]
    for lines in (rows, [[row[column] for row in rows] for column in span]):
        for first, second in itertools.pairwise(lines):
            taken = [model.new_bool_var("") for _ in span]
            for either, one, other in zip(taken, first, second, strict=True):
                model.add_exactly_one([~either, one, other])
            for neighbours in itertools.pairwise(taken):
                model.add_at_most_one(neighbours)
            _count_along(model, taken, 2 * board.stars)


def _hint(model: cp_model.CpModel, stars: Solution, size: int) -> None:
    """Every cell gets a value: CP-SAT then tests them against the model before it searches."""
    values = [0] * size**2
    for row, column in stars:
        values[row * size + column] = 1
    hint = model.proto.solution_hint
    hint.vars.extend(range(size**2))
    hint.values.extend(values)


def _forbid(model: cp_model.CpModel, solution: Solution, size: int) -> None:
    negated = [~(row * size + column) for row, column in solution]
    model.proto.constraints.add().bool_or.literals.extend(negated)


def _solver(deadline: Deadline) -> cp_model.CpSolver:
    solver = cp_model.CpSolver()
    parameters = solver.parameters
    parameters.num_workers = 1
    parameters.max_time_in_seconds = deadline.left()
    # CP-SAT's own handler swallows Ctrl-C, and leaves the next one fatal.
    parameters.catch_sigint_signal = False
    # On these small, plain models presolve, the LP and deep probing cost more than they save.
    parameters.cp_model_presolve = False
    parameters.linearization_level = 0
    parameters.symmetry_level = 0
    parameters.cp_model_probing_level = 1
    return solver


_workbench = _Workbench()


def _solve(
    model: cp_model.CpModel, board: Board, deadline: Deadline
) -> tuple[cp_model.CpSolverStatus, Solution | None]:
    size, solver = board.size, _workbench.brief_solver
    solver.parameters.max_time_in_seconds = deadline.left()
    solver.parameters.use_sat_inprocessing = board.stars > 1  # One star is solved before it pays.
    status = solver.solve(model)
    if status == cp_model.UNKNOWN and deadline.left() and len(model.proto.variables) == size * size:
        solver = _solver(deadline)
        solver.parameters.max_deterministic_time = _PLAIN_SOLVE
        status = _interruptible(solver, model)
        if status == cp_model.UNKNOWN and deadline.left():
            _count_along_line_pairs(model, board)
    if status == cp_model.UNKNOWN and deadline.left():
        solver = _solver(deadline)
        status = _interruptible(solver, model)
    if status == cp_model.MODEL_INVALID:
        raise StarBattleError(f"CP-SAT refused the model: {solver.solution_info()}")
    if status not in _FOUND:
        return status, None
    cells = itertools.product(range(size), range(size))
    return status, tuple(itertools.compress(cells, solver.response_proto.solution))


def _interruptible(
    solver: cp_model.CpSolver,
    model: cp_model.CpModel,
    callback: cp_model.CpSolverSolutionCallback | None = None,
) -> cp_model.CpSolverStatus:
    """Solve on a helper thread, so that this one can hear Ctrl-C and stop the search."""
    outcome: Future[cp_model.CpSolverStatus] = Future()

    def solve() -> None:
        try:
            outcome.set_result(solver.solve(model, callback))
        except BaseException as error:  # It is raised again below.
            outcome.set_exception(error)

    threading.Thread(target=solve, daemon=True).start()
    try:
        while not wait([outcome], 0.1).done:
            pass
    finally:
        while not outcome.done():  # A stop that comes before the search starts is lost: repeat it.
            solver.stop_search()
            wait([outcome], 0.01)
    return outcome.result()
