"""A hopeless search gives up early, and says which option stood in its way."""

import pytest

import starbattle as sb
from starbattle._support.deadline import Deadline
from starbattle.construct.constraints.base import Miss
from starbattle.construct.near_miss import NearMiss
from starbattle.construct.recipe import make_recipe
from starbattle.generate import Generation


def given_up(**options):
    """The message of a search that gives up, and the share of its budget that it spent."""
    search = Generation(make_recipe(**options), 1, Deadline())
    with pytest.raises(sb.BudgetError) as caught:
        search.run()
    return str(caught.value), search.work / search.work_budget


@pytest.mark.slow
@pytest.mark.parametrize(
    ("options", "advice"),
    [
        ({"size": 5, "difficulty": "easy", "symmetry": "diagonal"}, "drop symmetry"),
        ({"size": 5, "difficulty": "expert", "given": 2}, "ask for an easier difficulty"),
    ],
    ids=str,
)
def test_a_search_that_gives_up_says_what_to_loosen(options, advice):
    assert advice in given_up(**options)[0]


@pytest.mark.slow
def test_a_score_that_is_far_out_of_reach_spends_a_fifth_of_the_budget():
    message, spent = given_up(size=5, difficulty="hard", score=(60, 70), hard_steps=1)
    assert "; move score or change the size; a puzzle is soon found if you drop score" in message
    assert 0.2 <= spent < 0.21


@pytest.mark.slow
def test_a_seed_whose_first_success_comes_late_keeps_its_puzzle():
    search = Generation(make_recipe(size=13, difficulty="easy", region_size=(8, 24)), 2, Deadline())
    assert search.run().rating.difficulty == "easy"
    assert search.work > search.work_budget / 5


@pytest.mark.slow
def test_each_option_that_is_blamed_can_be_dropped_to_get_a_puzzle():
    design = {"symmetry": "diagonal", "region_size": (2, 10)}
    message, _ = given_up(size=5, difficulty="easy", **design)
    advice = message.partition("soon found if you drop ")[2]
    blamed = [name for name in design if name in advice]
    assert blamed
    for name in blamed:
        assert (
            sb.generate_puzzle(
                size=5, difficulty="easy", **design | {name: None}, seed=1
            ).board.size
            == 5
        )


@pytest.mark.parametrize(
    ("options", "reached", "is_hopeless"),
    [
        ({"score": (100, 110)}, 90, True),
        ({"score": (100, 110)}, 92, False),
        ({"score": (100, 110)}, 120, False),
        ({"score": (100, 110)}, 122, True),
        ({"hard_steps": 4}, 2, True),
        ({"hard_steps": 4}, 3, False),
    ],
)
def test_tuning_that_comes_near_keeps_a_search_going(options, reached, is_hopeless):
    near_miss = NearMiss(recipe := make_recipe(**options))
    (wanted,) = (each for each in recipe.constraints() if hasattr(each, "miss"))
    near_miss.note_misses({wanted: Miss(1, True, reached)})
    near_miss.failed_tunings = 5000
    assert near_miss.is_hopeless() == is_hopeless
