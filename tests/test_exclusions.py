"""Every `exclude` takes the same things."""

import hashlib
import io
import json
import sqlite3
from pathlib import Path

import pytest
from helpers import stripes

import starbattle as sb
from starbattle.exclusions import excluded

OPTIONS = {"size": 6, "seed": 3}


def in_a_file(puzzle, name="old.txt"):
    with open(name, "w") as stream:
        stream.write(sb.dumps(puzzle))
    return name


def among_sixteen_fingerprints(puzzle):
    """As many lines as a 16x16 grid has, and as long."""
    others = [hashlib.sha256(bytes([number])).hexdigest()[:16] for number in range(15)]
    Path("ids.txt").write_text("\n".join([*others, "", sb.fingerprint(puzzle)]), "utf-8-sig")
    return Path("ids.txt")


def written(exclude):
    sb.write_pack(1, "new.jsonl", **OPTIONS, exclude=exclude, force=True)
    return next(sb.load_pack("new.jsonl"))


FORMS = {
    "puzzle": lambda puzzle: puzzle,
    "mirrored board": lambda puzzle: sb.Board(puzzle.board.regions[::-1]),
    "fingerprint": sb.fingerprint,
    "fingerprint in capitals": lambda puzzle: sb.fingerprint(puzzle).upper(),
    "line": sb.dumps,
    "link": lambda puzzle: sb.dumps(puzzle, "url"),
    "record": sb.Puzzle.to_dict,
    "record's text": lambda puzzle: json.dumps(puzzle.to_dict()),
    "player's record": lambda puzzle: puzzle.to_dict(solution=False),
    "row of a query": lambda puzzle: (sb.fingerprint(puzzle),),
    "file": in_a_file,
    "file of fingerprints": among_sixteen_fingerprints,
    "file named like a fingerprint": lambda puzzle: in_a_file(puzzle, "2027010112000000"),
}
MAKERS = {
    "puzzle": lambda exclude: sb.generate_puzzle(**OPTIONS, exclude=exclude),
    "pack": lambda exclude: next(sb.generate_pack(1, **OPTIONS, exclude=exclude)),
    "file": written,
    "repair": lambda exclude: sb.repair(stripes(4), seed=1, exclude=exclude),
}


@pytest.mark.parametrize("make", MAKERS.values(), ids=MAKERS)
def test_each_form_keeps_its_board_out_alone_or_among_others(make, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    first = make(None)
    second = make([first.board])
    assert sb.fingerprint(second) != sb.fingerprint(first)
    for name, form in FORMS.items():
        assert make(form(first)) == second, name
        assert make(iter(["0" * 16, form(first)])) == second, name


def test_a_cursor_an_open_file_and_a_parsed_document_need_no_unpacking():
    puzzle = sb.generate_puzzle(**OPTIONS)
    database = sqlite3.connect(":memory:")
    database.row_factory = sqlite3.Row
    record = json.dumps(puzzle.to_dict())
    assert list(sb.load_pack(database.execute("select ?", [record]))) == [puzzle]
    for exclude in (
        database.execute("select ?", [sb.fingerprint(puzzle)]),
        io.StringIO(f"\n{sb.dumps(puzzle)}\n"),
        json.loads(sb.dumps([puzzle], "json")),
    ):
        assert sb.generate_puzzle(**OPTIONS, exclude=exclude).board != puzzle.board
    database.close()


def test_a_grid_in_hex_digits_is_not_taken_for_fingerprints(tmp_path):
    board = sb.generate_puzzle(size=16, stars=1, difficulty="easy", seed=1).board
    rows = ["".join(f"{region:x}" for region in row) for row in board.regions]
    (tmp_path / "grid.txt").write_text("\n".join(rows))
    assert sb.load(tmp_path / "grid.txt") == [board]
    assert board in excluded(tmp_path / "grid.txt")


@pytest.mark.parametrize(
    "layout", ["# Used in May\n{}\n{}\n", "id\n{}\n{}\n", '"Fingerprint"\r\n"{}"\r\n"{}"\r\n']
)
def test_a_file_of_fingerprints_may_have_comments_a_heading_and_quotes(tmp_path, layout):
    boards = [stripes(4), stripes(5)]
    (tmp_path / "ids.csv").write_bytes(layout.format(*map(sb.fingerprint, boards)).encode())
    seen = excluded(tmp_path / "ids.csv")
    assert [board in seen for board in [*boards, stripes(6)]] == [True, True, False]


@pytest.mark.parametrize("stray", ["133d16e53e61a58", "133d16e53e61a58O", "4x1.AABBABBCABCCDDDD"])
def test_a_stray_line_among_fingerprints_is_named(tmp_path, stray):
    (tmp_path / "ids.txt").write_text(f"d8657c70c5de0866\n\na9dedb620b8580b0\n{stray}\n")
    with pytest.raises(sb.InputError, match=f"ids.txt, line 4: '{stray}' is not a fingerprint"):
        excluded(tmp_path / "ids.txt")


def test_a_campaign_takes_fingerprints():
    options = {"sizes": (6, 6), "stars": 1, "seed": 1}
    ids = set(map(sb.fingerprint, sb.generate_campaign(4, **options)))
    assert ids.isdisjoint(map(sb.fingerprint, sb.generate_campaign(4, **options, exclude=ids)))


def test_puzzles_that_exclude_the_earlier_ones_differ_and_their_seeds_make_them_again():
    stored = {}
    for _ in range(5):
        puzzle = sb.generate_puzzle(**OPTIONS, exclude=stored)
        assert puzzle == next(sb.generate_pack(1, **OPTIONS, exclude=stored))
        assert puzzle == sb.generate_puzzle(size=6, seed=puzzle.seed)
        stored[sb.fingerprint(puzzle)] = puzzle
    assert len(stored) == 5


@pytest.mark.slow
def test_a_board_with_no_puzzle_left_says_so():
    ids = []
    with pytest.raises(sb.BudgetError, match=r"all excluded.*larger board"):
        for seed in range(1000):
            puzzle = sb.generate_puzzle(size=4, difficulty="easy", seed=seed, exclude=ids)
            ids.append(sb.fingerprint(puzzle))
    assert len(set(ids)) == len(ids) > 0


@pytest.mark.parametrize(
    ("item", "message"),
    [
        ("0123456789abcde", "16 hex digits and not 15"),
        ("missing.jsonl", "cannot read missing.jsonl"),
        ("4x1.AABB", "cut off"),
        (("0123456789abcdef", "easy"), "exclude takes boards"),
        (7, "exclude takes boards"),
        ({"format": 1}, 'no "board"'),
    ],
)
def test_a_bad_item_is_refused_with_its_cause(item, message):
    with pytest.raises(sb.InputError, match=message):
        sb.generate_puzzle(exclude=[item])
