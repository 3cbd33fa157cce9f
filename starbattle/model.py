"""The rules as a CP-SAT model: prove that a board has one solution, or count its solutions.

CP-SAT is the constraint solver of OR-Tools. The model shares no logic with the human techniques of
ladder.py, so that each can check the other. The solver's settings and helpers are in `cp_sat/`.
"""

import contextlib
import itertools
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from ortools.sat.python import cp_model

from ._support.arguments import whole_number
from ._support.deadline import Deadline, remembered
from .board.cells import Cell
from .board.grid import FREE_BYTE, VOID_BYTE, Board, BoardLike, as_board, cell_bytes
from .cp_sat.solving import Solution as Solution
from .cp_sat.solving import is_surely_infeasible, run, solve
from .cp_sat.star_model import StarModel, reused
from .errors import InputError

#: The effort that `surely_no_layout` may spend, in CP-SAT's deterministic time, which counts work.
_LAYOUT_SEARCH = 0.5


@reused
def rules_without_regions(size: int, stars: int | None) -> StarModel:
    """The rules that need no regions. If `stars` is None, a row or column may hold any number.

    Because of `reused`, a caller borrows the model in a `with` block. In this file a "layout" is a
    placing of the stars, and not one of the generator's `Layout` classes.
    """
    model = StarModel(size)

    # Each row and each column holds its stars.
    if stars is not None:
        for line in range(size):
            model.add_star_count([(line, column) for column in range(size)], stars)
            model.add_star_count([(row, line) for row in range(size)], stars)

    # Stars never touch, even at a corner, so a 2x2 block holds one at most.
    for row, column in itertools.product(range(size - 1), range(size - 1)):
        block = itertools.product((row, row + 1), (column, column + 1))
        model.add_at_most_one(model.stars_in(block))
    return model


@contextlib.contextmanager
def rules_of(board: Board) -> Iterator[StarModel]:
    """All the rules of one board, for the length of a `with` block."""
    with rules_without_regions(board.size, board.stars) as model:
        regions: dict[int, list[Cell]] = {}
        for cell, region in zip(model.star, cell_bytes(board), strict=True):
            regions.setdefault(region, []).append(cell)

        # Each region holds its stars, and the voids (black cells) hold none. Free cells, which a
        # shapeless or half-drawn board leaves outside every region, have no rule of their own.
        regions.pop(FREE_BYTE, None)
        for region, cells in regions.items():
            model.add_star_count(cells, 0 if region == VOID_BYTE else board.stars)

        # A star that is given from the start is part of every solution.
        for cell in board.given:
            model.add_bool_or(model.star[cell])
        yield model


@dataclass(frozen=True)
class Proof:
    """What CP-SAT established, as `prove` returns it.

    Attributes:
        verdict: "unique", "multiple", "none", or "unknown" if the time ran out.
        solutions: The solutions that the proof found: none, one or two.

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
    """Do the work of `prove`, by a deadline that the caller may share with other work.

    `first_try` is a likely solution, which CP-SAT tests before it searches. That saves time, and
    cannot alter the verdict, because the search for a second solution gets no such hint.
    """
    with rules_of(board) as model:
        first, is_infeasible = solve(model, board, deadline, first_try)
        if first is None:
            return Proof("none" if is_infeasible else "unknown", ())
        model.forbid(first)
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
    """Do the work of `count_solutions`, by a deadline that the caller may share with other work."""
    count = 0

    def wants_more() -> bool:
        nonlocal count
        count += 1
        # The search goes one past the limit, to learn whether a count at the limit is complete.
        return count <= limit

    with rules_of(board) as model:
        # CP-SAT restarts its search after each solution. Inprocessing, which simplifies the model
        # at a restart, would then take most of the time.
        status = run(model, deadline, wants_more, use_sat_inprocessing=False).status
    complete = status in (cp_model.OPTIMAL, cp_model.INFEASIBLE) and count <= limit
    return SolutionCount(min(count, limit), complete)


@remembered  # The result is cached, because each of a player's hints needs the same solution.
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
    given: Sequence[Cell] = (),
) -> bool:
    """Whether a brief search proves that no placing of the stars suits all of `areas`.

    Each area is some cells, with the range of how many regions they may be divided into. The cells
    must hold `stars` stars for each of those regions. `alike` pairs each cell with its image under
    a symmetry, and both hold a star or neither does. Each of `given` holds a star. False means
    only that no proof was found.
    """
    with rules_without_regions(size, stars) as model:
        for first, second in map(model.stars_in, alike):
            # A star on a cell forces one on its image. The converse needs no clause of its own,
            # because taking images again and again leads back to the first cell.
            model.add_bool_or(~first, second)
        for star in model.stars_in(given):
            model.add_bool_or(star)
        for cells, fitting in areas:
            regions = model.new_int_var(fitting[0], fitting[-1], "")
            model.add(cp_model.LinearExpr.sum(model.stars_in(cells)) == stars * regions)
        return is_surely_infeasible(model, deadline, _LAYOUT_SEARCH)
