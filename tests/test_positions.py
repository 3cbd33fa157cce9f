"""A stuck player's position, from a save or a screenshot."""

import json
import random

import numpy as np
import pytest
from helpers import UNIQUE, run, shared
from PIL import Image, ImageDraw, ImageOps

import starbattle as sb

V1_ROWS = "0 0 0 0 1 1 /0 2 3 0 1 1 /2 2 3 3 3 1 /2 1 1 1 1 1 /2 4 4 1 4 5 /2 2 4 4 4 5 /"
FILLS = ["pink", "gold", "skyblue", "mediumpurple", "lightgreen", "tan"]
# Outlines in a cell of 60 pixels.
FIGURES = {
    "crown": [(12, 45), (9, 18), (21, 30), (30, 12), (39, 30), (51, 18), (48, 45)],
    "star": [(30, 9), (36, 24), (52, 25), (40, 36),
             (44, 51), (30, 42), (16, 51), (20, 36), (8, 25), (24, 24)],
    "cat": [(12, 12), (24, 20), (36, 20), (48, 12), (50, 38), (40, 49), (20, 49), (10, 38)],
    "gem": [(30, 13), (46, 30), (30, 47), (14, 30)],
}  # fmt: skip


@pytest.mark.parametrize(
    "text",
    [
        "661e5vCBfHUpN21W00000000000",
        "661e5vCBfHUpN2O00000000000",
        "https://example.test/Main/?sbn=661e5vCBfHUpN21W00000000000~h:00020101:2",
        f"pzprv3/starbattle/6/6/1/6/{V1_ROWS}+ # . . . . /" + ". . . . . . /" * 5,
        V1_ROWS.replace("/", "\n") + "\nx * . . . .\n" + ". . . . . .\n" * 5,
    ],
    ids=["web", "python", "history", "pzprv3", "grid"],
)
def test_saves_keep_their_marks(text, tmp_path):
    (tmp_path / "save.txt").write_text(text)
    for position in map(sb.load_position, (text, tmp_path / "save.txt")):
        assert position == sb.Position(sb.loads("661W5vCBfHUpN2"), ((0, 1),), ((0, 0),))
    assert sb.loads(text) == position.board


@pytest.mark.slow
def test_real_screenshots_have_only_the_stars_that_they_show():
    stars = {"20.jpg": ((0, 5),), "21.jpg": ((0, 1),)}
    for sample in sorted(shared("pictures").glob("*.expected")):
        position = sb.load_position(sample.with_suffix(""))
        assert (position.stars, position.unclear) == (stars.get(sample.stem, ()), ()), sample.stem
        assert not position.dots or sample.stem in stars


def screenshot(path, figure, dot, stars, dots, dark=False):
    draw = ImageDraw.Draw(picture := Image.new("RGB", (460, 640), "white"))
    for (row, column), region in np.ndenumerate(UNIQUE.regions):
        x, y = 50 + 60 * column, 150 + 60 * row
        draw.rectangle((x, y, x + 60, y + 60), FILLS[region], "dimgrey")
        if (row, column) in stars:
            draw.polygon([(x + across, y + down) for across, down in FIGURES[figure]], "navy")
        elif (row, column) in dots and dot == "point":
            draw.ellipse((x + 26, y + 26, x + 34, y + 34), "black")
        elif (row, column) in dots:
            for down in (-dot, dot):
                draw.line((x + 30 - dot, y + 30 - down, x + 30 + dot, y + 30 + down), "black", 3)
    draw.rectangle((48, 148, 412, 512), None, "black", 3)
    (ImageOps.invert(picture) if dark else picture).resize((391, 544)).save(path, quality=80)
    return path


@pytest.mark.slow
@pytest.mark.parametrize("figure", FIGURES)
@pytest.mark.parametrize("dot", ["point", 6, 13])
def test_figures_and_crosses_are_told_by_size_and_shape(tmp_path, figure, dot):
    stream = random.Random(f"{figure}{dot}")
    for count, dark in ((0, False), (1, True), (3, False)):
        cells = stream.sample(list(np.ndindex(6, 6)), 14)
        stars, dots = tuple(sorted(cells[:count])), tuple(sorted(cells[count:]))
        found = sb.load_position(screenshot(tmp_path / "a.jpg", figure, dot, stars, dots, dark))
        assert (found.board, found.stars, found.dots) == (UNIQUE, stars, dots)


def test_the_command_gives_the_mistake_or_a_step_by_colour(tmp_path):
    path = screenshot(tmp_path / "game.png", "crown", 6, [], [(5, 0)])
    step = json.loads(run("hint", path, "--json").stdout)["hint"]
    assert "all lie in the purple region" in step["text"]
    german = run("hint", path, "--language=de", "-o", tmp_path / "hint.png").stdout
    assert "in der violetten Region" in german
    assert sb.load(tmp_path / "hint.png") == [UNIQUE]
    wrong = screenshot(tmp_path / "game.png", "crown", 6, [(0, 0)], [])
    assert "The star at r1c1 is wrong" in run("hint", wrong).stdout


def test_stars_that_must_be_given_are_taken_as_given():
    puzzle = sb.generate_puzzle(size=6, given=1, technique="neighbours", seed=1)
    bare = sb.Board(puzzle.board.regions)
    assert sb.prove(bare).verdict == "multiple"
    marks = (["*" if (r, c) in puzzle.board.given else "." for c in range(6)] for r in range(6))
    result = run("hint", "-", input="\n".join([sb.dumps(bare, "grid"), "", *map("".join, marks)]))
    assert (result.returncode, "given, so that is assumed" in result.stderr) == (0, True)
