"""The JavaScript kit in Node, held to the Python library and to CP-SAT."""

import collections
import functools
import itertools
import json
import random
import subprocess

import numpy as np
import pytest
from helpers import ROOT, UNIQUE, need, run
from ortools.sat.python import cp_model

import starbattle as sb
from starbattle.language import catalogue_of

KINDS = {
    "easy": {"size": 6, "difficulty": "easy"},
    "hard, one star": {"size": 8, "difficulty": "hard"},
    "expert, one star": {"size": 8, "difficulty": "expert"},
    "medium": {"size": 10, "difficulty": "medium"},
    "hard": {"size": 10, "difficulty": "hard"},
    "expert": {"size": 10, "difficulty": "expert"},
    "extreme": {"size": 10, "difficulty": "extreme"},
    "three stars": {"size": 14, "difficulty": "hard"},
    "given": {"size": 10, "given": 2, "difficulty": "hard"},
    "voids": {"size": 9, "voids": 8, "difficulty": "expert"},
    "fish": {"size": 8, "shapeless": True, "technique": "bands"},
    "shapeless": {"size": 10, "shapeless": True, "difficulty": "expert"},
}
LETTERS = {"regionNames": list("ABCDEFGHIJKLMN")}


@functools.cache
def pack_of(kind):
    return list(sb.generate_pack(4, seed=1, workers=1, **KINDS[kind]))


def levels_of(puzzles, steps=True):
    return json.loads(sb.dumps(puzzles, "json", steps=steps))["puzzles"]


def cells(pairs):
    return set(map(tuple, pairs))


def positions(puzzle, level, stream, count):
    """Some way into the solve, with a few more true marks; or true marks at random."""
    size, steps = puzzle.board.size, level["steps"]
    empty = [cell for cell in np.ndindex(size, size) if cell not in puzzle.solution]
    for turn in range(count):
        done = steps[: stream.randrange(len(steps))] if turn % 3 else []
        extra = stream.randrange(3) * (turn % 3 != 1)
        stars = {*puzzle.board.given, *stream.sample(puzzle.solution, extra)}
        stars = stars.union(*(cells(step["stars"]) for step in done))
        dots = cells(stream.sample(empty, 4 * extra)).union(*(cells(s["dots"]) for s in done))
        if len(stars) < len(puzzle.solution):
            yield {"stars": sorted(stars), "dots": sorted(dots)}


def walk(value):
    """Every dict in a message."""
    if isinstance(value, dict):
        yield value
    if isinstance(value, dict | list):
        for each in value.values() if isinstance(value, dict) else value:
            yield from walk(each)


def cells_of(board, kind, index):
    rows, columns = np.indices(board.regions.shape)
    grid = {"row": rows, "column": columns, "region": board.regions}[kind]
    return cells(np.argwhere((grid == index) & (board.regions != -1)).tolist())


def follows(board, marks, step):
    """Whether the marks, and only the units that the text names, force each new mark."""
    model, size = cp_model.CpModel(), board.size
    star = {cell: model.new_bool_var("") for cell in np.ndindex(size, size)}
    for row, column in np.ndindex(size - 1, size - 1):
        model.add_at_most_one(star[row + y, column + x] for y, x in np.ndindex(2, 2))
    named = {(each["kind"], each["index"]) for each in walk(step["message"]) if "kind" in each}
    for unit in itertools.product(("row", "column", "region"), range(size)):
        held = sum(star[cell] for cell in cells_of(board, *unit))
        model.add_linear_constraint(held, board.stars * (unit in named), board.stars)
    model.add_bool_and([*(star[c] for c in marks["stars"]), *(~star[c] for c in marks["dots"])])
    for void in np.argwhere(board.regions == -1).tolist():
        model.add(star[tuple(void)] == 0)
    model.add_bool_or(
        [*(~star[c] for c in cells(step["stars"])), *(star[c] for c in cells(step["dots"]))]
    )
    solver = cp_model.CpSolver()
    solver.parameters.num_workers, solver.parameters.linearization_level = 1, 2
    return solver.solve(model) == cp_model.INFEASIBLE


def assert_true(puzzle, marks, step):
    stars, dots = cells(step["stars"]), cells(step["dots"])
    assert (stars or dots) and not (stars | dots) & cells(marks["stars"] + marks["dots"])
    assert stars <= set(puzzle.solution) and not dots & set(puzzle.solution)
    assert step["text"] == catalogue_of().text(step["message"]).replace("\n", " ")
    assert not (puzzle.board.shapeless and "region" in step["text"].lower())
    for needs in (each["values"] for each in walk(step["message"]) if each.get("id") == "needs"):
        units = [cells_of(puzzle.board, **unit) for unit in needs["units"]]
        left = sum(puzzle.board.stars - len(unit & cells(marks["stars"])) for unit in units)
        assert 0 < needs["count"] <= left
        assert needs["count"] == left or len(step["consequences"]) > 1


