"""A picture is read rightly, or is refused with the true cause."""

import random

import numpy as np
import pytest
from helpers import UNIQUE, UNSOLVABLE, brute_force, run, shared, stripes
from hypothesis import given, settings
from hypothesis import strategies as st
from pictured import PICTURED_KINDS, marks_on, pictured_puzzle
from PIL import Image, ImageDraw, ImageFont

import starbattle as sb

BOARD = "7x1.ABCCDDDABBBBDDBBDDDDDBBBBEEDBBBEEEDBBEEFFDBEEGGFF"
STARS = ((0, 2), (1, 0), (2, 6), (3, 4), (4, 1), (5, 5), (6, 3))
STAND_INS = {
    "low-white-queens": (BOARD, STARS, ()),
    "small-letter-q": (BOARD, (), STARS),
    "oblong-cells": (BOARD, STARS, ()),
    "near-pastels": (BOARD, STARS, ()),
    "given-discs": ("7x1.AAAAABBAACCABBAAAABBBAADDBDEAFFDDDE*F*FDDDDDFDDGGGG", (), ()),
    "dashed-grid-voids": (
        "8x1.@@AAABBBCCDA@BBBDDDABBEF@GHHBBEFGGGHHHEFHHHHHFEF@@HHFFFFHHHFFFFF",
        (),
        (),
    ),
    "shapeless-game-with-hint": (
        "10x2.---@@@@@----@@@--@--@-@----@@--@@@@@-@@@--------@-"
        "---@@----@--------@-@@-@-@---------@---@-@-@@----@",
        (),
        (),
    ),
}


@pytest.mark.parametrize("name", STAND_INS)
def test_the_stand_ins_are_read(name):
    line, stars, unclear = STAND_INS[name]
    found = sb.load_position(shared(f"samples/misread/{name}.png"))
    assert (found.board, found.stars, found.unclear) == (sb.loads(line), stars, unclear)
    assert found.dots == ()


def test_a_tight_crop_is_no_smaller_board():
    with pytest.raises(sb.InputError, match="looks cut off"):
        sb.load(shared("samples/misread/tight-crop.png"))


@pytest.mark.slow
@pytest.mark.parametrize("kind", PICTURED_KINDS)
@settings(max_examples=5)
@given(cell=st.integers(22, 80), stream=st.randoms(use_true_random=True))
def test_every_kind_of_board_comes_back_from_our_pictures(tmp_path_factory, kind, cell, stream):
    board, path = pictured_puzzle(kind).board, tmp_path_factory.mktemp("own") / "board.png"
    stars, dots = marks_on(board, stream)
    sb.write_image(board, path, cell=cell, stars=stars, dots=dots)
    found = sb.load_position(path, stars=board.stars)
    assert (found.board, found.stars, found.dots, found.unclear) == (board, stars, dots, ())


@pytest.fixture
def path(tmp_path):
    return tmp_path / "board.png"


@pytest.mark.slow
def test_no_crop_gives_another_board(path):
    board, stream = sb.loads(BOARD), random.Random(1)
    sb.write_image(board, path, stars=STARS)
    whole, refused = Image.open(path).convert("RGB"), 0
    for _ in range(20):
        left, top, right, bottom = (stream.choice([0, 10, 24, 38, 49]) for _ in range(4))
        whole.crop((left, top, whole.width - right, whole.height - bottom)).save(path)
        try:
            assert sb.load(path) == [board], (left, top, right, bottom)
        except sb.InputError as error:
            assert "cut off" in str(error) or "whole board" in str(error)
            refused += 1
    assert refused


@pytest.mark.parametrize("stretch", [(1.3, 1), (1, 1.2)])
def test_cells_may_be_oblong(path, stretch):
    sb.write_image(UNIQUE, path, stars=[(0, 0)], dots=[(2, 3)])
    picture = Image.open(path)
    picture.resize(np.multiply(picture.size, stretch).astype(int).tolist()).save(path)
    found = sb.load_position(path)
    assert (found.board, found.stars, found.dots) == (UNIQUE, ((0, 0),), ((2, 3),))


@pytest.mark.parametrize(
    ("text", "height", "place"),
    [
        *((letter, 16, (30, 30)) for letter in "QK?2"),
        ("|", 30, (30, 30)),
        ("x", 16, (44, 30)),
        ("x", 16, (30, 44)),
    ],
)
def test_what_is_not_surely_a_mark_is_unclear(path, text, height, place):
    sb.write_image(UNIQUE, path, cell=60)
    picture, font = Image.open(path).convert("RGB"), ImageFont.load_default(height)
    ImageDraw.Draw(picture).text(np.add(place, 62).tolist(), text, "black", font, "mm")
    picture.save(path)
    found = sb.load_position(path)
    assert (found.stars, found.dots, found.unclear) == ((), (), ((1, 1),))


@pytest.mark.parametrize(
    ("board", "fault"), [(UNSOLVABLE, "no solution"), (stripes(7), "a great many solutions")]
)
def test_a_senseless_reading_is_refused_and_quoted(path, board, fault):
    sb.write_image(board, path)
    for stars in (None, 1):
        with pytest.raises(sb.InputError, match=f"may be misread.*{fault}") as caught:
            sb.load(path, stars=stars)
        assert caught.value.code == "unclear_picture"
        assert sb.loads(str(caught.value).split()[-1]) == board


def test_a_few_solutions_get_a_warning_and_no_hint(path, caplog):
    assert 1 < len(brute_force(stripes(5))) < 20
    sb.write_image(stripes(5), path)
    assert sb.load(path) == [stripes(5)]
    assert "may be misread" in caplog.text
    result = run("hint", path)
    assert result.returncode and not result.stdout
    assert "may be misread" in result.stderr and "typo" not in result.stderr


def test_marks_that_no_player_would_make_give_no_hint(path):
    sb.write_image(UNIQUE, path, stars=list(np.ndindex(2, 6)))
    with pytest.raises(sb.InputError, match=r"may be misread.*12 stars on a board that takes 6"):
        sb.load_position(path)
    sb.write_image(sb.loads(BOARD), path, dots=STARS)
    found = sb.load_position(path)
    assert (found.dots, found.unclear) == ((), STARS)


@pytest.mark.slow
@pytest.mark.parametrize("command", ["solve", "check", "book"])
def test_no_command_blames_a_pictured_board_for_its_solutions(path, command):
    board = sb.loads("6x1.BAAAAABAAAAABEDDDCBEDDEEEEEEEEEEEEFF")
    assert len(brute_force(board)) == 2
    sb.write_image(board, path)
    output = ["-o", path.with_suffix(".pdf")] if command == "book" else []
    result = run(command, path, *output)
    said = result.stdout + result.stderr
    verdicts = [line for line in said.splitlines() if "solutions" in line or "than one" in line]
    assert result.returncode and "typo" not in said
    assert len(verdicts) > 1 and all("may be misread" in line for line in verdicts)
