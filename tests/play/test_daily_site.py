"""Plays the site of `starbattle site` from a web server, with a moved clock."""

import datetime
import functools
import http.server
import re
import threading

import pytest
from helpers import ROOT, need, run
from pages import PHONE, PRESS_HINT_TO_THE_END, cell, having, shown_board
from playwright.sync_api import expect

import starbattle as sb

TITLE = "Stars <b>& more</b>"
# Berlin's clocks go forward early on Sunday 28 March 2027. No puzzle is published on 1 April.
FIRST, SKIPPED, LAST = "2027-03-26", "2027-04-01", "2027-04-03"


class QuietHandler(http.server.SimpleHTTPRequestHandler):
    def log_message(self, *arguments):
        pass


@pytest.fixture(scope="module")
def puzzles():
    days = (sb.generate_calendar(FIRST, 10, size=size, seed=1, workers=1) for size in (7, 8))
    return [{day.label: day for day in each if day.label != SKIPPED} for each in days]


@pytest.fixture(scope="module")
def folder(puzzles, tmp_path_factory):
    top = tmp_path_factory.mktemp("site")
    packs = [top / "small.jsonl", top / "large.jsonl"]
    for path, days in zip(packs, puzzles, strict=True):
        path.write_text(sb.dumps(list(days.values()), "jsonl"), encoding="utf-8")
    flags = "--until", LAST, "--title", TITLE
    assert run("site", *packs, "-o", top / "www/games/stars", *flags).returncode == 0
    assert run("site", packs[0], "-o", top / "www/de", *flags, "--language=de").returncode == 0
    return top / "www"


@pytest.fixture(scope="module")
def site(folder):
    handler = functools.partial(QuietHandler, directory=folder)
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/games/stars/"
        server.shutdown()


@pytest.fixture
def open_at(browser, site):
    """Opens an address at a time. Any console error, such as a missing file, fails the test."""
    faults, contexts = [], []

    def open_page(time, address=site, zone="Europe/Berlin", **options):
        contexts.append(browser.new_context(timezone_id=zone, **options))
        page = contexts[-1].new_page()
        page.on("pageerror", faults.append)
        page.on("console", lambda message: message.type == "error" and faults.append(message.text))
        page.clock.install(time=datetime.datetime.fromisoformat(time))
        page.goto(address)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []


def set_clock(page, time):
    page.clock.set_system_time(datetime.datetime.fromisoformat(time))
    page.clock.run_for(1500)


def shows(page, puzzle):
    date = datetime.date.fromisoformat(puzzle.label)
    expect(page.locator("#position")).to_contain_text(f"{date.day} {date:%b} 2027")
    expect(page.get_by_role("gridcell")).to_have_count(puzzle.board.size**2)
    assert shown_board(page, 1) == puzzle.board


def place(page, puzzle, stars=slice(None)):
    for row, column in puzzle.solution[stars]:
        cell(page, row * puzzle.board.size + column).click()


def has_streak(page, text):
    expect(page.locator("#streak")).to_have_text(f"Streak: {text}")


def test_a_streak_grows_across_midnight_and_summer_time_and_then_breaks(open_at, puzzles, site):
    saturday, sunday, monday, tuesday, wednesday = list(puzzles[0].values())[1:6]
    page = open_at("2027-03-27T23:50+01:00")
    shows(page, saturday)
    has_streak(page, "0 days")
    place(page, saturday)
    has_streak(page, "1 day")

    set_clock(page, "2027-03-28T00:00:01+01:00")  # It is still Saturday in UTC.
    shows(page, sunday)
    has_streak(page, "1 day")
    place(page, sunday)
    has_streak(page, "2 days")
    set_clock(page, "2027-03-28T23:59+02:00")
    shows(page, sunday)

    set_clock(page, "2027-03-29T00:00:01+02:00")  # Sunday had 23 hours.
    shows(page, monday)
    place(page, monday)
    has_streak(page, "3 days")

    set_clock(page, "2027-03-30T23:59+02:00")
    shows(page, tuesday)
    has_streak(page, "3 days")
    set_clock(page, "2027-03-31T00:00:01+02:00")
    shows(page, wednesday)
    has_streak(page, "0 days")
    assert page.url == site

    page.get_by_role("link", name="Archive").click()
    page.get_by_role("link", name="30 Mar 2027, 7\u00d77").click()
    place(page, tuesday)
    expect(page.locator("#message")).to_contain_text("Solved")
    has_streak(page, "0 days")
    page.get_by_role("link", name="Today").click()
    shows(page, wednesday)
    place(page, wednesday)
    has_streak(page, "1 day")

    page.get_by_role("link", name="Archive").click()
    expect(page.locator("#records")).to_contain_text("Longest streak: 3 days")
    solved = page.locator("a.solved").evaluate_all("all => all.map(a => a.href)")
    assert solved == [f"{site}2027-03-{day}/7x7.html" for day in range(27, 32)]
    expect(page.get_by_role("button", name="Later month")).to_be_disabled()


