"""Pictures for a press: black and white, sheets with rules, and the newspaper's block."""

import re
from dataclasses import replace
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pypdfium2
import pytest
from helpers import UNIQUE, run
from PIL import Image

import starbattle as sb

DATES = "2027-01-01", "2027-01-02", "2027-01-04"
RULES = "Place 1 star in every row, column and region. Stars never touch, even at a corner."


@pytest.fixture
def days(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    puzzles = sb.generate_pack(3, size=6, seed=1)
    dated = [replace(each, label=date) for each, date in zip(puzzles, DATES, strict=True)]
    Path("days.jsonl").write_text(sb.dumps(dated, "jsonl"), encoding="utf-8")
    return dated


def words_on(path, page=0):
    return " ".join(pypdfium2.PdfDocument(path)[page].get_textpage().get_text_range().split())


def test_mono_has_only_black_and_white(tmp_path):
    puzzle = sb.generate_puzzle(size=7, voids=3, given=1, seed=1)
    svg = sb.to_svg(puzzle, solution=True, mono=True)
    assert set(re.findall("#[0-9a-f]{6}", svg)) == {"#000000", "#ffffff"}
    assert run("render", sb.dumps(puzzle), "--mono", "--solution").stdout == svg
    sb.write_image(UNIQUE, tmp_path / "a.png", stars=[(0, 0), (0, 1)], solution=True, mono=True)
    with Image.open(tmp_path / "a.png") as image:
        assert not np.ptp(np.asarray(image), axis=2).any()


def test_sheets_have_rules_that_hold_for_all_their_puzzles(days, puzzle):
    sb.write_book(days, "one.pdf", sheets=True, order="given")
    assert all(text in words_on("one.pdf") for text in (RULES, *DATES))
    sb.write_book([*days, puzzle], "mixed.pdf", sheets=True, order="given")
    assert "the number of stars shown above the grid" in words_on("mixed.pdf")


def test_a_block_has_the_columns_width_and_only_the_day_befores_stars(days):
    result = run("newspaper", "days.jsonl", "-o", "a.pdf", "--width", "3in")
    assert result.returncode == 0
    assert "wrote a-2027-01-01.pdf and 2 more" in result.stderr
    first, second, third = (words_on(f"a-{date}.pdf") for date in DATES)
    assert first == f"Star Battle 2027-01-01 · Medium, 1 star {RULES}"
    assert second.endswith("Yesterday's answer")
    assert third.endswith("The answer for 2027-01-02")
    page = pypdfium2.PdfDocument("a-2027-01-02.pdf")[0]
    assert page.get_width() == 216
    ink = np.asarray(page.render(scale=2).to_pil().convert("L")) < 128
    rows = np.flatnonzero(ink.all(axis=1))  # The puzzle's frame spans the column.

    def starred(top, left, side):
        middles = [round((n + 0.5) * side / 6) for n in range(6)]
        cells = np.argwhere(ink[top:, left:][np.ix_(middles, middles)])
        return tuple(map(tuple, cells.tolist()))

    assert starred(rows[0], 0, 432) == ()
    assert starred(len(ink) - 216, 108, 216) == days[0].solution


def test_one_days_svg_keeps_a_title_as_text_and_can_be_written_again(days):
    flags = (
        "-o",
        "a.svg",
        "--day",
        DATES[1],
        "--title",
        "<b>&",
        "--language",
        "de",
        "--width",
        "20pc",
    )
    assert [run("newspaper", "days.jsonl", *flags).returncode for _ in range(2)] == [0, 0]
    [path] = Path().glob("*.svg")
    svg = ElementTree.parse(path).getroot()
    texts = [each.text for each in svg.findall("{*}text")]
    assert (svg.get("width"), texts[0], texts[-1]) == ("240pt", "<b>&", "Die Lösung von gestern")


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("days.jsonl --width 3", "40 to 400 mm"),
        ("days.jsonl --width wide", "as in 85mm"),
        ("days.jsonl --day 2027-01-03", "no puzzle for 2027-01-03"),
        ("twice.jsonl", "second puzzle for 2027-01-01"),
        (sb.dumps(UNIQUE), "has no label"),
    ],
)
def test_a_faulty_request_writes_no_block(days, arguments, words):
    Path("twice.jsonl").write_text(sb.dumps(days * 2, "jsonl"), encoding="utf-8")
    result = run("newspaper", *arguments.split(), "-o", "a.svg")
    assert (result.returncode, list(Path().glob("*.svg"))) == (2, [])
    assert words in " ".join(result.stderr.split())
