"""Designed puzzles, judged by a few lines that share nothing with the package."""

import hashlib
import statistics
from unittest import mock

import numpy as np
import pytest
from helpers import patch_counts, region_cells, run, run_python
from hypothesis import given, reject, settings
from hypothesis import strategies as st

import starbattle as sb
from starbattle import generate
from starbattle.construct.constraints.compact import Compact
from starbattle.construct.constraints.maze import Maze
from starbattle.construct.constraints.region_size import RegionSize
from starbattle.construct.constraints.symmetry import Symmetry
from starbattle.construct.layouts.flooded import is_cramped
from starbattle.construct.recipe import Recipe, make_recipe
from starbattle.construct.steering import course_for

TURNS = {
    "half-turn": lambda grid: np.rot90(grid, 2),
    "quarter-turn": np.rot90,
    "diagonal": np.transpose,
}
OWN_TECHNIQUES = {
    1: {
        "easy": "counting neighbours confinement",
        "medium": "placement",
        "hard": "bands test_square",
        "expert": "blocks chain",
    },
    2: {
        "easy": "counting neighbours confinement placement",
        "medium": "bands",
        "hard": "test_square blocks",
        "expert": "chain",
    },
}


def walls(grid):
    return [(np.diff(grid, axis=axis) != 0).tolist() for axis in (0, 1)]


def wall_total(puzzle):
    return sum(np.sum(part) for part in walls(puzzle.board.regions))


def assert_designed(
    puzzle, size, symmetry=None, style=None, region_size=None, score=None, hard_steps=0, **plain
):
    board, grid, rating = puzzle.board, puzzle.board.regions, sb.rate(puzzle.board)
    assert (board.size, puzzle.rating) == (size, rating)
    assert patch_counts(board) == [1] * size
    assert sb.prove(board) == sb.Proof("unique", (puzzle.solution,))
    assert plain.get("difficulty", rating.difficulty) == rating.difficulty != "extreme"
    assert plain.get("technique", rating.technique) == rating.technique
    assert symmetry is None or walls(TURNS[symmetry](grid)) == walls(grid)
    corners = np.array([grid[1:, 1:], grid[1:, :-1], grid[:-1, 1:], grid[:-1, :-1]])
    assert style != "maze" or np.ptp(corners, axis=0).all()
    areas = np.bincount(grid.ravel())
    assert region_size is None or region_size[0] <= areas.min() <= areas.max() <= region_size[1]
    assert score is None or score[0] <= rating.score <= score[1]
    own = OWN_TECHNIQUES[min(board.stars, 2)][rating.difficulty].split()
    assert not hard_steps or sum(step.technique in own for step in sb.explain(board)) >= hard_steps


REQUESTS = [
    *({"size": n, "symmetry": "half-turn"} for n in (4, 5, 6, 7, 8, 9, 10, 11, 14, 17)),
    *({"size": n, "symmetry": "diagonal"} for n in (6, 7, 8, 9, 10, 13, 14)),
    *({"size": n, "symmetry": "quarter-turn"} for n in (9, 12, 17)),
    {"size": 8, "symmetry": "quarter-turn", "avoid_swastika": False},
    *({"size": n, "style": style} for n in (5, 8, 10, 14) for style in ("maze", "compact")),
    {"size": 8, "region_size": (4, 16)},
    {"size": 8, "region_size": (1, 40)},
    {"size": 10, "region_size": (7, 16), "difficulty": "expert"},
    {"size": 8, "stars": 2, "region_size": (8, 8), "difficulty": "expert"},
    {"size": 12, "stars": 3, "region_size": (12, 12), "difficulty": "expert"},
    *(
        {"size": n, "score": (0.96 * s, 1.04 * s)}
        for n, s in [(5, 10), (5, 35), (8, 20), (8, 150), (10, 60), (10, 500)]
    ),
    {"size": 11, "stars": 1, "score": (240, 260)},
    {"size": 10, "difficulty": "hard", "hard_steps": 5},
    {"size": 10, "difficulty": "medium", "hard_steps": 4},
    {"size": 8, "technique": "bands", "symmetry": "half-turn", "hard_steps": 2},
    {
        "size": 10,
        "symmetry": "half-turn",
        "style": "maze",
        "region_size": (4, 18),
        "score": (90, 110),
        "hard_steps": 3,
    },
]


@pytest.mark.slow
@pytest.mark.parametrize("options", REQUESTS, ids=str)
def test_a_request_is_met_exactly(options):
    assert_designed(sb.generate_puzzle(**options, seed=1), **options)


