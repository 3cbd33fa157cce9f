"""Given stars, shapeless boards, voids and drafts, from the model to the printed page."""

import json
import re

import audit
import numpy as np
import pypdfium2
import pytest
from helpers import UNIQUE, brute_force, run, shared
from hypothesis import find, given, settings
from hypothesis import strategies as st

import starbattle as sb
from starbattle import strategies as sbs
from starbattle import tasks

MIXES = sbs.boards(size=st.integers(4, 7), stars=1, voids=True, free=True, given=True)
DRAFT = sb.Board(["AA----", "AA----", "------", "---BB-", "---B--", "------"])
HEART = "@...@...@ ......... ......... ......... ......... ......... @.......@ @@.....@@ @@@...@@@"
KINDS = {
    "given": {"size": 7, "given": 2},
    "shapeless": {"size": 8, "shapeless": True},
    "voids": {"size": 9, "voids": 8},
}


def boards_of_each_kind():
    return {name: sb.generate_puzzle(**kind, seed=1).board for name, kind in KINDS.items()}


def turned(board):
    given = [(board.size - 1 - column, row) for row, column in board.given]
    return sb.Board(np.rot90(board.regions), board.stars, given)


@pytest.mark.slow
@settings(max_examples=250)
@given(MIXES)
def test_every_mix_agrees_with_brute_force(board):
    solutions = brute_force(board)
    assert sb.count_solutions(board, limit=1000).count == len(solutions)
    assert set(sb.prove(board).solutions) <= set(solutions)
    assert len(sb.prove(board).solutions) == min(len(solutions), 2)
    everywhere = brute_force(sb.Board(["-" * board.size] * board.size))
    for layout in [*everywhere[:20], *solutions[:3]]:
        assert (not sb.check_answer(board, layout)) == (layout in solutions)
    found = sb.analyse(board, limit=2)
    ever = {cell for solution in solutions for cell in solution}
    assert set(found.stars) == ever.intersection(*solutions)
    assert set(found.empty) == set(np.ndindex(board.size, board.size)) - ever
    for step in found.steps:
        assert set(step.stars) <= set(found.stars) and set(step.dots) <= set(found.empty)
        assert not (board.shapeless and "region" in step.text.lower())
    assert sb.loads(sb.dumps(board)) == board
    if board.regions.max() < board.size - 1 or board.regions.min() > -2:
        assert sb.loads(sb.dumps(board, "grid")) == board
    assert sb.fingerprint(turned(board)) == sb.fingerprint(board)


@settings(max_examples=60)
@given(MIXES, st.randoms(use_true_random=False))
def test_a_solve_starts_from_the_given_stars(board, stream):
    if not (solutions := brute_force(board)):
        return
    solution = stream.choice(solutions)
    for star in stream.sample(solution, len(solution)):
        if len(brute_force(board)) > 1:
            board = sb.Board(board.regions, 1, {*board.given, star})
    found = [star for step in sb.explain(board) for star in step.stars]
    assert sorted([*found, *board.given]) == list(solution)
    assert sb.rate(turned(board)) == sb.rate(board)
    assert (step := sb.hint(board)) is None or set(step.stars) <= set(solution) - set(board.given)


def test_each_difference_makes_another_board():
    rows = UNIQUE.regions
    assert sb.Board(np.where(rows == 0, -2, rows)) == UNIQUE  # The free cells are the last region.
    others = [sb.Board(np.where(np.arange(36).reshape(6, 6), rows, kind)) for kind in (0, -1, -2)]
    others += [DRAFT, *(sb.Board(rows, 1, [cell]) for cell in ((0, 0), (0, 1)))]
    assert len(set(others)) == len(set(map(sb.fingerprint, others))) == 6


@pytest.mark.parametrize(
    ("stars", "cause"),
    [([(0, 1), (1, 2)], "touch"), ([(0, 1), (0, 3)], "row 1"), ([(0, 0)], "void"), ([(9, 9)], "9")],
)
def test_impossible_given_stars_are_refused(stars, cause):
    with pytest.raises(sb.InputError, match=cause):
        sb.Board(["@----", *["-----"] * 4], 1, stars)


