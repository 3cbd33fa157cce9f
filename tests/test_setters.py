import numpy as np
import pytest
from helpers import UNIQUE, UNSOLVABLE, brute_force, stripes
from hypothesis import given, settings
from hypothesis import strategies as st

import starbattle as sb
from starbattle import generate
from starbattle import strategies as sbs
from starbattle.board.units import region_patches
from starbattle.repairs import moved_cells
from starbattle.techniques.catalogue import DIFFICULTIES


def region_cells(board, cell):
    return set(map(tuple, np.argwhere(board.regions == board.regions[cell]).tolist()))


def patch_counts(board):
    return sorted(map(len, region_patches(board)))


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
        (stripes(5), {"difficulty": "extreme"}, "unknown difficulty"),
    ],
)
def test_repair_refuses_bad_input(board, options, message):
    with pytest.raises(ValueError, match=message):
        sb.repair(board, **options)


RING = [(r, c) for r in range(2, 8) for c in range(2, 8) if r in (2, 7) or c in (2, 7)]
CORNER = [(0, 0), (0, 1), (0, 2), (1, 0)]


@pytest.mark.parametrize("difficulty", DIFFICULTIES)
@pytest.mark.parametrize("stars", [1, 2])
def test_each_shape_is_exactly_one_region(stars, difficulty):
    options = {"size": 10, "stars": stars, "difficulty": difficulty, "seed": 1}
    puzzle = sb.generate_puzzle(shapes=[RING, CORNER], **options)
    assert puzzle == sb.generate_puzzle(shapes=[CORNER[::-1], RING], **options)
    assert puzzle.rating.difficulty == difficulty
    assert patch_counts(puzzle.board) == [1] * 10
    for shape in (RING, CORNER):
        assert region_cells(puzzle.board, shape[0]) == set(shape)


def test_packs_take_shapes():
    for puzzle in sb.generate_pack({"easy": 2, "hard": 2}, size=10, shapes=iter([RING]), seed=1):
        assert region_cells(puzzle.board, RING[0]) == set(RING)


@pytest.mark.parametrize(
    ("shapes", "message"),
    [
        ([[(0, 10)]], "off the board"),
        ([RING, [(2, 0), (2, 1), (2, 2)]], "overlaps"),
        ([[(0, 0), (0, 2)]], "disconnected"),
        ([[(0, 0), (0, 1), (1, 1)]], "no room"),
        ([[(0, 2), (1, 2), (2, 2), (2, 1), (2, 0)]], "pocket of 4 cells at r1c1"),
        ([[]], "no cells"),
        ([(0, 0), (0, 1)], "pairs"),
        ([[(0, c) for c in range(4)], [(0, c) for c in range(6, 10)]], "no star layout"),
    ],
)
def test_impossible_shapes_get_a_reason(shapes, message):
    with pytest.raises(ValueError, match=message):
        sb.generate_puzzle(size=10, shapes=shapes)


def test_shapes_that_leave_no_puzzle_end_the_budget(monkeypatch):
    monkeypatch.setattr(generate, "STEP_BUDGET", 2000)
    rows = [[(row, column) for column in range(5)] for row in range(4)]
    with pytest.raises(sb.BudgetError, match="other shapes"):
        sb.generate_puzzle(size=5, shapes=rows)
