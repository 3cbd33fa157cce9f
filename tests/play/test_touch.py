"""Fingers as they really fall."""

import time

import pytest
from pages import PHONE, centre, double_tap, having, press, touch
from playwright.sync_api import expect


def test_a_double_tap_in_the_list_reaches_nothing_beneath(visit, four_levels):
    page = visit(four_levels, **PHONE)
    press(page, "Puzzles")
    box = page.locator("#entries button").nth(3).bounding_box()
    session, point = page.context.new_cdp_session(page), {"x": box["x"] + 40, "y": box["y"] + 20}
    start = time.time()
    for n, (kind, points) in enumerate([("touchStart", [point]), ("touchEnd", [])] * 2):
        event = {"type": kind, "touchPoints": points, "timestamp": start + 0.06 * n}
        session.send("Input.dispatchTouchEvent", event)
        expect(page.get_by_role("dialog")).to_have_count(int(n == 0))
    expect(page.locator("#position")).to_contain_text("4 of 8")
    assert having(page, "star") == []
    touch(page, (point["x"], point["y"]))
    expect(page.locator(".cell.star")).to_have_count(1)


SHORT_PHONE = {**PHONE, "viewport": {"width": 360, "height": 560}}


@pytest.mark.parametrize("how", ["mouse", "touch"])
@pytest.mark.parametrize(
    ("keys", "button", "part", "text"),
    [
        ("h", "#dismiss", "#position", "1 of 8"),
        ("", "#next", "#position", "2 of 8"),
        ("", "#help", "dialog[open]", "How to play"),
        ("", "#hint", "#hint", "Why?"),
        ("tt", "#try", "#try", "Keep"),
        ("s", "#auto", "footer:has(:checked)", "Auto-dot"),
    ],
)
def test_a_double_tap_acts_once(visit, four_levels, how, keys, button, part, text):
    page = visit(four_levels, **SHORT_PHONE)
    for key in keys:
        page.keyboard.press(key)
    double_tap(page, page.locator(button), how)
    expect(page.locator(part)).to_contain_text(text)


@pytest.mark.parametrize("how", ["mouse", "touch"])
def test_two_quick_taps_both_count_on_a_cell_and_on_undo(visit, how):
    page = visit(**SHORT_PHONE)
    double_tap(page, page.locator(".cell").nth(7), how)
    assert having(page, "dot") == [7]
    double_tap(page, page.locator("#undo"), how)
    assert having(page, "dot") == having(page, "star") == []


@pytest.mark.parametrize(
    ("button", "key", "part", "text"),
    [
        ("#next", "Enter", "#position", "2 of 8"),
        ("#help", "Enter", "dialog[open]", "How to play"),
        ("#hint", "h", "#hint", "Why?"),
    ],
)
def test_a_held_key_acts_once(visit, four_levels, button, key, part, text):
    page = visit(four_levels)
    page.locator(button).focus()
    for _ in range(2):
        page.keyboard.down(key)
    expect(page.locator(part)).to_contain_text(text)
    assert having(page, "star") == having(page, "dot") == []


@pytest.mark.parametrize("how", ["mouse", "touch"])
def test_a_drag_that_leaves_the_board_dots_only_what_it_touched(visit, how):
    page = visit(**(PHONE if how == "touch" else {}))
    above = centre(page, 0)[1] - 0.9 * (centre(page, 6)[1] - centre(page, 0)[1])
    out, along = (centre(page, 0)[0], above), (centre(page, 5)[0], above)
    for path in ([centre(page, 0), out, along, centre(page, 5)], [centre(page, 2), out]):
        if how == "touch":
            touch(page, *path)
            continue
        page.mouse.move(*path[0])
        page.mouse.down()
        for point in path[1:]:
            page.mouse.move(*point)
        page.mouse.up()
    assert (having(page, "dot"), having(page, "star")) == ([0, 2, 5], [])


def test_two_thumbs_both_count(visit):
    page = visit(**PHONE)
    session = page.context.new_cdp_session(page)
    thumbs = [dict(zip(("x", "y", "id"), (*centre(page, n), n), strict=True)) for n in (6, 17)]
    events = ("Start", thumbs[:1]), ("Start", thumbs), ("End", thumbs[:1]), ("End", [])
    for kind, points in events:
        session.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})
    assert (having(page, "star"), having(page, "dot")) == ([6, 17], [])


@pytest.mark.parametrize("button", ["Puzzles", "How to play"])
def test_a_tap_outside_a_dialog_closes_it_and_one_inside_does_not(visit, button):
    page = visit(**PHONE)
    press(page, button)
    box = page.get_by_role("dialog").bounding_box()
    page.touchscreen.tap(box["x"] + 9, box["y"] + 20)
    expect(page.get_by_role("dialog")).to_be_visible()
    page.touchscreen.tap(180, 3)
    expect(page.get_by_role("dialog")).to_have_count(0)
