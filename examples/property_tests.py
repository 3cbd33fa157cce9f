"""Property tests for your own validator and solver. Run this file, or hand it to pytest.

To see a failure shrink, make `touch` forget the diagonals: `abs(r - s) + abs(c - d) == 1`.
"""

import itertools
from collections import Counter

from hypothesis import given
from hypothesis import strategies as st

import starbattle as sb
from starbattle.strategies import puzzles, solvable_boards, wrong_answers


def touch(first, second):
    (r, c), (s, d) = first, second
    return max(abs(r - s), abs(c - d)) == 1


def is_solved(board, stars):
    rows, columns = [row for row, _ in stars], [column for _, column in stars]
    regions = [board.regions[star] for star in stars]
    return all(
        list(Counter(units).values()) == [board.stars] * board.size
        for units in (rows, columns, regions)
    ) and not any(touch(*pair) for pair in itertools.combinations(stars, 2))


def solve(board):
    """Try every way to put one star in each row and column, which is quick only on small boards."""
    answers = (list(enumerate(order)) for order in itertools.permutations(range(board.size)))
    return next(stars for stars in answers if is_solved(board, stars))


@given(puzzles(), st.data())
def test_the_validator_accepts_the_solution_and_refuses_a_near_miss(puzzle, data):
    assert is_solved(puzzle.board, puzzle.solution)
    assert not is_solved(puzzle.board, data.draw(wrong_answers(puzzle)))


@given(solvable_boards(size=st.integers(4, 6)))
def test_the_solver_breaks_no_rule(board):
    assert sb.check_answer(board, solve(board)) == []


if __name__ == "__main__":
    test_the_validator_accepts_the_solution_and_refuses_a_near_miss()
    test_the_solver_breaks_no_rule()
    print("Both properties hold.")
