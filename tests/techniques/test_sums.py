"""Each argument of `sums`, checked by a few lines that share nothing with its search."""

import functools

import numpy as np
import pytest
from helpers import UNIQUE, brute_force, ladder_at, run_python, shared
from hypothesis import given, settings
from hypothesis import strategies as st

import starbattle as sb
from starbattle import strategies as sbs
from starbattle._support.deadline import Deadline
from starbattle.board.symmetry import turned
from starbattle.ladder import solve
from starbattle.render.step_scene import positions
from starbattle.techniques import sums
from starbattle.techniques.catalogue import CHAIN


@functools.cache
def extreme():
    return list(sb.generate_pack(6, difficulty="extreme", seed=1))


def emptied_by(step, board, stars, dots):
    """The cells that a step's sum shows to be empty, from the board and the marks alone."""
    is_open = board.regions >= 0
    for cell in (*stars, *dots):
        is_open[cell] = False
    rows, columns = np.indices(is_open.shape)
    counts, total = np.zeros(is_open.shape, int), 0
    for term in step.terms:
        if term.kind == "block":
            assert term.times > 0 and np.ptp(term.cells, axis=0).max() <= 1
            inside, worth = np.zeros_like(is_open), 1
            inside[tuple(zip(*term.cells, strict=True))] = True
        else:
            inside = {"row": rows, "column": columns, "region": board.regions}[
                term.kind
            ] == term.index
            worth = board.stars - sum(inside[star] for star in stars)
        assert (term.stars, [*map(list, term.cells)]) == (
            worth,
            np.argwhere(inside & is_open).tolist(),
        )
        counts += term.times * (inside & is_open)
        total += term.times * worth
    assert counts.min() >= 0
    assert f"= {total} star" in step.text
    return tuple(map(tuple, np.argwhere(counts > total).tolist()))


def check_every_sum(board):
    found = [each for each in positions(sb.explain(board)) if each[0].technique == "sums"]
    for step, stars, dots in found:
        assert step.dots == emptied_by(step, board, stars, dots) != ()
        assert sum(abs(term.times) for term in step.terms) <= 100
    return len(found)


@pytest.mark.slow
def test_an_extreme_puzzle_needs_sums_and_every_argument_holds():
    for puzzle in extreme():
        assert (puzzle.rating.difficulty, puzzle.rating.technique) == ("extreme", "sums")
        assert solve(puzzle.board, Deadline(), CHAIN).left > 0
        assert check_every_sum(puzzle.board)


@pytest.mark.slow
def test_hard_published_puzzles_need_no_trial():
    boards = (
        sb.load(shared("corpus/lab-10x2-hard.txt"))[:100]
        + sb.load(shared("corpus/lab-14x3-hard.txt"))[4:5]
    )
    assert sum(map(check_every_sum, boards)) > 20
    assert not {"trial", None} & {sb.rate(board).technique for board in boards[:100]}


@pytest.mark.slow
@settings(max_examples=150)
@given(
    st.one_of(sbs.solvable_boards(size=st.integers(5, 7)), sbs.solvable_boards(size=9, stars=2)),
    st.data(),
)
def test_no_sum_empties_a_cell_that_any_solution_uses(board, data):
    """The search runs here alone, on boards that the easier rungs have not touched."""
    solutions = brute_force(board)
    stars = data.draw(st.lists(st.sampled_from(solutions[0]), max_size=2, unique=True))
    ladder = ladder_at(board, stars)
    ladder.climb(1)
    if ladder.state.open_count and (found := sums.SumSearch()._best_sum(ladder.state, Deadline())):
        assert not set(found.empty) & {
            cell for each in solutions if set(stars) <= set(each) for cell in each
        }


def test_it_finds_the_plainest_sum_where_there_is_one():
    """Region F lies in row 6, so that row less that region is empty."""
    found = sums.SumSearch()._best_sum(ladder_at(UNIQUE).state, Deadline())
    assert found.size == 2


@pytest.mark.slow
def test_a_turned_board_gets_the_same_rating():
    board = extreme()[0].board
    assert {sb.rate(sb.Board(turned(board.regions, n), 2)) for n in range(8)} == {
        extreme()[0].rating
    }


@pytest.mark.slow
def test_interpreted_kernels_find_the_same_sum():
    code = f"""
from starbattle import Board
from starbattle._support.deadline import Deadline
from starbattle.ladder import solve
from starbattle.techniques.sums import SumSearch
print(SumSearch()._best_sum(solve({UNIQUE!r}, Deadline(), 0).ladder.state, Deadline()))
"""
    compiled, interpreted = (run_python(code, {"NUMBA_DISABLE_JIT": off}).stdout for off in "01")
    assert compiled == interpreted != "None\n"
