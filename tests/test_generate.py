import inspect
import itertools
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from helpers import brute_force, layouts, run, run_python
from hypothesis import given, settings

import starbattle as sb
from starbattle import generate, verify
from starbattle import strategies as sbs
from starbattle._support.deadline import Deadline
from starbattle.board.cells import patches
from starbattle.board.symmetry import fingerprint
from starbattle.board.units import split_regions
from starbattle.construct import rng
from starbattle.construct.options import OPTIONS
from starbattle.construct.recipe import Recipe, make_recipe
from starbattle.construct.sizes import SIZES, difficulties, hardest_rungs
from starbattle.generate import Generation
from starbattle.ladder import SOLVED, solve
from starbattle.techniques.catalogue import DIFFICULTIES, SUMS, TECHNIQUES, rungs_of

PINNED = {
    (5, "easy", 0): ("5x1.ABBBBACBBBCCDDDCDDDDEEEDD 16.1"),
    (6, "hard", "2026-12-25"): ("6x1.AAAAAABAACCABBBCDDBEDDDDEEEDDDFFEEED 31.8"),
    (8, "medium", -7): (
        "8x1.AAAAABBBACCADBBBACCADDDBCCCCCDDDCDDDDDDECCCFFDDECGGFDDDDGGGDDDHH 30.7"
    ),
    (6, "expert", 1180591620717411303424): ("6x1.AAABBCADAABCADEABEADEEEEFDDEEEFFFEEE 52.5"),
    (10, "hard", 42): (
        "10x2.AABBBBBCCCAAABBBDCCCAABBBDDDCCEABBBDDDFCEEEBBBDDFFGGGGG"
        "FFFFFGGGGGHFFFFGGGGGHFFFIGJJGHHHHIIGJJJHHHHHI 99.8"
    ),
}


def assert_promises(puzzle, size, stars, difficulty):
    board = puzzle.board
    assert (board.size, board.stars, puzzle.rating.difficulty) == (size, stars, difficulty)
    assert not sb.check_answer(board, puzzle.solution)
    assert not split_regions(board)
    areas = np.bincount(board.regions.ravel())
    assert 2 * stars <= areas.min() <= areas.max() <= (0.4 * size**2 if stars == 1 else 2.4 * size)
    rungs = rungs_of(difficulty, stars)
    assert solve(board, Deadline(), min(rungs[-1], SUMS)).left == SOLVED
    assert difficulty == "easy" or solve(board, Deadline(), rungs[0] - 1).left > SOLVED


@pytest.mark.slow
@settings(max_examples=200)
@given(sbs.puzzles())
def test_generated_puzzles_keep_their_promises(puzzle):
    board = puzzle.board
    assert_promises(puzzle, board.size, board.stars, puzzle.rating.difficulty)
    if board.size <= 7 + 2 * (board.stars - 1):
        assert brute_force(board) == [puzzle.solution]
    assert sb.prove(board) == sb.Proof("unique", (puzzle.solution,))


@pytest.mark.slow
@pytest.mark.parametrize(("size", "stars"), [(n, k) for k in SIZES for n in SIZES[k]])
def test_every_board_at_every_difficulty(size, stars):
    for level in difficulties(size, stars)[:4]:
        puzzle = sb.generate_puzzle(size=size, stars=stars, difficulty=level, seed="table")
        assert_promises(puzzle, size, stars, level)


def test_every_size_has_a_star_count_of_its_own():
    assert [make_recipe(size=size).stars for size in range(4, 26)] == [1] * 6 + [2] * 4 + [
        3
    ] * 3 + [4] * 4 + [5] * 4 + [6]


@pytest.mark.slow
@pytest.mark.parametrize(("size", "stars"), [(4, 1), (5, 1), (8, 1), (8, 2), (10, 2), (14, 3)])
def test_each_offered_technique_is_the_hardest(size, stars):
    for technique in (TECHNIQUES[rung] for rung in hardest_rungs(size, stars)):
        puzzle = sb.generate_puzzle(size=size, stars=stars, technique=technique, seed=1)
        assert sb.rate(puzzle.board).technique == technique


@pytest.mark.slow
def test_the_techniques_refused_at_4x4_do_not_exist():
    stars = layouts(4, 1)[0]  # The only other layout is its mirror image.
    others = [cell for cell in itertools.product(range(4), repeat=2) if cell not in stars]
    cells, shapes = (*stars, *others), [[] for _ in stars]
    for region, star in enumerate(stars):
        for count in range(1, 6):
            groups = ({star, *rest} for rest in itertools.combinations(others, count))
            shapes[region] += [group for group in groups if len(patches(group)) == 1]
    tilings = [[]]
    for options in shapes:
        tilings = [[*t, g] for t in tilings for g in options if not any(g & x for x in t)]
    found = set()
    for tiling in (t for t in tilings if sum(map(len, t)) == len(cells)):
        rows = [
            [next(n for n, g in enumerate(tiling) if (r, c) in g) for c in range(4)]
            for r in range(4)
        ]
        found.add(sb.rate(sb.Board(rows, 1)).technique)
    assert found - {None} == {TECHNIQUES[rung] for rung in hardest_rungs(4, 1)}


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({}, (8, 1, "medium")),
        ({"difficulty": "easy"}, (6, 1, "easy")),
        ({"difficulty": "Hard"}, (10, 2, "hard")),
        ({"difficulty": "expert"}, (10, 2, "expert")),
        ({"difficulty": "extreme"}, (10, 2, "extreme")),
        ({"size": 14}, (14, 3, "medium")),
        ({"stars": 2}, (10, 2, "medium")),
        ({"technique": "confinement"}, (6, 1, "easy")),
    ],
)
def test_defaults(options, expected):
    assert_promises(sb.generate_puzzle(**options, seed=0), *expected)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"size": 3}, "no star layout"),
        ({"size": 7, "stars": 2}, "no star layout"),
        ({"size": 26}, "not a supported board"),
        ({"size": 21, "stars": 2}, "set stars to 5"),
        ({"size": 10**9}, "not a supported board"),
        ({"size": "8"}, "whole number"),
        ({"difficulty": "hrad"}, "did you mean hard"),
        ({"size": 4, "difficulty": "expert"}, "offers easy, medium, hard"),
        ({"size": 9, "stars": 2, "difficulty": "extreme"}, "no extreme puzzle"),
        ({"size": 12, "stars": 1, "technique": "sums"}, "no sums puzzle"),
        ({"technique": "trial"}, "no trial puzzle"),
        ({"technique": "chain", "difficulty": "easy"}, "not easy"),
        ({"seed": 1.5}, "integer or a string"),
    ],
)
def test_bad_options_are_refused(options, message):
    with pytest.raises(ValueError, match=message):
        sb.generate_puzzle(**options)


