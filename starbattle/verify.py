"""Both checks together: for a puzzle that we made, and for a board that someone brings."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace

from ._support.deadline import Deadline
from ._support.seeds import Seed
from .board.cells import Cell
from .board.grid import Board, BoardLike, as_board
from .board.rules import disagreement
from .board.symmetry import fingerprint_number
from .errors import InputError
from .ladder import BROKEN, SOLVED, solve
from .model import only_solution, prove_by
from .puzzle import Puzzle
from .rating import Rating, rate_by, rating_of


class JustProved(list[Puzzle]):
    """Puzzles that this run has proved already, on its workers."""


def proved_puzzles(
    boards: Iterable[BoardLike], most: int, product: str, time_limit: float | None
) -> Iterator[Puzzle]:
    """Prove and rate each board afresh. One without exactly one solution is refused by number."""
    if not isinstance(boards, Iterable) or isinstance(boards, str):
        raise InputError(f"a {product} takes a list of puzzles or boards: read a file with load")
    too_many = InputError(
        f"a {product} holds at most {most:,} puzzles: split them into volumes", code="too_large"
    )
    if isinstance(boards, list) and len(boards) > most:
        raise too_many
    number = 0
    for number, source in enumerate(boards, 1):
        if number > most:
            raise too_many
        try:
            deadline = Deadline(time_limit)
            if not isinstance(source, Puzzle):
                yield imported_puzzle(as_board(source), deadline)
            elif isinstance(boards, JustProved):
                yield source
            else:
                yield replace(imported_puzzle(source.board, deadline), label=source.label)
        except InputError as error:
            raise error.at(f"puzzle {number}") from None
    if not number:
        raise InputError(f"a {product} needs at least one puzzle", code="no_puzzle")


def repeats(puzzles: Iterable[Puzzle]) -> Iterator[str]:
    first: dict[int, int] = {}
    for number, puzzle in enumerate(puzzles, 1):
        if (earlier := first.setdefault(fingerprint_number(puzzle.board), number)) != number:
            yield f"puzzle {number} of the input repeats puzzle {earlier}"


def certify(
    board: Board,
    solution: tuple[Cell, ...],
    seed: Seed,
    ceiling: int,
    is_wanted: Callable[[Rating, list[int]], bool],
    deadline: Deadline,
) -> Puzzle | None:
    """Both checks: the ladder rates the board from scratch, and CP-SAT proves it unique.

    None unless `is_wanted` accepts the rating and the rung of each step. The search's own ladder
    takes its steps in another order, which can matter to a bounded chain, and to the score.
    """
    solved = solve(board, deadline, ceiling)
    if solved.left > SOLVED:
        return None
    stars = tuple(sorted(map(solved.frame.outward, solved.ladder.stars())))
    if solved.left == BROKEN or stars != solution:
        raise disagreement(board, "the ladder did not arrive at the placed stars")
    if not is_wanted(rating := rating_of(solved), solved.ladder.rungs_used()):
        return None
    proof = prove_by(board, deadline, first_try=solution)
    if proof.verdict == "unknown":
        raise deadline.error()
    if proof.solutions != (solution,):
        raise disagreement(board, f"the ladder solved it, but CP-SAT's verdict is {proof.verdict}")
    return Puzzle(board, solution, rating, seed)


def solution_of(source: BoardLike, deadline: Deadline) -> tuple[Cell, ...]:
    """A puzzle's solution, or that of a board which has exactly one."""
    if isinstance(source, Puzzle):
        return source.solution
    return only_solution(deadline, as_board(source))


def imported_puzzle(board: Board, deadline: Deadline) -> Puzzle:
    """Prove and rate a board that the generator did not make."""
    return Puzzle(board, solution_of(board, deadline), rate_by(board, deadline), None, None)
