import json
import re
import shutil
from pathlib import Path

import pytest
from helpers import UNIQUE, UNSOLVABLE, need, run, run_apart, stripes
from pages import SAVE_KEY, cell, having, press, shown_board, solve
from playwright.sync_api import expect

import starbattle as sb

STARS = [6 * row + column for row, column in sb.prove(UNIQUE).solutions[0]]


def stored(page):
    return json.loads(page.evaluate("key => localStorage.getItem(key)", SAVE_KEY) or "null")


def second_tab(page):
    other = page.context.new_page()
    other.goto(page.url)
    return other


@pytest.mark.parametrize("moves", [0, 1])
def test_a_stale_tab_erases_no_win(visit, moves):
    """A frozen tab hears `pagehide` before its `storage` events, as this deaf one does."""
    page = visit(script="addEventListener('storage', (e) => e.stopImmediatePropagation())")
    for _ in range(moves):
        cell(page, STARS[0]).click()
    other = second_tab(page)
    for index in STARS[moves:]:
        cell(other, index).click()
    page.clock.run_for(5000)
    page.goto("about:blank")
    other.reload()
    expect(other.get_by_role("status")).to_contain_text("Solved in")


def test_a_tab_that_changed_nothing_writes_nothing(visit):
    page = visit()
    page.clock.run_for(10_000)
    page.reload()
    assert page.evaluate("localStorage.length") == 0


def test_a_move_in_one_window_leaves_the_others_cursor(visit):
    page = visit()
    page.keyboard.press("ArrowDown")
    cell(second_tab(page), 4).click()
    expect(page.locator(".cell.star")).to_have_count(1)
    page.keyboard.press("d")
    assert having(page, "dot") == [6]


def test_a_winning_time_stands(visit):
    page = visit()
    page.clock.fast_forward(65_000)
    solve(page, 1)
    won = page.get_by_role("status").inner_text()
    for away, back in (("Restart", "Undo"), ("Undo", "Redo")):
        press(page, away)
        page.clock.fast_forward(120_000)
        press(page, back)
        expect(page.get_by_role("status")).to_have_text(won)
    expect(page.get_by_label("Your result")).to_have_value(
        f"Star Battle #1: {won[-4:]}, 0 hints. {page.url}"
    )
    press(page, "Restart")
    press(page, "Puzzles")
    expect(page.get_by_role("listitem").first).to_contain_text(f"solved · {won[-4:]}")


def test_time_is_saved_as_it_passes_but_not_under_a_dialog(visit):
    page = visit()
    cell(page, 4).click()
    page.clock.run_for(30_000)
    press(page, "How to play")
    page.clock.run_for(60_000)
    assert 28_000 <= stored(page)["milliseconds"] < 60_000


def test_full_storage_gives_a_warning(visit):
    page = visit(script="Storage.prototype.setItem = () => { throw new Error('full') }")
    cell(page, 4).click()
    expect(page.get_by_role("alert")).to_be_in_viewport()


def test_an_owners_file_keeps_its_order_numbers_and_labels(visit, tmp_path, puzzle):
    boards = [puzzle.board, UNIQUE, UNIQUE]
    lines = [f"{sb.dumps(board)} # <b>Day {n}" for n, board in enumerate(boards, 1)]
    result = run("play", "-", "-o", path := tmp_path / "own.html", input="\n".join(lines))
    assert "line 3: puzzle 3 repeats line 2" in result.stderr
    page = visit(path)
    other = second_tab(page)
    other.goto(f"{path.as_uri()}#2")
    cell(other, 4).click()
    for tab, board in ((other, UNIQUE), (page, puzzle.board)):
        tab.reload()
        assert shown_board(tab, board.stars) == board
    press(page, "Puzzles")
    expect(page.locator("#entries li")).to_have_text(
        [
            re.compile(f"^{n}. <b>Day {n}.*{state}$")
            for n, state in ((1, "new"), (2, "begun"), (3, "begun"))
        ]
    )
    page.locator("#entries button").nth(2).click()
    assert (page.url[-2:], having(page, "star")) == ("#3", [4])


def test_every_ambiguous_board_is_reported_by_line(tmp_path):
    lines = "\n".join(map(sb.dumps, [stripes(5), UNIQUE, UNSOLVABLE]))
    result = run("play", "-", "-o", tmp_path / "game.html", input=lines)
    assert (result.returncode, re.findall(r"line (\d)", result.stderr)) == (2, ["1", "3"])


def test_plain_play_brings_back_the_game_in_progress_in_firefox(tmp_path):
    from marionette_driver import By
    from marionette_driver.marionette import Marionette

    firefox = shutil.which("firefox-esr") or shutil.which("firefox")
    need(firefox, "Firefox")
    env = {"HOME": str(tmp_path), "XDG_CONFIG_HOME": "", "XDG_DOCUMENTS_DIR": "", "BROWSER": "true"}

    def play(*flags):
        browser.navigate("about:blank")
        browser.navigate(
            Path(run_apart("play", *flags, env=env).stderr.split("opened ")[1].strip()).as_uri()
        )
        return len(browser.find_elements(By.CSS_SELECTOR, ".cell.star"))

    browser = Marionette(
        bin=firefox, headless=True, gecko_log=str(tmp_path / "log"), workspace=str(tmp_path)
    )
    try:
        browser.start_session()
        assert play("--count=2") == 0
        hint = browser.find_element(By.ID, "hint")
        while hint.is_enabled():
            hint.click()
        assert browser.find_element(By.ID, "message").text.startswith("Solved in")
        browser.find_element(By.ID, "next").click()
        browser.find_elements(By.CSS_SELECTOR, ".cell")[9].click()
        assert (play(), play("--fresh", "--count=1")) == (1, 0)
    finally:
        browser.cleanup()
