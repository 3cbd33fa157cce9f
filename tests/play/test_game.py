"""The game in a real Chromium, by mouse, touch and keyboard."""

import io
import json
import re

import numpy as np
import pytest
from helpers import RELEASED, ROOT, need
from pages import (
    PHONE,
    PRESS_HINT_TO_THE_END,
    SAVE_KEY,
    cell,
    centre,
    having,
    press,
    saved,
    solve,
    touch,
)
from PIL import Image
from pixels import frames, read_board
from playwright.sync_api import expect

import starbattle as sb

LEVELS = {"Easy": (7, 1), "Medium": (8, 1), "Hard": (10, 2), "Expert": (10, 2)}


@pytest.mark.parametrize(
    ("level", "how"), list(zip(LEVELS, ["keyboard", "touch", "mouse", "touch"], strict=True))
)
def test_a_whole_game_at_each_level(visit, four_levels, level, how):
    page, (size, stars) = visit(four_levels, **(PHONE if how == "touch" else {})), LEVELS[level]
    press(page, level)
    expect(page.locator("#rule")).to_contain_text(f"Place {stars} star")
    page.clock.fast_forward(65_000)
    board = solve(page, stars, how)
    assert (board.size, sb.rate(board).difficulty) == (size, level.lower())
    expect(page.get_by_role("status")).to_have_text(re.compile(r"^Solved in 1:\d\d$"))
    stopped = page.get_by_role("timer").inner_text()
    page.clock.run_for(5000)
    expect(page.get_by_role("timer")).to_have_text(stopped)


def test_the_page_and_the_svg_draw_the_same_walls(visit, puzzle):
    page = visit([puzzle], device_scale_factor=2)
    pictures = [page.screenshot()]
    page = page.context.new_page()
    page.set_content(sb.to_svg(puzzle))
    for picture in [*pictures, page.screenshot()]:
        grey = np.array(Image.open(io.BytesIO(picture)).convert("L"))
        assert read_board(grey, frames(grey, 500)[0], 10, 2) == (puzzle.board, ())


def test_new_puzzle_skips_solved_ones_and_says_when_none_is_left(visit, four_levels):
    page = visit(four_levels)
    first = solve(page, 1)
    press(page, "New puzzle")
    press(page, "New puzzle")
    expect(page.get_by_role("status")).to_contain_text("last unsolved")
    page.reload()
    assert solve(page, 1) != first
    press(page, "New puzzle")
    expect(page.get_by_role("status")).to_contain_text("solved every Easy puzzle")


def test_taps_cycle_and_a_right_click_dots(visit):
    page = visit()
    for content in ("star", "dot", "empty"):
        cell(page, 7).click()
        expect(cell(page, 7)).to_have_attribute(
            "aria-label", f"Row 2, column 2, region A, {content}"
        )
    cell(page, 9).click(button="right")
    assert (having(page, "star"), having(page, "dot")) == ([], [9])


def test_keys(visit):
    page = visit()
    for key in ("ArrowDown", "ArrowDown", "ArrowUp", "ArrowRight", "ArrowRight", "ArrowLeft"):
        page.keyboard.press(key)
    expect(cell(page, 7)).to_be_focused()
    keys = {
        "S": "star",
        "d": "dot",
        "Backspace": "empty",
        "Space": "star",
        " ": "dot",
        "Control+z": "star",
    }
    for key, content in keys.items():
        page.keyboard.press(key)
        expect(cell(page, 7)).to_have_attribute("aria-label", re.compile(f"{content}$"))
    assert page.locator('[role=gridcell][tabindex="0"]').count() == 1


@pytest.mark.parametrize(
    "pair", [(1, 8), (0, 4), (2, 32), (0, 19)], ids=["touch", "row", "column", "region"]
)
def test_stars_that_break_a_rule_turn_red_and_gain_a_ring(visit, pair):
    page = visit()
    for index in (*pair, 29):
        cell(page, index).click()
    assert having(page, "conflict") == list(pair)
    style = "c => [getComputedStyle(c).color, getComputedStyle(c, '::after').borderTopStyle]"
    assert cell(page, pair[0]).evaluate(style) == ["rgb(184, 15, 36)", "solid"]
    assert cell(page, 29).evaluate(style) == ["rgb(32, 36, 44)", "none"]


@pytest.mark.parametrize(("motion", "animation"), [("no-preference", "flash"), ("reduce", "none")])
def test_filled_units_flash(visit, motion, animation):
    page = visit(reduced_motion=motion)
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 60)
    cell(page, 8).click()
    assert having(page, "flash") == sorted({*range(6, 12), *range(2, 36, 6)})
    assert cell(page, 2).evaluate("c => getComputedStyle(c).animationName") == animation
    page.clock.run_for(1000)
    assert having(page, "flash") == []


