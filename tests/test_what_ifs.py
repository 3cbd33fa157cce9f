"""Hints past `blocks`, replayed link by link by what_if_checker.py."""

import copy
import functools
import json
import random
import re

import numpy as np
import pytest
from helpers import run, shared, stripes
from what_if_checker import check_what_if

import starbattle as sb
from starbattle import simplest
from starbattle.board.colours import INK
from starbattle.explanation.sentences import chains as chain_sentences
from starbattle.render.scene import Strokes
from starbattle.render.step_scene import positions, step_scene
from starbattle.techniques.catalogue import TECHNIQUES

KINDS = {
    "expert": {"size": 10, "difficulty": "expert"},
    "extreme": {"size": 10, "difficulty": "extreme"},
    "one star": {"size": 9, "stars": 1, "technique": "chain"},
    "shapeless": {"size": 10, "shapeless": True, "technique": "chain"},
}


@functools.cache
def puzzles(kind):
    return [sb.generate_puzzle(**KINDS[kind], seed=seed) for seed in range(4)]


def what_ifs(board):
    """Each what-if of the simplest solve, with the stars and dots that came before it."""
    steps = sb.explain(board, simplest=True)
    return [
        (step, list(stars), list(dots))
        for step, stars, dots in positions(steps)
        if step.technique in ("chain", "trial")
    ]


def check(board, step, stars, dots):
    """Replay a what-if, see that its technique fits its size, and return its number of links."""
    count = check_what_if(board, stars, dots, step.to_dict())
    _, *links, _ = step.consequences
    is_short = count <= 6 and sum(len(link.stars) for link in links) <= 4
    is_simple = all(link.technique in TECHNIQUES[:4] for link in links)
    assert step.technique == ("chain" if is_short and is_simple else "trial")
    return count


@pytest.mark.slow
@pytest.mark.parametrize("kind", KINDS)
def test_the_simplest_solve_is_made_of_hints_that_hold_link_by_link(kind):
    for puzzle in puzzles(kind):
        steps = sb.explain(puzzle, simplest=True)
        assert sorted(cell for step in steps for cell in step.stars) == list(puzzle.solution)
        assert "sums" not in {step.technique for step in steps}
        assert all(sb.hint(puzzle, *marks) == step for step, *marks in positions(steps))
        assert [check(puzzle.board, *each) for each in what_ifs(puzzle.board)]


@pytest.mark.slow
@pytest.mark.parametrize("kind", KINDS)
def test_what_ifs_hold_in_random_positions(kind):
    rng, checked = random.Random(kind), 0
    for puzzle in puzzles(kind) * 5:
        size = puzzle.board.size
        empty = sorted({divmod(n, size) for n in range(size * size)} - set(puzzle.solution))
        stars, dots = [], [c for c in rng.sample(empty, 3) if puzzle.board.regions[c] != -1]
        while step := sb.hint(puzzle, stars, dots):
            if step.technique in ("chain", "trial"):
                checked += bool(check(puzzle.board, step, stars, dots))
            stars, dots = [*stars, *step.stars], [*dots, *step.dots]
    assert checked >= 5


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "count"), [("janko", 154), ("lab-10x2-hard", 60), ("lab-14x3-hard", 4)]
)
def test_what_ifs_hold_on_published_boards(name, count):
    boards = sb.load(shared(f"corpus/{name}.txt"))[:count]
    assert [check(board, *each) for board in boards for each in what_ifs(board)]


@pytest.mark.slow
def test_the_last_resort_holds_too(monkeypatch):
    monkeypatch.setattr(simplest, "shortest_what_if", lambda *_: None)
    board = puzzles("extreme")[0].board
    found = what_ifs(board)
    assert "trial" in {step.technique for step, *_ in found}
    assert all(check_what_if(board, *marks, step.to_dict()) for step, *marks in found)


def test_the_checker_refuses_a_what_if_with_any_link_missing_or_misplaced():
    board = puzzles("extreme")[0].board
    step, *marks = max(what_ifs(board), key=lambda each: each[0].consequences[-1].link)
    record = step.to_dict()
    supposed, *listed = (
        each for n, each in enumerate(record["consequences"]) if each["link"] or not n
    )
    assert check_what_if(board, *marks, {**record, "consequences": [supposed, *listed]}) > 2
    for place in range(len(listed)):
        missing, misplaced = copy.deepcopy(listed), copy.deepcopy(listed)
        del missing[place]
        misplaced[place]["message"]["values"] = {}
        misplaced[place]["message"]["id"] = "placement"
        for links in missing, misplaced:
            links = [{**each, "link": number} for number, each in enumerate(links, 1)]
            with pytest.raises(AssertionError):
                check_what_if(board, *marks, {**record, "consequences": [supposed, *links]})


