"""A program written against a release keeps working. The surface may only grow."""

import functools
import json

import pytest
from helpers import RELEASED
from surface import command_surface, python_surface

NAMES, FLAGS = (
    [
        pytest.param(name, then, id=f"{path.stem}-{name}")
        for path in sorted(RELEASED.glob(f"{kind}*.json"))
        for name, then in json.loads(path.read_text()).items()
    ]
    for kind in ("names", "flags")
)
python_surface, command_surface = map(functools.cache, (python_surface, command_surface))


def by_position(arguments):
    return [argument for argument in arguments if argument[1] == "POSITIONAL_OR_KEYWORD"]


@pytest.mark.parametrize(("name", "then"), NAMES)
def test_a_name_keeps_its_arguments_and_members(name, then):
    now = python_surface()[name]
    assert set(then.get("members", ())) <= set(now.get("members", ()))
    old, new = then.get("arguments", []), now.get("arguments", [])
    assert [argument for argument in old if argument not in new] == []
    assert by_position(new)[: len(by_position(old))] == by_position(old)
    assert [argument for argument in new if argument not in old and argument[2] is None] == []


@pytest.mark.parametrize(("command", "then"), FLAGS)
def test_a_command_keeps_its_flags_and_their_defaults(command, then):
    now = command_surface()[command]
    assert {flag: now.get(flag) for flag in then} == then
    assert [flag for flag in now if flag not in then and now[flag]["required"]] == []