@pytest.mark.slow
@settings(max_examples=80)
@given(
    st.fixed_dictionaries(
        {"size": st.integers(6, 10)},
        optional={
            "symmetry": st.sampled_from(list(TURNS)),
            "style": st.sampled_from(["maze", "compact"]),
            "region_size": st.tuples(st.integers(1, 5), st.integers(12, 30)),
            "score": st.integers(25, 70).map(lambda low: (low, 1.5 * low)),
            "hard_steps": st.integers(1, 3),
            "difficulty": st.sampled_from(["easy", "medium", "hard", "expert"]),
        },
    ),
    st.integers(0, 9),
)
def test_any_combination_is_met_or_refused_and_never_relaxed(options, seed):
    with mock.patch.object(generate, "WORK_BUDGET", 1_000_000):
        try:
            puzzle = sb.generate_puzzle(**options, seed=seed)
        except (sb.InputError, sb.BudgetError):
            reject()
    assert_designed(puzzle, **options)


@pytest.mark.slow
@pytest.mark.parametrize("size", [6, 8, 10])
def test_compact_has_a_tenth_fewer_walls(size):
    plain, compact = (
        statistics.median(map(wall_total, sb.generate_pack(41, size=size, style=style, seed=1)))
        for style in (None, "compact")
    )
    assert compact <= 0.9 * plain


@pytest.mark.parametrize("symmetry", TURNS)
@pytest.mark.parametrize("shape", [[(4, 4)], [(0, 6), (0, 7), (0, 8)]])
def test_a_shape_keeps_a_symmetry_or_brings_its_images(symmetry, shape):
    puzzle = sb.generate_puzzle(
        size=9, shapes=[shape], symmetry=symmetry, difficulty="easy", seed=1
    )
    assert_designed(puzzle, 9, symmetry)
    assert region_cells(puzzle.board, shape[0]) == set(shape)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"symmetry": "left-right"}, "mirror image"),
        ({"size": 10, "symmetry": "quarter-turn"}, "not 10"),
        ({"size": 13, "symmetry": "quarter-turn"}, "centre region"),
        ({"size": 4, "symmetry": "diagonal"}, "no star layout"),
        ({"symmetry": "diagonal", "style": "maze"}, "no maze"),
        ({"region_size": (2, 7)}, "cannot add up"),
        ({"region_size": (9, 20)}, "cannot add up"),
        ({"region_size": (9, 4)}, "lower end first"),
        ({"region_size": 8}, "pair"),
        ({"region_size": (4, 16), "shapes": [[(0, 0)]]}, "widen region_size"),
        ({"style": "maze", "shapes": [[(0, 0), (0, 1), (1, 0), (1, 1)]]}, "2x2"),
        ({"symmetry": "diagonal", "shapes": [[(0, 0), (0, 1)]]}, "partly covers"),
        ({"score": (30.01, 30.09)}, "one decimal"),
        ({"score": (float("nan"), 40)}, "above zero"),
        ({"hard_steps": 65}, "cannot have 65"),
    ],
)
def test_what_cannot_exist_is_refused_with_the_reason(options, message):
    with pytest.raises(sb.InputError, match=message):
        sb.generate_pack(1, **options)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"score": (900, 1000)}, r"reached scores from [\d.]+ to [\d.]+; move score"),
        ({"hard_steps": 40}, r"at most \d+ hard steps; lower hard_steps"),
        ({"region_size": (8, 8)}, r"left \d+ cells unsolved; widen region_size"),
    ],
)
def test_what_is_too_rare_says_how_near_it_came(options, message, monkeypatch):
    monkeypatch.setattr(generate, "WORK_BUDGET", 1_000_000)
    with pytest.raises(sb.BudgetError, match=message):
        sb.generate_puzzle(size=8, seed=1, **options)


@pytest.mark.parametrize(
    "options",
    [{"symmetry": "half-turn"}, {"style": "maze"}, {"style": "compact"}, {"region_size": (7, 9)}],
)
def test_a_search_that_forgot_an_option_would_be_caught(options, monkeypatch):
    for constraint in (Symmetry, Maze, Compact, RegionSize):
        monkeypatch.setattr(constraint, "is_design", False)
    monkeypatch.setattr(Symmetry, "prepare", lambda *_: None)
    monkeypatch.setattr(Recipe, "limits", (2, 25))
    with pytest.raises(sb.DisagreementError, match="did not keep to"):
        sb.generate_puzzle(seed=1, **options)


