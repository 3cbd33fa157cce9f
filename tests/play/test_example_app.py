"""The example of docs/apps.md, set up by that page's own commands."""

import contextlib
import json
import re
import shlex
import shutil
import subprocess
from urllib.parse import urlsplit

import pytest
from helpers import ROOT, need, run
from playwright.sync_api import expect

PAGE = (ROOT / "docs/apps.md").read_text(encoding="utf-8")


@pytest.fixture
def app(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    folder = shutil.copytree(ROOT / "examples/app", tmp_path / "examples/app")
    for command in re.search(r"```sh\n(.*?)```", PAGE, re.S)[1].splitlines():
        assert run(*shlex.split(command)[1:], "--force").returncode == 0
    return folder


@contextlib.contextmanager
def opened(browser, app):
    with browser.new_page() as page:
        page.route("**", lambda r: r.fulfill(path=app / urlsplit(r.request.url).path[1:]))
        page.goto("http://app.test/index.html")
        yield page


def test_it_shows_the_rule_and_what_hints_name_and_keeps_the_focus(browser, app):
    level = json.loads((app / "levels.json").read_bytes())["puzzles"][0]
    with opened(browser, app) as page:
        expect(page.locator("#rule")).to_contain_text("Setze einen Stern in jede Zeile")
        expect(page.locator("#board span")).to_have_text(["", *"12345", *"12345"])
        cells = page.locator("#board button")
        drawn = cells.evaluate_all("all => all.map((c) => getComputedStyle(c, '::before').content)")
        assert drawn == [f'"{"ABCDE"[region]}"' for row in level["regions"] for region in row]
        cells.nth(7).focus()
        for mark in ("★", "●", "", "★", "●", ""):
            page.keyboard.press("Enter")
            expect(cells.nth(7)).to_have_text(mark)
            expect(cells.nth(7)).to_be_focused()
        page.click("#hint")
        expect(page.locator("#text")).to_contain_text(re.compile(r"Region [A-E]\b"))


def test_it_can_be_played_by_hints_in_german(browser, app):
    with opened(browser, app) as page:
        page.locator("#board button").nth(0).click()
        page.locator("#board button").nth(1).click()
        expect(page.locator(".wrong")).to_have_count(2)
        for number in (1, 2):
            expect(page.locator("#title")).to_have_text(f"Rätsel {number}")
            said = []
            while len(said) < 50 and "Gelöst" not in "".join(said):
                page.click("#hint")
                said.append(page.inner_text("#text"))
            assert "Gelöst" in said[-1]
            assert all("Stern" in text for text in said)
            page.click("#next")


@pytest.mark.slow
def test_the_pages_javascript_runs_in_node(app):
    need(shutil.which("node"), "Node")
    shutil.copytree(app / "kit", "node_modules/starbattle")
    level = json.dumps(json.loads((app / "levels.json").read_bytes())["puzzles"][0])
    code = f"const level = {level};" + re.search(r"```js\n(.*?)```", PAGE, re.S)[1]
    printed = subprocess.check_output(["node", "--input-type=module"], input=code, encoding="utf-8")
    assert "Stern" in printed
    assert printed.endswith("[ [ 0, 0 ], [ 1, 1 ] ] true\n")
