"""A name's ending chooses the format, or is refused with the command that writes it."""

import csv
import json

import pytest
from helpers import UNIQUE, run

import starbattle as sb

LINE = sb.dumps(UNIQUE)
BOARD_WRITERS = [("generate", "--size=6", "--seed=1"), ("convert", LINE), ("repair", LINE)]


def last_rows(text, delimiter):
    return [row for row in csv.reader(text.splitlines(), delimiter=delimiter) if row][-6:]


IS_IN_FORMAT = {
    "a.json": lambda text: len(json.loads(text)["puzzles"]) == 1,
    "A.JSON": lambda text: len(json.loads(text)["puzzles"]) == 1,
    "a.jsonl": lambda text: json.loads(text)["board"].startswith("6x1."),
    "P.TXT": lambda text: text.startswith("6x1."),
    "a.Sbn": lambda text: text.startswith("661W"),
    "a.csv": lambda text: list(map(len, last_rows(text, ","))) == [6] * 6,
    "a.tsv": lambda text: list(map(len, last_rows(text, "\t"))) == [6] * 6,
}


@pytest.mark.parametrize("command", BOARD_WRITERS, ids=lambda command: command[0])
@pytest.mark.parametrize("name", IS_IN_FORMAT)
def test_the_ending_chooses_the_format(command, name, tmp_path):
    assert run(*command, "-o", path := tmp_path / name).returncode == 0
    assert IS_IN_FORMAT[name](path.read_text())
    assert [(board.size, board.stars) for board in sb.load(path)] == [(6, 1)]


@pytest.mark.parametrize("name", IS_IN_FORMAT)
def test_it_does_so_from_python(name, tmp_path):
    sb.write_pack(1, path := tmp_path / name, size=6)
    assert IS_IN_FORMAT[name](path.read_text())


@pytest.mark.parametrize(
    ("command", "name", "cure"),
    [
        *((command, "puzzle.pdf", "starbattle book") for command in BOARD_WRITERS),
        (["generate", "--format=line"], "puzzle.PNG", "starbattle render"),
        (["generate"], "index.html", "starbattle play"),
        (["generate"], "levels.xlsx", ".csv"),
        (["convert", LINE], "levels", "--format"),
        (["play", LINE], "game.pdf", "starbattle book"),
        (["solve", LINE], "solved.svg", "starbattle render"),
        (["book", LINE], "book.jsonl", "starbattle convert"),
        (["render", LINE], "board.html", "starbattle play"),
        (["hint", LINE], "hint.jpg", ".png"),
    ],
)
def test_another_ending_is_refused_with_the_cure(command, name, cure, tmp_path):
    result = run(*command, "-o", tmp_path / name, "--force")
    assert (result.returncode, list(tmp_path.iterdir())) == (2, [])
    assert cure in result.stderr


def test_a_format_that_is_asked_for_overrides_the_ending(tmp_path):
    assert run("convert", LINE, "--format=url", "-o", path := tmp_path / "a.txt").returncode == 0
    assert path.read_text().startswith("https://")


@pytest.mark.parametrize("name", ["levels.json", "P.TXT"])
def test_a_pack_of_records_resumes_as_one_whatever_its_name(name, tmp_path):
    sb.write_pack(2, path := tmp_path / name, format="jsonl", size=6, seed=1)
    assert sb.write_pack(3, path, size=6, seed=1, resume=True) == 1
    assert [json.loads(line)["format"] for line in path.read_text().splitlines()] == [1, 1, 1]


@pytest.mark.parametrize("path", [None, 7, "a\0.pdf"])
def test_what_is_no_name_gets_a_message(path, tmp_path):
    for write in (
        lambda: sb.write_pack(1, path),
        lambda: sb.write_image(UNIQUE, path),
        lambda: sb.write_book([UNIQUE], path, cover=tmp_path / "cover.pdf"),
    ):
        with pytest.raises(sb.InputError):
            write()
