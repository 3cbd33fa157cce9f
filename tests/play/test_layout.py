import functools
import io
import json
import re

import numpy as np
import pypdfium2
import pytest
from helpers import ROOT, run
from pages import PHONE, cell, double_tap, having, press, saved, solve
from pictured import pictured_puzzle
from PIL import Image
from playwright.sync_api import expect

import starbattle as sb

SCREENS = [(1366, 650), (360, 560), (640, 360)]
SMALLEST_SCREENS = [(320, 568), (360, 560), (640, 280)]
FULL_STORAGE = "Storage.prototype.setItem = () => { throw new Error('full') }"
IS_CUT = "n => n.scrollWidth > n.clientWidth + 1 || n.scrollHeight > n.clientHeight + 3"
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
    assert is_within(
        page, "main button:not([hidden], #copy, #toolbar *), #words, .cell", (0, 0, *screen)
    )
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
    for part in page.locator("h1, #position, #rule, footer, button:visible").all():
        assert not part.evaluate(IS_CUT), part.inner_text()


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


def zoomed_phone(visit):
    page = visit([puzzle_of(14)], **{**PHONE, "viewport": {"width": 360, "height": 560}})
    press(page, "Zoom")
    return page


def press_hint_until(page, condition):
    assert page.evaluate(
        f"""() => {{ const $ = (selector) => document.querySelector(selector);
          for (let n = 0; n < 300; n++) {{ $("#hint").click(); if ({condition}) return true }} }}"""
    )


def test_the_view_never_moves_under_a_finger(visit):
    page = zoomed_phone(visit)
    press_hint_until(page, "$('.cell.target') && $('.cell').offsetWidth < 30")
    before = page.evaluate(BOXES, "#board")
    dots, targets = having(page, "dot"), having(page, "target")
    for target in targets:
        double_tap(page, cell(page, target))
        assert page.evaluate(BOXES, "#board") == before
    assert having(page, "dot") == sorted(dots + targets)
    press(page, "Zoom")
    page.locator("#viewport").evaluate("view => view.scrollTo(18, 18)")
    before, view = page.evaluate(BOXES, "#board"), page.locator("#viewport").bounding_box()
    page.touchscreen.tap(view["x"] + 20, view["y"] + 20)
    assert page.evaluate(BOXES, "#board") == before


def test_zoom_enlarges_a_hint_that_spans_a_line(visit):
    page = zoomed_phone(visit)
    press_hint_until(page, "$('.cell.target') && $('.cell').offsetWidth < 30")
    press(page, "Zoom")
    assert cell(page, 0).bounding_box()["width"] > 32
    assert any(
        is_within(page, f'[data-cell="{target}"]', page.evaluate(BOXES, "#viewport")[0])
        for target in having(page, "target")
    )


def test_a_hint_that_is_too_long_has_a_button_that_scrolls_it(visit):
    page = zoomed_phone(visit)
    page.add_style_tag(content="#message { font-size: 2em !important }")
    expect(page.locator("#more")).to_be_hidden()
    press_hint_until(page, "$('#words').scrollHeight > $('#words').clientHeight + 9")
    expect(page.locator("#more")).to_be_in_viewport(ratio=0.99)
    expect(page.locator("#more")).to_have_text("↓")
    press(page, "Scroll the text")
    assert page.locator("#words").evaluate("words => words.scrollTop") > 0


def assert_in_plain_sight(page, selector):
    is_on_top = """node => { const {left, top, right, bottom} = node.getBoundingClientRect();
      return [top + 3, bottom - 3].every((y) =>
        node.contains(document.elementFromPoint((left + right) / 2, y))) }"""
    assert page.locator(selector).count()
    for part in page.locator(selector).all():
        assert part.evaluate(is_on_top) and not part.evaluate(IS_CUT), part.inner_text()


@pytest.mark.parametrize("screen", SMALLEST_SCREENS, ids=str)
def test_a_win_and_the_warning_hide_nothing(visit, four_levels, screen):
    viewport = dict(zip(("width", "height"), screen, strict=True))
    page = visit(four_levels, script=FULL_STORAGE, viewport=viewport)
    board = page.evaluate(BOXES, "#board")
    cell(page, 48).click(button="right")
    assert page.evaluate(BOXES, "#board") == board
    assert_in_plain_sight(page, "#warning, #levels button, #next, .cell:last-child")
    page.keyboard.press("u")
    solve(page, 1)
    assert_in_plain_sight(page, "#warning, #levels button, #next, #message, #copy")


