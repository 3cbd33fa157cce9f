"""What a server relies on: every search has a time limit, and every refusal a code."""

import ast
import inspect
import itertools
import pickle
from typing import get_args

import pytest
from helpers import ROOT, UNIQUE, UNSOLVABLE, run, stripes

import starbattle as sb
from starbattle import model, strategies, tasks
from starbattle._support.deadline import Deadline
from starbattle._support.extras import require
from starbattle.board.looks import SYMMETRY_TURNS, images
from starbattle.errors import ErrorCode
from starbattle.pack.stored_lines import StoredLines

AT_ONCE = 1e-9
SEARCHES = {
    "rate": lambda board, path, **limit: sb.rate(board, **limit),
    "explain": lambda board, path, **limit: sb.explain(board, **limit),
    "hint": lambda board, path, **limit: sb.hint(board, **limit),
    "repair": lambda board, path, **limit: sb.repair(board, **limit),
    "loads": lambda board, path, **limit: sb.loads(path.read_text(), **limit),
    "load": lambda board, path, **limit: sb.load(path, **limit),
    "iter_boards": lambda board, path, **limit: list(sb.iter_boards(path, **limit)),
    "dumps": lambda board, path, **limit: sb.dumps([board], "json", steps=True, **limit),
    "to_svg": lambda board, path, **limit: sb.to_svg(board, solution=True, **limit),
    "write_image": lambda board, path, **limit: sb.write_image(
        board, path.with_suffix(".png"), solution=True, **limit
    ),
    "write_book": lambda board, path, **limit: sb.write_book(
        [board], path.with_suffix(".pdf"), **limit
    ),
    "positions": lambda board, path, **limit: strategies.positions(board, **limit),
    "split": lambda board, path, **limit: tasks.split([board, UNIQUE], **limit),
}


@pytest.mark.parametrize("name", SEARCHES)
def test_a_search_stops_at_its_limit_and_is_not_changed_by_one(name, tmp_path):
    board = sb.generate_puzzle(difficulty="expert", seed=f"limit {name}").board
    (path := tmp_path / "grid.txt").write_text(sb.dumps(board, "grid").partition("\n")[2])
    with pytest.raises(sb.TimeLimitError):
        SEARCHES[name](board, path, time_limit=AT_ONCE)
    limited, unlimited = (SEARCHES[name](board, path, time_limit=limit) for limit in (600, None))
    assert limited == unlimited or name in ("positions", "repair")  # These differ at every call.


def test_only_calls_that_do_not_search_lack_a_limit():
    functions = [getattr(module, name) for module in (sb, tasks) for name in module.__all__]
    unlimited = {
        function.__name__
        for function in filter(inspect.isfunction, functions)
        if "time_limit" not in inspect.signature(function).parameters
    }
    assert unlimited == {
        "check_answer",
        "conflicts",
        "fingerprint",
        "grade",
        "offered",
        "pack_columns",
        "prompt",
        "warm",
    }


@pytest.mark.parametrize(
    ("call", "code", "line"),
    [
        (lambda: sb.loads(""), "no_puzzle", None),
        (lambda: sb.loads("# one\n\n4x1.AABB"), "damaged", 3),
        (lambda: sb.loads("4 1\nAABB\nABB\nABCC\nDDDD"), "not_square", 3),
        (lambda: sb.loads("4 1\nAABB\nABBC\nABCC\nCCCC"), "region_count", 2),
        (lambda: sb.loads("4x1.AABBABBCABCCDDDD\n" * 2), "several_boards", 2),
        (lambda: sb.loads('\n{"format":99,"board":""}'), "newer_version", 2),
        (lambda: sb.loads("\n" + "A" * 2_000_000), "too_large", 2),
        (lambda: sb.load("no such file"), "cannot_read", None),
        (lambda: sb.hint(stripes(5)), "several_solutions", None),
        (lambda: sb.explain(UNSOLVABLE), "no_solution", None),
        (lambda: sb.hint(UNIQUE, [(9, 9)]), "bad_cell", None),
        (lambda: sb.generate_puzzle(size="8"), "bad_argument", None),
        (lambda: sb.generate_puzzle(size=26), "unsupported", None),
        (lambda: sb.generate_puzzle(size=10, symmetry="quarter-turn"), "impossible", None),
        (lambda: sb.dumps(sb.loads("4x1.AABBABBCABCCDDD@"), "url"), "cannot_hold", None),
    ],
)
def test_an_input_error_has_a_code_and_a_line_even_from_a_worker(call, code, line):
    with pytest.raises(sb.InputError) as caught:
        call()
    error = pickle.loads(pickle.dumps(caught.value))
    assert (error.code, error.line, str(error)) == (code, line, str(caught.value))


