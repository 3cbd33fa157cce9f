"""Islands, and colours that match."""

import json

import audit
import numpy as np
import pytest

import starbattle as sb
from starbattle.board.colours import difference, named_colours


@pytest.mark.slow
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
