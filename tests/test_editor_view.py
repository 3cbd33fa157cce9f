"""What an editor and a type checker see. They read the source, and do not run it."""

import inspect
import re
import subprocess
import sys
from pathlib import Path
from typing import get_args, get_type_hints

import jedi
import pytest

import starbattle as sb
from starbattle import generate
from starbattle.board.looks import SYMMETRY_TURNS
from starbattle.book.design import ORDERS, PAGE_THICKNESS, TRIMS
from starbattle.construct.options import OPTIONS, STYLES, declared
from starbattle.formats.registry import READ_FORMATS, WRITE_FORMATS
from starbattle.techniques.catalogue import ALL_DIFFICULTIES, TECHNIQUES

ROOT = Path(sb.__file__).parents[1]


def in_editor(line):
    return jedi.Script(
        f"import starbattle as sb\n{line}",
        project=jedi.Project(ROOT),
        environment=jedi.InterpreterEnvironment(),
    )


def test_the_keywords_of_generate_puzzle_are_the_declared_options():
    hints = get_type_hints(sb.generate_puzzle)
    written = {
        name: hints[name] for name in hints.keys() - {"seed", "exclude", "time_limit", "return"}
    }
    assert written == {name: hint for name, (hint, _) in declared().items()}
    parameters = inspect.signature(sb.generate_puzzle).parameters.values()
    assert {(each.kind, each.default) for each in parameters} == {
        (inspect.Parameter.KEYWORD_ONLY, None)
    }


def test_generate_puzzle_passes_every_option_on(monkeypatch):
    def report(deadline, **options):
        raise LookupError(options)

    monkeypatch.setattr(generate, "make_recipe", report)
    options = {name: object() for name in OPTIONS}
    with pytest.raises(LookupError) as reported:
        sb.generate_puzzle(**options)
    assert reported.value.args == (options,)


def test_an_editor_offers_and_describes_every_option():
    offered = {each.name for each in in_editor("sb.generate_puzzle(").complete()}
    assert {f"{name}=" for name in OPTIONS} <= offered
    (hover,) = in_editor("sb.generate_puzzle").help()
    assert set(OPTIONS) <= set(re.findall(r"^    (\w+): \S", hover.docstring(raw=True), re.M))


@pytest.mark.parametrize(
    "name", ["generate_pack", "write_pack", "generate_campaign", "generate_calendar"]
)
def test_a_function_that_passes_the_options_on_says_where_they_are_described(name):
    (hover,) = in_editor(f"sb.{name}").help()
    assert "options: Any option of `generate_puzzle`" in hover.docstring(raw=True)


@pytest.mark.parametrize(
    ("alias", "table"),
    [
        ("Difficulty", ALL_DIFFICULTIES),
        ("Technique", TECHNIQUES),
        ("Style", STYLES),
        ("Symmetry", SYMMETRY_TURNS),
        ("ReadFormat", READ_FORMATS),
        ("WriteFormat", WRITE_FORMATS),
        ("Trim", [*TRIMS, "letter"]),
        ("BookOrder", ORDERS),
        ("Paper", PAGE_THICKNESS),
    ],
)
def test_a_type_has_the_words_that_are_accepted_at_run_time(alias, table):
    assert sorted(get_args(getattr(sb, alias))) == sorted(table)


def test_a_choice_in_another_letter_case_still_runs():
    plain = sb.generate_puzzle(difficulty="easy", seed=1)
    assert sb.generate_puzzle(difficulty=" Easy", seed=1) == plain


RIGHT_CALLS = [
    'level: sb.Difficulty = "hard"',
    'puzzle = sb.generate_puzzle(difficulty=level, style="maze", symmetry="half-turn")',
    'sb.generate_pack({"easy": 2}, style="compact")',
    "sb.generate_puzzle(technique=puzzle.rating.technique)",
    'sb.loads(sb.dumps(puzzle, "grid"), format="csv")',
    'sb.write_book([puzzle], "book.pdf", trim="letter", order="score", paper="cream")',
]
MISSPELT_CALLS = [
    'sb.generate_puzzle(difficulty="hrad")',
    'sb.generate_puzzle(technique="band")',
    'sb.generate_puzzle(style="mase")',
    'sb.generate_puzzle(symmetry="half turn")',
    'sb.generate_pack(3, difficulty="hrad")',
    'sb.generate_campaign(3, style="mase")',
    'sb.write_pack(3, "pack.jsonl", difficulty="hrad")',
    'sb.repair(puzzle, difficulty="hrad")',
    'print(puzzle.rating.difficulty == "hrad")',
    'sb.dumps(puzzle, "xml")',
    'sb.load("boards.txt", format="gird")',
    'sb.write_book([puzzle], "book.pdf", trim="6x8")',
]


@pytest.mark.slow
def test_a_type_checker_finds_each_misspelt_choice_and_nothing_else(tmp_path):
    lines = ["import starbattle as sb", *RIGHT_CALLS, *MISSPELT_CALLS]
    (program := tmp_path / "program.py").write_text("\n".join(lines))
    # In the project's folder, mypy has the strict settings and the cache of `make lint`.
    command = [sys.executable, "-m", "mypy", program]
    report = subprocess.run(command, cwd=ROOT, capture_output=True, text=True).stdout
    faulty = re.findall(r"program\.py:(\d+): error", report)
    assert [lines[int(number) - 1] for number in faulty] == MISSPELT_CALLS, report
