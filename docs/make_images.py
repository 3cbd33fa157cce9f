"""Draws the pictures in docs/images. Run it through `make images`."""

import datetime
import io
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from urllib.parse import urlsplit

import pypdfium2
from PIL import Image
from playwright.sync_api import Browser, sync_playwright

import starbattle as sb
from starbattle.editor.board_file import BoardFile
from starbattle.editor.server import serving
from starbattle.editor.state import Editor
from starbattle.play import game_html
from starbattle.render.step_scene import positions, step_scene
from starbattle.render.svg import scene_svg

IMAGES = Path(__file__).with_name("images")
EXAMPLES = Path(__file__).parents[1] / "examples"
GAME_PAGE = Path(__file__).with_name("game.md")
TECHNIQUES_PAGE = Path(__file__).with_name("techniques.md")

HEART_DRAFT = """
AAAA------
----------
--FF-FF---
-FFFFFFF--
--FFFFF---
---FFF----
----F-----
----------
-------CCC
-------CCC
"""

LESSONS = {
    "counting": {"size": 6, "technique": "confinement"},
    "neighbours": {"size": 9, "stars": 2, "technique": "placement"},
    "confinement": {"size": 6, "technique": "confinement"},
    "placement": {"size": 9, "stars": 2, "technique": "placement"},
    "bands": {"size": 6, "technique": "bands"},
    "test_square": {"size": 6, "technique": "test_square"},
    "blocks": {"size": 9, "stars": 2, "technique": "blocks"},
    "chain": {"size": 6, "technique": "chain"},
    "trial": {"size": 14, "difficulty": "extreme", "seed": 35},
}


def draw_techniques() -> None:
    """Draw each technique's first use, or the longest `trial`, and quote it under its picture."""
    lines = TECHNIQUES_PAGE.read_text().splitlines()
    for name, lesson in LESSONS.items():
        board = sb.generate_puzzle(**{"seed": 3, **lesson}).board
        steps = sb.explain(board, simplest=name == "trial")
        uses = [use for use in positions(steps) if use[0].technique == name]
        if name == "trial":
            uses.sort(key=lambda use: -use[0].consequences[-1].link)
        step, stars, dots = uses[0]
        picture = scene_svg(step_scene(board, step, stars, dots), 36, step.text)
        (IMAGES / f"{name}.svg").write_text(picture)
        lines[lines.index(f"![{name}](images/{name}.svg)") + 2] = f"> {step.text}"
    TECHNIQUES_PAGE.write_text("\n".join(lines) + "\n")


def draw_gallery(page_name: str, prefix: str) -> None:
    """Draw each picture of a page from the call that stands under it."""
    page = Path(__file__).with_name(page_name).read_text()
    names, calls = re.findall(rf"images/({prefix}-.*?svg)", page), re.findall(r"`(size=.*?)`", page)
    for name, arguments in zip(names, calls, strict=True):
        draw(eval(f"sb.generate_puzzle({arguments})").board, name)


def draw(board: sb.Board, name: str) -> None:
    sb.write_image(board, IMAGES / name, cell=200 / board.size, line=2)


def command(*arguments: object) -> str:
    words = [sys.executable, "-m", "starbattle", *map(str, arguments)]
    return subprocess.check_output(words, text=True)


def draw_from_examples() -> None:
    for path in (EXAMPLES / "outlines").iterdir():
        line = command("generate", "--shapes", path, "--seed=1", "--format=line")
        draw(sb.loads(line), f"outline-{path.stem}.svg")
    command("analyse", EXAMPLES / "draft.txt", "-o", IMAGES / "analysis.svg")


def draw_spread(folder: Path) -> None:
    pack = sb.generate_pack({"medium": 4, "hard": 40}, seed=1)
    cover = folder / "cover.pdf"
    options = {"title": "Two Not Touch", "trim": "6x9", "hints": True, "cover": cover}
    sb.write_book(pack, folder / "book.pdf", **options)
    pypdfium2.PdfDocument(cover)[0].render(scale=0.7).to_pil().save(IMAGES / "cover.png")
    book = pypdfium2.PdfDocument(folder / "book.pdf")
    left, right = (book[index].render(scale=1.2).to_pil() for index in (15, 34))
    spread = Image.new("L", (2 * left.width + 3, left.height + 2), "grey")
    spread.paste(left, (1, 1))
    spread.paste(right, (left.width + 2, 1))
    spread.save(IMAGES / "spread.png", optimize=True)


