"""Islands, colours that match, and swastikas."""

import json

import audit
import judge
import numpy as np
import pytest
from helpers import run

import starbattle as sb
from starbattle.board.colours import difference, named_colours
from starbattle.board.swastikas import has_hooked_region, has_swastika


@pytest.mark.parametrize(
    "options",
    [
        *({"size": size, "difficulty": level} for size in (6, 8, 11) for level in audit.LEVELS),
        {"size": 14, "difficulty": "hard"},
        {"size": 10, "stars": 2},
        {"size": 9, "symmetry": "half-turn"},
        {"size": 9, "symmetry": "quarter-turn"},
        {"size": 8, "symmetry": "diagonal"},
        {"size": 8, "score": (45, 55)},
        {"size": 9, "shapes": [audit.TEE]},
    ],
    ids=str,
)
def test_the_judge_accepts_islands(options):
    options = {**options, "style": "islands"}
    for seed in range(2):
        assert audit.faults(sb.generate_puzzle(**options, seed=seed), options) == []


@pytest.mark.parametrize("options", [{"size": 17}, {"size": 8, "symmetry": "half-turn"}], ids=str)
def test_islands_that_are_not_on_offer_are_refused(options):
    with pytest.raises(sb.InputError):
        sb.generate_puzzle(style="islands", **options)


def colours_of(puzzle):
    level = json.loads(sb.dumps(puzzle, "json"))["puzzles"][0]
    return level["colours"], level["colour_names"]


@pytest.mark.parametrize(
    "options",
    [
        {"size": 12},
        {"size": 10, "stars": 1},
        {"size": 12, "symmetry": "half-turn"},
        {"size": 9, "symmetry": "quarter-turn"},
        {"size": 12, "style": "islands"},
    ],
    ids=str,
)
def test_no_colour_or_name_is_shared_and_neighbours_differ_to_every_eye(options):
    for seed in range(20, 24):
        puzzle = sb.generate_puzzle(difficulty="easy", seed=seed, **options)
        (colours, names), rows = colours_of(puzzle), puzzle.board.regions
        assert len(set(colours)) == len(set(names)) == options["size"]
        if not options.keys() & {"symmetry", "style"}:
            continue  # Plain boards keep the colours that they had.
        pairs = {
            pair
            for grid in (rows, rows.T)
            for pair in zip(grid[1:].flat, grid[:-1].flat, strict=True)
        }
        for first, second in (pair for pair in pairs if pair[0] != pair[1]):
            assert all(
                difference(colours[first], colours[second], red) >= 10
                for red in (None, 0.293, 0.112)
            )


def test_a_region_and_its_image_share_a_hue_and_a_sea_is_quiet():
    puzzle = sb.generate_puzzle(size=10, symmetry="half-turn", seed=1)
    hues = np.array([name.split()[-1] for name in colours_of(puzzle)[1]])[puzzle.board.regions]
    assert (hues == np.rot90(hues, 2)).all()
    board = sb.generate_puzzle(size=8, style="islands", seed=1).board
    assert named_colours(board)[np.bincount(board.regions.flat).argmax()].name == "cream"


def test_swastikas_are_found_and_avoided():
    for seed in (88, 131, 217, 269, 397, *range(25)):
        board = sb.generate_puzzle(size=10, difficulty="hard", seed=seed).board
        assert has_swastika(board) == judge.has_swastika(board.regions.tolist()) == (seed > 25)
    mazes = sb.generate_pack(60, size=8, style="maze", avoid_swastika=True, seed=1, workers=1)
    assert not any(judge.has_swastika(each.board.regions.tolist()) for each in mazes)


def test_where_every_board_has_one_it_says_so():
    with pytest.raises(sb.StarBattleError, match="swastika"):
        sb.generate_puzzle(size=8, symmetry="quarter-turn", avoid_swastika=True, time_limit=20)


def test_one_notice_names_the_boards_and_the_cure(tmp_path):
    made = [
        run("generate", "--size=10", "--difficulty=hard", f"--seed={n}", "--format=line")
        for n in (1, 88, 131)
    ]
    lines = "".join(result.stdout for result in made)
    assert ["swastika" in result.stderr for result in made] == [False, True, True]
    for command in (["check"], ["book", "-o", tmp_path / "book.pdf"]):
        result = run(*command, "-", input=lines)
        (notice,) = (line for line in result.stderr.splitlines() if "swastika" in line)
        assert (result.returncode, "2 and 3: --avoid-swastika" in notice) == (0, True)


def test_a_region_that_is_a_swastika_is_avoided_too():
    hooks = ["A-AAA", "A-A--", "AAAAA", "--A-A", "AAA-A"]
    cross = ["--A--", "--A--", "AAAAA", "--A--", "--A--"]
    assert [has_hooked_region(sb.Board(rows, 1)) for rows in (hooks, cross)] == [True, False]
    options = {"size": 9, "symmetry": "quarter-turn", "difficulty": "hard"}
    for is_avoided in (None, True):
        puzzles = [
            sb.generate_puzzle(**options, avoid_swastika=is_avoided, seed=n) for n in range(8)
        ]
        assert any(has_hooked_region(each.board) for each in puzzles) != bool(is_avoided)
