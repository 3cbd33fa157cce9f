"""A setter's draft. test_family.py holds `analyse` to brute force on small boards."""

import base64
import json
import re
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


CAT = ["CC----", "C--TT-", "---T--", "------", "KK----", "------"]


def test_the_setters_labels_stay(tmp_path):
    crowded = ["CCTTK-", "------", "------", "------", "------", "------"]
    shown = run("analyse", "-", "-o", tmp_path / "a.svg", input="6x1." + "".join(crowded)).stdout
    assert "no solution: " in shown and "regions C, T and K" in shown.splitlines()[0]
    assert ">T</text>" in (tmp_path / "a.svg").read_text()
    found = sb.analyse(sb.Board(CAT), region_names="CTK")
    assert "egion K" in found.steps[0].text
    assert found.steps[0].where in run("analyse", "6x1." + "".join(CAT)).stdout.replace("Re", "re")


def test_labels_that_no_cell_can_hold_have_a_key():
    text = "\n".join(",".join([label] * 4) for label in ("cat", "dog", "hen", "owl"))
    assert "A is cat, B is dog" in run("analyse", "-", "--stars=1", input=text).stdout


@pytest.mark.parametrize(
    ("rows", "stars", "kind", "cells"),
    [
        (["-A" + "-" * 8, "AAAA" + "-" * 6, *["-" * 10] * 8], 2, "pocket", [(0, 0)]),
        (["-A---", "AA---", *["-----"] * 3], 1, "pocket", [(0, 0)]),
        (["AA---", "-----", "----A", "-----", "-----"], 1, "split", [(2, 4)]),
        (
            ["AAAAB", "CCBBB", "@@@@@", "DDDEE", "DDEEE"],
            1,
            "no_room",
            [(2, column) for column in range(5)],
        ),
    ],
)
def test_a_fault_is_named_with_its_cells(rows, stars, kind, cells):
    board = sb.Board(rows, stars)
    found = sb.analyse(board, limit=2)
    assert [(fault.kind, list(fault.cells)) for fault in found.faults] == [(kind, cells)]
    assert found.conflict == ((("row", 2),) if kind == "no_room" else ())
    shown = " ".join(run("analyse", sb.dumps(board), "--limit=2").stdout.split())
    assert found.faults[0].text[1:] in shown
    assert ("cannot be finished" in shown) == (kind == "pocket")


@pytest.mark.parametrize("column", range(1, 5))
def test_a_pocket_is_a_fault_only_if_no_solution_has_a_star_in_it(column):
    rows = np.full((6, 6), -2)
    rows[0, column - 1 : column + 2 : 2] = rows[1, column - 1 : column + 2] = 0
    rows[0, : column - 1], rows[5, :2] = 0, 1
    board = sb.Board(rows, 1)
    can_be_filled = any((0, column) in solution for solution in brute_force(board))
    assert (sb.analyse(board).faults == ()) == can_be_filled


def question(link):
    return json.loads(unpacked(link, "p").replace("zZ", "z").split("\n")[3])


@pytest.mark.parametrize(
    "rows",
    [CAT, ["--A---", "--A---", "BBACCC", "BBAC@C", "BBADDD", "BBADDD"]],
    ids=["cat", "pockets"],
)
def test_a_draft_goes_to_penpa_without_an_answer_check(rows, caplog):
    draft = sb.Board(rows, 1, [(3, 3)])
    link = sb.dumps(draft, "penpa", theme=[(4, 0)])
    assert ("&a=" in link, sb.loads(link), caplog.text) == (False, draft, "")


def test_given_stars_differ_from_the_solvers_in_penpa():
    link = sb.dumps(sb.Board(UNIQUE.regions, 1, sb.solve(UNIQUE).solution[:1]), "penpa")
    assert sorted(question(link)["symbol"].values()) == [[1, "star", 2], [2, "star", 2]]
    assert "white one. Do not click on it" in unpacked(link, "p")


@pytest.mark.parametrize(
    ("title", "written"),
    [
        ('Ann\'s "R&D" 100% & more', 'Ann\'s "R&D" 100% & more'),
        ("&lt; %2C <i>", "&amp;lt; &#37;2C &lt;i&gt;"),
    ],
)
def test_a_penpa_title_has_no_needless_entities(title, written):
    assert f"Title: {written},Author" in unpacked(sb.dumps(UNIQUE, "penpa", title=title), "p")


def test_a_theme_shares_one_colour_in_pictures_and_in_penpa(caplog):
    board, theme = stripes(5), [(0, 0), (2, 3)]
    picture = sb.to_svg(board, theme=theme)
    assert len(set(re.findall('fill="(#[0-9a-f]{6})"', picture)) - {"#ffffff", "#20242c"}) == 2
    assert run("render", sb.dumps(board), "--theme=r1c1,r3c4").stdout == picture
    link = sb.dumps(board, "penpa", theme=theme)
    assert question(link)["surface"] == {
        str((row + 3) * 11 + column + 3): 5 for row in (0, 2) for column in range(5)
    }
    assert run(
        "convert", sb.dumps(board), "--format=penpa", "--theme=r1c1,r3c4"
    ).stdout.split() == [link]
    assert sb.loads(link) == board and "variant" not in caplog.text


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: sb.to_svg(sb.Board(CAT), theme=[(5, 5)]), "free cell, r6c6"),
        (lambda: sb.to_svg(UNIQUE, theme=[(0, 0)], mono=True), "needs colour"),
        (lambda: sb.dumps(UNIQUE, "penpa", theme=[(9, 9)]), "off the board"),
        (lambda: sb.dumps(UNIQUE, "url", theme=[(0, 0)]), "only the penpa format"),
    ],
)
def test_a_theme_that_cannot_show_is_refused(call, message):
    with pytest.raises(sb.InputError, match=message):
        call()


def test_a_format_that_cannot_hold_a_draft_names_all_that_can():
    draft = sb.loads("5x1.KK---CC------------------")
    with pytest.raises(sb.InputError, match="use line, grid or penpa"):
        sb.dumps(draft, "url")
    for format in ("line", "grid", "penpa"):
        assert sb.dumps(draft, format)
