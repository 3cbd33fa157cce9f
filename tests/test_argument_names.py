"""An error names Python's argument to a Python caller, and the flag to a user of the command."""

import ast
import pickle
import re

import pytest
import typer.main
from helpers import ROOT, run

import starbattle as sb
from starbattle.argument_names import argument
from starbattle.cli import app

FLAGS = {
    flag
    for command in typer.main.get_command(app).commands.values()
    for option in command.params
    for flag in (*option.opts, *option.secondary_opts)
    if flag.startswith("--")
}
LIBRARY = {
    str(path.relative_to(ROOT)): ast.parse(path.read_bytes())
    for path in (ROOT / "starbattle").rglob("*.py")
    if path.relative_to(ROOT).parts[1] not in ("cli", "argument_names.py")
}


@pytest.mark.parametrize(
    ("options", "in_python", "flags", "in_command"),
    [
        (
            {},
            "pass resume=True to carry it on, or force=True",
            [],
            "--resume to carry it on, or --force",
        ),
        (
            {"resume": True, "force": True},
            "resume=True cannot go",
            ["--resume", "--force"],
            "--resume cannot go",
        ),
        ({"time_limit": -1}, "time_limit must", ["--time-limit=-1"], "--time-limit must"),
        (
            {"region_size": (9, 4)},
            "give (4, 9)",
            ["--region-size=9-4"],
            "--region-size must have its lower end first: give 4-9",
        ),
    ],
)
def test_each_caller_reads_its_own_spelling(options, in_python, flags, in_command, tmp_path):
    (path := tmp_path / "pack.jsonl").write_text("mine")
    with pytest.raises(sb.InputError) as refusal:
        sb.write_pack(1, path, **options)
    printed = run("generate", "-o", path, *flags).stderr
    assert in_python in str(refusal.value)
    assert in_command in printed
    for message in (repr(refusal.value), str(refusal.value), printed):
        assert message.replace(str(path), "").isascii()
        assert "ufdd" not in message


def test_a_wrong_ending_names_a_function_or_a_command(tmp_path):
    with pytest.raises(sb.InputError, match="write it with write_book or write_image;"):
        sb.write_pack(1, tmp_path / "a.pdf")
    assert "write it with `starbattle book" in run("generate", "-o", tmp_path / "a.pdf").stderr


@pytest.mark.parametrize("kind", [sb.InputError, sb.TimeLimitError, sb.MissingExtraError])
def test_both_spellings_come_back_from_a_worker(kind):
    error = pickle.loads(pickle.dumps(kind(f"lower {argument('hard_steps')}")))
    assert (error.args, str(error)) == (("lower hard_steps",), "lower hard_steps")
    assert error.command_message == "lower --hard-steps"


def test_both_spellings_outlast_adding_a_place():
    error = sb.InputError(f"pass {argument('avoid_swastika', False)}").on_line(2).at("a_b --c")
    assert str(error) == "a_b --c: pass avoid_swastika=False"
    assert error.command_message == "a_b --c: pass --no-avoid-swastika"


def test_every_flag_that_a_message_names_exists():
    named = {
        sb.InputError(argument(*(each.value for each in node.args))).command_message
        for tree in LIBRARY.values()
        for node in ast.walk(tree)
        if isinstance(node, ast.Call)
        and ast.unparse(node.func) == "argument"
        and all(isinstance(each, ast.Constant) for each in node.args)
    }
    assert {"--resume", "--font"} <= named <= FLAGS


def phrases(tree):
    """The string literals that have several words, except docstrings and those in `either`."""
    exempt = set()
    for node in ast.walk(tree):
        if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):
            exempt.add(node.value)
        elif isinstance(node, ast.Call) and ast.unparse(node.func) == "either":
            exempt.update(ast.walk(node))
    texts = (n.value for n in ast.walk(tree) if isinstance(n, ast.Constant) and n not in exempt)
    return [text for text in texts if isinstance(text, str) and " " in text]


def test_no_message_of_the_library_has_only_one_spelling():
    """It finds a flag, a name that only Python has, and advice such as "drop style"."""
    names = [flag[2:].replace("-", "_") for flag in FLAGS]
    python_only = "|".join(name for name in names if "_" in name)
    advice = rf"(drop|lower|raise|widen|set|turning) ({'|'.join(names)})"
    one_spelling = re.compile(rf"({'|'.join(FLAGS)}|\b{advice}|\b({python_only}))\b")
    found = [
        (path, text)
        for path, tree in LIBRARY.items()
        for text in phrases(tree)
        if one_spelling.search(text)
    ]
    assert found == []


def test_a_constraint_names_the_switch_that_turns_it_off():
    with pytest.raises(sb.InputError, match="avoid_swastika=False"):
        sb.generate_puzzle(size=8, symmetry="quarter-turn")
    assert "--no-avoid-swastika" in run("generate", "--size=8", "--symmetry=quarter-turn").stderr