def test_every_code_is_used_and_is_in_the_manual():
    used = {
        node.value.value
        for path in (ROOT / "starbattle").rglob("*.py")
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8")))
        if isinstance(node, ast.keyword) and node.arg == "code"
        if isinstance(node.value, ast.Constant)
    }
    defaults = {"bad_argument", inspect.signature(StoredLines).parameters["refusal_code"].default}
    assert used | defaults == set(get_args(ErrorCode))
    reference = (ROOT / "docs/reference.md").read_text(encoding="utf-8")
    assert [code for code in get_args(ErrorCode) if f"`{code}`" not in reference] == []


def test_the_work_before_the_first_puzzle_is_within_the_limit_too(monkeypatch):
    with pytest.raises(sb.TimeLimitError):  # It samples its ends as it is planned.
        sb.generate_campaign(20, sizes=(10, 14), difficulty="extreme", seed=3, time_limit=AT_ONCE)
    with pytest.raises(sb.TimeLimitError):  # CP-SAT looks for a layout round the shapes.
        sb.generate_pack(1, size=9, shapes=[[(0, 0), (0, 1), (0, 2)]], time_limit=AT_ONCE)
    monkeypatch.setattr(model, "surely_no_layout", None)  # A symmetry alone needs no search.
    sb.generate_pack(1, size=25, symmetry="diagonal")


@pytest.mark.parametrize("stars", [1, 2, 3])
@pytest.mark.parametrize("symmetry", SYMMETRY_TURNS)
def test_a_symmetry_is_refused_for_its_layouts_just_where_cp_sat_finds_none(stars, symmetry):
    for size in range(4 * stars, 4 * stars + 4):
        cells = list(itertools.product(range(size), repeat=2))
        pairs = tuple((cell, *images([cell], size, symmetry)) for cell in cells)
        has_none = model.surely_no_layout(Deadline(), size, stars, (), pairs)
        try:
            sb.generate_pack(1, size=size, stars=stars, symmetry=symmetry)
        except sb.InputError as error:
            assert has_none or "no star layout" not in str(error)
        else:
            assert not has_none


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("--size=0", "--size must be 1 or more, not 0"),
        ("--size=x", "--size takes a number such as 10"),
        ("--stars=0", "stars must be 1 or more, not 0"),
    ],
)
def test_a_number_out_of_range_is_told_its_true_range(flags, message):
    assert message in run("generate", flags).stderr


def test_a_huge_score_is_refused():
    with pytest.raises(sb.InputError, match="no score is anywhere near"):
        sb.generate_puzzle(score=(1e308, 1e308))
    with pytest.raises(sb.InputError):
        sb.generate_campaign(9, score=(1, 1e308))


@pytest.mark.parametrize(
    ("source", "words"), [(None, ": install"), ("import no_numpy_1", "installed but fails to load")]
)
def test_an_extra_that_fails_to_load_is_not_called_missing(source, words, tmp_path, monkeypatch):
    if source:
        (tmp_path / "some_extra.py").write_text(source)
    monkeypatch.syspath_prepend(tmp_path)
    with pytest.raises(sb.MissingExtraError, match=words):
        require("some_extra", "image", "reading")