def test_undo_redo_restart_and_reload(visit):
    page = visit()
    for index in (4, 8, 8):
        cell(page, index).click()
    page.clock.fast_forward(125_000)
    press(page, "Restart")
    assert having(page, "star") == []
    press(page, "Undo")
    page.reload()
    assert (having(page, "star"), having(page, "dot")) == ([4], [8])
    expect(page.get_by_role("timer")).to_have_text(re.compile(r"2:\d\d"))
    for stars in ([4, 8], [4], []):
        press(page, "Undo")
        assert having(page, "star") == stars
    expect(page.get_by_role("button", name="Undo")).to_be_disabled()
    press(page, "Redo")
    assert having(page, "star") == [4]


@pytest.mark.parametrize("how", ["mouse", "touch"])
def test_a_drag_dots_many_cells_as_one_step(visit, how):
    page = visit(**(PHONE if how == "touch" else {}))
    cell(page, 8).click()
    points = [centre(page, index) for index in (6, 7, 11)]
    if how == "mouse":
        page.mouse.move(*points[0])
        page.mouse.down()
        for point in points[1:]:
            page.mouse.move(*point)
        page.mouse.up()
    else:
        session = page.context.new_cdp_session(page)
        for kind, (x, y) in zip(("touchStart", "touchMove", "touchMove"), points, strict=True):
            session.send(
                "Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]}
            )
        session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    expect(page.locator(".cell.dot")).to_have_count(5)
    assert (having(page, "star"), having(page, "dot")) == ([8], [6, 7, 9, 10, 11])
    page.keyboard.press("u")
    assert (having(page, "star"), having(page, "dot")) == ([8], [])


def test_auto_dot_is_off_at_first_and_follows_the_stars(visit):
    page = visit()
    cell(page, 31).click()
    assert having(page, "auto") == []
    page.get_by_role("switch", name="Auto-dot").check()
    assert having(page, "auto") == [1, 7, 13, 19, 24, 25, 26, 30, 32, 33, 34, 35]
    press(page, "Undo")
    assert having(page, "auto") == []


def test_the_timer_pauses_while_the_tab_is_hidden(visit):
    page = visit()
    for hidden in ("true", "false"):
        page.evaluate(
            f"Object.defineProperty(document, 'hidden', {{value: {hidden}, configurable: true}});"
            "document.dispatchEvent(new Event('visibilitychange'))"
        )
        page.clock.fast_forward(600_000 if hidden == "true" else 60_000)
    expect(page.get_by_role("timer")).to_have_text(re.compile(r"^1:\d\d$"))


def test_a_version_1_save_still_opens_whole(visit):
    page = visit(script=saved((RELEASED / "save-v1.json").read_text()))
    assert (having(page, "star"), having(page, "dot")) == ([4], [0, 1])
    expect(page.get_by_role("timer")).to_have_text(re.compile(r"^3:\d\d$"))
    press(page, "Redo")
    assert having(page, "star") == [4, 8]


def test_the_released_save_still_opens_whole(visit):
    key, value = json.loads((RELEASED / "save.json").read_text()).values()
    script = f"localStorage.setItem({json.dumps(key)}, {json.dumps(json.dumps(value))})"
    page = visit([sb.loads(key.partition(":")[2])], script=script)
    assert (having(page, "star"), having(page, "dot")) == ([1], [0])
    expect(page.get_by_role("timer")).to_have_text(re.compile(r"^1:[2-5]\d$"))
    press(page, "Redo")
    assert having(page, "dot") == [0, 4, 5]


@pytest.mark.parametrize(
    "script",
    [
        saved("{torn"),
        saved('{"version":1,"moves":[[[99,1]],7],"played":2,"milliseconds":0}'),
        saved('{"version":2,"moves":[{"shades":[[0,9]]},null],"played":2,"milliseconds":0}'),
        saved('{"version":3}'),
        "Object.defineProperty(window, 'localStorage', {get() { throw new Error('blocked') }})",
        "Storage.prototype.setItem = () => { throw new Error('full') }",
    ],
    ids=["torn", "nonsense", "nonsense in version 2", "later", "blocked", "full"],
)
def test_bad_storage_does_not_stop_play(visit, script):
    page = visit(script=script)
    solve(page, 1)
    expect(page.get_by_role("status")).to_contain_text("Solved in")
    if '\\":3}' in script:
        assert page.evaluate("key => localStorage.getItem(key)", SAVE_KEY) == '{"version":3}'


def test_a_hint_gives_the_mistake_then_where_then_why_then_the_move(visit):
    page = visit()
    cell(page, 0).click()
    press(page, "Hint")
    expect(page.get_by_role("status")).to_contain_text("The star at r1c1 is wrong")
    press(page, "Remove")
    why = (
        "The open cells of region C all lie in row 1, so that region takes the star of that row. "
        "The rest of row 1 is empty."
    )
    for button, text in (("Hint", "Look at region C."), ("Why?", why)):
        press(page, button)
        expect(page.get_by_role("status")).to_have_text(text)
        assert having(page, "focus") == [3, 4]
    assert having(page, "dot") == having(page, "star") == []
    press(page, "Do it")
    assert (having(page, "dot"), having(page, "star")) == ([0, 1, 2, 5], [])


