import functools

import numpy as np
import pytest
from helpers import run
from pages import cell, having, press, solve
from playwright.sync_api import expect

import starbattle as sb

SCREENS = [(1366, 650), (360, 560), (640, 360)]
BOXES = """(selector) => [...document.querySelectorAll(selector)].map((node) => {
  const {left, top, right, bottom} = node.getBoundingClientRect();
  return [left, top, right, bottom];
})"""


@functools.cache
def puzzle_of(size):
    return sb.generate_puzzle(size=size, difficulty="hard", seed=1)


def is_within(page, selector, outer):
    boxes = np.array(page.evaluate(BOXES, selector))
    return (boxes[:, :2] >= np.subtract(outer[:2], 1)).all() and (
        boxes[:, 2:] <= np.add(outer[2:], 1)
    ).all()


@pytest.mark.parametrize("size", [6, 14, 25])
@pytest.mark.parametrize("screen", SCREENS, ids=str)
def test_a_hints_cells_words_and_button_are_in_view_together_and_stay_put(visit, screen, size):
    page = visit([puzzle_of(size)], viewport=dict(zip(("width", "height"), screen, strict=True)))
    fixed, whole = (
        page.evaluate(BOXES, "#hint, #viewport, #words"),
        cell(page, 0).bounding_box()["width"],
    )
    assert is_within(page, "main button:not([hidden], #copy), #words, .cell", (0, 0, *screen))
    for turn in range(12):
        if turn == 3 and size > 12:
            press(page, "Zoom")
            assert cell(page, 0).bounding_box()["width"] >= 1.49 * whole
        page.keyboard.press("h")
        assert page.evaluate(BOXES, "#hint, #viewport, #words") == fixed
        if having(page, "focus"):
            assert is_within(page, ".cell.focus, .cell.target", fixed[0])
            assert is_within(page, "#message", fixed[2])
            assert page.evaluate(BOXES, "#rows")[0][0] >= fixed[0][0] - 1


@pytest.mark.parametrize("screen", SCREENS, ids=str)
def test_the_win_and_the_guides_close_are_in_reach(visit, screen):
    page = visit(viewport=dict(zip(("width", "height"), screen, strict=True)))
    solve(page, 1)
    for part in ("#message", "#copy"):
        expect(page.locator(part)).to_be_in_viewport(ratio=0.99)
    press(page, "How to play")
    page.locator(".tip").last.scroll_into_view_if_needed()
    expect(page.get_by_role("button", name="Close")).to_be_in_viewport(ratio=0.99)


@pytest.mark.parametrize("language", ["en", "de", "es"])
def test_a_short_phone_has_room_for_the_board_the_title_and_every_word(visit, tmp_path, language):
    title = "The Sunday Morning Star Battle Championship"
    flags = "--count=1", "--seed=1", "--title", title, "--language", language
    assert run("play", *flags, "-o", tmp_path / "game.html").returncode == 0
    page = visit(tmp_path / "game.html", viewport={"width": 360, "height": 520})
    page.locator("#levels button").nth(2).click()
    assert cell(page, 99).bounding_box()["width"] >= 28
    is_cut = "n => n.scrollWidth > n.clientWidth + 1 || n.scrollHeight > n.clientHeight + 3"
    for part in page.locator("h1, #position, #rule, footer, button:visible").all():
        assert not part.evaluate(is_cut), part.inner_text()


def test_the_zoom_comes_back_after_a_hint(visit):
    page = visit([puzzle_of(25)], viewport={"width": 360, "height": 560})
    press(page, "Zoom")
    zoomed = cell(page, 0).bounding_box()["width"]
    assert page.evaluate(
        """(zoomed) => { for (let n = 0; n < 200; n++) { document.getElementById("hint").click();
          if (document.querySelector(".cell").offsetWidth < zoomed - 2) return true } }""",
        zoomed,
    )
    page.keyboard.press("Escape")
    assert cell(page, 0).bounding_box()["width"] == zoomed
