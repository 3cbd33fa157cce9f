"""Runs the examples. A `bash` block is set-up, which CI and test_install.py cover."""

import datetime
import doctest
import inspect
import re
import runpy
import shlex
import shutil
import sys
from typing import Literal, get_origin

import pytest
from helpers import ROOT, run
from hypothesis import find
from typing_extensions import is_typeddict

import starbattle as sb
from starbattle import strategies as sbs
from starbattle import tasks
from starbattle.board.swastikas import swastika_kinds
from starbattle.techniques.catalogue import TECHNIQUES

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
SCRIPTS = sorted((ROOT / "examples").glob("*.py"))


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", page.read_text(encoding="utf-8"), re.S)


@pytest.mark.slow
@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_a_pages_examples_run_and_its_links_lead_somewhere(page, tmp_path, monkeypatch):
    for folder in ("docs/images", "examples"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    monkeypatch.chdir(tmp_path)
    session = doctest.DocTestParser().get_doctest(
        "".join(blocks(page, "pycon")), {}, page.name, None, 0
    )
    assert doctest.DocTestRunner().run(session).failed == 0
    for code in blocks(page, "python"):
        exec(code, {"__name__": "example"})
    for command in "".join(blocks(page, "sh")).splitlines():
        assert run(*shlex.split(command)[1:]).returncode == 0, command
    for link, anchor in re.findall(r"\]\(([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
        target = page.parent / link if link else page
        assert target.exists()
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.M)
            assert anchor in [each.lower().replace(" ", "-").replace("`", "") for each in headings]


@pytest.mark.slow
@pytest.mark.parametrize("script", SCRIPTS, ids=lambda script: script.name)
def test_example_scripts_run(script, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "argv", [str(script)])
    runpy.run_path(str(script), run_name="__main__")
    assert capsys.readouterr().out
    if script.stem == "tutorial":
        lessons = list(sb.load_pack("tutorial.json"))
        hinted = [name for name in TECHNIQUES[:-1] if name not in ("neighbours", "sums")]
        assert [each.rating.technique for each in lessons] == hinted
        for lesson in lessons:
            used = [step.technique for step in sb.explain(lesson)]
            assert used.index(lesson.rating.technique) < len(used) / 2


def test_the_manual_quotes_the_hint_for_its_screenshot():
    [quoted] = re.findall(r"^> (.*)", (ROOT / "docs/game.md").read_text(encoding="utf-8"), re.M)
    said = run("hint", ROOT / "docs/images/screenshot.png").stdout
    assert " ".join(said.split()).endswith(quoted)


def test_the_web_server_sends_the_board_alone_and_checks_answers_itself():
    [code] = blocks(ROOT / "docs/deploying.md", "python")
    exec(code, server := {})
    puzzle = sb.generate_puzzle(difficulty="hard", seed="2027-01-01")
    sent = server["for_the_player"]("2027-01-01")
    assert (sent["stars"], sent["regions"]) == (2, puzzle.board.regions.tolist())
    assert sent.keys().isdisjoint({"solution", "seed"})
    assert "2027-01-01" not in str(sent)
    stars = [list(star) for star in puzzle.solution]
    assert server["is_solved"]("2027-01-01", stars)
    assert not server["is_solved"]("2027-01-01", stars[1:])


def test_no_picture_in_the_manual_has_a_swastika():
    pages = "".join(page.read_text(encoding="utf-8") for page in PAGES)
    calls = re.findall(r"\| `(size=.*?)`", pages)
    assert len(calls) == len(set(re.findall(r"images/(?:design|family)-\S+svg", pages)))
    for arguments in calls:
        assert not swastika_kinds(eval(f"sb.generate_puzzle({arguments})").board), arguments


def test_the_reference_names_everything_public():
    reference = (ROOT / "docs/reference.md").read_text(encoding="utf-8")
    assert [name for name in sb.__all__ if not re.search(rf"`{name}[`(]", reference)] == []


PUBLIC = {
    name: getattr(module, name)
    for module in (sb, sbs, tasks)
    for name in module.__all__
    if callable(getattr(module, name)) and get_origin(getattr(module, name)) is not Literal
}


@pytest.mark.slow
@pytest.mark.parametrize("name", PUBLIC)
def test_a_docstring_names_every_argument_and_its_example_runs(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    thing = PUBLIC[name]
    text = inspect.getdoc(thing)
    if not (inspect.isclass(thing) and issubclass(thing, Exception)):
        described = ", ".join(re.findall(r"^    ([\w, ]+):", text, re.M)).split(", ")
        arguments = () if is_typeddict(thing) else inspect.signature(thing).parameters
        assert set(arguments) <= set(described)
        assert inspect.isclass(thing) or "raises" in text.lower()
    example = doctest.DocTestParser().get_doctest(
        text, {**PUBLIC, "sb": sb, "find": find}, name, None, 0
    )
    failed, attempted = doctest.DocTestRunner().run(example)
    assert (failed, attempted > 0) == (0, True)


@pytest.mark.slow
def test_a_year_of_daily_puzzles_climbs_each_week_and_does_not_repeat():
    puzzle_of = runpy.run_path(ROOT / "examples/daily_puzzle.py")["puzzle_of"]
    monday = datetime.date(2026, 12, 28)
    year = [puzzle_of(monday + datetime.timedelta(day)) for day in range(53 * 7)]
    assert len(set(map(sb.fingerprint, year))) == len(year)
    for day, puzzle in enumerate(year):
        assert puzzle.solution not in [later.solution for later in year[day + 1 : day + 61]]
        assert day % 7 == 0 or puzzle.rating.score >= year[day - 1].rating.score
