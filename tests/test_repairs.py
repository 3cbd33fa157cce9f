import numpy as np
import pytest
from helpers import UNIQUE, UNSOLVABLE, brute_force, patch_counts, region_cells, stripes
from hypothesis import given, settings
from hypothesis import strategies as st

import starbattle as sb
from starbattle import strategies as sbs
from starbattle.repairs import moved_cells
from starbattle.techniques.catalogue import DIFFICULTIES


@settings(max_examples=25)
@given(st.one_of(sbs.solvable_boards(size=6), sbs.boards(size=st.integers(5, 6), split=True)))
def test_a_repair_is_a_proper_puzzle(board):
    puzzle = sb.repair(board, seed=1)
    assert brute_force(puzzle.board) == [puzzle.solution]
    assert puzzle.rating == sb.rate(puzzle.board)
    assert puzzle.rating.difficulty in DIFFICULTIES
    assert all(np.less_equal(patch_counts(puzzle.board), patch_counts(board)))
    if solutions := brute_force(board):
        assert puzzle.solution in solutions


def test_a_fine_board_comes_back_unchanged(puzzle):
    assert sb.repair(puzzle).board == puzzle.board


def test_one_spoiled_cell_is_mended_by_one_move(puzzle):
    mended = 0
    for row, column in np.ndindex(9, 10):
        grid = puzzle.board.regions.copy()
        grid[row, column] = grid[row + 1, column]
        spoiled = sb.Board(grid, 2)
        if sb.prove(spoiled).verdict != "unique":
            assert len(moved_cells(spoiled, sb.repair(spoiled, seed=0).board)) == 1
            mended += 1
    assert mended


def test_keep_difficulty_and_seed():
    options = {"seed": 3, "keep": [(2, 2)], "difficulty": "hard"}
    puzzle = sb.repair(stripes(6), **options)
    assert region_cells(puzzle.board, (2, 2)) == region_cells(stripes(6), (2, 2))
    assert puzzle.rating.difficulty == "hard"
    assert sb.repair(stripes(6), **options) == puzzle
    assert sb.repair(UNIQUE, difficulty="medium", seed=1).rating.difficulty == "medium"


def test_voids_stay_void():
    board = sb.Board(["@AAAAA", "BBBBBB", "CCC@CC", "DDDDDD", "EEEEEE", "FFFFF@"], 1)
    assert np.array_equal(sb.repair(board, seed=1).board.regions < 0, board.regions < 0)


@pytest.mark.parametrize(
    ("board", "options", "message"),
    [
        (stripes(3), {}, "no star layout"),
        (UNSOLVABLE, {"keep": [(9, 9)]}, "off the board"),
        (stripes(5), {"keep": [(row, 0) for row in range(4)]}, "keep fewer"),
        (stripes(4), {"difficulty": "expert"}, "no expert puzzle for 4x4"),
        (stripes(5), {"difficulty": "extreme"}, "unknown difficulty"),
    ],
)
def test_repair_refuses_bad_input(board, options, message):
    with pytest.raises(ValueError, match=message):
        sb.repair(board, **options)