@pytest.mark.slow
def test_a_hint_is_never_longer_than_the_ladders_chain_and_is_often_shorter():
    saved = []
    for puzzle in puzzles("expert") + puzzles("extreme"):
        for step, *marks in positions(sb.explain(puzzle)):
            if step.technique == "chain":
                found = sb.hint(puzzle, *marks)
                assert found.technique == "chain"
                saved.append(step.consequences[-1].link - found.consequences[-1].link)
    assert min(saved) >= 0 < sum(saved)


def test_neighbours_that_fail_alike_are_told_once():
    found = [each for kind in KINDS for puzzle in puzzles(kind) for each in what_ifs(puzzle.board)]
    shared_by_several = [step for step, *_ in found if len(step.dots) > 1]
    assert shared_by_several
    for step in shared_by_several:
        assert step.text.count("Suppose") == step.text.count("fails by the same steps") == 1
        assert all(f"r{row + 1}c{column + 1}" in step.text for row, column in step.dots)


def test_the_picture_outlines_the_blocks_that_leave_too_little_room():
    outlined = 0
    for board in (puzzle.board for puzzle in puzzles("extreme")):
        for step, stars, dots in what_ifs(board):
            *links, end = step.consequences
            shapes = step_scene(board, step, stars, dots).shapes
            [dashed] = [each for each in shapes if isinstance(each, Strokes) and each.dashed]
            if dashed.paths:
                assert f"room for only {len(dashed.paths)}." in end.text
                marked = {*stars, *dots}.union(*(each.stars + each.dots for each in links))
                boxes = [(np.min(path, axis=0), np.max(path, axis=0)) for path in dashed.paths]
                assert all(max(high - low) < 2 for low, high in boxes)
                for row, column in set(end.focus) - marked:
                    middle = column + 0.5, row + 0.5
                    assert any(all(low < middle) and all(middle < high) for low, high in boxes)
                outlined += 1
    assert outlined


@pytest.mark.parametrize("language", ["en", "de", "es"])
@pytest.mark.slow
def test_a_very_long_chain_gives_only_its_ends_in_words(language, monkeypatch):
    board = puzzles("extreme")[0].board
    _, *marks = max(what_ifs(board), key=lambda each: each[0].consequences[-1].link)
    whole = sb.hint(board, *marks, language=language)
    monkeypatch.setattr(chain_sentences, "_MOST_LINKS_TOLD", whole.consequences[-1].link - 1)
    outline = sb.hint(board, *marks, language=language)
    assert "(1)" in whole.text
    assert "(1)" not in outline.text
    assert outline.where in outline.text
    assert whole.consequences[-1].text[1:] in outline.text
    assert outline.consequences == whole.consequences


def test_the_simplest_solve_stops_where_it_is_stuck_and_keeps_to_the_time_limit():
    assert sb.explain(stripes(6), simplest=True) == []
    with pytest.raises(sb.TimeLimitError):
        sb.explain(stripes(25, 6), simplest=True, time_limit=0.05)
    with pytest.raises(sb.InputError, match="simplest"):
        sb.explain(stripes(6), simplest="no")


def test_the_command_explains_simply_to_people_and_gives_programs_the_rated_solve():
    board = sb.dumps(puzzles("extreme")[0].board)
    assert "Add up" not in run("solve", board, "--explain").stdout
    steps = json.loads(run("solve", board, "--explain", "--json").stdout)["steps"]
    assert "sums" in {step["technique"] for step in steps}


def test_a_stuck_explanation_does_not_give_the_solution_away(monkeypatch):
    board = sb.dumps(puzzles("extreme")[0].board)
    solution = run("solve", board).stdout
    assert run("solve", board, "--explain").stdout.endswith(solution)
    monkeypatch.setattr(simplest, "_next_what_if", lambda _: None)
    assert run("solve", board, "--explain").stdout.endswith("to go.\n")


def test_a_stuck_walkthrough_ends_with_the_stars_found_so_far(monkeypatch, tmp_path):
    board = puzzles("extreme")[0].board
    monkeypatch.setattr(simplest, "_next_what_if", lambda _: None)
    found = sum(len(step.stars) for step in sb.explain(board, simplest=True))
    run("solve", sb.dumps(board), "-o", path := tmp_path / "steps.html")
    ending = path.read_text().rpartition("<section>")[2]
    assert "The marks so far" in ending
    assert "No technique makes progress" in ending
    filled_paths = re.findall(f'<path d="([^"]*)" fill="{INK}"/>', ending)
    assert "".join(filled_paths).count("M") == found < board.size * board.stars