@pytest.mark.slow
@pytest.mark.parametrize("kind", KINDS)
def test_steps_are_true_and_of_the_librarys_technique(ask, kind):
    puzzles, stream = pack_of(kind), random.Random(kind)
    levels = levels_of(puzzles)
    calls = [
        ("hint", n, marks, LETTERS)
        for n, puzzle in enumerate(puzzles)
        for marks in positions(puzzle, levels[n], stream, 60)
    ]
    proved = collections.Counter()
    for (_, n, marks, _), step in zip(calls, ask(levels, calls), strict=True):
        assert_true(puzzles[n], marks, step)
        # Past `blocks` the two searches may differ, and test_kit_chains.py compares them.
        techniques = {step["technique"], sb.hint(puzzles[n], **marks).technique}
        assert len(techniques) == 1 or techniques == {"chain", "trial"}, (n, marks)
        proved[step["message"]["id"]] += 1
        if proved[step["message"]["id"]] <= 8:
            assert follows(puzzles[n].board, marks, step), step["text"]
    short = {"ours": 0, "library": 0}
    is_extreme = kind == "extreme"  # Its sums are told as chains, of which some may be long.
    whole = ask(levels, [("follow", n, {"stars": [], "dots": []}, True) for n in range(4)])
    for puzzle, steps in zip(puzzles, whole, strict=True):
        assert {*puzzle.board.given}.union(*(cells(s["stars"]) for s in steps)) == {
            *puzzle.solution
        }
        assert all(step["technique"] not in (None, "sums") for step in steps)
        assert is_extreme or all(step["technique"] != "trial" for step in steps)
        hints = [step.to_dict() for step in sb.explain(puzzle, simplest=True)]
        for whose, solve in (("ours", steps), ("library", hints)):
            links = (link["link"] for step in solve for link in step["consequences"])
            short[whose] = max([short[whose], *links])
    hardest = "chain" if is_extreme else puzzles[0].rating.technique
    assert hardest in {step["technique"] for steps in whole for step in steps}
    assert short["ours"] <= max(short["library"], 6) + 2


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["expert, one star", "hard", "expert", "extreme"])
def test_hints_reach_a_star_about_as_soon_as_the_librarys(ask, kind):
    """Dots round a star and along a full unit are free in the game, so they are not counted."""
    puzzles, stream = pack_of(kind), random.Random(0)
    levels, plain = levels_of(puzzles), ("counting", "neighbours")
    calls = [
        ("follow", n, marks, False)
        for n, puzzle in enumerate(puzzles)
        for marks in positions(puzzle, levels[n], stream, 12)
    ]
    ours = theirs = len(calls)
    for (_, n, marks, _), steps in zip(calls, ask(levels, calls), strict=True):
        ours += sum(step["technique"] not in plain for step in steps[:-1])
        while not (step := sb.hint(puzzles[n], **marks)).stars:
            theirs += step.technique not in plain
            marks["dots"] += step.dots
    assert ours <= 1.2 * theirs


def test_mistakes_conflicts_and_wins_are_the_librarys(ask):
    puzzle = sb.generate_puzzle(size=9, stars=2, voids=4, given=1, seed=1)
    stream, everywhere, calls = random.Random(0), list(np.ndindex(9, 9)), []
    for _ in range(600):
        stars = {
            *stream.sample(puzzle.solution, stream.choice([1, 8, 17, 18])),
            *puzzle.board.given,
        }
        stars = sorted(stars.union(stream.sample(everywhere, stream.randrange(3))))
        dots = sorted(set(stream.sample(everywhere, 5)) - set(stars))
        calls += [("hint", 0, {"stars": stars, "dots": dots}, LETTERS)]
        calls += [("conflicts", 0, stars), ("isSolved", 0, stars)]
    answers, seen = iter(ask(levels_of([puzzle]), calls)), set()
    for (_, _, marks, _), ours, broken, is_solved in zip(calls[::3], *[answers] * 3, strict=True):
        theirs, faults = sb.hint(puzzle, **marks), sb.check_answer(puzzle, marks["stars"])
        assert is_solved == (not faults) and (ours is None) == (theirs is None)
        faults = [f for f in faults if f.rule in ("void", "touching") or len(f.cells) > 2]
        assert cells(broken) == {cell for fault in faults for cell in fault.cells}
        if isinstance(theirs, sb.Mistake):
            assert (ours["kind"], ours["text"]) == ("mistake", theirs.text)
            assert (tuple(ours["cell"]),) == theirs.stars + theirs.dots
            seen.add(ours["message"]["id"])
    assert len(seen) == 5


def test_a_draft_with_one_solution_gets_hints(ask, puzzle):
    rows = puzzle.board.regions
    drafts = (
        sb.Board(np.where(np.isin(rows, pair), "-", rows.astype(str)), 2, given=puzzle.solution[:3])
        for pair in itertools.combinations(range(10), 2)
    )
    draft = next(draft for draft in drafts if sb.count_solutions(draft, limit=2).count == 1)
    (steps,) = ask(levels_of([draft]), [("follow", 0, {"stars": [], "dots": []}, True)])
    assert {*draft.given}.union(*(cells(step["stars"]) for step in steps)) == {*puzzle.solution}
    assert all(step["technique"] for step in steps)


