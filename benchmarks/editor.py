"""From the end of a stroke to its analysis on the editor's page, over the bare `analyse`.

The work is spread over three processes, so this one benchmark measures wall time.
"""

import re
import shutil
import statistics
import subprocess
import sys
import time
from collections.abc import Iterator

import numpy as np
from common import table, warm_up
from playwright.sync_api import Page, sync_playwright

import starbattle as sb
from starbattle.board.grid import FREE

SEEDS = 4
# The clock stops when the verdict and the marks are in the page, and it has been laid out.
TIME_THE_NEXT_STROKE = """() => {
  window.timed = new Promise((resolve) => {
    let start;
    addEventListener("pointerup", () => (start = performance.now()), { capture: true, once: true });
    const panel = document.getElementById("analysis");
    const isShown = () => panel.dataset.state === "done" && panel.offsetHeight;
    new MutationObserver(() => isShown() && resolve(performance.now() - start))
      .observe(panel, { attributes: true });
  });
}"""


def drafts() -> Iterator[tuple[int, sb.Board]]:
    """Hard 10x10s as they are drawn, region by region."""
    for seed in range(SEEDS):
        board = sb.generate_puzzle(size=10, difficulty="hard", seed=seed).board
        for drawn in (1, 2, 3, 4, 5, 6, 7, 8, 10):
            yield drawn, sb.Board(np.where(board.regions < drawn, board.regions, FREE), board.stars)


def stroke_ms(page: Page, draft: sb.Board) -> float:
    """The stroke paints the first cell of a draft that lacks only that."""
    page.click("#open")
    page.fill("#pasted", sb.dumps(draft))
    page.click("#open-text")
    page.wait_for_selector("#file-status:has-text('Opened')")
    page.locator(".cell").first.click(button="right")
    page.wait_for_selector("#analysis:not([data-state=waiting])")
    page.wait_for_timeout(300)  # Work for the earlier drafts is not this stroke's.
    page.evaluate(TIME_THE_NEXT_STROKE)
    page.locator(".cell").first.click()
    spent = page.evaluate("window.timed")
    page.wait_for_timeout(300)
    return float(spent)


def bare_ms(draft: sb.Board) -> float:
    start = time.perf_counter()
    sb.analyse(draft)
    return 1000 * (time.perf_counter() - start)


def row(name: str, times: list[tuple[float, float]]) -> list[str]:
    stroke, bare = map(statistics.median, zip(*times, strict=True))
    return [name, f"{stroke:.0f}", f"{bare:.0f}", f"{stroke / bare:.2f}"]


if __name__ == "__main__":
    warm_up()
    command = [sys.executable, "-m", "starbattle", "edit", "--no-browser", "--port=0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            with sync_playwright() as playwright:
                chromium = playwright.chromium.launch(executable_path=shutil.which("chromium"))
                page = chromium.new_page()
                page.goto(re.findall(r"http\S+", server.stdout.readline())[0])
                timed = [(n, (stroke_ms(page, each), bare_ms(each))) for n, each in drafts()]
        finally:
            server.terminate()
    groups = {"1 to 10": range(1, 11), "1 to 4": range(1, 5), "5 to 8": range(5, 9), "10": [10]}
    table(
        ["Regions drawn", "Stroke, ms", "`analyse`, ms", "Ratio of the medians (target 1.5)"],
        (row(name, [times for n, times in timed if n in group]) for name, group in groups.items()),
    )
