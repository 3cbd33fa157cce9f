"""The CP-SAT model: prove that a board has one solution, or count its solutions.

This package is the only importer of OR-Tools, and it shares no logic with the ladder.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from .._support.arguments import whole_number
from .._support.deadline import Deadline, remembered
from ..board.cells import Cell
from ..board.grid import Board, BoardLike, as_board
from ..errors import InputError
from .rules import Model, rules_of, shared_rules, variables_of
from .solving import Solution as Solution
from .solving import Status, is_surely_infeasible, run, solve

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
    model = rules_of(board)
    if first_try:
        model.hint(first_try, board.size)
    first, is_infeasible = solve(model, board, deadline)
    if first is None:
        return Proof("none" if is_infeasible else "unknown", ())
    model.proto.clear_solution_hint()
    model.any_of([~variable for variable in variables_of(first, board.size)])
    second, is_infeasible = solve(model, board, deadline)
    if second is not None:
        return Proof("multiple", (first, second))
    return Proof("unique" if is_infeasible else "unknown", (first,))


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
    count = 0

    def wants_more() -> bool:
        nonlocal count
        count += 1
        return count <= limit  # One more tells "exactly the limit" from "over it".

    # Each solution restarts the search, and inprocessing at each restart costs most of the time.
    status = run(rules_of(board), deadline, wants_more, use_sat_inprocessing=False).status
    complete = status in (Status.OPTIMAL, Status.INFEASIBLE) and count <= limit
    return SolutionCount(min(count, limit), complete)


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
    model = Model(shared_rules(size, stars))
    for pair in alike:
        first, second = variables_of(pair, size)
        model.any_of([~first, second])  # An orbit goes round, so all of it follows.
    for cells, regions in areas:
        variables = [*variables_of(cells, size), model.new_variable(regions[0], regions[-1])]
        model.weighted_sum(0, variables, [*[1] * len(cells), -stars])
    return is_surely_infeasible(model, deadline, _LAYOUT_SEARCH)
