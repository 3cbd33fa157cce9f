"""Runs CP-SAT: with the settings that suit these models, and so that Ctrl-C gets through."""

import functools
import threading
from collections.abc import Callable
from concurrent.futures import Future, wait
from typing import Any, NamedTuple, TypeAlias

from ortools.sat.python import cp_model

from .._support.deadline import Deadline
from ..board.cells import Cell
from ..board.grid import Board
from ..errors import StarBattleError
from .line_pairs import count_along_line_pairs
from .star_model import StarModel

Solution: TypeAlias = tuple[Cell, ...]

# Most solves end within this much of CP-SAT's deterministic time (a few hundredths of a second),
# and are spared the helper thread that lets Ctrl-C through.
_BRIEF_SOLVE = 0.02
_PLAIN_SOLVE = 0.4  # After this much, the redundant constraints are worth building.


class Outcome(NamedTuple):
    """With neither, the time ran out."""

    solution: Solution | None
    is_infeasible: bool


class _Listener(cp_model.CpSolverSolutionCallback):
    def __init__(self, wants_more: Callable[[], bool]) -> None:
        super().__init__()
        self._wants_more = wants_more

    def on_solution_callback(self) -> None:
        if not self._wants_more():
            self.stop_search()


@functools.cache
def _parameters(**settings: Any) -> cp_model.SatParameters:
    parameters = cp_model.SatParameters()
    parameters.num_workers = 1
    # CP-SAT's own handler swallows Ctrl-C, and leaves the next one fatal.
    parameters.catch_sigint_signal = False
    # On these small, plain models presolve, the LP and deep probing cost more than they save.
    parameters.cp_model_presolve = False
    parameters.linearization_level = 0
    parameters.symmetry_level = 0
    parameters.cp_model_probing_level = 1
    for name, value in settings.items():
        setattr(parameters, name, value)
    return parameters


def _solver(deadline: Deadline, **settings: Any) -> cp_model.CpSolver:
    solver = cp_model.CpSolver()
    solver.parameters.copy_from(_parameters(**settings))
    solver.parameters.max_time_in_seconds = deadline.left()
    return solver


def _response(
    solver: cp_model.CpSolver, model: StarModel, listener: _Listener | None = None
) -> cp_model.CpSolverResponse:
    solver.solve(model, listener)
    return solver.response_proto


def run(
    model: StarModel,
    deadline: Deadline,
    wants_more: Callable[[], bool] | None = None,
    **settings: Any,
) -> cp_model.CpSolverResponse:
    """Solve on a helper thread, so that this one can hear Ctrl-C and stop the search.

    With `wants_more`, it goes through the solutions and asks that after each.
    """
    solver = _solver(deadline, enumerate_all_solutions=wants_more is not None, **settings)
    listener = _Listener(wants_more) if wants_more else None
    outcome: Future[cp_model.CpSolverResponse] = Future()

    def work() -> None:
        try:
            outcome.set_result(_response(solver, model, listener))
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


def solve(model: StarModel, board: Board, deadline: Deadline, first_try: Solution = ()) -> Outcome:
    """Find one solution: briefly, then for longer, and then with the redundant constraints."""
    if first_try:
        model.try_first(first_try)
    # One star is solved before inprocessing pays.
    brief = _solver(
        deadline,
        max_deterministic_time=_BRIEF_SOLVE,
        use_sat_inprocessing=board.stars > 1,
        stop_after_first_solution=True,
    )
    response = _response(brief, model)

    def is_open() -> bool:
        return response.status == cp_model.UNKNOWN and deadline.left() > 0

    if is_open() and len(model.proto.variables) == len(model.star):
        response = run(model, deadline, max_deterministic_time=_PLAIN_SOLVE)
        if is_open():
            count_along_line_pairs(model, board)
    if is_open():
        response = run(model, deadline)
    model.clear_hints()  # type: ignore[no-untyped-call]
    if response.status == cp_model.MODEL_INVALID:
        raise StarBattleError(f"CP-SAT refused the model: {response.solution_info}")
    if response.status not in (cp_model.OPTIMAL, cp_model.FEASIBLE):
        return Outcome(None, response.status == cp_model.INFEASIBLE)
    # Each value is slow to read. If the first try accounts for every star, the rest are not needed.
    stars = model.starred(sorted(set(first_try)), response)
    if len(stars) < board.size * board.stars:
        stars = model.starred(model.star, response)
    return Outcome(stars, False)


def is_surely_infeasible(model: StarModel, deadline: Deadline, effort: float) -> bool:
    """Whether a brief search proves it, by the linear relaxation: these are counting arguments."""
    response = run(model, deadline, linearization_level=2, max_deterministic_time=effort)
    deadline.check()
    return bool(response.status == cp_model.INFEASIBLE)
