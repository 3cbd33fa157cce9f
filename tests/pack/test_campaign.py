import functools
import itertools
import json

import jsonschema
import pytest
from helpers import ROOT, run

import starbattle as sb
from starbattle.board.looks import holds_a_block
from starbattle.board.units import region_cells

SCHEMA = json.loads((ROOT / "starbattle/formats/document.schema.json").read_text())
FLAGS = ["generate", "--ramp", "--size=5-7", "--count=40", "--score=15-40"]


@functools.cache
def short():
    return list(sb.generate_campaign(40, sizes=(5, 7), score=(15, 40), seed=1))


def assert_a_ramp(levels, sizes):
    scores, found = [p.rating.score for p in levels], [p.board.size for p in levels]
    assert (scores, found) == (sorted(scores), sorted(found))
    assert set(found) == set(sizes)
    assert len(set(map(sb.fingerprint, levels))) == len(levels)
    return scores


@pytest.mark.slow
def test_the_usual_campaign_climbs_smoothly_to_six_times_its_start():
    scores = assert_a_ramp(list(sb.generate_campaign(150, stars=1, seed=1)), range(5, 12))
    assert len(scores) == 150
    assert max(later / earlier for earlier, later in itertools.pairwise(scores)) <= 1.1
    assert scores[-1] >= 6 * scores[0]


@pytest.mark.slow
def test_an_easy_campaign_finishes_though_its_scores_jump_at_two_stars():
    levels = list(sb.generate_campaign(30, difficulty="easy", seed=1, workers=1))
    assert len(assert_a_ramp(levels, range(5, 12))) == 30
    assert {level.rating.difficulty for level in levels} == {"easy"}


def test_score_sets_the_ends():
    scores = assert_a_ramp(short(), range(5, 8))
    assert 15 <= scores[0] <= 15.7
    assert 38.2 <= scores[-1] <= 40


@pytest.mark.parametrize(
    "options", [{"style": "maze"}, {"symmetry": "half-turn"}, {"difficulty": "hard"}]
)
def test_it_takes_the_design_options(options):
    levels = list(sb.generate_campaign(12, sizes=(7, 9), seed=1, **options))
    assert_a_ramp(levels, range(7, 10))
    for level in levels:
        assert level.rating.difficulty == options.get("difficulty", level.rating.difficulty)
        assert (
            "symmetry" not in options or sb.Board(level.board.regions[::-1, ::-1], 1) == level.board
        )
        assert "style" not in options or not any(map(holds_a_block, region_cells(level.board)))


@pytest.mark.slow
def test_workers_change_nothing_and_exclusions_hold():
    options = {"sizes": (5, 7), "score": (15, 40), "seed": 1}
    assert list(sb.generate_campaign(40, **options, workers=2)) == short()
    assert_a_ramp(second := list(sb.generate_campaign(40, **options, exclude=short())), range(5, 8))
    assert not set(map(sb.fingerprint, second)) & set(map(sb.fingerprint, short()))


@pytest.mark.parametrize(
    ("count", "options", "message"),
    [
        (3, {}, "at least 7 levels"),
        (9, {"sizes": (9, 5)}, "lower end first"),
        (9, {"sizes": (3, 5)}, "no star layout"),
        (9, {"score": (50, 50)}, "cannot climb"),
        (9, {"score": (0, 50)}, "cannot climb"),
        (9, {"symmetry": "quarter-turn"}, "not 6"),
    ],
)
def test_bad_campaigns_are_refused_at_once(count, options, message):
    with pytest.raises(sb.InputError, match=message):
        sb.generate_campaign(count, **options)


@pytest.mark.slow
@pytest.mark.parametrize("name", ["jsonl", "json"])
def test_a_campaign_resumes_from_anywhere_to_the_same_bytes(name, tmp_path):
    flags = [*FLAGS, "--format", name, "-o", path := tmp_path / "levels"]
    run(*flags, "--seed=1")
    whole = path.read_bytes()
    assert list(sb.load_pack(path)) == short()
    for length in (whole.index(b"\n") + 9, len(whole) // 2, len(whole)):
        path.write_bytes(whole[:length])
        assert (run(*flags, "--resume").returncode, path.read_bytes()) == (0, whole)
    assert "not the puzzle" in run(*flags, "--resume", "--count=60").stderr
    assert path.read_bytes() == whole


@pytest.mark.slow
def test_the_document_fits_its_schema_and_reads_back(tmp_path):
    puzzles = [*short()[:3], sb.generate_puzzle(difficulty="extreme", seed=1)]
    (path := tmp_path / "levels.json").write_text(text := sb.dumps(puzzles, "json", steps=True))
    jsonschema.validate(document := json.loads(text), SCHEMA)
    for entry, puzzle in zip(document["puzzles"], puzzles, strict=True):
        assert set(entry) == set(SCHEMA["$defs"]["puzzle"]["properties"]) - {
            "given",
            "replaces",
            "label",
        }
        assert sb.Board(entry["regions"], entry["stars"]) == puzzle.board
        assert (entry["id"], len(entry["colours"])) == (sb.fingerprint(puzzle), entry["size"])
        assert [step["text"] for step in entry["steps"]] == list(map(str, sb.explain(puzzle)))
    assert list(sb.load_pack(path)) == puzzles
    path.write_text(json.dumps(document, indent=2))
    assert sb.load(path) == [puzzle.board for puzzle in puzzles]
    assert run("check", path).returncode == 0
    assert json.loads(sb.dumps([], "json")) == {"format": 1, "puzzles": []}
    with pytest.raises(sb.InputError, match="upgrade"):
        sb.loads(text.replace('"format":1', '"format":3', 1))


def test_a_json_name_alone_gets_one_document(tmp_path):
    result = run("generate", "--count=2", "--seed=1", "-o", path := tmp_path / "levels.json")
    assert result.returncode == 0
    assert path.read_text() == sb.dumps(sb.generate_pack(2, seed=1), "json")


@pytest.mark.slow
def test_a_document_that_stops_short_is_still_whole_json(tmp_path):
    with pytest.raises(sb.BudgetError):
        sb.write_pack(
            999, path := tmp_path / "all", format="json", size=4, difficulty="easy", seed=1
        )
    assert json.loads(path.read_text())["puzzles"]
