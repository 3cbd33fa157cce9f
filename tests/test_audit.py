"""The audit in benchmarks/ must be able to find a fault."""

import ast
import importlib
import json
import subprocess
import sys
from dataclasses import replace

import pytest
from helpers import ROOT, UNIQUE, UNSOLVABLE, brute_force, stripes

import starbattle as sb

BENCHMARKS = ROOT / "benchmarks"


@pytest.fixture
def audit(monkeypatch):
    monkeypatch.syspath_prepend(BENCHMARKS)
    return importlib.import_module("audit")


@pytest.mark.parametrize("name", ["judge.py", "plain_ladder.py"])
def test_the_judge_imports_only_the_standard_library(name):
    nodes = list(ast.walk(ast.parse((BENCHMARKS / name).read_text())))
    names = [node.module for node in nodes if isinstance(node, ast.ImportFrom)]
    names += [each.name for node in nodes if isinstance(node, ast.Import) for each in node.names]
    assert {name.partition(".")[0] for name in names} <= {*sys.stdlib_module_names, "plain_ladder"}


@pytest.mark.parametrize("board", [UNIQUE, UNSOLVABLE, stripes(6), stripes(8, 2)], ids=sb.dumps)
def test_the_judge_finds_what_brute_force_does(audit, board):
    found = audit.judge.solutions(board.regions.tolist(), board.stars)
    assert sorted(tuple(sorted(cells)) for cells in found) == sorted(brute_force(board))


@pytest.mark.parametrize(
    ("asked", "fault"),
    [
        ({"size": 9}, "size"),
        ({"stars": 2}, "stars"),
        ({"difficulty": "hard"}, "difficulty"),
        ({"technique": "chain"}, "technique"),
        ({"symmetry": "half-turn"}, "symmetry"),
        ({"symmetry": "quarter-turn"}, "symmetry"),
        ({"symmetry": "diagonal"}, "symmetry"),
        ({"style": "maze"}, "maze"),
        ({"style": "compact"}, "compact"),
        ({"region_size": (7, 9)}, "region_size"),
        ({"score": (500, 600)}, "score"),
        ({"given": 1}, "given"),
        ({"voids": 2}, "voids"),
        ({"style": "islands"}, "islands"),
        ({"hard_steps": 40}, "hard_steps"),
        ({"shapes": [[(0, 0), (0, 1), (0, 2), (1, 1)]]}, "shapes"),
    ],
)
def test_a_puzzle_that_was_not_asked_for_is_a_fault(audit, asked, fault):
    puzzle = sb.generate_puzzle(size=8, seed=1)
    assert audit.faults(puzzle, {"size": 8, **asked}) == [fault]


def test_a_wrong_solution_and_a_second_one_are_faults(audit):
    puzzle = sb.generate_puzzle(size=6, seed=1)
    first, second, *_ = brute_force(stripes(6))
    for spoilt in (
        replace(puzzle, solution=second),
        replace(puzzle, board=stripes(6), solution=first),
    ):
        assert "solution" in audit.faults(spoilt, {"size": 6})


@pytest.mark.parametrize("technique", ["confinement", "bands", "chain"])
def test_a_rating_that_is_too_low_or_too_high_is_a_fault(audit, technique):
    puzzle = sb.generate_puzzle(size=8, technique="placement", seed=1)
    misrated = replace(puzzle, rating=replace(puzzle.rating, technique=technique))
    assert audit.faults(misrated, {"size": 8}) == ["rating"]


@pytest.mark.slow
def test_a_second_run_fills_in_the_batches_that_its_log_lacks(tmp_path):
    earlier = {"batch": 837, "kind": "earlier", "puzzles": 1, "made": 1, "faults": {"0": ["maze"]}}
    (log := tmp_path / "audit.jsonl").write_text(json.dumps(earlier) + "\n")
    command = [sys.executable, BENCHMARKS / "audit.py", "--log", log, "--count=2", "--workers=2"]
    result = subprocess.run(command, capture_output=True, text=True, check=False)
    batches = [json.loads(line)["batch"] for line in log.read_text().splitlines()]
    assert sorted(batches) == [0, 837, 1264]
    assert (result.returncode, "| earlier | 1 | 0 | 1 |" in result.stdout) == (1, True)
