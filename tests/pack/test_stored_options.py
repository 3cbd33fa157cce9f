"""Every generated record holds what makes it again."""

import json
import math

import pytest
from helpers import ROOT, run

import starbattle as sb


def made_again(puzzle, format="jsonl"):
    record = json.loads(sb.dumps(puzzle, format), parse_constant=pytest.fail)
    [record] = record.get("puzzles", [record])
    return sb.generate_puzzle(**record["options"], seed=record["seed"])


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"technique": "bands"},
        {"size": 6, "score": (20, math.inf)},
        {"size": 7, "symmetry": "half-turn", "shapes": [[(0, 0), (0, 1), (1, 0)]]},
        {"size": 7, "voids": [(0, 0), (3, 3)], "avoid_swastika": False},
        {"size": 7, "voids": 3, "given": 1},
    ],
)
@pytest.mark.parametrize("format", ["jsonl", "json"])
def test_a_record_makes_its_puzzle_again(options, format):
    puzzle = sb.generate_puzzle(**options, seed=1)
    assert made_again(puzzle, format) == puzzle


def test_so_does_every_level_of_a_campaign():
    levels = list(sb.generate_campaign(12, sizes=(5, 7), seed=1))
    assert list(map(made_again, levels)) == levels


@pytest.mark.slow
def test_options_survive_convert_but_not_repair(tmp_path):
    sb.write_pack(2, path := tmp_path / "pack.jsonl", size=6, seed=1)
    assert run("convert", path, "--format=jsonl").stdout == path.read_text()
    assert next(sb.load_pack(path)).options == {"difficulty": "medium", "size": 6, "stars": 1}
    repaired = sb.repair(sb.Board(["AAAAA", "BBBBB", "CCCCC", "DDDDD", "EEEEE"], 1), seed=1)
    finished = sb.repair(sb.load(ROOT / "examples/draft.txt")[0], seed=1)
    assert "options" not in sb.dumps([repaired, finished], "jsonl")


def test_a_users_own_key_of_that_name_is_kept(tmp_path):
    record = json.loads(sb.dumps(sb.loads("4x1.AABBABBCABCCDDDD"), "jsonl"))
    (path := tmp_path / "pack.jsonl").write_text(json.dumps({**record, "options": ["timed"]}))
    assert json.loads(run("convert", path, "--format=jsonl").stdout)["options"] == ["timed"]
    assert next(sb.load_pack(path)).options is None