@pytest.mark.parametrize(
    "options",
    [
        *(
            {"size": n, "given": 2, "technique": t}
            for n in (5, 8)
            for t in ("counting", "neighbours")
        ),
        {"size": 10, "given": 2, "difficulty": "hard"},
        *({"size": n, "shapeless": True, "difficulty": d} for n in (8, 10) for d in audit.LEVELS),
        *({"size": n, "shapeless": True} for n in (6, 7, 9, 11, 14)),
        {"size": 10, "shapeless": True, "symmetry": "half-turn"},
        {"size": 10, "shapeless": True, "difficulty": "hard", "hard_steps": 2},
        {"size": 10, "shapeless": True, "score": (100, 130)},
        {"size": 9, "voids": 8, "symmetry": "quarter-turn"},
        {"size": 10, "voids": [(0, 0), (4, 4)], "given": 1, "difficulty": "expert"},
    ],
    ids=str,
)
def test_the_judge_accepts_each_kind(options):
    for seed in range(2):
        assert audit.faults(sb.generate_puzzle(**options, seed=seed), options) == []


@pytest.mark.parametrize("size", [8, 10])
@pytest.mark.parametrize("difficulty", ["medium", "hard", "expert"])
def test_shapeless_boards_are_no_blacker_than_published_ones(size, difficulty):
    pack = sb.generate_pack(9, size=size, shapeless=True, difficulty=difficulty, seed=1, workers=1)
    assert np.median([(each.board.regions == -1).mean() for each in pack]) <= 0.36


@pytest.mark.parametrize(
    "options",
    [
        {"size": 10, "voids": [(0, 1), (1, 0)]},
        {"size": 6, "voids": [(0, 1), (1, 0), (4, 5), (5, 4), (0, 4), (1, 5), (4, 0), (5, 1)]},
        {
            "size": 6,
            "technique": "counting",
            "voids": [(r, c) for r, c in np.ndindex(6, 6) if c != (2 * r + 1) % 7],
        },
        {"size": 11, "stars": 2, "voids": [(5, 5)], "symmetry": "half-turn"},
    ],
    ids=str,
)
def test_the_voids_of_a_shapeless_board_need_leave_no_room_for_regions(options):
    options = {**options, "shapeless": True}
    puzzle = sb.generate_puzzle(**options, seed=1)
    assert all(puzzle.board.regions[cell] == -1 for cell in options["voids"])
    assert audit.faults(puzzle, options) == []


@pytest.mark.parametrize("seed", range(20))
def test_the_black_cells_of_a_shapeless_puzzle_can_be_asked_for(seed):
    black = sb.generate_puzzle(size=10, shapeless=True, seed=seed).board.regions == -1
    voids = np.argwhere(black).tolist()
    again = sb.generate_puzzle(size=10, shapeless=True, voids=voids, seed=seed)
    assert (again.board.regions[black] == -1).all()


def test_a_picture_can_make_a_heart(tmp_path):
    (tmp_path / "heart.txt").write_text(HEART.replace(" ", "\n"))
    board = sb.loads(run("generate", "--shapes", tmp_path / "heart.txt", "--format=line").stdout)
    assert (board.regions == -1).tolist() == [[c == "@" for c in row] for row in HEART.split()]


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"shapeless": True, "style": "maze"}, "no regions"),
        ({"shapeless": True, "region_size": (3, 9)}, "no regions"),
        ({"shapeless": True, "voids": 3}, "drop voids"),
        (
            {"shapeless": True, "voids": [(r, c) for r in (0, 1) for c in range(2, 8)]},
            "1 star between these voids: open",
        ),
        ({"voids": [(0, 1), (1, 0)]}, "the voids fence off a pocket of 1 cell"),
        ({"shapeless": True, "technique": "confinement"}, "placement"),
        ({"given": 8}, "at most 7"),
        ({"given": 7, "difficulty": "hard"}, "one star left"),
        ({"voids": 40}, "half the cells"),
        ({"voids": 3, "symmetry": "half-turn"}, "multiple of 2"),
        ({"voids": [(0, column) for column in range(8)]}, "row 1"),
    ],
    ids=str,
)
def test_options_that_make_no_sense_are_refused(options, reason):
    with pytest.raises(sb.InputError, match=reason):
        sb.generate_puzzle(size=8, **options, seed=1)


