"""`replace` changes only the named puzzles, and the pack stays what it was asked to be."""

import codecs
import json
import shutil

import pytest
from helpers import RELEASED, run

import starbattle as sb

PACK = ["generate", "--size=6", "--workers=1"]
SERIES = ["generate", "--ramp", "--mix=easy=12,hard=12", "--size=7", "--workers=1"]


@pytest.fixture
def path(tmp_path):
    return tmp_path / "pack"


def changed_lines(before, after):
    pairs = zip(before.splitlines(), after.splitlines(), strict=True)
    return [number for number, (old, new) in enumerate(pairs, 1) if old != new]


@pytest.mark.parametrize("format", ["jsonl", "json"])
def test_a_series_stays_graded_and_its_other_lines_stay(path, format):
    run(*SERIES, "--seed=1", "--format", format, "-o", path)
    before, old = path.read_bytes(), list(sb.load_pack(path))
    result = run("replace", path, *map(str, numbers := [1, 5, 6, 12, 13, 24]))
    assert (result.returncode, changed_lines(before, path.read_bytes())) == (0, numbers)
    new = list(sb.load_pack(path))
    assert [p.rating.difficulty for p in new] == [p.rating.difficulty for p in old]
    scores = [old[0].rating.score, *(p.rating.score for p in new), old[-1].rating.score]
    assert (scores, len({p.solution for p in new})) == (sorted(scores), 24)
    assert sb.generate_puzzle(**new[4].options, seed=new[4].seed) == new[4]
    assert run("check", path).returncode == 0


def test_an_empty_file_is_called_empty(path):
    path.touch()
    with pytest.raises(sb.InputError, match="is empty"):
        sb.replace(path, 1)


def test_a_rejected_puzzle_never_comes_back(path, tmp_path):
    options = {"size": 4, "difficulty": "easy"}
    sb.write_pack(3, path, seed=1, **options)
    ever = list(map(sb.fingerprint, sb.load_pack(path)))
    for number in [1, 2, 3] * 3:
        ever += map(sb.fingerprint, sb.replace(path, number))
    for exclude in (path, list(sb.load_pack(path))):
        others = sb.generate_pack(3, seed=1, exclude=exclude, **options)
        assert not set(ever) & set(map(sb.fingerprint, others))
    sb.write_pack(8, path, resume=True, **options)
    ever += list(map(sb.fingerprint, sb.load_pack(path)))[3:]
    assert len(set(ever)) == len(ever) == 17


@pytest.mark.slow
@pytest.mark.parametrize("format", ["jsonl", "json"])
@pytest.mark.parametrize("command", [[*PACK, "--count=24", "--distinct-solutions"], SERIES])
@pytest.mark.parametrize("numbers", [[1], [2, 15], range(1, 16)])
def test_a_pack_with_replacements_resumes(path, format, command, numbers):
    command = [*command, "--format", format, "-o", path]
    run(*command, "--seed=1")
    path.write_bytes(b"".join(path.read_bytes().splitlines(keepends=True)[:15]))
    sb.replace(path, numbers)
    sb.replace(path, numbers[-1])
    start = path.read_bytes()
    assert run(*command, "--resume", "--seed=2").returncode == 2
    assert (run(*command, "--resume").returncode, path.read_bytes().startswith(start)) == (0, True)
    whole, puzzles = path.read_bytes(), list(sb.load_pack(path))
    assert len({puzzle.solution for puzzle in puzzles}) == 24
    scores = [puzzle.rating.score for puzzle in puzzles]
    assert "--ramp" not in command or scores == sorted(scores)
    assert (run(*command, "--resume").returncode, path.read_bytes()) == (0, whole)


def test_what_the_owner_wrote_stays(path):
    lines = sb.dumps(sb.generate_pack(3, size=6, seed=1), "jsonl").splitlines()
    lines[1] = json.dumps({**json.loads(lines[1]), "label": "Boss"})
    path.write_bytes(before := codecs.BOM_UTF8 + "\r\n".join(["# Mine", *lines]).encode())
    sb.replace(path, [2])
    after = path.read_bytes()
    assert (changed_lines(before, after), after.count(b"\r\n")) == ([3], 3)
    assert json.loads(after.splitlines()[2])["label"] == "Boss"


def test_a_documents_steps_keep_their_language(path):
    run(*PACK, "--count=2", "--format=json", "--steps", "--language=de", "-o", path)
    [fresh] = sb.replace(path, 1)
    steps = json.loads(path.read_text())["puzzles"][0]["steps"]
    assert [step["text"] for step in steps] == list(map(str, sb.explain(fresh, language="de")))


def test_a_pack_that_was_sorted_by_rating_stays_sorted(path):
    puzzles = sb.generate_pack({"easy": 5, "hard": 9}, size=7, seed=1)
    path.write_text(sb.dumps(sorted(puzzles, key=lambda puzzle: puzzle.rating), "jsonl"))
    sb.replace(path, range(1, 15, 2))
    ratings = [puzzle.rating for puzzle in sb.load_pack(path)]
    assert ratings == sorted(ratings)


def test_a_released_pack_has_no_options_but_can_be_mended_and_resumed(path, caplog):
    shutil.copy(RELEASED / "pack.jsonl", path)
    old, [fresh] = list(sb.load_pack(path))[9], sb.replace(path, [10])
    assert (fresh.board.size, fresh.rating.difficulty) == (old.board.size, old.rating.difficulty)
    assert "does not record its options" in caplog.text
    assert run("generate", "--mix=easy=4,medium=4,hard=5", "-o", path, "--resume").returncode == 0


@pytest.mark.parametrize(
    ("format", "numbers", "message"),
    [
        ("jsonl", [1, 4], "has no puzzle 4"),
        ("jsonl", [0], "1 or more"),
        ("jsonl", "1", "whole number"),
        ("line", [1], "write it as jsonl"),
    ],
)
def test_a_refusal_changes_nothing(path, format, numbers, message):
    sb.write_pack(3, path, size=6, seed=1, format=format)
    before = path.read_bytes()
    with pytest.raises(sb.InputError, match=message):
        sb.replace(path, numbers)
    assert (path.read_bytes(), list(path.parent.iterdir())) == (before, [path])
