"""The editor in a browser."""

import shutil

import pytest
from editing import THEME_LINE, drag_on, draw_theme, middles
from helpers import ROOT, UNIQUE, need, region_cells, stripes, wait_until
from pages import PHONE, cell, centre, having, press, touch
from playwright.sync_api import expect

import starbattle as sb
from starbattle.board.looks import has_symmetry
from starbattle.editor.server import serving
from starbattle.editor.state import Editor

LINE = sb.dumps(UNIQUE)
EMPTY = "6x1." + "-" * 36
expect.set_options(timeout=60_000)


@pytest.fixture
def visit(browser):
    """Opens an address. Any error in a script fails the test."""
    faults, contexts = [], []

    def open_page(address, **options):
        contexts.append(browser.new_context(**options))
        page = contexts[-1].new_page()
        page.on("pageerror", faults.append)
        page.goto(address)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture
def path(tmp_path):
    return tmp_path / "board.txt"


@pytest.fixture
def edit(visit, serve, path):
    def open_line(line=EMPTY, **options):
        path.write_text(line)
        return visit(serve(path), **options)

    return open_line


def line_on(page):
    return page.input_value("#draft-text")


def rows_on(page):
    cells = line_on(page).partition(".")[2]
    return [cells[start : start + 6] for start in range(0, 36, 6)]


def check_themed(link):
    board, draft = sb.loads(link), sb.loads(THEME_LINE)
    assert (board.size, board.stars, sb.prove(board).verdict) == (10, 2, "unique")
    for place in ((0, 0), (3, 3), (9, 9)):
        assert region_cells(board, place) == region_cells(draft, place)


def test_a_themed_puzzle_goes_from_an_empty_board_to_a_link_by_mouse(visit, serve):
    page = visit(serve())
    draw_theme(page.click, lambda points: drag_on(page, points))
    assert line_on(page) == THEME_LINE
    expect(page.locator("#verdict")).to_have_text("More than 1000 solutions.")
    press(page, "Finish")
    expect(page.locator("#offers button")).to_have_count(4)
    page.click("#offers button")
    expect(page.locator("#verdict")).to_have_text("1 solution.")
    press(page, "Copy Penpa+")
    expect(page.locator("#shared")).to_be_visible()
    check_themed(page.input_value("#shared"))
    with page.expect_popup() as game:
        press(page, "Play")
    expect(game.value.get_by_role("gridcell")).to_have_count(100)
    press(page, "Undo")
    assert (line_on(page), page.is_visible("#shared")) == (THEME_LINE, False)


@pytest.mark.slow
def test_the_same_in_firefox(serve, tmp_path):
    from marionette_driver import By
    from marionette_driver.marionette import Marionette

    firefox = shutil.which("firefox-esr") or shutil.which("firefox")
    need(firefox, "Firefox")

    def find(selector):
        return window.find_element(By.CSS_SELECTOR, selector)

    def drag(points):
        box, mouse = find("#board").rect, window.actions.sequence("pointer", "mouse")
        for number, (row, column) in enumerate(points):
            x, y = box["x"] + column * box["width"] / 10, box["y"] + row * box["height"] / 10
            mouse.pointer_move(round(x), round(y))
            if number == 0:
                mouse.pointer_down()
        mouse.pointer_up().perform()

    window = Marionette(
        bin=firefox, headless=True, port=0, gecko_log=str(tmp_path / "log"), workspace=str(tmp_path)
    )
    try:
        window.start_session()
        window.timeout.implicit = 60
        window.navigate(serve())
        draw_theme(lambda selector: find(selector).click(), drag)
        for selector in ("#finish", "#offers button", "#copy-url"):
            find(selector).click()
        check_themed(find("#shared:not([hidden])").get_property("value"))
    finally:
        window.cleanup()


def test_walls_close_regions_off_and_a_gap_joins_them(edit):
    page = edit()
    press(page, "Walls")
    drag_on(page, [(0, 2), (2, 2)])
    assert line_on(page) == EMPTY
    drag_on(page, [(2, 2), (2, 0)])
    drag_on(page, [(0, 3), (2, 3), (2, 2)])
    assert rows_on(page)[:3] == ["AAB---", "AAB---", "------"]
    drag_on(page, [(0.5, 2)])
    assert rows_on(page)[:2] == ["AAA---", "AAA---"]
    drag_on(page, [(0.5, 2)])  # The other half of that wall has stayed.
    assert rows_on(page)[:2] == ["AAB---", "AAB---"]