@pytest.mark.parametrize("language", ["en", "de", "es"])
def test_a_short_phone_keeps_its_levels_beside_the_tools_and_a_note(visit, tmp_path, language):
    flags = "--count=1", "--seed=1", "--language", language
    assert run("play", *flags, "-o", tmp_path / "game.html").returncode == 0
    page = visit(tmp_path / "game.html", script=FULL_STORAGE)
    for width, height in [(320, 568), (360, 560), (500, 594)]:
        page.set_viewport_size({"width": width, "height": height})
        board = page.evaluate(BOXES, "#board")
        page.keyboard.press("t")
        assert_in_plain_sight(page, "#warning, #toolbar button:visible, #levels button, #next")
        assert page.evaluate(BOXES, "#board") == board
        page.locator("#next").press("Enter")  # The level has no other puzzle, and a note says so.
        assert_in_plain_sight(page, "#message, #dismiss, #levels button, #next")
        assert page.evaluate(BOXES, "#board") == board
    page.locator("#levels button").nth(1).click()
    expect(page.locator("#position")).to_contain_text(re.compile(r"^2\D+4"))


@pytest.mark.parametrize("language", ["de", "es"])
@pytest.mark.parametrize("screen", SMALLEST_SCREENS, ids=str)
def test_the_longest_rule_and_the_tools_are_whole(visit, screen, language):
    viewport = dict(zip(("width", "height"), screen, strict=True))
    page = visit([pictured_puzzle("repeated colours")], language=language, viewport=viewport)
    board = page.evaluate(BOXES, "#board")
    assert_in_plain_sight(page, "#rule, #tools, #zoom, #timer")
    page.keyboard.press("t")
    assert_in_plain_sight(page, "#toolbar button")
    assert page.evaluate(BOXES, "#board") == board


def test_a_long_time_stays_inside_its_entry(visit):
    save = {"version": 1, "moves": [], "played": 0, "milliseconds": 0, "everSolved": True}
    script = saved(json.dumps({**save, "best": 100 * 3_600_000}))
    page = visit(script=script, language="es", **PHONE)
    page.locator("#choose").click()
    expect(page.locator("#entries")).to_contain_text("6000:00")
    assert_in_plain_sight(page, "#entries button")


def test_a_hint_shows_on_every_colour_and_on_the_sea(visit):
    page = visit([pictured_puzzle("islands")], color_scheme="light")
    page.keyboard.press("h")
    pictures = []
    for is_lit in (False, True):
        script = "(all, isLit) => all.forEach((c) => c.classList.toggle('focus', isLit))"
        page.eval_on_selector_all(".cell", script, is_lit)
        picture = Image.open(io.BytesIO(page.locator("#board").screenshot())).convert("RGB")
        pictures.append(np.array(picture.resize((8, 8), Image.Resampling.NEAREST), dtype=int))
    assert np.abs(pictures[0] - pictures[1]).max(axis=2).min() >= 30


@pytest.mark.parametrize("kind", ["shapeless", "repeated colours"])
def test_a_printed_page_is_one_sheet_that_shows_the_whole_board(visit, tmp_path, kind):
    board = pictured_puzzle(kind).board
    page = visit([board], color_scheme="dark")
    if board.size > 12:
        press(page, "Zoom")
    [sheet] = pypdfium2.PdfDocument(page.pdf(print_background=False))
    for dpi in (72, 144):
        sheet.render(scale=dpi / 72).to_pil().save(tmp_path / "print.png")
        assert sb.load(tmp_path / "print.png", stars=board.stars) == [board], dpi
    words = " ".join(sheet.get_textpage().get_text_bounded().split())
    assert "never touch" in words and "Undo" not in words


def test_a_right_to_left_page_does_not_mirror_the_board(visit, tmp_path):
    entries = json.loads((ROOT / "starbattle/language/en.json").read_bytes())
    (tmp_path / "he.json").write_text(json.dumps({**entries, "locale": "he"}))
    page = visit(language=tmp_path / "he.json")
    undo, hint = (page.locator(part).bounding_box()["x"] for part in ("#undo", "#hint"))
    assert undo > hint
    for parts in ("#rows, #board", "#columns span", "[role=row]:first-child .cell"):
        lefts = [box[0] for box in page.evaluate(BOXES, parts)]
        assert lefts == sorted(lefts)
