"""The kit's chains: what_if_checker.py replays each link, and Python's hints give their length."""

import functools
import json
import random

import numpy as np
import pytest
from helpers import RELEASED, layouts, shared, stripes
from what_if_checker import check_what_if

import starbattle as sb
from starbattle.render.step_scene import positions

KINDS = {
    "expert": {"size": 10, "technique": "chain"},
    "extreme": {"size": 10, "difficulty": "extreme"},
    "half-turn maze": {"size": 10, "technique": "chain", "symmetry": "half-turn", "style": "maze"},
    "one star": {"size": 9, "stars": 1, "technique": "chain"},
    "shapeless": {"size": 10, "shapeless": True, "technique": "chain"},
    "voids": {"size": 9, "voids": 8, "technique": "chain"},
}
PUBLISHED = {"janko": 40, "lab-10x2-hard": 15, "lab-14x3-hard": 1}
WHAT_IFS = ("chain", "trial")
START = {"stars": [], "dots": []}


@functools.cache
def boards_of(name):
    if name in PUBLISHED:
        return sb.load(shared(f"corpus/{name}.txt"))[: PUBLISHED[name]]
    return [sb.generate_puzzle(**KINDS[name], seed=seed).board for seed in range(3)]


def bare_levels(boards):
    """Levels with no `steps`, so that the kit has to find everything for itself."""
    return json.loads(sb.dumps(boards, "json"))["puzzles"]


def length_of(step):
    return step["consequences"][-1]["link"]


def checked_chains(board, marks, steps):
    """Replay and list the chains of a solve from some marks, and see that it ends solved."""
    stars, dots, chains = [*marks["stars"], *board.given], [*marks["dots"]], []
    for step in steps:
        assert step["technique"] not in (None, "sums")
        if step["technique"] in WHAT_IFS:
            count = check_what_if(board, stars, dots, step)
            forced = sum(len(link["stars"]) for link in step["consequences"][1:])
            assert step["technique"] == "trial" or (count <= 6 and forced <= 4)
            chains.append(step)
        stars, dots = stars + step["stars"], dots + step["dots"]
    assert not sb.check_answer(board, stars)
    return chains


@pytest.mark.slow
@pytest.mark.parametrize("name", PUBLISHED)
def test_every_link_holds_on_published_boards(ask, name):
    boards = boards_of(name)
    solves = ask(bare_levels(boards), [("follow", n, START, True) for n in range(len(boards))])
    assert [
        chain
        for board, steps in zip(boards, solves, strict=True)
        for chain in checked_chains(board, START, steps)
    ]


@pytest.mark.slow
@pytest.mark.parametrize("name", KINDS)
def test_every_link_holds_in_random_positions(ask, name):
    boards, stream, calls = boards_of(name), random.Random(name), []
    for number, board in enumerate(boards):
        cells = map(tuple, np.argwhere(board.regions != -1).tolist())
        empty = sorted(set(cells) - set(sb.solve(board).solution))
        for count in 2, 4:
            calls.append(("follow", number, {**START, "dots": stream.sample(empty, count)}, True))
    chains = [
        chain
        for (_, number, marks, _), steps in zip(calls, ask(bare_levels(boards), calls), strict=True)
        for chain in checked_chains(boards[number], marks, steps)
    ]
    assert len(chains) >= len(boards)
    for chain in chains:
        assert chain["text"].count("fails by the same steps") == (len(chain["dots"]) > 1)


@pytest.mark.slow
def test_chains_are_as_short_as_the_librarys_and_keep_to_the_same_limits(ask):
    boards = [board for name in [*KINDS, "lab-10x2-hard"] for board in boards_of(name)]
    theirs, calls = [], []
    for number, board in enumerate(boards):
        for step, stars, dots in positions(sb.explain(board, simplest=True)):
            if step.technique in WHAT_IFS:
                theirs.append(step.to_dict())
                calls.append(("hint", number, {"stars": list(stars), "dots": list(dots)}))
    pairs = list(zip(ask(bare_levels(boards), calls), theirs, strict=True))
    techniques = {(kit["technique"], own["technique"]) for kit, own in pairs}
    assert len(pairs) > 100
    assert ("trial", "trial") in techniques
    assert {kit for kit, own in techniques if own == "chain"} == {"chain"}
    assert np.mean([length_of(kit) <= length_of(own) + 1 for kit, own in pairs]) >= 0.95


@pytest.mark.slow
@pytest.mark.parametrize("name", ["document.json", "document-2.json"])
def test_a_released_document_is_hinted_to_the_end(ask, name):
    levels = json.loads((RELEASED / name).read_bytes())["puzzles"]
    solves = ask(levels, [("follow", n, START, True) for n in range(len(levels))])
    for puzzle, steps in zip(sb.load_pack(RELEASED / name), solves, strict=True):
        checked_chains(puzzle.board, START, steps)


def test_a_star_is_given_away_where_no_chain_exists(ask):
    """Every cell of this board holds a star in some solution, so none can be ruled out."""
    solution = layouts(6, 1)[0]
    level = {"size": 6, "stars": 1, "regions": stripes(6).regions.tolist(), "solution": solution}
    (step,) = ask([level], [("hint", 0)])
    assert (step["technique"], step["message"]["id"]) == (None, "revealed_star")
    assert [tuple(star) for star in step["stars"]] == [solution[0]]