def test_a_game_goes_on_past_midnight_and_a_day_off_breaks_no_streak(open_at, puzzles):
    wednesday, friday = puzzles[0]["2027-03-31"], puzzles[1]["2027-04-02"]
    page = open_at("2027-03-31T23:58+02:00")
    place(page, wednesday, slice(2))
    expect(page.get_by_role("link", name="Today")).to_be_hidden()
    set_clock(page, "2027-04-01T00:01+02:00")
    place(page, wednesday, slice(2, None))
    has_streak(page, "1 day")
    page.get_by_role("link", name="Today").click()
    expect(page.locator("#message")).to_have_text(
        "There is no puzzle for today. Here is the one for 31 Mar 2027."
    )
    assert len(having(page, "star")) == 7
    set_clock(page, "2027-04-02T08:00+02:00")
    shows(page, puzzles[0]["2027-04-02"])
    expect(page.locator("#best")).to_be_visible()
    page.get_by_role("link", name="8\u00d78").click()
    shows(page, friday)
    page.evaluate(PRESS_HINT_TO_THE_END)
    has_streak(page, "2 days")
    expect(page.locator("#best")).to_have_count(0)
    page.get_by_role("link", name="Archive").click()
    expect(page.locator("#days a")).to_have_count(2)
    page.get_by_role("button", name="Earlier month").click()
    expect(page.locator("#days a")).to_have_count(12)


@pytest.mark.parametrize(
    ("time", "zone", "date", "is_today"),
    [
        ("2027-03-28T10:30Z", "Pacific/Kiritimati", "2027-03-29", True),
        ("2027-03-28T10:30Z", "Pacific/Pago_Pago", "2027-03-27", True),
        ("2027-06-01T12:00Z", "UTC", LAST, False),
        ("2027-03-25T12:00Z", "UTC", FIRST, False),
    ],
)
def test_the_front_page_goes_by_the_players_date(open_at, puzzles, time, zone, date, is_today):
    page = open_at(time, zone=zone)
    shows(page, puzzles[0][date])
    assert ("no puzzle for today" in page.inner_text("#message")) != is_today


def test_the_share_line_has_the_days_address_and_no_spoiler(open_at, puzzles, site):
    page = open_at("2027-03-29T12:00Z")
    place(page, puzzles[0]["2027-03-29"])
    line = re.sub(r"\d+:\d\d,", "TIME,", page.input_value("#result"))
    assert line == f"{TITLE}, 29 Mar 2027, 7\u00d77: TIME, 0 hints. {site}2027-03-29/7x7.html"
    assert page.inner_text("h1") == TITLE


def test_a_site_opens_from_disk_in_its_language_with_damaged_results(open_at, folder):
    page = open_at("2027-03-29T12:00Z", (folder / "de/index.html").as_uri())
    page.evaluate(
        """() => localStorage.setItem(`starbattle:site:${new URL("./", location).pathname}`,
          '{"version":1,"results":{"a":null,"2027-03-28/7x7":{"onTime":true,"hints":"x"}}}')"""
    )
    page.reload()
    expect(page.locator("#position")).to_contain_text("29. März 2027")
    expect(page.locator("#streak")).to_have_text("Serie: 0 Tage")


@pytest.mark.parametrize("width", [340, 1000])
def test_the_manuals_host_page_hears_the_height_and_the_win(open_at, puzzles, site, folder, width):
    manual = (ROOT / "docs/daily.md").read_text(encoding="utf-8")
    [host] = re.findall(r"```html\n(.*?)```", manual, re.S)
    recording = "<script>heard = []; addEventListener('message', e => heard.push(e.data))</script>"
    (folder / "host.html").write_text(
        f'<!doctype html><link rel="icon" href="data:,">{recording}'
        + host.replace("https://example.com/stars/", site)
    )
    address = site.replace("games/stars/", "host.html")
    page = open_at("2027-03-29T12:00Z", address, viewport={"width": width, "height": 1000})
    frame = page.frames[1]
    fits = "innerHeight > 300 && innerHeight == document.documentElement.scrollHeight"
    frame.wait_for_function(fits)
    assert cell(frame, 0).bounding_box()["width"] > 35
    place(frame, puzzles[0]["2027-03-29"])
    frame.goto(site)
    frame.get_by_role("link", name="Archive").click()
    frame.wait_for_function(f"document.body.className == 'archive' && {fits}")
    frame.wait_for_function("Math.abs(document.body.offsetHeight - innerHeight) <= 1")
    [win] = [each for each in page.evaluate("heard") if each["type"] == "starbattle:solved"]
    assert win.pop("milliseconds") > 0
    expected = {"date": "2027-03-29", "size": 7, "stars": 1, "hints": 0, "first": True, "streak": 1}
    assert win == {"type": "starbattle:solved", **expected}


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_a_phone_does_not_scroll_sideways_and_axe_finds_nothing(open_at, puzzles, scheme):
    axe = ROOT / "node_modules/axe-core/axe.min.js"
    need(axe.exists(), "axe-core from npm")
    page = open_at("2027-03-29T12:00Z", color_scheme=scheme, **PHONE)
    place(page, puzzles[0]["2027-03-29"])
    for link in ("Archive", "Today"):
        page.evaluate(axe.read_text(encoding="utf-8"))
        violations = page.evaluate("axe.run()")["violations"]
        assert [v for v in violations if v["impact"] in ("serious", "critical")] == []
        assert page.evaluate("document.documentElement.scrollWidth") == PHONE["viewport"]["width"]
        page.get_by_role("link", name=link).click()
        page.wait_for_load_state()