def photograph_game(browser: Browser, folder: Path) -> None:
    levels = {"easy": 1, "medium": 50, "hard": 1, "expert": 1}
    pack = sb.generate_pack(levels, seed=2)
    (folder / "game.html").write_text(
        game_html(pack, "Star Battle", by_level=True), encoding="utf-8"
    )
    page = browser.new_page(viewport={"width": 400, "height": 660})
    page.goto((folder / "game.html").as_uri())
    page.get_by_role("button", name="Medium").click()
    while page.locator(".cell.star").count() < 3:
        page.keyboard.press("h")
    page.get_by_role("heading").first.click()
    page.wait_for_timeout(1000)
    page.screenshot(path=IMAGES / "game.png")


def photograph_stuck_player(browser: Browser, folder: Path) -> None:
    """The screenshot of game.md, its hint, and the hint's sentence."""
    puzzle = sb.generate_puzzle(size=7, style="islands", seed=4)
    (folder / "stuck.html").write_text(game_html([puzzle], "Star Battle"), encoding="utf-8")
    page = browser.new_page(viewport={"width": 320, "height": 500})
    page.goto((folder / "stuck.html").as_uri())
    _, stars, dots = [
        each for each in positions(sb.explain(puzzle)) if each[0].technique == "placement"
    ][-1]
    for cells, button in ((dots, "right"), (stars, "left")):
        for row, column in cells:
            page.locator(".cell").nth(row * puzzle.board.size + column).click(button=button)
    page.wait_for_timeout(1000)
    page.screenshot(path=IMAGES / "screenshot.png")
    said = command("hint", IMAGES / "screenshot.png", "-o", IMAGES / "hint.png")
    sentence = " ".join(said.rpartition("\u251b")[2].split())  # After the last drawing's corner.
    GAME_PAGE.write_text(re.sub(r"(?m)^> .*", f"> {sentence}", GAME_PAGE.read_text()))


def photograph_app(browser: Browser, folder: Path) -> None:
    app = shutil.copytree(EXAMPLES / "app", folder / "app")
    levels = sb.generate_campaign(20, sizes=(5, 8), stars=1, seed=1)
    (app / "levels.json").write_text(sb.dumps(levels, "json", steps=True))
    command("kit", "--language=de", "-o", app / "kit")
    page = browser.new_page(viewport={"width": 320, "height": 560})
    page.route("**", lambda route: route.fulfill(path=app / urlsplit(route.request.url).path[1:]))
    page.goto("http://app.test/index.html")
    page.get_by_role("button", name="Tipp").click()
    page.screenshot(path=IMAGES / "app.png", full_page=True)


def photograph_site(browser: Browser, folder: Path) -> None:
    """A day and the archive, side by side, after four days of play."""
    days = list(sb.generate_calendar("2027-01-01", 21, size=8, seed=1))
    (folder / "days.jsonl").write_text(sb.dumps(days, "jsonl"), encoding="utf-8")
    flags = "--until", days[-1].label, "--title", "Daily Stars"
    command("site", folder / "days.jsonl", "-o", folder / "site", *flags)
    page = browser.new_page(viewport={"width": 340, "height": 640}, timezone_id="UTC")
    page.clock.install()
    for number, day in enumerate(days[-4:]):
        page.clock.set_system_time(datetime.datetime.fromisoformat(f"{day.label}T12:00Z"))
        page.goto((folder / "site/index.html").as_uri())
        for row, column in day.solution:
            page.locator(".cell").nth(row * day.board.size + column).click()
            page.clock.fast_forward(9000 + 4000 * number)
    page.wait_for_timeout(1000)
    both = Image.new("RGB", (2 * 340 + 10, 640), "white")
    both.paste(Image.open(io.BytesIO(page.screenshot())))
    page.goto((folder / "site/archive.html").as_uri())
    both.paste(Image.open(io.BytesIO(page.screenshot())), (350, 0))
    both.save(IMAGES / "site.png", optimize=True)


def photograph_editor(browser: Browser, folder: Path) -> None:
    (folder / "heart.txt").write_text("10x2." + "".join(HEART_DRAFT.split()))
    with serving(Editor(BoardFile(folder / "heart.txt")), 0) as address:
        page = browser.new_page(viewport={"width": 1100, "height": 640})
        page.goto(address)
        page.select_option("#difficulty", "hard")
        page.click("#finish")
        page.wait_for_selector("#stop-finish", state="hidden", timeout=0)
        page.wait_for_selector("[data-state=done]")
        page.screenshot(path=IMAGES / "editor.png")


if __name__ == "__main__":
    draw_gallery("designs.md", "design")
    draw_gallery("family.md", "family")
    draw_from_examples()
    draw_techniques()
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        draw_spread(Path(scratch))
        chromium = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        for photograph in (
            photograph_game,
            photograph_stuck_player,
            photograph_app,
            photograph_site,
            photograph_editor,
        ):
            photograph(chromium, Path(scratch))
