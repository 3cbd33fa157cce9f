"""A message keeps its id and the names of its values, so a user's catalogue keeps working."""

import json
import re

import pytest
from helpers import RELEASED, ROOT

import starbattle as sb
from starbattle.language.patterns import names_in, parse

CATALOGUE = RELEASED / "catalogue.json"


def value_names(path):
    """The values that each entry uses, without the endings that say how to join a list."""
    ending = re.compile("_(or|commas|semicolons|plus|lines)$")
    return {
        id: {ending.sub("", name) for name in names_in(parse(text))}
        for id, text in json.loads(path.read_bytes()).items()
    }


def test_a_message_keeps_its_id_and_its_values():
    then, today = value_names(CATALOGUE), value_names(ROOT / "starbattle/language/en.json")
    assert then["needs"] == {"units", "count", "more"}
    assert then.keys() - today.keys() == set()
    assert {id: lost for id, names in then.items() if (lost := names - today[id])} == {}


@pytest.mark.parametrize("difficulty", ["easy", "medium", "hard", "expert", "extreme"])
def test_the_released_catalogue_still_tells_every_step(difficulty):
    puzzle = sb.generate_puzzle(difficulty=difficulty, seed=1)
    steps = sb.explain(puzzle, language=CATALOGUE)
    assert [step.message for step in steps] == [step.message for step in sb.explain(puzzle)]
    assert all(re.fullmatch(r"[A-Z][^{}#]+\.", step.text) for step in steps)
