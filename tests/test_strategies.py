import functools
import itertools
import runpy
from collections import Counter

import pytest
from helpers import ROOT, brute_force, layouts, stripes
from hypothesis import find, given, settings
from hypothesis import strategies as st
from hypothesis.errors import InvalidArgument, Unsatisfiable

import starbattle as sb
from starbattle import strategies as sbs
from starbattle.board.units import split_regions
from starbattle.strategies.layouts import random_layout


@settings(max_examples=60)
@given(st.sampled_from([(4, 1), (7, 1), (8, 2), (11, 2), (14, 3), (25, 6)]), st.data())
def test_star_layouts_obey_the_rules(dimensions, data):
    size, stars = dimensions
    assert not sb.check_answer(
        stripes(size, stars), data.draw(sbs.star_layouts(size=size, stars=stars))
    )


def test_every_small_layout_can_be_drawn():
    assert set(examples_of(sbs.star_layouts(size=5), 400)) == set(layouts(5, 1))


@given(sbs.solvable_boards())
def test_solvable_boards_are_connected_and_solvable(board):
    assert not split_regions(board)
    assert sb.prove(board).solutions


@pytest.mark.slow
def test_boards_come_in_every_kind():
    for count in (0, 1, 2):
        assert find(
            sbs.boards(size=4),
            lambda b, n=count: len(brute_force(b)) == n,
            settings=settings(max_examples=2000),
        )
    assert find(sbs.boards(split=True), split_regions)
    assert find(sbs.boards(voids=True), lambda board: board.regions.min() < 0)


@pytest.mark.slow
def test_failures_shrink_to_something_small_and_plain():
    assert find(sbs.boards(), lambda board: board.size > 4) == stripes(5)
    assert find(sbs.solvable_boards(), lambda board: board.stars == 2).size == 8
    smallest = find(sbs.puzzles(), lambda puzzle: puzzle.board.size > 5)
    assert (smallest.board.size, smallest.board.stars, smallest.rating.difficulty) == (6, 1, "easy")
    assert find(sbs.positions(smallest), lambda _: True) == ((), ())


@pytest.mark.slow
def test_shrinking_takes_hundreds_of_calls_and_not_thousands():
    tried = []
    find(sbs.solvable_boards(), lambda board: tried.append(board) or board.stars == 2)
    assert len(tried) < 1000


@settings(max_examples=20)
@given(sbs.puzzles(size=st.integers(4, 9), stars=st.integers(1, 2), difficulty=st.just("expert")))
def test_arguments_may_be_strategies(puzzle):
    assert puzzle.rating.difficulty == "expert"


@pytest.mark.parametrize(
    "call",
    [
        lambda: sbs.boards(size=0),
        lambda: sbs.boards(size=31),
        lambda: sbs.solvable_boards(size=7, stars=2),
        lambda: sbs.star_layouts(stars="two"),
        lambda: sbs.puzzles(size=26),
        lambda: sbs.puzzles(difficulty="fiendish"),
        lambda: sbs.puzzles(size=4, difficulty="expert"),
        lambda: sbs.puzzles(size=10, symmetry="quarter-turn"),
        lambda: sbs.positions(stripes(5)),
        lambda: sbs.wrong_answers(stripes(5)),
        lambda: sbs.wrong_answers(sb.generate_puzzle(seed=1), "diagonal"),
        lambda: sbs.wrong_answers(sb.generate_puzzle(seed=1), "void"),
    ],
)
def test_bad_arguments_are_refused_at_once(call):
    with pytest.raises(InvalidArgument) as caught:
        call()
    assert isinstance(caught.value, sb.InputError)


@pytest.mark.slow
@pytest.mark.parametrize("size", [5, 7, 10, 20])
def test_boards_with_one_solution_and_with_two_are_common(size):
    counts = Counter()

    @settings(max_examples=200)
    @given(sbs.boards(size=size))
    def count(board):
        assert not split_regions(board)
        counts[
            sb.count_solutions(
                board, 3, time_limit=0.02 + board.size**2 / 5000 * (board.stars == 1)
            )
        ] += 1

    count()
    assert min(counts[sb.SolutionCount(n, True)] for n in (1, 2)) >= 20


def test_impossible_draws_are_rejected_and_the_others_are_kept():
    drawn, met = st.shared(st.tuples(st.integers(-1, 5), st.integers(0, 2))), set()

    @given(drawn, sbs.boards(size=drawn.map(lambda d: d[0]), stars=drawn.map(lambda d: d[1])))
    def note(dimensions, board):
        assert (board.size, board.stars) == dimensions
        met.add(dimensions)

    note()
    assert met == {(n, k) for n in range(1, 6) for k in (1, 2) if k <= n}


@settings(max_examples=15)
@given(
    sbs.puzzles(symmetry="half-turn", style=st.sampled_from([None, "maze"]), size=st.integers(6, 9))
)
def test_puzzles_take_the_design_options(puzzle):
    assert sb.Board(puzzle.board.regions[::-1, ::-1], puzzle.board.stars) == puzzle.board


def examples_of(strategy, count=100):
    drawn = []

    @settings(max_examples=count)
    @given(strategy)
    def note(example):
        drawn.append(example)

    note()
    return drawn


