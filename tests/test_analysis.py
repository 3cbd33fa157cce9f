"""A setter's draft. test_family.py holds `analyse` to brute force on small boards."""

import base64
import json
import zlib

import numpy as np
import pytest
from helpers import UNIQUE, UNSOLVABLE, brute_force, layouts, run, shared, stripes

import starbattle as sb


def draft_of(puzzle, drawn):
    rows = puzzle.board.regions
    return sb.Board(np.where(rows < drawn, rows, -2), puzzle.board.stars)


@pytest.mark.slow
@pytest.mark.parametrize("drawn", [0, 3, 6, 8])
def test_the_two_sets_are_exact_where_the_count_is_capped(puzzle, drawn):
    draft = draft_of(puzzle, drawn)
    found, tally = sb.analyse(draft, limit=5), sb.count_solutions(draft, limit=5)
    assert (found.count, found.complete) == (tally.count, tally.complete)
    for cell in np.ndindex(10, 10):
        has_star = sb.prove(sb.Board(draft.regions, 2, [cell])).solutions
        assert bool(has_star) != (cell in found.empty)
    for cell in puzzle.solution:
        rows = draft.regions.copy()
        rows[cell] = -1
        assert bool(sb.prove(sb.Board(rows, 2)).solutions) != (cell in found.stars)


def test_a_finished_puzzle_is_settled_by_its_own_steps(puzzle):
    found = sb.analyse(puzzle)
    assert (found.count, found.stars, found.steps) == (1, puzzle.solution, sb.explain(puzzle))


def test_with_no_solution_it_names_units_that_cannot_all_be_met():
    rows, columns = np.indices((5, 5))
    grids = {"row": rows, "column": columns, "region": UNSOLVABLE.regions}
    conflict = sb.analyse(UNSOLVABLE).conflict
    assert 0 < len(conflict) <= 3
    for layout in layouts(5, 1):
        assert any(sum(grids[kind][c] == n for c in layout) != 1 for kind, n in conflict)
    result = run("analyse", "-", input=sb.dumps(UNSOLVABLE))
    assert (result.returncode, "no solution: region" in result.stdout) == (1, True)


def test_the_command_numbers_the_lines_and_check_points_to_it(puzzle, tmp_path):
    line = sb.dumps(draft_of(puzzle, 6))
    assert "analyse" in "".join(
        vars(run("check", "-", input=line))[s] for s in ("stdout", "stderr")
    )
    shown = run("analyse", "-", "-o", tmp_path / "draft.svg", input=line).stdout
    assert shown.splitlines()[1].split() == list(map(str, range(1, 11)))
    assert ">10</text>" in (tmp_path / "draft.svg").read_text()
    assert json.loads(run("analyse", "-", "--json", "--limit=3", input=line).stdout)["count"] == 3


def test_repair_offers_different_small_changes():
    board = sb.Board(["AABCCD", "AABBDD", "AAEEDD", "AAEEDD", "AFEDDD", "FFFFDD"])
    assert len(brute_force(board)) > 1
    result = run("repair", "-", "--count=3", "--seed=1", "--format=line", input=sb.dumps(board))
    offered = set(map(sb.loads, result.stdout.split()))
    assert len(offered) == 3 and all(len(brute_force(each)) == 1 for each in offered)


def unpacked(link, part):
    text = link.partition(f"&{part}=")[2].partition("&")[0].strip()
    return zlib.decompress(base64.b64decode(text), -15).decode()


def test_a_penpa_link_has_what_one_that_penpa_opened_has():
    theirs = shared("samples/family/penpa_plain_keys.txt").read_text()
    ours = sb.dumps(sb.loads(theirs), "penpa", title="Quiz, <b>zoo</b>")
    assert unpacked(ours, "a") == unpacked(theirs, "a")
    mine, other = (unpacked(link, "p").split("\n") for link in (ours, theirs))
    assert mine[0].split(",")[:11] == other[0].split(",")[:11]
    assert [mine[n] for n in (1, 2, 5, 6, 7, 10, 17)] == [other[n] for n in (1, 2, 5, 6, 7, 10, 17)]
    assert json.loads(mine[3]) == json.loads(other[3])
    assert "Title: QuizZ%2C &lt;b&gt;zZoo" in mine[0] and "never touch" in mine[0]


def test_penpa_links_are_read_back():
    for board in (UNIQUE, stripes(6), sb.generate_puzzle(size=17, difficulty="easy", seed=1).board):
        assert sb.loads(sb.dumps(board, "penpa")) == board
