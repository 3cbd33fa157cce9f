"""The search for the highest scores and for extreme 14x14s."""

import pytest

import starbattle as sb
from starbattle._support.deadline import Deadline
from starbattle.construct.draft import settle
from starbattle.construct.recipe import make_recipe
from starbattle.construct.steering import course_for
from starbattle.construct.steps.guesswork import AimedWalk, guesswork
from starbattle.construct.steps.harden import Guesses, move_a_few
from starbattle.construct.steps.moves import WINDING
from starbattle.generate import Generation
from starbattle.model import prove_by
from starbattle.techniques.catalogue import BLOCKS
from starbattle.techniques.engine.state import UNLIMITED


@pytest.mark.parametrize(("size", "stars"), [(8, 1), (10, 2)])
def test_guesswork_is_zero_just_where_cp_sat_finds_a_second_solution(size, stars):
    search = Generation(make_recipe(size=size, stars=stars), 1, Deadline())
    search.run()
    search.trial.equip(BLOCKS)
    walk, verdicts = AimedWalk(), set()
    walk.goal = UNLIMITED
    for _ in range(80):
        move_a_few(search.draft, search.stream, WINDING)
        is_unique = len(prove_by(search.board(), Deadline()).solutions) == 1
        assert (guesswork(search.draft, search.trial.state, Guesses(), walk) > 0) == is_unique
        settle(search.draft, is_unique)
        verdicts.add(is_unique)
    assert verdicts == {True, False}


@pytest.mark.parametrize(
    "options", [{"size": 8, "score": (144, 156)}, {"size": 14, "difficulty": "extreme"}]
)
@pytest.mark.slow
def test_a_steered_puzzle_is_as_asked_and_is_made_again(options):
    assert course_for(make_recipe(**options))
    puzzle = sb.generate_puzzle(**options, seed=1)
    rating, (low, high) = sb.rate(puzzle.board), options.get("score", (0, UNLIMITED))
    assert rating.difficulty == options.get("difficulty", "expert")
    assert low <= rating.score <= high
    assert puzzle == sb.generate_puzzle(**options, seed=1)


@pytest.mark.parametrize(
    "options",
    [
        {"size": 8, "score": (125.9, 156)},
        {"size": 10, "score": (395.9, 500)},
        {"size": 7, "score": (110, 120)},
        {"size": 12, "score": (600, 650)},
        {"size": 8, "score": (144, 156), "difficulty": "hard"},
        {"size": 8, "score": (144, 156), "symmetry": "half-turn"},
        {"size": 12, "score": (192, 208), "symmetry": "half-turn"},
        {"size": 12, "score": (192, 212), "symmetry": "half-turn", "hard_steps": 3},
        {"size": 12, "score": (150, 160), "symmetry": "half-turn", "hard_steps": 3},
        {"size": 12, "score": (192, 208), "symmetry": "diagonal", "hard_steps": 3},
        {"size": 12, "stars": 3, "difficulty": "extreme"},
        {"size": 14, "difficulty": "expert"},
    ],
)
def test_requests_that_the_changelog_does_not_name_are_not_steered(options):
    assert course_for(make_recipe(**options)) is None
