import itertools

import pytest
from helpers import UNSOLVABLE, stripes
from hypothesis import given
from hypothesis import strategies as st

import starbattle as sb
from starbattle import strategies as sbs
from starbattle.board.symmetry import turned


@given(sbs.puzzles(), st.permutations(range(10)))
def test_ratings_ignore_symmetry_and_labels(puzzle, labels):
    for symmetry in range(8):
        rows = [[labels[r] for r in row] for row in turned(puzzle.board.regions, symmetry)]
        assert sb.rate(sb.Board(rows, puzzle.board.stars)) == puzzle.rating


def test_ratings_sort_by_technique_and_then_by_size():
    order = [("placement", 6), ("placement", 9), ("bands", 5), ("bands", 8), ("chain", 6)]
    ratings = [sb.generate_puzzle(technique=t, size=size, seed=0).rating for t, size in order]
    ratings.append(sb.rate(stripes(5)))
    assert all(easier < harder for easier, harder in itertools.pairwise(ratings))
    assert "bands" in ratings[2].rating_basis
    assert "5x5" in ratings[2].rating_basis


@pytest.mark.parametrize("board", [stripes(6), UNSOLVABLE, stripes(25, 6), stripes(3)])
def test_a_board_that_the_ladder_cannot_finish_is_unrated(board):
    rating = sb.rate(board)
    assert (rating.difficulty, rating.technique, rating.score) == ("unrated", None, None)
