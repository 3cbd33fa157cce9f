"""Graded series, and packs that repeat no solution."""

import functools
import itertools
import json
from collections import Counter

import pytest
from helpers import run

import starbattle as sb
from starbattle.pack import plan
from starbattle.pack.campaign import plan_campaign
from starbattle.pack.earlier_packs import earlier_puzzles
from starbattle.pack.series import _levels_by_size

ORDER = ["easy", "medium", "hard", "expert", "extreme"]
MIX = {"easy": 30, "medium": 10, "hard": 30}
FLAGS = ["generate", "--ramp", "--mix=easy=30,medium=10,hard=30", "--size=7", "--workers=1"]


@functools.cache
def series():
    return list(sb.generate_campaign(MIX, sizes=(7, 7), seed=1))


def assert_graded(levels):
    ratings = [sb.rate(level.board) for level in levels]
    for values in zip(
        *((ORDER.index(r.difficulty), r.score, r.size) for r in ratings), strict=True
    ):
        assert list(values) == sorted(values)
    assert len({level.solution for level in levels}) == len(levels)
    assert len(set(map(sb.fingerprint, levels))) == len(levels)


def test_neither_difficulty_nor_score_falls():
    assert_graded(series())
    assert Counter(level.rating.difficulty for level in series()) == MIX


@pytest.mark.slow
def test_workers_and_the_order_of_the_mix_change_nothing():
    mix = dict(reversed(MIX.items()))
    assert list(sb.generate_campaign(mix, sizes=(7, 7), seed=1, workers=2)) == series()


def test_a_size_with_few_solutions_gets_few_levels():
    levels = list(sb.generate_campaign({"easy": 40, "hard": 30}, sizes=(5, 8), seed=1))
    assert_graded(levels)
    assert (len(levels), {level.board.size for level in levels}) == (70, {5, 6, 7, 8})


def test_it_goes_on_after_a_parsed_document_or_rows_of_stored_records():
    first = list(sb.generate_pack(2, size=6, difficulty="easy", seed=1))
    rows = [(json.dumps(puzzle.to_dict()),) for puzzle in first]
    for after in (json.loads(sb.dumps(first, "json")), rows):
        assert earlier_puzzles(after, None) == first


def test_large_symmetric_boards_share_the_levels_evenly():
    shares = _levels_by_size({"medium": 150}, range(10, 13), {"symmetry": "half-turn"})
    assert [(recipe.size, count) for recipe, count in shares] == [(10, 50), (11, 50), (12, 50)]


@pytest.mark.parametrize("options", [{"style": "maze"}, {"symmetry": "half-turn"}, {"voids": 3}])
def test_it_takes_the_design_options(options):
    levels = list(sb.generate_campaign({"medium": 3, "hard": 3}, sizes=(8, 8), seed=1, **options))
    assert_graded(levels)
    assert all(options.items() <= level.options.items() for level in levels)


@pytest.mark.slow
@pytest.mark.parametrize("format", ["jsonl", "line"])
def test_it_goes_on_after_a_pack_or_its_path(tmp_path, format):
    (path := tmp_path / "earlier").write_text(sb.dumps(series(), format))
    mix = {"hard": 20, "expert": 5}
    later = list(sb.generate_campaign(mix, after=series(), seed=1))
    assert_graded(series() + later)
    assert {level.board.size for level in later} == {7}
    result = run(
        *FLAGS[:2], "--mix=hard=20,expert=5", "--seed=1", "--after", path, "--format=jsonl"
    )
    assert result.stdout == sb.dumps(later, "jsonl")
    assert run(*FLAGS[:2], "--count=3", "--after", path, "-o", path, "--force").returncode == 2


def test_a_plain_campaign_goes_on_too():
    scores = [level.rating.score for level in sb.generate_campaign(5, after=series(), seed=1)]
    assert series()[-1].rating.score <= scores[0] < scores[-1]


@pytest.mark.parametrize(
    ("mix", "options", "message"),
    [
        ({}, {}, "at least one level"),
        ({"hrad": 9}, {}, "did you mean hard"),
        ({"easy": 9}, {"score": (10, 20)}, "drop score"),
        ({"easy": 15}, {"sizes": (5, 5)}, "only 14 solutions"),
        ({"extreme": 3}, {"sizes": (8, 8)}, "no extreme puzzle"),
        ({"easy": 3}, {"after": "series"}, "reaches hard"),
        ({"hard": 3}, {"after": "series", "sizes": (6, 6)}, "reaches size 7"),
        ({"hard": 3}, {"after": []}, "holds no puzzle"),
        ({"hard": 3}, {"after": 4}, "takes packs"),
    ],
)
def test_a_bad_series_is_refused_at_once(mix, options, message):
    options = {name: series() if value == "series" else value for name, value in options.items()}
    with pytest.raises(sb.InputError, match=message):
        sb.generate_campaign(mix, **options)


@pytest.mark.slow
@pytest.mark.parametrize("format", ["jsonl", "line"])
def test_a_series_resumes_to_the_same_bytes(tmp_path, format):
    whole = sb.dumps(series(), format).encode()
    (path := tmp_path / "series").write_bytes(whole[: len(whole) * 2 // 3])
    result = run(*FLAGS, "--seed=1", "--format", format, "-o", path, "--resume")
    assert (result.returncode, result.stderr, path.read_bytes()) == (0, "", whole)


@pytest.mark.parametrize("format", ["jsonl", "line"])
def test_distinct_solutions_hold_across_exclusions_and_resuming(tmp_path, format):
    options = {"size": 6, "distinct_solutions": True, "format": format}
    sb.write_pack(20, first := tmp_path / "first", seed=1, **options)
    sb.write_pack(15, second := tmp_path / "second", seed=2, exclude=first, **options)
    sb.write_pack(30, second, seed=2, exclude=first, resume=True, **options)
    boards = sb.load(first) + sb.load(second)
    assert len({sb.prove(board).solutions[0] for board in boards}) == 50
    assert len({puzzle.solution for puzzle in sb.generate_pack(20, size=6, seed=1)}) < 20


@pytest.mark.parametrize("size", range(4, 9))
def test_the_counts_of_solutions_are_true(size):
    orders = itertools.permutations(range(size))
    count = sum(all(abs(a - b) > 1 for a, b in itertools.pairwise(order)) for order in orders)
    assert plan.solution_count(size, 1) == count


@pytest.mark.slow
@pytest.mark.parametrize(("size", "stars"), [(8, 2), (9, 2), (12, 3), (16, 4)])
def test_so_are_the_counts_with_several_stars(size, stars):
    rows_as_regions = sb.Board([[row] * size for row in range(size)], stars)
    assert plan.solution_count(size, stars) == sb.count_solutions(rows_as_regions).count


def test_a_long_campaign_starts_workers_and_a_short_one_does_not(monkeypatch):
    monkeypatch.setattr(plan, "core_count", lambda: 3)
    assert plan.usual_workers(plan_campaign(200, (10, 10), 1, None, score=(112, 200))) == 3
    assert plan.usual_workers(plan_campaign(20, (5, 8), 1, None)) == 1
