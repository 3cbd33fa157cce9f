"""`conflicts`, the words of a violation, `solve` and `offered`."""

import itertools
import random

import pytest
from helpers import UNIQUE, UNSOLVABLE, stripes

import starbattle as sb
from starbattle._support.deadline import Deadline
from starbattle.construct.recipe import make_recipe

ROUGH = sb.Board(["AAB@", "ABBC", "ABCC", "DDDD"], given=[(3, 1)])


def test_no_part_of_the_solution_has_a_conflict():
    solution = sb.solve(UNIQUE).solution
    for count in range(len(solution) + 1):
        for stars in itertools.combinations(solution, count):
            assert sb.conflicts(UNIQUE, stars) == []


def test_conflicts_are_the_violations_that_remain_with_every_cell_starred():
    def broken(violations):
        return {
            (each.rule, each.cells if each.index is None else each.index) for each in violations
        }

    stream, cells = random.Random(1), list(itertools.product(range(4), repeat=2))
    for count in [*range(8)] * 10:
        stars = {*stream.sample(cells, count), *ROUGH.given}
        lasting = broken(sb.check_answer(ROUGH, stars))
        for cell in cells:
            lasting &= broken(sb.check_answer(ROUGH, {*stars, cell}))
        assert broken(sb.conflicts(ROUGH, stars)) == lasting
        assert sb.conflicts(ROUGH, stars - set(ROUGH.given)) == sb.conflicts(ROUGH, stars)


def test_a_drafts_free_cells_can_hold_too_many_stars():
    draft = sb.Board(["AAAAA", "BBBBB", "CCCCC", "-----", "-----"])
    assert "free" not in [each.rule for each in sb.conflicts(draft, [(3, 0), (4, 2)])]
    last = sb.conflicts(draft, [(3, 0), (4, 2), (3, 4)])[-1]
    assert (last.rule, last.index) == ("free", None)
    assert last.text == "the free area has 3 stars and needs 2"


def test_every_rule_has_its_words_in_each_language():
    stars = [(0, 3), (0, 0), (0, 0), (1, 1)]
    english = sb.check_answer(ROUGH, stars)
    assert [each.text for each in english[:5]] == [
        "the star at r1c4 is on a void cell",
        "the star at r1c1 is listed 2 times",
        "the stars at r1c1 and r2c2 touch",
        "the given star at r4c2 is missing",
        "row 3 has 0 stars and needs 1",
    ]
    for language in "de", "es":
        translated = sb.check_answer(ROUGH, stars, language=language)
        assert [each.message for each in translated] == [each.message for each in english]
        assert {each.text for each in translated}.isdisjoint(each.text for each in english)
    with pytest.raises(sb.InputError, match="unknown language"):
        sb.conflicts(UNIQUE, [], "xx")


def test_solve_gives_what_the_generator_knew():
    puzzle = sb.generate_puzzle(size=7, seed=1)
    assert sb.solve(puzzle.board) == sb.Puzzle(
        puzzle.board, puzzle.solution, puzzle.rating, None, None
    )
    assert sb.solve(puzzle) == puzzle


@pytest.mark.parametrize(
    ("board", "code"),
    [
        (UNSOLVABLE, "no_solution"),
        (stripes(5), "several_solutions"),
        (sb.Puzzle(stripes(5), (), sb.Rating("easy", None, None, 5), 1), "several_solutions"),
        ("4x1.AABBABBCABCCDDDD", "bad_argument"),
    ],
)
def test_solve_refuses_a_board_without_exactly_one_solution(board, code):
    with pytest.raises(sb.InputError) as refusal:
        sb.solve(board)
    assert refusal.value.code == code


def test_offered_lists_exactly_the_plain_requests_that_are_accepted():
    def is_accepted(size, stars, difficulty):
        try:
            return make_recipe(Deadline(), size=size, stars=stars, difficulty=difficulty)
        except sb.InputError:
            return False

    difficulties = ["easy", "medium", "hard", "expert", "extreme"]
    requests = itertools.product(range(1, 31), range(1, 9), difficulties)
    assert sb.offered() == [each for each in requests if is_accepted(*each)]