def test_hints_alone_win_an_expert_game(visit, four_levels):
    page = visit(four_levels)
    press(page, "Expert")
    page.evaluate(PRESS_HINT_TO_THE_END)
    expect(page.get_by_role("status")).to_contain_text("Solved in")


def test_a_title_stays_text(visit):
    title = "</script><script>throw 1</script><!-- {{script}} &amp;"
    page = visit(title=title)
    assert (page.title(), page.locator("h1").inner_text()) == (title, title)


def test_the_guide_has_six_tips_with_diagrams(visit):
    page = visit()
    press(page, "How to play")
    expect(page.get_by_role("dialog").get_by_role("img")).to_have_count(6)


def test_a_25x25_fits_a_phone_and_zooms(visit):
    page = visit([sb.generate_puzzle(size=25, difficulty="easy", seed=1)], **PHONE)
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    press(page, "Zoom")
    assert cell(page, 624).bounding_box()["width"] > 32
    cell(page, 624).tap()
    assert (having(page, "star"), page.evaluate("document.documentElement.scrollWidth")) == (
        [624],
        360,
    )


@pytest.mark.parametrize("scheme", ["light", "dark"])
@pytest.mark.parametrize("device", [{}, PHONE], ids=["desktop", "phone"])
def test_axe_finds_nothing_serious(visit, four_levels, scheme, device):
    axe = ROOT / "node_modules/axe-core/axe.min.js"
    need(axe.exists(), "axe-core from npm")
    page = visit(four_levels, color_scheme=scheme, **device)
    page.evaluate(axe.read_text(encoding="utf-8"))
    for button in ("Hard", "Tools", "Try", "Hint", "Puzzles", "Close", "How to play"):
        press(page, button)
        violations = page.evaluate("axe.run()")["violations"]
        assert [v for v in violations if v["impact"] in ("serious", "critical")] == []


def test_a_red_star_flashes_nothing(visit):
    page = visit()
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 60)
    cell(page, 1).click()
    page.clock.run_for(1000)
    cell(page, 8).click()
    assert (having(page, "conflict"), having(page, "flash")) == ([1, 8], [])


def test_a_tap_counts_after_a_swipe_and_when_it_slides(visit):
    page = visit(**PHONE)
    touch(page, *(centre(page, index) for index in range(6, 12)))
    touch(page, centre(page, 20))
    box = cell(page, 33).bounding_box()
    touch(page, *((box["x"] + box["width"] + slide, box["y"] + 9) for slide in (-2, 2)))
    assert (having(page, "star"), having(page, "dot")) == ([20, 33], list(range(6, 12)))


def test_keys_work_after_new_puzzle_and_on_a_cyrillic_layout(visit, four_levels):
    page = visit(four_levels)
    press(page, "New puzzle")
    page.keyboard.press("Space")
    page.keyboard.press("ArrowDown")
    page.evaluate("dispatchEvent(new KeyboardEvent('keydown', {key: 'ы', code: 'KeyS'}))")
    assert having(page, "star") == [0, 7]
    expect(page.locator("#position")).to_contain_text("2 of 8")


def test_plain_turns_the_colours_off_and_auto_dots_are_in_full_ink(visit):
    page = visit()
    page.get_by_role("switch", name="B/W").check()
    page.get_by_role("switch", name="Auto-dot").check()
    cell(page, 31).click()
    page.reload()
    assert (
        len(
            set(
                page.eval_on_selector_all(
                    ".cell", "all => all.map(c => getComputedStyle(c).backgroundColor)"
                )
            )
        )
        == 1
    )
    style = "c => ['opacity', 'borderTopColor'].map(name => getComputedStyle(c, '::after')[name])"
    assert cell(page, 1).evaluate(style) == ["1", "rgb(32, 36, 44)"]


def test_a_flash_shows_in_black_and_white_and_with_a_red_star_elsewhere(visit):
    page = visit()
    page.get_by_role("switch", name="B/W").check()
    for index in (0, 1):
        cell(page, index).click()
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 60)
    cell(page, 29).click()
    assert {24, 5} <= set(having(page, "flash"))
    at_its_height = """c => {
      c.classList.remove("flash"); c.offsetWidth; c.classList.add("flash");
      c.getAnimations()[0].currentTime = 200;
      return getComputedStyle(c).backgroundColor }"""
    red, _, blue = map(float, re.findall(r"[\d.]+", cell(page, 24).evaluate(at_its_height))[:3])
    assert red != blue
