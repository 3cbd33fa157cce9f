"""The tools for hard puzzles: a try, shades, going back before a mistake, and copying."""

import random

import pytest
from helpers import UNIQUE, run
from pages import PHONE, cell, centre, having, press, solve, touch
from pictured import PICTURED_KINDS, marks_on, pictured_puzzle
from playwright.sync_api import expect

import starbattle as sb

STARS = [6 * row + column for row, column in sb.prove(UNIQUE).solutions[0]]
EMPTY = sorted(set(range(36)) - set(STARS))
CLIPBOARD = "navigator.clipboard.writeText = async (text) => { window.copied = text }"


def marks(page):
    return having(page, "star"), having(page, "dot")


def shades(page):
    found = page.eval_on_selector_all(".cell", "all => all.map(c => +c.dataset.shade)")
    return {index: shade for index, shade in enumerate(found) if shade}


def test_a_try_is_saved_taken_back_and_offers_to_dot_its_first_star(visit):
    page = visit(**PHONE)
    expect(page.locator("#toolbar")).to_be_hidden()
    cell(page, 35).click(button="right")
    press(page, "Tools")
    press(page, "Try")
    for index in (2, 2, 20, 6, 35):  # The first two taps make a dot, and the last clears one.
        cell(page, index).tap()
    page.reload()
    assert having(page, "tried") == [2, 6, 20]
    assert cell(page, 20).get_attribute("aria-label").endswith("star, on trial")
    press(page, "Take back")
    assert marks(page) == ([], [35])
    page.get_by_role("button", name="Dot r4c3").press("Enter")
    assert (marks(page), having(page, "tried")) == (([], [20, 35]), [])
    for key in "uu":
        page.keyboard.press(key)
    assert (marks(page), having(page, "tried")) == (([6, 20], [2]), [2, 6, 20])


def test_a_try_is_kept_by_its_key_or_by_a_win(visit):
    page = visit()
    page.keyboard.press("t")
    for key, tried in (("d", [0]), ("t", []), ("x", []), ("u", [0])):
        page.keyboard.press(key)
        assert (having(page, "tried"), having(page, "dot")) == (tried, [0])
    solve(page, 1)
    expect(page.get_by_role("status")).to_contain_text("Solved")
    page.keyboard.press("x")
    assert (having(page, "star"), having(page, "tried")) == (STARS, [])
    press(page, "Restart")
    expect(page.locator("#try")).to_have_text("Try")


def test_shades_go_down_by_tap_drag_and_key_and_are_saved_and_undone(visit):
    page = visit(**PHONE)
    page.keyboard.press("3")
    press(page, "Tools")
    press(page, "Shade 1")
    touch(page, centre(page, 6), centre(page, 8))
    press(page, "Shade 2")
    for index in (20, 21, 21):
        cell(page, index).tap()
    press(page, "Shade 2")
    cell(page, 20).tap()
    page.reload()
    shaded = {0: 3, 6: 1, 7: 1, 8: 1, 20: 2}
    assert (shades(page), marks(page)) == (shaded, ([20], []))
    assert cell(page, 20).get_attribute("aria-label").endswith("star, shade 2")
    angle = "c => getComputedStyle(c).backgroundImage.split(',')[0]"
    assert len({cell(page, index).evaluate(angle) for index in (0, 1, 6, 20)}) == 4
    press(page, "Restart")
    assert shades(page) == {}
    for keys, left in (("u", shaded), ("uuuuu", {0: 3})):
        for key in keys:
            page.keyboard.press(key)
        assert shades(page) == left


@pytest.mark.parametrize("wrong", [[EMPTY[-1]], [STARS[1]] * 2], ids=["star", "dot"])
def test_a_hint_offers_to_go_back_to_just_before_a_mistake(visit, wrong):
    page = visit()
    for index in (STARS[0], EMPTY[0], EMPTY[0], *wrong, STARS[2]):
        cell(page, index).click()
    for key in "1t":
        page.keyboard.press(key)
    mistaken = marks(page)
    press(page, "Hint")
    page.get_by_role("button", name="Go back to before the mistake").press("Enter")
    page.reload()
    assert (marks(page), shades(page)) == (([STARS[0]], [EMPTY[0]]), {})
    press(page, "Undo")
    assert (marks(page), shades(page)) == (mistaken, {STARS[2]: 1})
    expect(page.locator("#try")).to_have_text("Keep")


@pytest.mark.parametrize("kind", PICTURED_KINDS)
def test_a_copied_position_reads_back(visit, kind):
    board = pictured_puzzle(kind).board
    page = visit([board], script=CLIPBOARD)
    stars, dots = marks_on(board, random.Random(kind), most_dots=3)
    for cells, key in ((stars, "s"), (dots, "d")):
        for row, column in cells:
            cell(page, board.size * row + column).press(key)
    page.keyboard.press("c")
    expect(page.locator("#copy-position")).to_have_text("Copied")
    position = sb.load_position(page.evaluate("copied"))
    assert (position.board, position.dots) == (board, dots)
    assert {*position.stars, *board.given} == {*stars, *board.given}


def test_without_a_clipboard_the_position_is_shown_and_the_command_reads_it(visit):
    page = visit(script="delete Navigator.prototype.clipboard")
    cell(page, 0).click()
    press(page, "Tools")
    press(page, "Copy position")
    text = page.get_by_role("textbox", name="Copy position").input_value()
    assert "The star at r1c1 is wrong" in run("hint", "-", input=text).stdout
