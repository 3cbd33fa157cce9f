"""A program that follows a release's manual keeps working. What the manual omits is not pinned."""

import inspect
import json
import pkgutil
import shutil
import subprocess
import tomllib
import typing

import pytest
import typer.main
from helpers import RELEASED, UNIQUE, need, not_on_windows, run, stripes

import starbattle as sb
from starbattle.cli import app
from starbattle.errors import ErrorCode

PINNED = tomllib.loads((RELEASED / "surface.toml").read_text(encoding="utf-8"))

# The only options that the manual always passes.
REQUIRED_OPTIONS = {"book": {"-o"}, "convert": {"--format"}, "kit": {"-o"}, "render": {"-o"}}


def public(name):
    module, _, attribute = f"starbattle.{name}".rpartition(".")
    assert attribute in pkgutil.resolve_name(module).__all__
    return pkgutil.resolve_name(f"{module}:{attribute}")


@pytest.mark.parametrize("name", PINNED["calls"])
def test_a_function_takes_the_arguments_that_the_manual_shows(name):
    shown = inspect.signature(eval(f"(lambda {PINNED['calls'][name]}: None)")).parameters.values()
    today = inspect.signature(public(name))
    in_order = [each for each in shown if each.kind != each.KEYWORD_ONLY]
    by_position = today.bind(*in_order).arguments
    for landed_in, argument in by_position.items():
        assert argument.kind == argument.POSITIONAL_ONLY or landed_in == argument.name
    today.bind(*(each for each in in_order if each.default is each.empty))
    for argument in (each for each in shown if each.kind != each.POSITIONAL_ONLY):
        today.bind_partial(**{argument.name: None})
        if argument.default not in (argument.empty, ...):
            assert today.parameters[argument.name].default == argument.default


@pytest.fixture(scope="module")
def results():
    """One result of each class, got as a program would get it."""
    with pytest.raises(sb.InputError) as refusal:
        sb.loads("")
    puzzle = sb.generate_puzzle(difficulty="easy", seed=1)
    return [
        refusal.value,
        puzzle,
        puzzle.board,
        sb.analyse(stripes(5)),
        sb.check_answer(UNIQUE, [])[0],
        sb.count_solutions(UNIQUE),
        sb.explain(UNIQUE)[0],
        sb.hint(puzzle, dots=puzzle.solution),
        sb.load_position(sb.dumps(UNIQUE)),
        sb.prove(UNIQUE),
        sb.rate(UNIQUE),
    ]


@pytest.mark.parametrize("name", PINNED["attributes"])
def test_a_result_has_the_attributes_that_the_manual_shows(name, results):
    [result] = (each for each in results if isinstance(each, public(name)))
    assert [each for each in PINNED["attributes"][name].split() if not hasattr(result, each)] == []


@pytest.mark.parametrize("name", PINNED["errors"])
def test_an_error_is_caught_as_the_manual_says(name):
    assert set(PINNED["errors"][name].split()) <= {base.__name__ for base in public(name).__mro__}


def test_the_constants_and_the_error_codes_stay():
    assert set(PINNED["constants"]) <= set(sb.__all__)
    assert set(PINNED["error_codes"].split()) <= set(typing.get_args(ErrorCode))


@pytest.mark.parametrize("command", PINNED["commands"])
def test_a_command_takes_the_flags_that_the_manual_shows(command):
    today = {
        flag if flag.startswith("-") else "INPUT": option
        for option in typer.main.get_command(app).commands[command].params
        for flag in (*option.opts, *option.secondary_opts)
    }
    for flag, _, default in (each.partition("=") for each in PINNED["commands"][command].split()):
        assert flag in today
        assert not default or today[flag].default == default
    always_passed = [today.get(flag) for flag in ("INPUT", *REQUIRED_OPTIONS.get(command, ()))]
    assert [
        f for f, option in today.items() if option.required and option not in always_passed
    ] == []


@pytest.mark.slow
@not_on_windows("one dependency of reasoning-gym has no wheel")
def test_the_reasoning_gym_data_set_keeps_its_name_and_its_arguments():
    import reasoning_gym

    import starbattle.tasks.gym  # noqa: F401

    arguments = {"size": 1, "seed": 1, "board_size": 7, "difficulty": "hard"}
    [item] = reasoning_gym.create_dataset("star_battle", **arguments)
    assert len(item["answer"].split()) == 7


@not_on_windows("make test-windows installs no Node")
def test_the_kit_keeps_its_exports_and_their_types(tmp_path):
    need(shutil.which("node"), "Node")
    kit = tmp_path / "node_modules/starbattle"
    assert run("kit", "-o", kit).returncode == 0
    script = """import * as kit from "starbattle";
    const functions = Object.keys(kit).filter((name) => kit[name] instanceof Function);
    console.log(JSON.stringify(functions));"""
    command = ["node", "--input-type=module"]
    functions = json.loads(subprocess.check_output(command, input=script.encode(), cwd=tmp_path))
    types = (kit / json.loads((kit / "package.json").read_bytes())["types"]).read_text("utf-8")
    for name in PINNED["kit_exports"]:
        assert name in functions
        assert f"export function {name}(" in types
