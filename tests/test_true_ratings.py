"""A board is rated by the hardest technique that it needs, whatever the real ladder overlooks."""

import ctypes
import itertools
import json
import random
from typing import get_args, get_type_hints

import numpy as np
import pytest
from helpers import run, shared
from plain_ladder import TECHNIQUES, Position, easiest_findings, hardest_needed

import starbattle as sb
from starbattle import ladder
from starbattle._support.deadline import Deadline
from starbattle.board.cells import cells_in
from starbattle.board.symmetry import Frame
from starbattle.rating import RUNG_WEIGHTS
from starbattle.techniques.catalogue import BLOCKS
from starbattle.techniques.engine.state import State
from starbattle.verify import imported_puzzle

OVERRATED = "9x1.AAAAAABCCAAAAABBDCAAAAAEEDDAAAAAEFFFGHAAHEEFFGHHHHEEEFGGEEEEEEFIGGGGEEFFIIIGEEFFF"
# On these boards one order of steps dots a region out of a band before the band's leftover is seen.
LUCKY = [
    "10x2.ABBBBCCCCCAABBCCCCCDABBEECCCDDBBBEECFFDDBBBEEGHFIIBBEEEGHFIIBJEEGGHHIIJJJJGHHHIIJJJJJHHHII"
    "JJJJHHHHII",
    "9x2.AABCCCCDDABBCCCDDEAABCCCDEEFBBBCEEEEFBBCCCEEGFBBBBHHGGFBIIBHHGGFFFIIHGGGFFFIIHGGG",
]
MONOTONE_KINDS = [
    "lucky",
    {"size": 8},
    {"size": 9, "stars": 2},
    {"size": 10},
    {"size": 9, "voids": 6},
    {"size": 8, "shapeless": True},
]


def mark(position, stars, dots):
    size = len(position.rows)
    starred, dotted = (sum(1 << r * size + c for r, c in cells) for cells in (stars, dots))
    position.starred |= starred
    position.open &= ~starred & ~dotted


def assert_rated_truly(board, rating):
    needed = hardest_needed(board.regions.tolist(), board.stars)
    assert needed == (rating.technique if rating.technique in TECHNIQUES else None), sb.dumps(board)


@pytest.mark.slow
@pytest.mark.parametrize(("size", "count"), [(5, 40), (8, 40), (10, 12), (14, 2)])
def test_generated_puzzles_need_their_technique_and_no_more(size, count):
    for technique in ("placement", "bands", "test_square", "blocks", "chain"):
        for puzzle in sb.generate_pack(count, size=size, technique=technique, seed=1):
            assert_rated_truly(puzzle.board, puzzle.rating)


@pytest.mark.slow
@pytest.mark.parametrize("name", ["linkedin", "community", "krazydad", "janko", "lab-10x2-hard"])
def test_so_do_published_ones(name):
    for board in sb.load(shared(f"corpus/{name}.txt"))[:30]:
        assert_rated_truly(board, sb.rate(board))


def test_test_square_passes_over_no_cell():
    board = sb.loads(OVERRATED)
    assert (sb.rate(board).difficulty, sb.rate(board).technique) == ("hard", "test_square")
    assert_rated_truly(board, sb.rate(board))
    stars, dots = [], []
    while step := sb.hint(board, stars, dots):
        assert step.technique in list(TECHNIQUES)[:-1]
        stars, dots = [*stars, *step.stars], [*dots, *step.dots]
    assert {step.technique for step in sb.explain(board)} <= set(list(TECHNIQUES)[:-1])


@pytest.mark.parametrize("seed", range(12, 24))
def test_each_step_is_of_the_easiest_technique_that_has_one(seed):
    board = sb.generate_puzzle(size=10, difficulty="hard", seed=seed).board
    position = Position(board.regions.tolist(), board.stars)
    for step in sb.explain(board):
        assert step.technique == easiest_findings(position)[0]
        mark(position, step.stars, step.dots)


@pytest.mark.parametrize("line", LUCKY)
def test_a_board_that_blocks_finish_in_one_order_they_finish_in_any(line):
    board = sb.loads(line)
    assert sb.rate(board).technique == "blocks"
    assert_rated_truly(board, sb.rate(board))


def settled(board, rung, marks, solution):
    """The cells that have a mark once the techniques up to a rung are stuck."""
    frame = Frame(board)
    solving = ladder.begin(frame, Deadline(), marks & solution, marks - solution)
    solving.climb(rung)
    still_open = set(map(frame.outward, cells_in(solving.state.open[: board.size].tolist())))
    return set(np.ndindex(board.regions.shape)) - still_open