def rules_broken(puzzle, stars):
    return {violation.rule for violation in sb.check_answer(puzzle, stars)}


@pytest.mark.slow
@pytest.mark.parametrize(
    "make",
    [
        sbs.boards,
        sbs.solvable_boards,
        lambda: sbs.puzzles().map(lambda puzzle: puzzle.board),
        lambda: sbs.star_layouts(size=10, stars=2),
    ],
)
def test_most_examples_differ(make):
    assert len(set(examples_of(make()))) >= 80


@pytest.mark.slow
@pytest.mark.parametrize(("size", "stars"), [(6, 1), (8, 2), (9, 2)])
def test_the_search_behind_star_layouts_reaches_every_layout(size, stars):
    missing, seeds = set(layouts(size, stars)), iter(range(200_000))
    while missing:
        missing.discard(tuple(random_layout(size, stars, next(seeds))))


def test_a_layout_shrinks_to_the_regular_one():
    plainest = find(sbs.star_layouts(size=10, stars=2), lambda _: True)
    other = find(sbs.star_layouts(size=10, stars=2), lambda layout: layout != plainest)
    assert len(set(other) - set(plainest)) == 2


@pytest.mark.slow
@given(sbs.puzzles(), st.data())
def test_a_wrong_answer_breaks_exactly_one_rule(puzzle, data):
    assert len(rules_broken(puzzle, data.draw(sbs.wrong_answers(puzzle)))) == 1


@pytest.mark.parametrize(
    "rule", ["touching", "row", "column", "region", "void", "given", "repeated"]
)
def test_a_wrong_answer_breaks_the_rule_that_is_named(rule):
    puzzle = sb.generate_puzzle(size=10, stars=1, voids=8, given=1, seed=1)
    for answer in examples_of(sbs.wrong_answers(puzzle, rule), 10):
        assert rules_broken(puzzle, answer) == {rule}


@pytest.mark.slow
@pytest.mark.parametrize(("size", "rule"), [(14, "touching"), (17, "row"), (25, "region")])
def test_large_puzzles_have_wrong_answers(size, rule):
    puzzle = sb.generate_puzzle(size=size, seed=1)
    for answer in examples_of(sbs.wrong_answers(puzzle, rule), 3):
        assert rules_broken(puzzle, answer) == {rule}


def test_stars_touch_in_each_direction_alone(puzzle):
    met = set()
    for answer in examples_of(sbs.wrong_answers(puzzle, "touching")):
        pairs = [violation.cells for violation in sb.check_answer(puzzle, answer)]
        met.add(frozenset((s - r, d - c) for (r, c), (s, d) in pairs))
    assert met == {frozenset([step]) for step in [(0, 1), (1, 0), (1, 1), (1, -1)]}


@functools.cache
def every_answer(seed):
    """A 4x4 puzzle, and the rules that each choice of four cells breaks."""
    puzzle = sb.generate_puzzle(size=4, seed=seed)
    every = itertools.combinations(itertools.product(range(4), repeat=2), 4)
    return puzzle, {answer: rules_broken(puzzle, answer) for answer in every}


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("rule", ["touching", "row", "column", "region"])
def test_wrong_answers_agree_with_a_list_of_all_answers(rule, seed):
    puzzle, answers = every_answer(seed)
    distances = {
        answer: len(set(answer) - set(puzzle.solution))
        for answer, broken in answers.items()
        if broken == {rule}
    }
    if not distances:
        with pytest.raises(Unsatisfiable):
            examples_of(sbs.wrong_answers(puzzle, rule), 1)
        return
    shrunk = find(sbs.wrong_answers(puzzle, rule), lambda _: True)
    assert shrunk in distances
    # A touching answer is the nearest for its own direction, which need not be the nearest of all.
    assert rule == "touching" or distances[shrunk] == min(distances.values())


def test_positions_hold_wrong_stars_and_wrong_dots_only_when_asked(puzzle):
    def kinds_of_mistake(position):
        stars, dots = map(set, position)
        assert not stars & dots
        return bool(stars - set(puzzle.solution)), bool(dots & set(puzzle.solution))

    mistaken = sbs.positions(puzzle, mistakes=True)
    assert set(map(kinds_of_mistake, examples_of(sbs.positions(puzzle)))) == {(False, False)}
    assert len(set(map(kinds_of_mistake, examples_of(mistaken)))) == 4
    shrunk = find(mistaken, lambda position: kinds_of_mistake(position)[1])
    assert (len(shrunk.stars), len(shrunk.dots)) == (0, 1)


def test_the_example_catches_a_validator_that_ignores_diagonal_touches(tmp_path):
    code = (ROOT / "examples/property_tests.py").read_text(encoding="utf-8")
    faulty = tmp_path / "faulty.py"
    faulty.write_text(code.replace("max(abs(r - s), abs(c - d))", "abs(r - s) + abs(c - d)"))
    with pytest.raises(AssertionError) as caught:
        runpy.run_path(str(faulty), run_name="__main__")
    assert "refuses_a_near_miss" in caught.value.__notes__[0]
