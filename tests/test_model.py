import re
import threading
import types
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from helpers import UNIQUE, UNSOLVABLE, brute_force, shared, stripes
from hypothesis import given, settings
from hypothesis import strategies as st
from ortools.sat.python import cp_model

import starbattle as sb
from starbattle import model
from starbattle import strategies as sbs
from starbattle.cp_sat import line_pairs, solving

small = st.integers(4, 7)
any_board = st.one_of(
    sbs.boards(size=st.integers(1, 7), stars=1, split=True, voids=True),
    sbs.solvable_boards(size=small),
    sbs.solvable_boards(size=9, stars=2),
)


@pytest.mark.slow
@settings(max_examples=300)
@given(any_board)
def test_cp_sat_agrees_with_brute_force(board):
    solutions, proof = brute_force(board), sb.prove(board)
    assert proof.verdict == ["none", "unique", "multiple"][min(len(solutions), 2)]
    assert len(set(proof.solutions) & set(solutions)) == min(len(solutions), 2)
    assert sb.count_solutions(board) == sb.SolutionCount(len(solutions), True)


def test_a_count_is_incomplete_only_past_its_limit():
    assert sb.count_solutions(stripes(5), limit=14) == sb.SolutionCount(14, True)
    assert sb.count_solutions(stripes(5), limit=13) == sb.SolutionCount(13, False)
    assert sb.count_solutions(UNSOLVABLE) == sb.SolutionCount(0, True)
    assert not sb.count_solutions(stripes(14), limit=10**9, time_limit=0.05).complete


def test_a_starved_solver_never_says_unique(puzzle):
    assert sb.prove(puzzle, time_limit=1e-9).verdict == "unknown"


def test_a_starved_second_solve_is_unknown(monkeypatch):
    solve, calls = model.solve, []

    def starve_the_second(*arguments):
        calls.append(None)
        return solve(*arguments) if len(calls) == 1 else solving.Outcome(None, False)

    monkeypatch.setattr(model, "solve", starve_the_second)
    proof = sb.prove(UNIQUE)
    assert (proof.verdict, len(proof.solutions)) == ("unknown", 1)


def test_a_wrong_first_try_cannot_alter_the_verdict(puzzle):
    wrong = tuple((row, row) for row in range(10))
    proof = model.prove_by(puzzle.board, model.Deadline(), wrong)
    assert proof == sb.Proof("unique", (puzzle.solution,))


def test_a_first_try_that_is_short_or_out_of_order_gives_the_whole_solution(puzzle):
    for first_try in (puzzle.solution[1:], puzzle.solution[::-1], puzzle.solution[:1] * 20):
        proof = model.prove_by(puzzle.board, model.Deadline(), first_try)
        assert proof == sb.Proof("unique", (puzzle.solution,))


@pytest.mark.parametrize("limit", [0, -1, float("nan"), "1"])
def test_bad_time_limits_are_refused(limit):
    with pytest.raises(ValueError, match="time_limit"):
        sb.prove(UNIQUE, time_limit=limit)


def test_community_boards_get_their_published_verdicts():
    for line in shared("corpus/community.txt").read_text().splitlines():
        assert (sb.prove(sb.loads(line)).verdict == "unique") == line.endswith("solutions=1")


@pytest.mark.parametrize("call", [sb.prove, sb.count_solutions])
def test_an_error_in_the_helper_thread_is_raised_and_is_no_verdict(call, monkeypatch):
    def solve(*_):
        if threading.current_thread() is not threading.main_thread():
            raise MemoryError
        return types.SimpleNamespace(status=cp_model.UNKNOWN)

    monkeypatch.setattr(solving, "_response", solve)
    with pytest.raises(MemoryError):
        call(UNIQUE)


@pytest.mark.parametrize(
    ("size", "stars", "layouts"), [(4, 1, 2), (7, 1, 646), (7, 2, 0), (9, 2, 664)]
)
def test_the_redundant_constraints_keep_every_layout(size, stars, layouts):
    board, found = stripes(size, stars), []
    with model.rules_of(board) as strengthened:
        line_pairs.count_along_line_pairs(strengthened, board)
        solving.run(strengthened, model.Deadline(), lambda: not found.append(None))
    assert len(found) == layouts


def test_a_reused_model_keeps_nothing_of_the_last_board():
    with model.rules_without_regions(6, 1) as first:
        as_built = str(first.proto)
    with model.rules_of(stripes(6)) as used:
        used.try_first([(0, 0)])
        line_pairs.count_along_line_pairs(used, stripes(6))
    with model.rules_without_regions(6, 1) as again:
        assert again is used is first
        assert str(again.proto) == as_built


def test_threads_that_prove_boards_of_one_size_do_not_share_a_model():
    boards = [sb.loads("4x1.AABBABBCABCCDDDD"), stripes(4), sb.Board(["ABCC", *["DDDD"] * 3])]
    with ThreadPoolExecutor(4) as threads:
        verdicts = [proof.verdict for proof in threads.map(sb.prove, boards * 50)]
    assert verdicts == ["unique", "multiple", "none"] * 50


def test_only_the_public_layer_of_or_tools_is_imported():
    sources = (path.read_text(encoding="utf-8") for path in Path(sb.__file__).parent.rglob("*.py"))
    imports = set(re.findall(r"(?:from|import) ortools.*", "\n".join(sources)))
    assert imports == {"from ortools.sat.python import cp_model"}