@pytest.mark.slow
@pytest.mark.parametrize("kind", MONOTONE_KINDS, ids=str)
def test_a_true_mark_never_hides_a_deduction(kind):
    stream = random.Random(str(kind))
    if kind == "lucky":
        puzzles = [imported_puzzle(sb.loads(line), Deadline()) for line in LUCKY * 5]
    else:
        puzzles = sb.generate_pack(25, difficulty="expert", seed=1, workers=1, **kind)
    for puzzle, rung in itertools.product(puzzles, range(BLOCKS + 1)):
        board, solution = puzzle.board, set(puzzle.solution)
        cells = list(np.ndindex(board.regions.shape))
        for _ in range(30 if rung == BLOCKS else 3):
            marks = set(stream.sample(cells, stream.randrange(board.size)))
            before = settled(board, rung, marks, solution)
            # A mark that would have followed anyway changes nothing but the order of the steps.
            pool = sorted(before) if stream.randrange(2) else cells
            marks |= set(stream.sample(pool, stream.randint(0, min(len(pool), 3 * board.size))))
            assert before <= settled(board, rung, marks, solution), (sb.dumps(board), rung, marks)


def test_a_seed_changes_its_puzzle_only_if_that_was_not_what_was_asked_for():
    replaced = sb.generate_puzzle(size=10, technique="blocks", seed=156)
    assert hardest_needed(replaced.board.regions.tolist(), 2) == "blocks"
    kept = sb.generate_puzzle(size=10, difficulty="hard", seed=392)
    assert (sb.dumps(kept), kept.rating.technique) == (OLD_RECORD["board"], "test_square")


OLD_RECORD = {
    "format": 1,
    "board": "10x2."
    "AAAABBCCCCAAAABBCCCCAADBBBECCCADDDEEEECCDDFFEEEECCDDGFFEEEHHIIGGGEEEHHIIGGGEEEHHIGGGGGJJHHIIGGGGJJJJ",
    "solution": [
        [0, 3],
        [0, 5],
        [1, 0],
        [1, 7],
        [2, 2],
        [2, 4],
        [3, 6],
        [3, 8],
        [4, 0],
        [4, 2],
        [5, 4],
        [5, 8],
        [6, 1],
        [6, 6],
        [7, 3],
        [7, 9],
        [8, 5],
        [8, 7],
        [9, 1],
        [9, 9],
    ],
    "difficulty": "hard",
    "technique": "blocks",
    "rating_basis": "hardest technique: blocks; board size 10x10 breaks ties",
    "score": 91.9,
    "seed": 392,
    "generator": 1,
}


def test_a_record_with_the_old_rating_opens_and_passes_check_with_a_note(tmp_path):
    (path := tmp_path / "old.jsonl").write_text(json.dumps(OLD_RECORD))
    assert [puzzle.rating.technique for puzzle in sb.load_pack(path)] == ["blocks"]
    result = run("check", path)
    assert (result.returncode, "note: the rating has been refined" in result.stdout) == (0, True)
    path.write_text(json.dumps({**OLD_RECORD, "generator": sb.GENERATOR_VERSION}))
    assert run("check", path).returncode == 1


@pytest.mark.slow
def test_no_scan_depends_on_the_scratch_that_another_left(monkeypatch):
    def results():
        puzzles = [*sb.generate_pack({"hard": 25, "expert": 3}, seed=1), sb.loads(OVERRATED)]
        return puzzles, list(map(sb.explain, puzzles))

    hints = get_type_hints(State, include_extras=True)
    scratch = [name for name, hint in hints.items() if "scratch" in get_args(hint)]
    assert {"group", "pool", "way", "maybe_dots", "closed_by_stars"} <= set(scratch)
    # The log and the memory of `blocks` follow, and those are meant to last.
    start, end = (State.layout.fields[name][1] for name in (scratch[0], "trail_row"))
    noise, scan_type = np.random.default_rng(0), ctypes.CFUNCTYPE(None, ctypes.c_void_p)
    junk, calls = noise.bytes(2 * (end - start)), []

    def after_noise(address):
        def scan(state):
            calls.append(address)
            ctypes.memmove(state + start, junk[len(calls) % 999 :], end - start)
            scan_type(address)(state)

        return scan_type(scan)

    clean, noisy = results(), list(map(after_noise, ladder._addresses(len(TECHNIQUES) - 1)))
    addresses = [ctypes.cast(scan, ctypes.c_void_p).value for scan in noisy]
    monkeypatch.setattr(ladder, "_addresses", lambda ceiling: [*addresses, 0, 0, 0][: ceiling + 1])
    assert results() == clean
    assert len(set(calls)) == len(TECHNIQUES)


def test_the_scores_weights_are_the_same_to_the_last_bit_everywhere():
    assert [weight.hex() for weight in RUNG_WEIGHTS] == [
        "0x1.0000000000000p+0",
        "0x1.4cccccccccccdp+0",
        "0x1.b0a3d70a3d70bp+0",
        "0x1.19374bc6a7efap+1",
        "0x1.6d94af4f0d846p+1",
        "0x1.db414a4d2b2c1p+1",
        "0x1.34ea704bc2764p+2",
        "0x1.91972b95b0003p+2",
        "0x1.0508a9214c002p+3",
        "0x1.53580f11af99cp+3",
    ]