def test_seeds():
    fresh = sb.generate_puzzle()
    assert fresh == sb.generate_puzzle(seed=fresh.seed) != sb.generate_puzzle()
    assert sb.generate_puzzle(seed="42") == sb.generate_puzzle(seed=np.int64(42))
    seeds = [5, -5, "05", "", "2026-12-25", "\ud800", 2**64, 10**5000]
    puzzles = [sb.generate_puzzle(seed=seed) for seed in seeds]
    assert len({puzzle.board for puzzle in puzzles}) == len(seeds)
    assert all(sb.generate_puzzle(seed=puzzle.seed) == puzzle for puzzle in puzzles)


@pytest.mark.slow
def test_small_boards_seldom_repeat():
    puzzles = [sb.generate_puzzle(size=6, difficulty="easy", seed=seed) for seed in range(1000)]
    assert len({fingerprint(puzzle.board) for puzzle in puzzles}) >= 997


def test_the_stream_is_xoshiro128_starstar():
    stream = rng.Stream()
    stream.first, stream.second, stream.third, stream.fourth = 1, 2, 3, 4
    words = [11520, 0, 5927040, 70819200, 2031721883, 1637235492]
    assert [rng.below(stream, 2**30) for _ in words] == [word >> 2 for word in words]


@pytest.mark.slow
@pytest.mark.parametrize(
    "env", [{"PYTHONHASHSEED": "1"}, {"PYTHONHASHSEED": "2", "NUMBA_DISABLE_JIT": "1"}]
)
def test_pinned_seeds_in_other_processes(env):
    code = f"""
import warnings, starbattle as sb
warnings.simplefilter("error", RuntimeWarning)
for size, level, seed in {list(PINNED)}:
    puzzle = sb.generate_puzzle(size=size, difficulty=level, seed=seed)
    print(sb.dumps(puzzle), puzzle.rating.score)
"""
    assert run_python(code, env).stdout.splitlines() == list(PINNED.values())


def test_a_time_limit_raises_and_never_changes_the_puzzle(puzzle):
    assert sb.generate_puzzle(difficulty="hard", seed=1, time_limit=60) == puzzle
    with pytest.raises(sb.TimeLimitError):
        sb.generate_puzzle(size=25, time_limit=1e-4)


def test_a_spent_budget_is_an_error(monkeypatch):
    monkeypatch.setattr(generate, "STEP_BUDGET", 0)
    with pytest.raises(sb.BudgetError, match="budget"):
        sb.generate_puzzle(seed=1)


def test_a_disagreement_is_raised_with_the_board(monkeypatch):
    monkeypatch.setattr(verify, "prove_by", lambda *_, **__: sb.Proof("none", ()))
    with pytest.raises(sb.DisagreementError, match=r"8x1\.[A-H]{64}"):
        sb.generate_puzzle(seed=1)


def test_threads_get_the_same_puzzles():
    def make(seed):
        return sb.generate_puzzle(size=10, difficulty=DIFFICULTIES[seed % 4], seed=seed)

    with ThreadPoolExecutor(6) as pool:
        assert list(pool.map(make, range(60))) == list(map(make, range(60)))


def test_rewording_a_message_changes_no_puzzle(puzzle, monkeypatch):
    monkeypatch.setattr(Recipe, "__str__", lambda _: "other words")
    assert sb.generate_puzzle(difficulty="hard", seed=1) == puzzle
    assert make_recipe(size=6).seed_key() == ("medium 6x6 with 1 star", "()")


def test_every_option_reaches_the_functions_and_the_command():
    for function in (sb.generate_puzzle, sb.generate_pack, sb.write_pack):
        assert set(OPTIONS) <= set(inspect.signature(function).parameters)
    assert {f"--{name.replace('_', '-')}" for name in OPTIONS} <= set(
        run("generate", "--help").stdout.split()
    )
    with pytest.raises(TypeError, match="'szie'"):
        sb.generate_puzzle(szie=None)


@pytest.mark.slow
def test_a_stalled_24x24_with_five_stars_is_finished_with_free_stars():
    search = Generation(make_recipe(size=24, stars=5), 0, Deadline())
    for _ in range(50):
        if search.start_afresh():
            placed = search.solution()
            if search.squeeze() and search.solution() != placed:
                break
    assert search.solution() != placed
    assert sb.solve(search.board()).solution == search.solution()
