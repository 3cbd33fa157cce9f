import json
import re
import shutil
from pathlib import Path
from urllib.parse import urlparse
from urllib.request import url2pathname

import pytest
from helpers import RELEASED, UNIQUE, UNSOLVABLE, need, run, run_apart, stripes
from pages import SAVE_KEY, cell, having, press, saved, shown_board, solve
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


def test_thinking_time_is_kept_before_any_move(visit):
    page = visit()
    page.clock.fast_forward(61_000)
    page.reload()
    expect(page.get_by_role("timer")).to_have_text(re.compile(r"^1:0\d$"))
    press(page, "Puzzles")
    expect(page.locator("#entries button")).to_have_class("new")


def test_a_tab_that_only_counts_time_spoils_nothing_in_another(visit):
    page = visit()
    other = second_tab(page)
    cell(other, 4).click()
    press(other, "Hint")
    page.clock.run_for(10_000)
    page.reload()
    assert having(page, "star") == having(other, "star") == [4]
    expect(other.locator("#hint")).to_have_text("Why?")


def test_undoing_through_a_win_and_back_keeps_each_attempts_time(visit):
    page = visit()
    page.clock.fast_forward(65_000)
    solve(page, 1)
    press(page, "Restart")
    page.clock.fast_forward(180_000)
    for index in STARS[1:]:
        cell(page, index).click()
    for key in "u" * 8 + "r" * 8:
        page.keyboard.press(key)
    cell(page, STARS[0]).click()
    expect(page.get_by_role("status")).to_contain_text("Solved in 3:")
    assert 65_000 <= stored(page)["best"] < 120_000


def test_a_win_whose_time_an_old_save_has_lost_sets_no_best(visit):
    moves = [*([[index, 1]] for index in STARS), [[index, 0] for index in STARS]]
    old = {"version": 1, "moves": moves, "played": 7, "milliseconds": 0, "everSolved": True}
    page = visit(script=saved(json.dumps(old)))
    for key in "uu":
        page.keyboard.press(key)
    cell(page, STARS[-1]).click()
    assert (len(having(page, "star")), stored(page)["best"]) == (6, None)


def test_a_restarted_board_is_new_again(visit):
    page = visit()
    cell(page, 4).click()
    press(page, "Restart")
    press(page, "Puzzles")
    expect(page.locator("#entries button")).to_have_class("new")


def test_a_link_sets_the_place_and_a_number_past_the_end_is_told(visit, four_levels):
    page, address = visit(four_levels), four_levels.as_uri()
    for link, text in (("#7", ""), ("", ""), ("#9", "There is no puzzle 9: this page has 8.")):
        page.goto("about:blank")
        page.goto(address + link)
        expect(page.locator("#position")).to_contain_text("7 of 8")
        expect(page.get_by_role("status")).to_have_text(text)


def test_a_bookmark_opens_wherever_the_player_last_was(visit, four_levels):
    page, address = visit(four_levels), four_levels.as_uri()
    assert page.url == address
    page.goto(address + "#3")
    expect(page.locator("#position")).to_contain_text("3 of 8")
    press(page, "New puzzle")
    assert page.url == address
    expect(second_tab(page).locator("#position")).to_contain_text("4 of 8")


def test_two_tabs_keep_their_own_places_and_each_others(visit, four_levels):
    page = visit(four_levels)
    other = second_tab(page)
    press(page, "New puzzle")
    press(other, "Hard")
    press(other, "New puzzle")
    page.reload()
    expect(page.locator("#position")).to_contain_text("2 of 8")
    for tab, level, place in ((other, "Easy", "2 of 8"), (page, "Hard", "6 of 8")):
        press(tab, level)
        expect(tab.locator("#position")).to_contain_text(place)


def test_a_version_1_save_becomes_version_2_with_nothing_lost(visit):
    old = json.loads(text := (RELEASED / "save-v1.json").read_text())
    page = visit(script=saved(text))
    for key in "ru":
        page.keyboard.press(key)
    new = stored(page)
    assert (new["version"], [move["marks"] for move in new["moves"]]) == (2, old["moves"])
    assert (new["played"], new["everSolved"]) == (old["played"], old["everSolved"])
    assert new["milliseconds"] >= old["milliseconds"]


def test_the_result_holds_a_web_address_but_no_path_on_disk(visit, browser):
    page = visit()
    solve(page, 1)
    assert "file:" not in page.get_by_label("Your result").input_value()
    served, html = browser.new_page(), Path(url2pathname(urlparse(page.url).path))
    served.route("**/*", lambda route: route.fulfill(path=html))
    served.goto("https://example.test/game.html")
    solve(served, 1)
    assert served.get_by_label("Your result").input_value().endswith(f"hints. {served.url}#1")
    served.close()


@pytest.mark.parametrize("key", ["name", "label"])
def test_a_label_in_json_is_kept(tmp_path, puzzle, key):
    record = json.loads(sb.dumps(puzzle, "jsonl"))
    shapes = [record, {"board": record["board"]}, {"regions": UNIQUE.regions.tolist()}]
    text = json.dumps([{**shape, key: f"Day {n}"} for n, shape in enumerate(shapes)])
    assert run("play", "-", "-o", tmp_path / "game.html", input=text).returncode == 0
    labels = re.findall('"label":"(.*?)"', (tmp_path / "game.html").read_text(encoding="utf-8"))
    assert labels == ["Day 0", "Day 1", "Day 2"]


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
    expect(page.get_by_label("Your result")).to_have_value(f"Star Battle #1: {won[-4:]}, 0 hints.")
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
    assert having(page, "star") == [4]
    expect(page.locator("#position")).to_contain_text("3 of 3")


def test_every_ambiguous_board_is_reported_by_line(tmp_path):
    lines = "\n".join(map(sb.dumps, [stripes(5), UNIQUE, UNSOLVABLE]))
    result = run("play", "-", "-o", tmp_path / "game.html", input=lines)
    assert (result.returncode, re.findall(r"line (\d)", result.stderr)) == (2, ["1", "3"])


@pytest.mark.slow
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