@pytest.mark.slow
def test_the_flags_reach_workers_and_resume(tmp_path):
    flags = "generate --size=9 --symmetry=half-turn --style=maze --region-size=3-20"
    flags += " --score=35-60 --hard-steps=2"
    options = {
        "symmetry": "half-turn",
        "style": "maze",
        "region_size": [3, 20],
        "score": (35.0, 60),
        "hard_steps": 2,
    }
    run(*flags.split(), "--count=3", "--seed=1", "-o", path := tmp_path / "pack")
    run(*flags.split(), "--count=12", "--workers=2", "--resume", "-o", path)
    assert list(sb.load_pack(path)) == list(sb.generate_pack(12, size=9, seed=1, **options))


@pytest.mark.slow
def test_interpreted_kernels_make_the_same_design():
    call = "sb.generate_puzzle(size=6, symmetry='diagonal', style='compact', hard_steps=2, seed=1)"
    printed = [
        run_python(f"import starbattle as sb; print({call})", {"NUMBA_DISABLE_JIT": off}).stdout
        for off in "01"
    ]
    assert printed[0] == printed[1]


# Cramped mazes are those whose squeeze frees the stars.
TURNED_MAZE = {"style": "maze", "symmetry": "half-turn"}
CRAMPED = [
    {**TURNED_MAZE, "size": 8, "region_size": (4, 16), "difficulty": "easy"},
    {**TURNED_MAZE, "size": 12, "region_size": (7, 22)},
    {**TURNED_MAZE, "size": 12, "region_size": (8, 22), "difficulty": "hard"},
    {**TURNED_MAZE, "size": 14, "stars": 2},
    {"style": "maze", "size": 14, "stars": 1, "region_size": (7, 28)},
    {"style": "maze", "size": 9, "stars": 1, "region_size": (6, 18), "difficulty": "easy"},
    {"style": "maze", "size": 11, "stars": 1, "region_size": (6, 22), "hard_steps": 2},
]


@pytest.mark.slow
@pytest.mark.parametrize("options", CRAMPED, ids=str)
def test_a_cramped_maze_is_met_exactly_and_made_again(options):
    puzzle = sb.generate_puzzle(**options, seed=1)
    assert_designed(puzzle, **options)
    assert sb.generate_puzzle(**puzzle.options, seed=1) == puzzle


@pytest.mark.slow
def test_a_cramped_maze_needs_a_small_part_of_the_budget(monkeypatch):
    monkeypatch.setattr(generate, "WORK_BUDGET", generate.WORK_BUDGET // 50)
    puzzles = [sb.generate_puzzle(**CRAMPED[1], seed=seed) for seed in range(8)]
    assert len({puzzle.solution for puzzle in puzzles}) == 8


@pytest.mark.parametrize(
    "change",
    [{"difficulty": "hard"}, {"size": 10}, {"region_size": (5, 18)}, {"score": (20, 40)}],
    ids=str,
)
def test_one_star_mazes_that_the_changelog_does_not_name_are_not_cramped(change):
    assert is_cramped(make_recipe(**CRAMPED[5]))
    assert not is_cramped(make_recipe(**CRAMPED[5] | change))


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(3))
def test_a_steered_design_is_met_exactly_and_made_again(seed):
    options = {"size": 10, "symmetry": "half-turn", "score": (125, 135), "hard_steps": 3}
    assert course_for(make_recipe(**options))
    puzzle = sb.generate_puzzle(**options, seed=seed)
    assert_designed(puzzle, **options)
    assert sb.generate_puzzle(**puzzle.options, seed=seed) == puzzle


@pytest.mark.slow
def test_given_stars_stay_in_the_solution_of_a_cramped_maze():
    puzzle = sb.generate_puzzle(**CRAMPED[0], given=3, seed=1)
    assert_designed(puzzle, **CRAMPED[0])
    assert len(set(puzzle.board.given) & set(puzzle.solution)) == 3


@pytest.mark.slow
@pytest.mark.parametrize(
    ("options", "digest"),
    [
        ({"size": 8, "symmetry": "half-turn", "region_size": (3, 16)}, "2c150355e811"),
        ({"size": 11, "symmetry": "half-turn", "region_size": (6, 22)}, "081d64aadbac"),
        ({"size": 12, "symmetry": "half-turn"}, "f6d24891e007"),
        ({"size": 12, "region_size": (6, 24)}, "5ffbb4fa2b82"),
        ({"size": 14, "symmetry": "half-turn"}, "251008746197"),
    ],
    ids=str,
)
def test_a_maze_that_is_almost_cramped_keeps_its_puzzle(options, digest):
    """The digests are of the boards that were made before any squeeze freed the stars."""
    line = sb.dumps(sb.generate_puzzle(**options, style="maze", seed=1))
    assert hashlib.sha256(line.encode()).hexdigest().startswith(digest)
