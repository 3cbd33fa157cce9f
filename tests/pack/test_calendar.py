"""Calendars: dated packs whose weeks climb."""

import datetime
import itertools
from concurrent.futures import ThreadPoolExecutor

import pytest
from helpers import layouts, run

import starbattle as sb

WEEK = ["easy", "easy", "medium", "medium", "hard", "hard", "expert"]
FRIDAY = datetime.date(2027, 1, 1)
FLAGS = "generate", "--calendar", FRIDAY, "--size", 6, "--workers", 1


def check_calendar(days, week=WEEK):
    dates = [FRIDAY + datetime.timedelta(n) for n in range(len(days))]
    assert [day.label for day in days] == list(map(str, dates))
    assert [day.rating.difficulty for day in days] == [week[date.weekday()] for date in dates]
    for date, (before, day) in zip(dates[1:], itertools.pairwise(days), strict=True):
        assert date.weekday() == 0 or before.rating.score <= day.rating.score
    assert len(set(map(sb.fingerprint, days))) == len(days)
    for n, day in enumerate(days):
        assert day.solution not in [later.solution for later in days[n + 1 : n + 61]]


@pytest.fixture(scope="module")
def days():
    """A 6x6 has 90 solutions, so these 120 days must repeat some, and must take care which."""
    return list(sb.generate_calendar(FRIDAY, 120, seed="mine", size=6))


@pytest.mark.slow
def test_weeks_climb_and_nothing_repeats_too_soon(days):
    check_calendar(days)
    assert sb.generate_puzzle(**days[100].options, seed=days[100].seed) == days[100]


@pytest.mark.slow
def test_a_longer_calendar_begins_with_the_shorter_on_any_workers(days):
    assert list(sb.generate_calendar("2027-01-01", 2, seed="mine", size=6)) == days[:2]
    with ThreadPoolExecutor(2) as pool:
        made = list(sb.generate_calendar(FRIDAY, 30, seed="mine", size=6, executor=pool))
    assert [day.to_dict() for day in made] == [day.to_dict() for day in days[:30]]


@pytest.mark.slow
@pytest.mark.parametrize("name", ["days.jsonl", "days.json"])
def test_resume_extends_a_calendar_and_changes_no_day(days, tmp_path, name):
    path = tmp_path / name
    assert run(*FLAGS, "--count", 70, "--seed", "mine", "-o", path).returncode == 0
    torn = path.read_bytes()[:-40]
    path.write_bytes(torn)
    other_start = run(*FLAGS, "--calendar", "2027-01-08", "--resume", "-o", path)
    assert (other_start.returncode, path.read_bytes()) == (2, torn)
    assert run(*FLAGS, "--count", 120, "--resume", "-o", path).returncode == 0
    assert path.read_bytes().startswith(torn)
    assert [day.to_dict() for day in sb.load_pack(path)] == [day.to_dict() for day in days]


@pytest.mark.slow
def test_a_replaced_day_keeps_its_date_and_the_calendars_promises(tmp_path):
    path = tmp_path / "days.jsonl"
    run(*FLAGS, "--count", 95, "--seed", 1, "-o", path)
    assert [day.label for day in sb.replace(path, [1, 5, 94])][:2] == ["2027-01-01", "2027-01-05"]
    stored = path.read_bytes()
    assert run(*FLAGS, "--count", 110, "--resume", "-o", path).returncode == 0
    assert path.read_bytes().startswith(stored)
    check_calendar(list(sb.load_pack(path)))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("options", "week"),
    [
        ({"week": ["Easy"] * 6 + ["hard"]}, ["easy"] * 6 + ["hard"]),
        ({"difficulty": "medium", "size": 7}, ["medium"] * 7),
        ({"symmetry": "half-turn", "size": 9, "stars": 1}, WEEK),
    ],
)
def test_a_calendar_takes_a_week_or_a_design(options, week):
    made = list(sb.generate_calendar(FRIDAY, 10, seed=1, **options))
    check_calendar(made, week)
    assert {day.board.size for day in made} == {options.get("size", 8)}


def test_a_board_with_too_few_solutions_is_refused_at_once():
    turned = [each for each in layouts(7, 1) if {(6 - r, 6 - c) for r, c in each} == set(each)]
    for options, count in (
        ({"size": 5}, len(layouts(5, 1))),
        ({"size": 8, "stars": 2}, 2),
        ({"size": 7, "symmetry": "half-turn"}, len(turned)),
    ):
        with pytest.raises(sb.InputError, match=f"only {count} solutions.*larger board"):
            sb.generate_calendar(FRIDAY, 365, **options)


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        ("--calendar 2027-02-30", "--calendar must be a real date"),
        ("--calendar 9999-12-30", "count must be from 1 to 2"),
        ("--week easy", "add --calendar"),
        ("--calendar 2027-01-01 --week easy,hard", "seven difficulties"),
        ("--calendar 2027-01-01 --week hard" + ",easy" * 6, "may not fall"),
        ("--calendar 2027-01-01 --size 8 --week easy" + ",extreme" * 6, "no extreme puzzle"),
        ("--calendar 2027-01-01 --difficulty easy --week easy", "drop it, or --difficulty"),
        ("--calendar 2027-01-01 --score 20-30", "drop --score"),
        ("--calendar 2027-01-01 --ramp", "drop --ramp"),
    ],
)
def test_bad_flags_are_refused_with_a_cure(flags, words):
    result = run("generate", *flags.split())
    assert result.returncode == 2
    assert words in " ".join(result.stderr.split())
