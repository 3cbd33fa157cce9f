from pathlib import Path

import numpy as np
import pytest
from helpers import UNIQUE, UNSOLVABLE, brute_force, patch_counts, region_cells, run, stripes
from hypothesis import given, settings
from hypothesis import strategies as st

import starbattle as sb
from starbattle import strategies as sbs
from starbattle.repairs import moved_cells
from starbattle.techniques.catalogue import DIFFICULTIES


@pytest.mark.slow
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


@pytest.mark.slow
def test_keep_difficulty_and_seed():
    options = {"seed": 3, "keep": [(2, 2)], "difficulty": "hard"}
    puzzle = sb.repair(stripes(6), **options)
    assert region_cells(puzzle.board, (2, 2)) == region_cells(stripes(6), (2, 2))
    assert puzzle.rating.difficulty == "hard"
    assert sb.repair(stripes(6), **options) == puzzle
    assert sb.repair(UNIQUE, difficulty="medium", seed=1).rating.difficulty == "medium"


@pytest.mark.slow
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


DRAFT = sb.Board(["AAA-BB-", "-A--B--", "-------", "---C---", "--CCC--", "---C---", "-------"])


def opening(puzzle, cells):
    """The steps that name only the regions of these cells, before one names another."""
    own = {puzzle.board.regions[cell] for cell in cells}
    named = [step.regions for step in sb.explain(puzzle) if step.regions]
    return next((n for n, regions in enumerate(named) if not own.issuperset(regions)), len(named))


def test_a_draft_keeps_its_opening_and_the_longest_comes_first():
    arguments = sb.dumps(DRAFT), "--keep-opening", "--count=4", "--seed=1", "--format=jsonl"
    puzzles = list(sb.load_pack(run("repair", *arguments).stdout.splitlines()))
    lengths = [opening(puzzle, [(0, 0), (0, 4), (4, 3)]) for puzzle in puzzles]
    assert len(lengths) == 4 and lengths == sorted(lengths, reverse=True) and lengths[-1] > 0
    assert sb.repair(DRAFT, keep_opening=True, seed=1, exclude=puzzles[0]).board == puzzles[1].board


@pytest.mark.slow
def test_a_one_star_draft_keeps_an_opening_as_hard_as_bands():
    path = Path(__file__).parents[1] / "examples" / "draft.txt"
    printed = run("repair", str(path), "--keep-opening", "--seed=1", "--format=jsonl").stdout
    [draft], [puzzle] = sb.load(path), sb.load_pack(printed.splitlines())
    for cell in (0, 0), (0, 4), (4, 3):
        assert region_cells(puzzle.board, cell) == region_cells(draft, cell)
    assert brute_force(puzzle.board) == [puzzle.solution]
    first = sb.explain(puzzle)[0]
    assert first.technique == "bands"
    assert set(first.regions) == {puzzle.board.regions[0, 0], puzzle.board.regions[0, 4]}


def test_a_whole_board_opens_on_its_kept_regions():
    board = sb.Board(["AABBBB", "CCCBBB", "CCCCCC", "DDDDDD", "EEEEEE", "FFFFFF"])
    assert opening(sb.repair(board, keep=[(0, 0)], keep_opening=True, seed=1), [(0, 0)]) > 0


@pytest.mark.parametrize(
    "board", [stripes(6), sb.Board(["AA----", *["------"] * 4, "----BB"])], ids=["whole", "draft"]
)
def test_a_repair_has_the_symmetry_score_and_sizes_asked_for(board):
    puzzle = sb.repair(board, symmetry="half-turn", seed=1)
    assert sb.Board(puzzle.board.regions[::-1, ::-1]) == puzzle.board
    assert brute_force(puzzle.board) == [puzzle.solution]
    puzzle = sb.repair(board, score=(30, 36), region_size=(2, 9), seed=1)
    assert 30 <= sb.rate(puzzle.board).score <= 36
    assert set(np.bincount(puzzle.board.regions.ravel())) <= set(range(2, 10))


@pytest.mark.slow
def test_a_spoiled_quarter_turn_is_repaired_to_a_quarter_turn():
    board = sb.loads(
        "9x1.ABBBCCCCDBBBBBECCCBBBBBECCCBEEEEECCCBFFEEECCGFFFEEEEEGFFFEGGGGGFFFEGGGGGHFFFFGGGI"
    )
    assert sb.prove(board).verdict == "none"
    puzzle = sb.repair(board, symmetry="quarter-turn", seed=1)
    assert sb.Board(np.rot90(puzzle.board.regions), 1) == puzzle.board
    assert brute_force(puzzle.board) == [puzzle.solution]


def test_regions_are_brought_within_their_sizes():
    board = sb.Board(["ABBBBB", "BBBBBB", "CCCCCC", "DDDDDD", "EEEEEE", "FFFFFF"])
    areas = np.bincount(sb.repair(board, region_size=(3, 8), seed=1).board.regions.ravel())
    assert set(areas) <= set(range(3, 9))


@pytest.mark.parametrize(
    ("rows", "options", "message"),
    [
        (["AAAAB", "CCBBB", "@@@@@", "DDDEE", "DDEEE"], {}, "row 3 has no room"),
        (["AA---", "-----", "@@@@@", "-----", "-----"], {}, "row 3 has no room"),
        (["-A---", "AA---", *["-----"] * 3], {"region_size": (3, 9)}, "pocket"),
        (["ABCCC", "CCCCC", "DDDDD", "DDDDD", "EEEEE"], {"keep": [(0, 0), (0, 1)]}, "keep fewer"),
        (["AAA--", *["-----"] * 4], {"region_size": (4, 6)}, "drawn region at r1c1"),
        (["AAA--", *["-----"] * 4], {"symmetry": "half-turn"}, "no half-turn symmetry"),
        (
            ["AAA-----", "AAA-----", "AAA-----", *["--------"] * 5],
            {"keep_opening": True},
            "no first step",
        ),
    ],
)
def test_what_has_no_repair_is_refused_in_the_setters_words(rows, options, message):
    with pytest.raises(sb.InputError, match=message) as refusal:
        sb.repair(sb.Board(rows), **options)
    assert "shape" not in str(refusal.value)


def test_a_split_region_is_not_called_proper(caplog):
    line = "4x1.KKBBKBBCKBCCDDDK"
    assert sb.repair(sb.loads(line)).board == sb.loads(line) and "is split" in caplog.text
    shown = run("repair", line).stdout
    assert "region K is split" in shown and "proper" not in shown
