"""Runs CP-SAT: with the settings that suit these models, and so that Ctrl-C gets through."""

import itertools
import threading
from collections.abc import Callable
from concurrent.futures import Future, wait
from typing import Any, NamedTuple, TypeAlias

from ortools.sat.python import cp_model_helper as cp_sat

from .._support.deadline import Deadline
from ..board.cells import Cell
from ..board.grid import Board
from ..errors import StarBattleError
from .rules import Model, count_along_line_pairs

Solution: TypeAlias = tuple[Cell, ...]
Status = cp_sat.CpSolverStatus

# Most solves end within this much of CP-SAT's deterministic time (a few hundredths of a second),
# and are spared the helper thread that lets Ctrl-C through.
_BRIEF_SOLVE = 0.02
_PLAIN_SOLVE = 0.4  # After this much, the redundant constraints are worth building.


class Outcome(NamedTuple):
    """With neither, the time ran out."""

    solution: Solution | None
    is_infeasible: bool


class _Listener(cp_sat.SolutionCallback):
    def __init__(self, wants_more: Callable[[], bool]) -> None:
        super().__init__()
        self._wants_more = wants_more

    def OnSolutionCallback(self) -> None:
        if not self._wants_more():
            self.StopSearch()


def _solver(deadline: Deadline, **settings: Any) -> cp_sat.SolveWrapper:
    parameters, solver = cp_sat.SatParameters(), cp_sat.SolveWrapper()
    parameters.num_workers = 1
    parameters.max_time_in_seconds = deadline.left()
    # CP-SAT's own handler swallows Ctrl-C, and leaves the next one fatal.
    parameters.catch_sigint_signal = False
    # On these small, plain models presolve, the LP and deep probing cost more than they save.
    parameters.cp_model_presolve = False
    parameters.linearization_level = 0
    parameters.symmetry_level = 0
    parameters.cp_model_probing_level = 1
    for name, value in settings.items():
        setattr(parameters, name, value)
    solver.set_parameters(parameters)
    return solver


def _response(solver: cp_sat.SolveWrapper, model: Model) -> cp_sat.CpSolverResponse:
    return solver.solve(model.proto)  # type: ignore[no-untyped-call, no-any-return]


def run(
    model: Model, deadline: Deadline, wants_more: Callable[[], bool] | None = None, **settings: Any
) -> cp_sat.CpSolverResponse:
    """Solve on a helper thread, so that this one can hear Ctrl-C and stop the search.

    With `wants_more`, it goes through the solutions and asks that after each.
    """
    solver = _solver(deadline, enumerate_all_solutions=wants_more is not None, **settings)
    if listener := wants_more and _Listener(wants_more):
        solver.add_solution_callback(listener)
    outcome: Future[cp_sat.CpSolverResponse] = Future()

    def work() -> None:
        try:
            outcome.set_result(_response(solver, model))
        except BaseException as error:  # It is raised again below.
            outcome.set_exception(error)

    threading.Thread(target=work, daemon=True).start()
    try:
        while not wait([outcome], 0.1).done:
            pass
    finally:
        while not outcome.done():  # A stop that comes before the search starts is lost: repeat it.
            solver.stop_search()
            wait([outcome], 0.01)
    return outcome.result()


def solve(model: Model, board: Board, deadline: Deadline) -> Outcome:
    """Find one solution: briefly, then for longer, and then with the redundant constraints."""
    # One star is solved before inprocessing pays.
    brief = _solver(
        deadline, max_deterministic_time=_BRIEF_SOLVE, use_sat_inprocessing=board.stars > 1
    )
    response, size = _response(brief, model), board.size

    def is_open() -> bool:
        return response.status == Status.UNKNOWN and deadline.left() > 0

    if is_open() and len(model.proto.variables) == size * size:
        response = run(model, deadline, max_deterministic_time=_PLAIN_SOLVE)
        if is_open():
            count_along_line_pairs(model, board)
    if is_open():
        response = run(model, deadline)
    if response.status == Status.MODEL_INVALID:
        raise StarBattleError(f"CP-SAT refused the model: {response.solution_info}")
    if response.status not in (Status.OPTIMAL, Status.FEASIBLE):
        return Outcome(None, response.status == Status.INFEASIBLE)
    cells = itertools.product(range(size), range(size))
    return Outcome(tuple(itertools.compress(cells, response.solution)), False)


def is_surely_infeasible(model: Model, deadline: Deadline, effort: float) -> bool:
    """Whether a brief search proves it, by the linear relaxation: these are counting arguments."""
    response = run(model, deadline, linearization_level=2, max_deterministic_time=effort)
    deadline.check()
    return bool(response.status == Status.INFEASIBLE)
