"""The game in WebKit, the engine of every browser on an iPhone."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest
from helpers import UNIQUE, need, run
from selenium import webdriver
from selenium.webdriver.common.by import By
from selenium.webdriver.support.expected_conditions import staleness_of
from selenium.webdriver.support.wait import WebDriverWait

import starbattle as sb

pytestmark = pytest.mark.slow


@pytest.fixture
def display():
    """WebKit cannot run headless, so it gets a screen that nobody sees."""
    need(shutil.which("Xvfb"), "Xvfb")
    command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1280x1024x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield f":{int(server.stdout.readline())}"
        finally:
            server.terminate()


@pytest.fixture
def webkit(display, tmp_path):
    driver = shutil.which("WebKitWebDriver")
    program = next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser"), None)
    need(driver and program, "WebKit")
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(program)
    options.add_argument("--automation")
    env = {**os.environ, "DISPLAY": display, "GDK_BACKEND": "x11", "HOME": str(tmp_path)}
    with webdriver.WebKitGTK(options, webdriver.WebKitGTKService(driver, env=env)) as browser:
        yield browser


def test_marks_survive_a_reload_and_hints_win_the_game(webkit, tmp_path):
    def having(state):
        cells = webkit.find_elements(By.CSS_SELECTOR, f".cell.{state}")
        return [int(cell.get_dom_attribute("data-cell")) for cell in cells]

    def cell(index):
        """WebKit's driver can say that a page has loaded before the board is on it."""
        selector = f'.cell[data-cell="{index}"]'
        return wait.until(lambda _: webkit.find_element(By.CSS_SELECTOR, selector))

    wait = WebDriverWait(webkit, timeout=60, poll_frequency=0.1)
    page = tmp_path / "game.html"
    assert run("play", "-", "-o", page, input=sb.dumps(UNIQUE)).returncode == 0
    stars = [6 * row + column for row, column in sb.prove(UNIQUE).solutions[0]]
    empty = max(set(range(36)) - set(stars))

    webkit.get(page.as_uri())
    cell(stars[0]).click()
    webdriver.ActionChains(webkit).context_click(cell(empty)).perform()
    assert (having("star"), having("dot")) == ([stars[0]], [empty])
    before = cell(0)
    webkit.refresh()
    wait.until(staleness_of(before))
    assert cell(0).is_displayed()
    assert (having("star"), having("dot")) == ([stars[0]], [empty])

    hint = webkit.find_element(By.ID, "hint")
    for _ in range(200):
        if not hint.is_enabled():
            break
        hint.click()
    assert having("star") == stars
    assert webkit.find_element(By.ID, "message").text.startswith("Solved in")
