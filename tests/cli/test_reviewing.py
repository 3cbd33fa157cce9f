"""Reviewing packs: several files at once, and what `--json` gives to sort by."""

import json
from collections import Counter

import pytest
from helpers import UNIQUE, run, stripes

import starbattle as sb


@pytest.fixture(scope="module")
def puzzles():
    return list(sb.generate_pack({"easy": 2, "hard": 2}, size=6, seed=1))


def written(path, boards, format="jsonl"):
    path.write_text(sb.dumps(boards, format))
    return path


def rows(result):
    return [json.loads(line) for line in result.stdout.splitlines()]


@pytest.mark.parametrize("format", ["jsonl", "json", "line", "sbn", "url", "task", "grid"])
def test_a_repeat_fails_check_in_every_format(puzzles, tmp_path, format):
    assert run("check", written(tmp_path / "sound", puzzles, format)).returncode == 0
    result = run("check", written(tmp_path / "twice", [*puzzles, puzzles[1]], format))
    assert (result.returncode, result.stdout.count("repeats line")) == (1, 1)


def test_a_repeat_across_files_names_both(puzzles, tmp_path):
    one, two = written(tmp_path / "one", puzzles[:2]), written(tmp_path / "two", puzzles[2:])
    assert run("check", one, two).returncode == 0
    mirrored = sb.Board(puzzles[1].board.regions.T, 1)
    three = written(tmp_path / "three", [mirrored], "line")
    result = run("check", one, two, three)
    assert result.returncode == 1
    assert f"{three}, line 1: repeats {one}, line 2" in result.stdout


@pytest.mark.parametrize("command", ["check", "rate"])
def test_a_missing_file_hides_no_other(puzzles, tmp_path, command):
    one = written(tmp_path / "one", puzzles[:2])
    result = run(command, tmp_path / "gone.jsonl", one, sb.dumps(UNIQUE), "--json")
    assert (result.returncode, "gone.jsonl" in result.stderr) == (2, True)
    places = [(row["file"], row["line"]) for row in rows(result)]
    assert places == [(str(one), 1), (str(one), 2), (None, 1)]


def test_standard_input_is_read_once():
    result = run("check", "-", "-", input=sb.dumps(UNIQUE))
    assert (result.returncode, "only once" in result.stderr) == (2, True)


@pytest.mark.parametrize("format", ["jsonl", "line"])
@pytest.mark.parametrize("command", ["check", "rate"])
def test_json_has_what_a_reviewer_sorts_by(puzzles, tmp_path, command, format):
    result = run(command, written(tmp_path / "pack", puzzles, format), "--json")
    for row, puzzle in zip(rows(result), puzzles, strict=True):
        assert (row["id"], row["size"], row["stars"]) == (sb.fingerprint(puzzle), 6, 1)
        assert (row["difficulty"], row["score"]) == (puzzle.rating.difficulty, puzzle.rating.score)
        letters = Counter(row["board"].partition(".")[2])
        assert row["region_sizes"] == [letters[letter] for letter in "ABCDEF"]
        explained = Counter(step.technique for step in sb.explain(puzzle))
        assert Counter(row["steps_by_technique"]) == explained


def test_a_board_with_several_solutions_has_the_same_keys():
    sound, unsound = rows(run("check", sb.dumps(UNIQUE), sb.dumps(stripes(6)), "--json"))
    assert list(sound) == list(unsound)
    assert (unsound["score"], unsound["steps_by_technique"]) == (None, None)


def test_one_exclude_takes_several_files(tmp_path):
    pack = list(sb.generate_pack(2, size=6, seed=1))
    one, two = written(tmp_path / "one", pack[:1]), written(tmp_path / "two", pack[1:])
    wanted = sb.dumps(sb.generate_pack(2, size=6, seed=1, exclude=pack))
    command = "generate", "--size", 6, "--seed", 1, "--format=line"
    for flags in (["--exclude", one, two], [f"--exclude={one}", two]):
        assert run(*command, *flags, "--count", 2).stdout == wanted
    two.write_text("6x1.AAB\n")
    result = run(*command, "--exclude", one, two)
    assert (result.returncode, f"{two}, line 1" in result.stderr) == (2, True)


def test_exclude_takes_ids_and_boards_and_its_files_are_never_written_over(tmp_path):
    pack = list(sb.generate_pack(3, size=6, seed=1))
    path = written(tmp_path / "one.txt", pack[2:], "line")
    command = "generate", "--size", 6, "--seed", 1, "--count", 3, "--format=line"
    flags = "--exclude", sb.fingerprint(pack[0]), sb.dumps(pack[1], "url"), path
    wanted = sb.dumps(sb.generate_pack(3, size=6, seed=1, exclude=pack))
    assert run(*command, *flags).stdout == wanted
    assert run(*command, *flags, "-o", tmp_path / "two.txt").returncode == 0
    assert (tmp_path / "two.txt").read_text() == wanted
    assert run(*command, *flags, "-o", path, "--force").returncode == 2
    assert sb.load(path) == [pack[2].board]