@pytest.mark.parametrize("symmetry", ["half-turn", "quarter-turn", "diagonal"])
def test_a_symmetry_draws_each_strokes_images(edit, symmetry):
    page = edit("8x1." + "-" * 64)
    page.select_option("#symmetry", symmetry)
    drag_on(page, middles([(0, 2), (0, 4)]))
    drag_on(page, middles([(1, 4)]))
    press(page, "Region H")
    drag_on(page, middles([(3, 3)]))
    press(page, "Void")
    drag_on(page, middles([(2, 1)]))
    board = sb.loads(line_on(page))
    assert has_symmetry(board, symmetry)
    assert region_cells(board, (0, 2)) == {(0, 2), (0, 3), (0, 4), (1, 4)}
    for _ in range(4):
        press(page, "Undo")
    assert set(line_on(page)[4:]) == {"-"}


def test_the_keyboard_does_it_all(edit, path):
    page = edit()
    cell(page, 0).focus()
    keys = "c Shift+ArrowRight * ! ArrowDown @ ArrowDown b Control+z Control+y Delete Control+s"
    for key in keys.split():
        page.keyboard.press(key)
    assert cell(page, 1).get_attribute("aria-label").endswith("region C, locked, given star")
    expect(page.locator("#file-name")).to_have_text("board.txt, saved")
    assert path.read_text() == "6x1.CC*-----@" + "-" * 28 + "\n"
    press(page, "Walls")
    cell(page, 35).focus()
    for key in ("Shift+ArrowUp", "Shift+ArrowLeft"):
        page.keyboard.press(key)
    assert line_on(page)[-2:] == "-A"


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_fingers_draw_on_a_phone_and_axe_finds_nothing(edit, scheme):
    page = edit(**PHONE, color_scheme=scheme)
    touch(page, centre(page, 0), centre(page, 2), centre(page, 8))
    press(page, "Walls")
    half = cell(page, 0).bounding_box()["width"] / 2
    corners = [centre(page, each) for each in (23, 22, 34)]
    touch(
        page,
        *[(x + half * way, y + half) for (x, y), way in zip(corners, (1, -1, -1), strict=True)],
    )
    assert rows_on(page) == ["AAA---", "--A---", "------", "------", "----BB", "----BB"]
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["viewport"]["width"]
    axe = ROOT / "node_modules/axe-core/axe.min.js"
    need(axe.exists(), "axe-core from npm")
    page.evaluate(axe.read_text(encoding="utf-8"))
    assert [each["id"] for each in page.evaluate("axe.run()")["violations"]] == []


def test_solutions_and_steps_are_flipped_through(edit):
    page, seen = edit(sb.dumps(stripes(4))), []
    for _ in range(2):
        press(page, "Next solution")
        seen.append(having(page, "star"))
    assert seen == [[1, 7, 8, 14], [2, 4, 11, 13]]
    press(page, "Open")
    page.fill("#pasted", sb.dumps(UNIQUE, "url"))
    press(page, "Open this text")
    expect(page.locator("#rating")).to_contain_text(sb.rate(UNIQUE).difficulty.title())
    press(page, "Next step")
    assert page.inner_text("#step-text") == sb.explain(UNIQUE)[0].text


def test_a_warning_marks_its_cells_until_it_is_mended(edit):
    page = edit("6x1.AA---A" + "-" * 30)
    expect(page.locator("#warnings li")).to_contain_text("egion A")
    assert having(page, "warned") == [5]
    cell(page, 5).click(button="right")
    page.wait_for_selector("[data-state=done]")
    assert (page.inner_text("#warnings"), having(page, "warned")) == ("", [])


