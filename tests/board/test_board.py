import pickle

import numpy as np
import pytest
from helpers import UNIQUE, brute_force, layouts
from hypothesis import given
from hypothesis import strategies as st

import starbattle as sb
from starbattle import strategies as sbs
from starbattle.board.cells import patches
from starbattle.board.symmetry import fingerprint, turned
from starbattle.board.units import region_cells, split_regions


def test_labels_do_not_matter():
    board = sb.Board(["zz@", "yzx", "yyx"], 1)
    assert board.regions.tolist() == [[0, 0, -1], [1, 0, 2], [1, 1, 2]]
    assert board == sb.Board(np.array([[7, 7, -1], [3, 7, 5], [3, 3, 5]]), 1)
    assert len({board, sb.Board(board.regions, 1), sb.Board(board.regions, 2)}) == 2


def test_boards_and_puzzles_are_immutable_and_pickle(puzzle):
    assert pickle.loads(pickle.dumps(puzzle)) == puzzle
    with pytest.raises(ValueError, match="read-only"):
        puzzle.board.regions[0, 0] = 1
    with pytest.raises(AttributeError):
        puzzle.board.stars = 3
    with pytest.raises(AttributeError):
        puzzle.seed = 3


@pytest.mark.parametrize(
    ("rows", "stars", "message"),
    [
        (["AAB", "AC", "CCB"], 1, "row 2 has 2 cells"),
        (["AAB", "ACB"], 1, "square"),
        (["AAB", "ABB", "ABB"], 1, "needs 3 regions, but this one has 2"),
        (["ABC", "D--", "---"], 1, "needs 3 regions, but this one has 4"),
        ([[0, 1, 2], [3, -2, "-"], [-1, -2, -2]], 1, "needs 3 regions, but this one has 4"),
        ([], 1, "no rows"),
        ("AB", 1, "loads"),
        ([1, 2], 1, "rows of labels"),
        ([[[1], [2]], [[1], [2]]], 1, "one label"),
        (["A" * 31] * 31, 1, "up to 30x30"),
        (["AB", "AB"], 0, "stars must be"),
        (["AB", "AB"], 1.5, "whole number"),
    ],
)
def test_bad_boards_are_refused_by_cause(rows, stars, message):
    with pytest.raises(ValueError, match=message) as caught:
        sb.Board(rows, stars)
    assert isinstance(caught.value, sb.StarBattleError)


@pytest.mark.slow
@given(sbs.boards(size=st.integers(4, 6), split=True, voids=True))
def test_check_answer_agrees_with_brute_force(board):
    passing = [stars for stars in layouts(board.size, 1) if not sb.check_answer(board, stars)]
    assert passing == brute_force(board)


def test_check_answer_names_each_rule_and_place():
    texts = [violation.text for violation in sb.check_answer(UNIQUE, [(0, 0), (0, 1)])]
    assert "the stars at r1c1 and r1c2 touch" in texts
    assert "row 1 has 2 stars and needs 1" in texts
    assert "column 3 has 0 stars and needs 1" in texts
    assert "region A has 2 stars and needs 1" in texts
    with pytest.raises(ValueError, match="off the board"):
        sb.check_answer(UNIQUE, [(-1, 0)])


@given(sbs.boards(voids=True), sbs.boards())
def test_fingerprints_ignore_symmetry_and_nothing_else(board, other):
    forms = [sb.Board(turned(board.regions, symmetry), board.stars) for symmetry in range(8)]
    assert {fingerprint(form) for form in forms} == {fingerprint(board)}
    assert (fingerprint(other) == fingerprint(board)) == (other in forms)


def test_a_star_that_is_listed_twice_is_a_violation(puzzle):
    broken = sb.check_answer(puzzle, puzzle.solution * 2)
    assert [(each.rule, each.cells) for each in broken] == [
        ("repeated", (cell,)) for cell in puzzle.solution
    ]


@pytest.mark.parametrize(
    ("cell", "message"),
    [
        ((10**5000, 0), "off the board"),
        (("0", "3"), "integers"),
        ((0.0, 1), "integers"),
        ("03", "integers"),
    ],
    ids=["huge", "strings", "float", "text"],
)
def test_check_answer_names_the_true_fault_in_a_cell(cell, message):
    with pytest.raises(sb.InputError, match=message):
        sb.check_answer(UNIQUE, [cell])


@pytest.mark.parametrize("name", ["size", "stars", "difficulty", "time_limit"])
def test_a_huge_number_is_our_error_wherever_it_goes(name):
    with pytest.raises(sb.InputError, match=name):
        sb.generate_puzzle(**{name: 10**5000})


@pytest.mark.parametrize(
    ("line", "pinned"),
    [
        ("4x1.AABBABBCABCCDDDD", "480d145c83744819"),
        ("4x2.AABBABBCABCCDDDD", "648eb8129736bcba"),
        ("4x1.@ABBABBCABCCDDDD", "489805a37e50b6b8"),
    ],
)
def test_a_fingerprint_never_changes(line, pinned):
    assert sb.fingerprint(sb.loads(line)) == pinned


@given(sbs.boards(split=True, voids=True) | sbs.boards())
def test_split_regions_are_those_with_several_patches(board):
    split = [
        number for number, parts in enumerate(map(patches, region_cells(board))) if len(parts) > 1
    ]
    assert [unit.number for unit in split_regions(board)] == split


@given(sbs.boards(split=True, voids=True))
def test_rows_of_text_make_the_same_board_as_rows_of_labels(board):
    rows = [[("@" if n < 0 else chr(ord("z") - n)) for n in row] for row in board.regions.tolist()]
    assert sb.Board(map("".join, rows), board.stars) == sb.Board(rows, board.stars) == board


def test_too_many_labels_are_counted():
    with pytest.raises(sb.InputError, match="needs 30 regions, but this one has 900"):
        sb.Board(np.arange(900).reshape(30, 30))


def test_a_region_with_too_many_given_stars_is_not_called_by_another_letter():
    with pytest.raises(sb.InputError, match=r"the region at .*1.*2 has 2 given stars"):
        sb.Board(["BAAA", "BAAA", "CCCC", "DDDD"], given=[(0, 1), (1, 3)])
