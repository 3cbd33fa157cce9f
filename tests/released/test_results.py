"""What earlier releases made. Never edit the data to make a test pass.

A seed's pin may change only with the generator's version, as CHANGELOG.md then tells users.
"""

import hashlib
import json
import pickle
import re
from dataclasses import replace

import pytest
from helpers import RELEASED, run, shared

import starbattle as sb
from starbattle.construct.recipe import make_recipe

SEEDS = [
    json.loads(line)
    for name in ("seeds", "seeds-with-shapes-and-defaults", "designs", "family")
    for line in (RELEASED / f"{name}.jsonl").read_text().splitlines()
]


def test_every_pinned_seed_is_here():
    assert len(SEEDS) == 110 + 14 + 72 + 66


@pytest.mark.slow
@pytest.mark.parametrize("pinned", SEEDS, ids=range(len(SEEDS)))
def test_a_seed_gives_the_same_board_rating_and_score(pinned):
    puzzle = sb.generate_puzzle(**pinned["options"])
    found = sb.dumps(puzzle), puzzle.rating.technique, puzzle.rating.score
    assert found == (pinned["board"], pinned["technique"], pinned["score"])
    assert sb.rate(puzzle.board) == puzzle.rating
    asked = {name: value for name, value in pinned["options"].items() if name != "seed"}
    stored = json.loads(sb.dumps(puzzle, "jsonl"))["options"]
    assert make_recipe(**stored).seed_key() == make_recipe(**asked).seed_key()


@pytest.mark.slow
@pytest.mark.parametrize("line", (RELEASED / "seed-runs.jsonl").read_text().splitlines())
def test_runs_of_seeds_give_the_same_records(line):
    """A change to the order of the ladder's findings may alter only one seed in dozens."""
    pinned = json.loads(line)
    puzzles = (sb.generate_puzzle(**pinned["options"], seed=n) for n in range(pinned["seeds"]))
    as_then = (replace(puzzle, generator=1, options=None) for puzzle in puzzles)
    records = "".join(sb.dumps(puzzle, "jsonl") for puzzle in as_then)
    assert hashlib.sha256(records.encode()).hexdigest() == pinned["sha256"]


@pytest.mark.parametrize("name", ["pack.jsonl", "pack-v1.jsonl", "pack-2.jsonl"])
def test_a_pack_opens_whole_and_passes_check(name):
    path = RELEASED / name
    assert "".join(sb.dumps(p, "jsonl") + "\n" for p in sb.load_pack(path)) == path.read_text()
    assert run("check", path).returncode == 0


def test_a_pack_resumes_to_the_same_bytes_but_for_the_new_version_and_options(tmp_path):
    whole = (RELEASED / "pack.jsonl").read_bytes()
    (path := tmp_path / "pack.jsonl").write_bytes(whole[:1000])
    assert run("generate", "--mix=easy=4,medium=4,hard=4", "-o", path, "--resume").returncode == 0
    kept = whole.rindex(b"\n", 0, 1000)
    added = whole[kept:].replace(b'"generator":1', b'"generator":2')
    written, with_options = re.subn(rb',"options":{.*?}', b"", path.read_bytes())
    assert (written, with_options) == (whole[:kept] + added, added.count(b"generator"))


def test_a_converted_pack_opens_whole_and_passes_check():
    path = shared("released/converted.jsonl")
    assert "".join(sb.dumps(p, "jsonl") + "\n" for p in sb.load_pack(path)) == path.read_text()
    result = run("check", path)
    assert (result.returncode, result.stdout.count("the rating has been refined")) == (0, 3)


def test_a_campaign_is_made_again():
    pinned = json.loads((RELEASED / "campaigns.jsonl").read_text())
    assert list(map(sb.dumps, sb.generate_campaign(**pinned["options"]))) == pinned["boards"]


def without_words(step):
    """Sentences may improve."""
    kept = ("technique", "stars", "dots", "focus", "blocks", "link", "regions", "terms")
    return [*map(step.get, kept), *map(without_words, step["consequences"])]


@pytest.mark.parametrize("name", ["document.json", "document-2.json"])
def test_a_document_opens_whole_and_is_written_again(name):
    path = RELEASED / name
    then = json.loads(path.read_text())
    now = json.loads(sb.dumps(sb.load_pack(path), "json", steps=True))
    assert (now["format"], len(now["puzzles"])) == (then["format"], len(then["puzzles"]))
    for old, new in zip(then["puzzles"], now["puzzles"], strict=True):
        assert list(map(without_words, old.pop("steps"))) == list(map(without_words, new["steps"]))
        assert old.items() <= new.items()
    assert run("check", path).returncode == 0


def test_pickles_still_load():
    puzzle, board = pickle.loads((RELEASED / "puzzle-and-board.pickle").read_bytes())
    today = sb.generate_puzzle(difficulty="hard", seed=1)
    assert puzzle == replace(today, generator=1, rating=replace(today.rating, score=96.0))
    assert board == sb.Board(["AABB", "@BBC", "ABCC", "DDDD"], 1)
