import base64
import contextlib
import json
import random
import zlib

import pytest
from helpers import SHARED, UNIQUE, need

import starbattle as sb

ROWS = UNIQUE.regions.tolist()
WORDS = ["".join("ABCDEF"[n] for n in row) for row in ROWS]
GRID = "\n".join(WORDS)
CELLS = [[[r, c] for r in range(6) for c in range(6) if ROWS[r][c] == n] for n in range(6)]
# Two stars cannot be inferred for this grid, so only a reader that saw the count gives them.
TWO = sb.Board(ROWS, 2)
XML = "".join(
    "<region>" + "".join(f'<cell x="{c}" y="{r}"/>' for r, c in cells) + "</region>"
    for cells in CELLS
)
DECLARED = {
    "typescript": f"import x from 'y';\nconst STARS: number = 2;\nconst g: number[][] = {ROWS};",
    "python": f"'''(A) module.'''\nimport os\nos.abort()\nboard = np.array({ROWS})\nstars = 2",
    "minizinc": "% data\nn_stars = 2;\nm = [|" + "|\n".join(str(r)[1:-1] for r in ROWS) + "|];",
    "essence": f"letting starcount be 2\nletting blocks be {ROWS}",
    "json": json.dumps({"a": {"starCount": "2", "b": [{"rows": [{"c": r} for r in ROWS]}]}}),
    "float": json.dumps({"stars": 2.0, "regions": WORDS}),
    "two braces": f'{{"x":\n{{"stars": 2, "cells": {[n for row in ROWS for n in row]}}}}}',
    "cell lists": json.dumps({"stars": 2, "areas": CELLS}),
    "xml": f'<?xml version="1.0"?>\n<a><board puzzle_num="2">{XML}</board></a>',
    "table": f"id;stars;board\np1;2;{''.join(WORDS)}",
    "drawing": f"{TWO}\nPlace 2 stars in every row, column and region.",
    "pattern": f"const opening = /[(]/;\nconst level = {{stars: 2, grid: {ROWS}}};",
    "bits": f"2 stars\n{GRID}\n\n" + "0 0 1 0 0 0\n" * 6,
    "marks": f"2 stars\n{GRID}\n\n..Q...\n" + "......\n" * 5,
}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("kind", DECLARED)
def test_the_board_and_its_declared_stars_are_found(kind, encoding, tmp_path):
    (path := tmp_path / "input").write_text(DECLARED[kind], encoding, newline="\r\n")
    assert sb.load(path) == [TWO]


def test_files_from_the_wild():
    samples = sorted((SHARED / "samples/wild").glob("*.expected"))
    need(samples, "the samples")
    for sample in samples:
        expected = sample.read_text().split()
        if sample.name == "grid_after_star_line.txt.expected":
            # A lone 2 stands above this board, which has one solution with one star and none with
            # two. The sample's note takes the 2 for the star count.
            expected = [line.replace("9x2.", "9x1.") for line in expected]
        assert list(map(sb.dumps, sb.load(sample.with_suffix(""))))[: len(expected)] == expected


def test_a_variant_link_is_noted(caplog):
    assert sb.loads(sb.dumps(UNIQUE, "url").replace("starbattle/", "starbattle/v:/")) == UNIQUE
    assert "variant rules" in caplog.text


BOMB = base64.b64encode(zlib.compress(b"0" * 10**7, wbits=-15)).decode()


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("#DIV/0!" + sb.dumps(UNIQUE, "task")[1:], "spreadsheet wrote #DIV/0!"),
        ("\n".join([",".join("1" * 200)] * 200), "up to 30x30"),
        ("\n".join([",".join("1" * 100)] * 100), "up to 30x30"),
        ("\n".join(word[:-1] for word in WORDS), "5 wide and 6 high"),
        (f"https://example.org/penpa-edit/#m=edit&p={BOMB}", "inflates"),
        (json.dumps([[*CELLS[0], CELLS[1][0]], *CELLS[1:]]), "two regions"),
        (f"const grid = {ROWS}"[:-9], "cut off"),
    ],
    ids=lambda value: value[:12],
)
def test_a_refusal_gives_the_true_cause(text, cause):
    with pytest.raises(sb.InputError, match=cause):
        sb.loads(text)


@pytest.mark.slow
def test_any_bytes_give_boards_or_an_input_error(tmp_path):
    chance, path = random.Random(1), tmp_path / "input"
    sb.write_image(UNIQUE, tmp_path / "board.png", cell=20)
    seeds = [*(text.encode() for text in DECLARED.values()), (tmp_path / "board.png").read_bytes()]
    outcomes = set()
    for _ in range(1500):
        data = bytearray(chance.choice(seeds))
        for _ in range(chance.randint(1, 4)):
            at, other = chance.randrange(len(data)), chance.choice(seeds)
            data[at : at + chance.randrange(6)] = other[chance.randrange(len(other)) :][:4]
        path.write_bytes(data)
        boards = []
        with contextlib.suppress(sb.InputError):
            boards = sb.load(path, stars=1)
        outcomes.add(bool(boards))
    assert outcomes == {False, True}


@pytest.mark.parametrize("line", ["|".join(WORDS), " | ".join(WORDS) + " # a name"])
def test_rows_joined_by_bars(line):
    assert sb.loads(line) == UNIQUE
