import itertools
import json

import pytest
from helpers import UNIQUE, UNSOLVABLE, run, stripes
from hypothesis import given
from hypothesis import strategies as st

import starbattle as sb
from starbattle import strategies as sbs


@given(sbs.puzzles(), st.data())
def test_a_hint_is_new_and_true_from_any_position(puzzle, data):
    stars, dots = data.draw(sbs.positions(puzzle))
    step = sb.hint(puzzle, stars=stars, dots=dots)
    if stars == puzzle.solution:
        assert step is None
    else:
        assert step.stars or step.dots
        assert set(step.stars) <= set(puzzle.solution) - set(stars)
        assert not set(step.dots) & {*puzzle.solution, *dots}


def test_a_wrong_mark_comes_before_any_step():
    star = sb.hint(UNIQUE, stars=[(0, 0)])
    assert isinstance(star, sb.Mistake)
    assert (star.stars, "breaks no rule yet" in star.text) == (((0, 0),), True)
    assert sb.hint(UNIQUE, dots=[(0, 4)]).dots == ((0, 4),)
    assert "touch" in sb.hint(UNIQUE, stars=[(0, 4), (1, 5)]).text


@pytest.mark.parametrize(
    ("board", "marks", "message"),
    [
        (UNIQUE, {"stars": [(6, 0)]}, "off the board"),
        (UNIQUE, {"dots": [3]}, "pairs"),
        (UNIQUE, {"stars": [(1, 1)], "dots": [(1, 1)]}, "both"),
        (stripes(5), {}, "more than one solution"),
        (UNSOLVABLE, {}, "no solution"),
    ],
)
def test_hint_refuses_bad_input(board, marks, message):
    with pytest.raises(ValueError, match=message):
        sb.hint(board, **marks)


def test_a_hint_uses_the_callers_names_for_regions():
    names = ["purple", "the red region", "green", "gold", "grey", "blue"]
    assert (
        "the purple region has 2 stars"
        in sb.hint(UNIQUE, [(0, 0), (3, 1)], region_names=names).text
    )
    assert (
        sb.hint(UNIQUE, region_names=names).text == sb.explain(UNIQUE, region_names=names)[0].text
    )


def test_with_auto_dots_the_last_star_takes_one_hint():
    puzzle = sb.generate_puzzle(size=10, seed=1)
    for last in puzzle.solution:
        assert sb.hint(puzzle, set(puzzle.solution) - {last}, auto_dots=True).stars == (last,)


@pytest.mark.slow
@given(sbs.puzzles(), st.data())
def test_auto_dots_are_the_cells_where_a_star_would_conflict(puzzle, data):
    stars, dots = data.draw(sbs.positions(puzzle))
    others = set(itertools.product(range(puzzle.board.size), repeat=2)) - set(stars)
    implied = [cell for cell in others if sb.conflicts(puzzle, [*stars, cell])]
    assert sb.hint(puzzle, stars, dots, auto_dots=True) == sb.hint(puzzle, stars, [*dots, *implied])


def test_auto_dots_never_blame_a_dot_that_the_player_did_not_place():
    assert sb.hint(UNIQUE, [(0, 0)], auto_dots=True) == sb.hint(UNIQUE, [(0, 0)])


def test_the_command_takes_auto_dots():
    puzzle = sb.generate_puzzle(size=6, seed=1)
    text = sb.dumps(sb.Board(puzzle.board.regions, given=puzzle.solution[1:]))
    found = json.loads(run("hint", text, "--auto-dots", "--json").stdout)["hint"]
    assert found["stars"] == [list(puzzle.solution[0])]


def test_no_language_means_english_as_it_does_for_conflicts():
    assert sb.hint(UNIQUE, language=None) == sb.hint(UNIQUE, language="en")
