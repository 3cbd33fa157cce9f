"""A game that was played in release 1.2.0 opens whole.

kept-game.jsonl is the file that `starbattle play` kept, and kept-game-storage.json is all that
Chromium had in its local storage afterwards.
"""

import json
import re
import shutil
import webbrowser

import platformdirs
import pytest
from helpers import RELEASED, run
from pages import cell, having, press
from playwright.sync_api import expect


@pytest.fixture
def page(visit, tmp_path, monkeypatch):
    (folder := tmp_path / "starbattle").mkdir()
    shutil.copy(RELEASED / "kept-game.jsonl", folder / "game.jsonl")
    monkeypatch.setattr(platformdirs, "user_documents_path", lambda: tmp_path)
    monkeypatch.setattr(webbrowser, "open", lambda address: True)
    assert run("play").returncode == 0
    storage = json.loads((RELEASED / "kept-game-storage.json").read_bytes())
    script = f"Object.assign(localStorage, {json.dumps(storage)})"
    return visit(folder / "game.html", script=script)


def open_puzzle(page, number):
    press(page, "Puzzles")
    page.locator("#entries button").nth(number - 1).click()


def expect_minutes(page, minutes):
    expect(page.get_by_role("timer")).to_have_text(re.compile(rf"^{minutes}:\d\d$"))


def test_it_opens_at_the_same_puzzle_with_the_same_switches(page):
    expect(page.locator("#position")).to_contain_text("8 of 8")
    expect(page.locator("#auto")).to_be_checked()
    expect(page.locator("#plain")).to_be_checked()
    page.locator("#auto").uncheck()
    assert (having(page, "star"), having(page, "dot")) == ([9], [40])
    expect_minutes(page, 7)


def test_the_list_shows_what_was_solved_and_begun_with_the_best_times(page):
    press(page, "Puzzles")
    entries = page.locator("#entries button span").all_inner_texts()
    states = [entry.partition(" · ")[2] for entry in entries]
    assert states == [
        "solved · 1:05",
        "solved · 2:05",
        "new",
        "new",
        "begun",
        "new",
        "new",
        "begun",
    ]


def test_a_begun_puzzle_keeps_its_marks_its_time_and_its_history(page):
    page.locator("#auto").uncheck()
    open_puzzle(page, 5)
    assert (having(page, "star"), having(page, "dot")) == ([0, 25], [50, 51, 52, 53, 54])
    expect_minutes(page, 4)
    press(page, "Redo")
    assert having(page, "star") == [0, 25, 77]
    for _ in range(2):
        press(page, "Undo")
    assert (having(page, "star"), having(page, "dot")) == ([0, 25], [])


def test_a_win_keeps_its_time_and_its_hints_even_behind_a_restart(page):
    open_puzzle(page, 1)
    expect(page.locator("#result")).to_have_value(re.compile("1:05, 1 hint"))
    open_puzzle(page, 2)
    expect(cell(page, 3)).to_have_class(re.compile(r"\bstar\b"))
    expect_minutes(page, 1)
    for _ in range(3):
        press(page, "Undo")
    expect(page.locator("#result")).to_have_value(re.compile("2:05, 0 hints"))