def test_drawing_goes_on_and_an_old_answer_is_never_shown(edit):
    page, held = edit(LINE), []
    expect(page.locator("#verdict")).to_have_text("1 solution.")
    page.route("**/analysis*", lambda route: held.append((route, route.fetch())))
    cell(page, 2).click()
    assert (rows_on(page)[0], page.inner_text("#verdict")) == ("AAACCD", "")
    assert having(page, "star") == []
    wait_until(lambda: page.title() and held)
    press(page, "Clear")
    held[0][0].fulfill(response=held[0][1])
    wait_until(lambda: page.title() and len(held) == 2)
    assert page.inner_text("#verdict") == ""
    press(page, "Stop")
    page.unroute("**/analysis*")
    press(page, "Try again")
    expect(page.locator("#verdict")).to_have_text("90 solutions.")


def test_a_draft_outlives_a_reload_and_a_closed_tab(edit, visit):
    page = edit()
    with page.expect_response(lambda answer: '"unsaved":"6x1.A' in str(answer.request.post_data)):
        cell(page, 0).click()
    drawn, address = line_on(page), page.url
    page.reload()
    assert line_on(page) == drawn != EMPTY
    page.close()
    assert line_on(visit(address)) == drawn
    (page := page.context.new_page()).goto(address)
    assert line_on(page) == drawn
    press(page, "Undo")
    assert line_on(page) == EMPTY


def test_both_boards_outlive_a_change_from_outside(edit, path):
    page = edit()
    cell(page, 0).click()
    drawn = line_on(page)
    path.write_text(LINE)
    page.reload()
    press(page, "Save")
    expect(page.locator("#file-status")).to_contain_text("changed from outside")
    assert (line_on(page), path.read_text()) == (drawn, LINE)
    press(page, "Open the file's board")
    expect(page.locator("#draft-text")).to_have_value(LINE)
    press(page, "Undo")
    press(page, "Save")
    expect(page.locator("#file-name")).to_have_text("board.txt, saved")
    assert path.read_text().strip() == drawn


def test_without_its_server_the_page_gives_the_text_and_the_next_run_has_the_draft(visit):
    with serving(Editor(None), 0) as address:
        page = visit(address)
    cell(page, 0).click()
    expect(page.locator("#draft-text")).to_be_visible()
    assert line_on(page) == "10x2.A" + "-" * 99
    with serving(Editor(None), int(address.split(":")[2].split("/")[0])) as address:
        (later := page.context.new_page()).goto(address)
        assert line_on(later) == line_on(page)


def test_a_paste_or_a_chosen_file_opens_a_board_and_nonsense_changes_nothing(edit, tmp_path):
    page = edit(permissions=["clipboard-read", "clipboard-write"])
    for text, said in (("Dear Sir", "what you opened"), (sb.dumps(UNIQUE, "sbn"), "Opened")):
        assert line_on(page) == EMPTY
        page.evaluate("text => navigator.clipboard.writeText(text)", text)
        page.keyboard.press("Control+v")
        expect(page.locator("#file-status")).to_contain_text(said, ignore_case=True)
    assert line_on(page) == LINE
    with page.expect_download() as picture:
        press(page, "Download SVG")
    assert picture.value.path().read_text() == sb.to_svg(UNIQUE)
    (tmp_path / "other.txt").write_text(other := sb.dumps(stripes(5)))
    page.set_input_files("#chosen-file", tmp_path / "other.txt")
    expect(page.locator("#draft-text")).to_have_value(other)
    press(page, "Copy line")
    expect(page.locator("#share-status")).to_have_text("Copied.")
    assert page.evaluate("navigator.clipboard.readText()") == other


def drop_text(page, text):
    data = page.evaluate_handle("new DataTransfer()")
    data.evaluate("(data, text) => data.setData('text/plain', text)", text)
    page.dispatch_event("#board", "drop", {"dataTransfer": data})


def test_dropped_text_is_opened_and_a_refusal_goes_at_the_next_stroke(edit):
    page = edit()
    drop_text(page, "Dear Sir")
    expect(page.locator("#file-status")).to_contain_text("what you opened", ignore_case=True)
    cell(page, 0).click()
    assert page.inner_text("#file-status") == ""
    drop_text(page, sb.dumps(UNIQUE, "url"))
    expect(page.locator("#draft-text")).to_have_value(LINE)


def test_the_page_says_when_a_link_checks_no_answer(edit):
    page = edit(sb.dumps(stripes(4)))
    press(page, "Copy Penpa+")
    expect(page.locator("#share-status")).to_contain_text("checks no answer")