@pytest.mark.slow
@pytest.mark.parametrize("flags", ["--given=1", "--shapeless", "--voids=4", "--style=islands"])
@pytest.mark.parametrize("job", [[], ["--ramp"]])
def test_packs_and_campaigns_resume(tmp_path, flags, job):
    path = tmp_path / "pack.jsonl"
    command = (
        "generate",
        *job,
        "--size=8",
        flags,
        "--count=5",
        "--seed=1",
        "--workers=1",
        "-o",
        path,
    )
    assert run(*command).returncode == 0
    whole = path.read_bytes()
    path.write_bytes(whole[: len(whole) // 2])
    assert (run(*command, "--resume").returncode, path.read_bytes()) == (0, whole)
    assert json.loads(whole.splitlines()[0])["format"] == 1 + (
        flags in ("--given=1", "--shapeless")
    )


@pytest.mark.slow
def test_workers_make_the_same_pack():
    options = {"size": 8, "shapeless": True, "given": 1, "seed": 1}
    assert len({tuple(sb.generate_pack(6, workers=n, **options)) for n in (1, 2)}) == 1


def test_files_as_others_store_them():
    for sample in sorted(shared("samples/family").glob("*.expected")):
        assert sb.load(sample.with_suffix("")) == sb.load(sample), sample.name


@pytest.mark.parametrize("kind", KINDS)
def test_a_format_holds_a_board_or_names_one_that_can(kind):
    board = boards_of_each_kind()[kind]
    for name in ("line", "grid", "jsonl", "json", "penpa"):
        assert sb.loads(sb.dumps(board, name)) == board, name
    for name in ("sbn", "url", "pzprv3", "task"):
        with pytest.raises(sb.InputError, match="line"):
            sb.dumps(board, name)


def test_a_missing_region_is_no_draft():
    for text in ("5x1.AABBBAABBBCCCDDCCCDDCCCDD", "AABBB\nAABBB\nCCCDD\nCCCDD\nCCCDD"):
        with pytest.raises(sb.InputError, match="needs 5 regions"):
            sb.loads(text)


def test_a_draft_is_checked_drawn_and_converted_but_not_played(tmp_path):
    statuses = [
        run(*command.split(), input=sb.dumps(DRAFT)).returncode
        for command in (
            "check -",
            f"render - -o {tmp_path}/draft.png",
            "convert - --format grid",
            f"play - -o {tmp_path}/game.html",
            f"book - -o {tmp_path}/book.pdf",
        )
    ]
    assert statuses == [1, 0, 0, 2, 2]


def test_a_mixed_book_gives_the_rules_of_its_kinds(tmp_path):
    def text_of(boards):
        sb.write_book(boards, tmp_path / "book.pdf")
        pages = pypdfium2.PdfDocument((tmp_path / "book.pdf").read_bytes())
        return " ".join(" ".join(p.get_textpage().get_text_range() for p in pages).split()).lower()

    boards = boards_of_each_kind()
    mixed, classic = text_of(list(boards.values())), text_of([UNIQUE])
    for word in ("given", "black", "no regions"):
        assert word in mixed and word not in classic
    assert "region" not in text_of([boards["shapeless"]]).replace("no regions", "")


@pytest.mark.slow
@pytest.mark.parametrize("kind", KINDS)
def test_tasks_and_repair_take_each_kind(kind):
    puzzle = sb.generate_puzzle(**KINDS[kind], seed=1)
    board, cells = puzzle.board, [f"r{r + 1}c{c + 1}" for r, c in puzzle.solution]
    assert bool(re.search("region", tasks.prompt(puzzle))) != board.shapeless
    assert [tasks.grade(puzzle, ", ".join(cells[n:])) == 1 for n in (0, 4)] == [True, False]
    rows = board.regions.copy()
    rows[rows == -1] = -2 if board.shapeless else -1
    mended = sb.repair(sb.Board(rows, board.stars, board.given[1:]), seed=1).board
    assert (mended.shapeless, mended.given) == (board.shapeless, board.given[1:])
    assert sb.prove(mended).verdict == "unique"


def test_strategies_reach_each_kind():
    assert find(MIXES, lambda board: board.shapeless and board.given).size == 4
