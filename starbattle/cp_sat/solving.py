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

# These limits are in CP-SAT's deterministic time, which counts work and not seconds. Most solves
# end within the first, which takes a few hundredths of a second. Ctrl-C can wait that long, so such
# a solve is spared the helper thread of `run`.
_BRIEF_SOLVE = 0.02
# A solve that takes longer than this is worth the redundant constraints of line_pairs.py.
_PLAIN_SOLVE = 0.4


class Outcome(NamedTuple):
    """What `solve` found. If `solution` is None and `is_infeasible` is False, the time ran out."""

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
    # CP-SAT's own signal handler would hide a Ctrl-C from Python, and a later Ctrl-C would then
    # kill the process instead of raising KeyboardInterrupt.
    parameters.catch_sigint_signal = False
    # These models are small and plain. Simplifying them first (presolve), solving their linear
    # relaxation, seeking symmetries and trying values out at length (probing) cost more than they
    # save.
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

    If `wants_more` is given, CP-SAT lists the solutions one by one. It calls `wants_more` after
    each, and stops when the answer is False. `settings` are CP-SAT's parameters, by name.
    """
    solver = _solver(deadline, enumerate_all_solutions=wants_more is not None, **settings)
    listener = _Listener(wants_more) if wants_more else None
    outcome: Future[cp_model.CpSolverResponse] = Future()

    def work() -> None:
        try:
            outcome.set_result(_response(solver, model, listener))
        except BaseException as error:  # `outcome.result()` raises it in the caller's thread.
            outcome.set_exception(error)

    threading.Thread(target=work, daemon=True).start()
    try:
        # CP-SAT knows the time limit, but not that the deadline has been cancelled.
        while not wait([outcome], 0.1).done and deadline.left() > 0:
            pass
    finally:
        # CP-SAT ignores a request to stop that comes before its search starts, so it is repeated.
        while not outcome.done():
            solver.stop_search()
            wait([outcome], 0.01)
    return outcome.result()


def solve(model: StarModel, board: Board, deadline: Deadline, first_try: Solution = ()) -> Outcome:
    """Find one solution, or prove that there is none, in up to three searches.

    The first is brief, and the second is longer. The third runs until the deadline, with the
    redundant constraints of line_pairs.py added to `model`. `first_try` is a likely solution, which
    CP-SAT tests before it searches.
    """
    if first_try:
        model.try_first(first_try)
    # Inprocessing simplifies the model during the search. A one-star board is solved too soon to
    # gain from it.
    brief = _solver(
        deadline,
        max_deterministic_time=_BRIEF_SOLVE,
        use_sat_inprocessing=board.stars > 1,
        stop_after_first_solution=True,
    )
    response = _response(brief, model)

    def is_open() -> bool:
        return response.status == cp_model.UNKNOWN and deadline.left() > 0

    # A model with more variables than cells has the redundant constraints from an earlier solve,
    # so it goes straight to the third search.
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
    # Reading a cell's value from the response is slow, so the cells of `first_try` are read first.
    # If they hold all the stars, no other cell need be read.
    stars = model.starred(sorted(set(first_try)), response)
    if len(stars) < board.size * board.stars:
        stars = model.starred(model.star, response)
    return Outcome(stars, False)


def is_surely_infeasible(model: StarModel, deadline: Deadline, effort: float) -> bool:
    """Whether a brief search proves that the model has no solution. False leaves that unknown.

    `effort` is in CP-SAT's deterministic time. The callers' models usually fail because their star
    counts cannot add up. The linear relaxation is quick to show that, so it is switched on here.
    """
    response = run(model, deadline, linearization_level=2, max_deterministic_time=effort)
    deadline.check()
    return bool(response.status == cp_model.INFEASIBLE)
