import functools

import numpy as np
import pytest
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
