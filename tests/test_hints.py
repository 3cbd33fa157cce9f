import pytest
from helpers import UNIQUE, UNSOLVABLE, stripes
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
