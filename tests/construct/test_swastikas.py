"""Nothing that we generate has a swastika, unless one is allowed or drawn by the setter."""

import itertools
import json

import judge
import numpy as np
import pytest
from helpers import run

import starbattle as sb
from starbattle.board.swastikas import swastika_kinds

HARD = {"size": 10, "difficulty": "hard"}
UNLUCKY_SEEDS = 88, 131, 217, 269, 397
HOOKS = ["A-AAA", "A-A--", "AAAAA", "--A-A", "AAA-A"]
CROSS = ["--A--", "--A--", "AAAAA", "--A--", "--A--"]


def has_hooked_walls(puzzle):
    return judge.has_swastika(puzzle.board.regions.tolist())


@pytest.mark.parametrize("seed", [*UNLUCKY_SEEDS, *range(25)])
def test_only_a_seed_with_a_swastika_gets_another_board(seed):
    usual = sb.generate_puzzle(**HARD, seed=seed)
    allowed = sb.generate_puzzle(**HARD, seed=seed, avoid_swastika=False)
    assert not has_hooked_walls(usual)
    assert has_hooked_walls(allowed) == (seed in UNLUCKY_SEEDS) == (usual != allowed)
    assert swastika_kinds(allowed.board) == ["walls"] * (seed in UNLUCKY_SEEDS)


@pytest.mark.slow
@pytest.mark.parametrize(
    "options",
    [
        {"size": 8, "style": "maze"},
        {"size": 8, "symmetry": "half-turn"},
        {"size": 8, "symmetry": "half-turn", "avoid_swastika": True},
    ],
    ids=str,
)
def test_a_pack_has_none(options):
    assert not any(map(has_hooked_walls, sb.generate_pack(100, **options, seed=1, workers=1)))


@pytest.mark.slow
@pytest.mark.parametrize(
    "options",
    [
        {"size": 12},
        {"size": 12, "stars": 1},
        {"size": 8, "stars": 2},
        {"size": 8, "voids": 4},
        {"size": 8, "given": 4},
        {"size": 8, "shapeless": True},
        {},
    ],
    ids=str,
)
def test_a_quarter_turn_finds_a_centre_without_one(options):
    for seed in range(3):
        puzzle = sb.generate_puzzle(**options, symmetry="quarter-turn", seed=seed)
        assert not has_hooked_walls(puzzle)


def grown(region, border, closed, turns):
    """Every connected region that holds this one, and has no cell that is another's image."""
    yield region
    closed = set(closed)
    for cell in sorted(border - closed):
        row, column = cell
        beside = {(row + 1, column), (row - 1, column), (row, column + 1), (row, column - 1)}
        wider = border | beside & turns.keys()
        yield from grown(region | {cell}, wider, closed | set(turns[cell]), turns)
        closed.add(cell)


def quarter_turn_boards(size):
    """Every way to cut a 4x4 or an 8x8 into regions that a quarter-turn takes round in fours."""
    last = size - 1
    turns = {
        (r, c): [(r, c), (c, last - r), (last - r, last - c), (last - c, r)]
        for r, c in np.ndindex(size, size)
    }

    def cuts(taken, regions_left):
        if len(taken) == size * size or not regions_left:
            yield from [[]] * (len(taken) == size * size and not regions_left)
            return
        first = max(turns.keys() - taken, key=lambda cell: min(*cell, last - max(cell)))
        for region in itertools.islice(grown(set(), {first}, taken, turns), 1, None):
            images = [{turns[cell][turn] for cell in region} for turn in range(4)]
            for rest in cuts(taken.union(*images), regions_left - 4):
                yield images + rest

    for regions in cuts(set(), size):
        grid = [[0] * size for _ in range(size)]
        for number, region in enumerate(regions):
            for row, column in region:
                grid[row][column] = number
        yield grid, min(map(len, regions))


@pytest.mark.slow
@pytest.mark.parametrize(("size", "boards", "smallest_regions"), [(4, 5, set()), (8, 29016, {1})])
def test_where_every_board_has_one_it_is_refused_at_once(size, boards, smallest_regions):
    every = list(quarter_turn_boards(size))
    assert len(every) == boards
    assert smallest_regions == {
        smallest
        for grid, smallest in every
        if not judge.has_swastika(grid)
        and len(list(itertools.islice(judge.solutions(grid, 1, ()), 2))) == 1
    }
    with pytest.raises(sb.InputError, match="swastika at the centre: use size 9 or 12"):
        sb.generate_puzzle(size=size, symmetry="quarter-turn")


def test_a_region_that_is_one_is_passed_over_too():
    assert [swastika_kinds(sb.Board(rows, 1)) for rows in (HOOKS, CROSS)] == [["region"], []]
    options = {"size": 9, "symmetry": "quarter-turn", "difficulty": "hard"}
    for avoid in (None, True, False):
        puzzles = [sb.generate_puzzle(**options, avoid_swastika=avoid, seed=n) for n in range(8)]
        assert any("region" in swastika_kinds(each.board) for each in puzzles) == (avoid is False)


def test_one_that_the_setter_drew_is_kept():
    shape = [(r + 2, c + 2) for r, c in np.ndindex(5, 5) if HOOKS[r][c] == "A"]
    puzzle = sb.generate_puzzle(size=9, shapes=[shape], seed=1)
    assert swastika_kinds(puzzle.board) == ["region"]
    with pytest.raises(sb.InputError, match="form a swastika round r5c5"):
        sb.generate_puzzle(size=9, shapes=[shape], avoid_swastika=True)


def test_a_repair_draws_none():
    unlucky = sb.generate_puzzle(**HARD, seed=88, avoid_swastika=False).board
    tried = 0
    for row, column in np.ndindex(9, 9):
        regions = unlucky.regions.copy()
        regions[row, column] = regions[row, column + 1]
        if len(np.unique(regions)) == 10 and not judge.has_swastika(regions.tolist()):
            tried += 1
            assert not has_hooked_walls(sb.repair(sb.Board(regions, 2), seed=1))
    assert tried


def test_check_and_book_name_both_kinds(tmp_path):
    hooked = ["--size=9", "--symmetry=quarter-turn", "--difficulty=hard", "--seed=2"]
    requests = (
        ["--difficulty=hard", "--seed=88"],
        ["--difficulty=hard", "--seed=88", "--no-avoid-swastika"],
        [*hooked, "--no-avoid-swastika"],
    )
    lines = "".join(run("generate", *flags, "--format=line").stdout for flags in requests)
    records = map(json.loads, run("check", "-", "--json", input=lines).stdout.splitlines())
    assert [record["swastikas"] for record in records] == [[], ["walls"], ["region"]]
    result = run("check", "-", input=lines)
    assert (result.returncode, [line for line in result.stdout.splitlines() if "swas" in line]) == (
        0,
        [
            "standard input, line 2: note: the walls form a swastika",
            "standard input, line 3: note: a region forms a swastika",
        ],
    )
    result = run("book", "-", "-o", tmp_path / "book.pdf", input=lines)
    assert "a swastika shows in input puzzles 2 and 3" in result.stderr