@pytest.mark.slow
@pytest.mark.parametrize("language", ["en", "de", "es"])
def test_the_text_is_pythons_in_each_language_with_colours_for_names(ask, language):
    puzzles = [sb.generate_puzzle(seed=2, **KINDS[kind]) for kind in ("expert", "extreme")]
    levels, words, calls = levels_of(puzzles), catalogue_of(language), []
    for n, level in enumerate(levels):
        marks = {"stars": [], "dots": []}
        for step in level["steps"][:-5]:
            calls.append(("hint", n, marks, {"language": f"{language}-XX"}))
            marks = {kind: marks[kind] + step[kind] for kind in marks}
    for (_, n, _, _), step in zip(calls, ask(levels, calls), strict=True):
        names = list(map(words.colour, levels[n]["colour_names"]))
        assert not step or step["text"] == words.text(step["message"], names).replace("\n", " ")


def test_misuse_gets_an_error_that_names_the_cure(ask):
    bare = levels_of([UNIQUE], steps=False)
    start = {"stars": [], "dots": []}
    calls = {
        "each from 0 to 5": ("hint", 0, {"stars": [[6, 0]]}),
        "[row, column]": ("conflicts", 0, [3]),
        "choose from en-GB, de, es": ("hint", 0, {}, {"language": "fr"}),
        "each of the 6 regions": ("hint", 0, {}, {"regionNames": ["red"]}),
        "one entry of `puzzles`": ("hint", 1),
    }
    *errors, whole = ask([*bare, {"puzzles": bare}], [*calls.values(), ("follow", 0, start, True)])
    assert [cure for cure, got in zip(calls, errors, strict=True) if cure not in got["error"]] == []
    assert sum(len(step["stars"]) for step in whole) == 6


@pytest.mark.slow
def test_npm_installs_it_and_typescript_knows_its_types(kit, tmp_path):
    compiler = ROOT / "node_modules/.bin/tsc"
    need(compiler.exists(), "TypeScript from npm")
    (tmp_path / "package.json").write_text('{"type": "module"}')
    (tmp_path / "app.ts").write_text(
        f"""import {{ hint }} from "starbattle";
        const found = hint({json.dumps(levels_of([UNIQUE])[0])} as import("starbattle").Level);
        if (found?.kind === "step") console.log(found.technique);
        // @ts-expect-error
        if (found?.kind === "mistake") found.dots;"""
    )
    for command in (
        ["npm", "install", "--offline", "--no-audit", kit],
        [compiler, "--strict", "--module", "nodenext", "app.ts"],
    ):
        subprocess.run(command, cwd=tmp_path, check=True)
    said = subprocess.check_output(["node", "app.js"], cwd=tmp_path, text=True)
    assert said.strip() == sb.hint(UNIQUE).technique


def test_it_does_not_write_over_another_package(tmp_path):
    assert [run("kit", "-o", tmp_path, "--language", "de").returncode for _ in "ab"] == [0, 0]
    assert (
        "Sterne" in (text := (tmp_path / "starbattle.mjs").read_text()) and "estrella" not in text
    )
    (tmp_path / "package.json").write_text('{"name": "my-app"}')
    assert "a folder of its own" in run("kit", "-o", tmp_path).stderr
    assert "my-app" in (tmp_path / "package.json").read_text()


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["easy", "medium", "given", "voids", "shapeless"])
def test_auto_dots_are_the_dots_that_the_stars_rule_out(ask, kind):
    puzzle, stream = pack_of(kind)[0], random.Random(1)
    calls = []
    for count in range(len(puzzle.solution)):
        stars = sorted({*stream.sample(puzzle.solution, count), *puzzle.board.given})
        # Those are the cells where one more star would be a conflict.
        others = set(np.ndindex(puzzle.board.regions.shape)) - set(stars)
        dots = [cell for cell in others if sb.conflicts(puzzle, [*stars, cell])]
        calls.append(["hint", 0, {"stars": stars}, {"autoDots": True}])
        calls.append(["hint", 0, {"stars": stars, "dots": dots}])
    answers = ask(levels_of([puzzle]), calls)
    assert answers[::2] == answers[1::2]
    assert all(answer is None or answer["kind"] == "step" for answer in answers)


@pytest.mark.parametrize("kind", ["medium", "given", "voids", "shapeless"])
def test_a_players_record_is_enough_for_the_rules_but_not_for_a_hint(ask, kind):
    puzzle, stream = pack_of(kind)[0], random.Random(1)
    every = list(np.ndindex(puzzle.board.regions.shape))
    tries = [stream.sample(every, count) for count in range(15)]
    calls = [["isSolved", 0, puzzle.solution], ["hint", 0], *(["conflicts", 0, t] for t in tries)]
    is_solved, refusal, *found = ask([puzzle.to_dict(solution=False)], calls)
    assert is_solved is True
    assert "needs the level's solution" in refusal["error"]
    for stars, theirs in zip(tries, found, strict=True):
        assert cells(theirs) == {c for each in sb.conflicts(puzzle, stars) for c in each.cells}
