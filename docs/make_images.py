"""Draws the pictures in docs/images. Run it through `make images`."""

import re
import shutil
import tempfile
from pathlib import Path
from unittest import mock

import pypdfium2
from PIL import Image
from playwright.sync_api import sync_playwright

import starbattle as sb
from starbattle.play import game_html
from starbattle.render.step_scene import positions, step_scene
from starbattle.render.svg import scene_svg
from starbattle.techniques import sums

IMAGES = Path(__file__).with_name("images")
TECHNIQUES_PAGE = Path(__file__).with_name("techniques.md")

# No small board of ours needs a trial, so this one is shown with `sums` held back.
TRIAL_BOARD = (
    "9x2.AAABBBBCCAABBBBBCCAADDDDBBCAADDDEEFCGADGEEFFFGGGGEEFFHIGIEEFFHHIGIIHFFHHIIIHHHHHH"
)
LESSONS = {
    "counting": {"size": 6, "technique": "confinement"},
    "neighbours": {"size": 9, "stars": 2, "technique": "placement"},
    "confinement": {"size": 6, "technique": "confinement"},
    "placement": {"size": 9, "stars": 2, "technique": "placement"},
    "bands": {"size": 6, "technique": "bands"},
    "test_square": {"size": 6, "technique": "test_square"},
    "blocks": {"size": 9, "stars": 2, "technique": "blocks"},
    "chain": {"size": 6, "technique": "chain"},
    "sums": {"size": 10, "technique": "sums"},
}


def draw_techniques() -> None:
    """Draw the first use of each technique, and put its sentence under its picture."""
    boards = {name: sb.generate_puzzle(**lesson, seed=3).board for name, lesson in LESSONS.items()}
    lines = TECHNIQUES_PAGE.read_text().splitlines()
    for name, board in {**boards, "trial": sb.loads(TRIAL_BOARD)}.items():
        with mock.patch.object(sums, "WORK_BUDGET", -1 if name == "trial" else sums.WORK_BUDGET):
            steps = sb.explain(board)
        step, stars, dots = next(p for p in positions(steps) if p[0].technique == name)
        picture = scene_svg(step_scene(board, step, stars, dots), 36, step.text)
        (IMAGES / f"{name}.svg").write_text(picture)
        lines[lines.index(f"![{name}](images/{name}.svg)") + 2] = f"> {step.text}"
    TECHNIQUES_PAGE.write_text("\n".join(lines) + "\n")


def draw_gallery() -> None:
    """Draw each picture of docs/designs.md from the call that stands under it."""
    page = Path(__file__).with_name("designs.md").read_text()
    names, calls = re.findall(r"images/(design-.*?svg)", page), re.findall(r"`(size=.*?)`", page)
    for name, arguments in zip(names, calls, strict=True):
        puzzle = eval(f"sb.generate_puzzle({arguments})")
        sb.write_image(puzzle, IMAGES / name, cell=200 / puzzle.board.size, line=2)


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


def photograph_game(folder: Path) -> None:
    pack = sb.generate_pack({"easy": 1, "medium": 50, "hard": 1, "expert": 1}, seed=2)
    (folder / "game.html").write_text(
        game_html(pack, "Star Battle", by_level=True), encoding="utf-8"
    )
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 400, "height": 660})
        page.goto((folder / "game.html").as_uri())
        page.get_by_role("button", name="Medium").click()
        while page.locator(".cell.star").count() < 3:
            page.keyboard.press("h")
        page.get_by_role("heading").first.click()
        page.wait_for_timeout(1000)
        page.screenshot(path=IMAGES / "game.png")


if __name__ == "__main__":
    draw_gallery()
    draw_techniques()
    with tempfile.TemporaryDirectory() as scratch:
        draw_spread(Path(scratch))
        photograph_game(Path(scratch))
