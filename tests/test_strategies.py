from collections import Counter

import pytest
from helpers import brute_force, layouts, stripes
from hypothesis import find, given, settings
from hypothesis import strategies as st
from hypothesis.errors import InvalidArgument

import starbattle as sb
from starbattle import strategies as sbs
from starbattle.board.units import split_regions


@settings(max_examples=60)
@given(st.sampled_from([(4, 1), (7, 1), (8, 2), (11, 2), (14, 3), (25, 6)]), st.data())
def test_star_layouts_obey_the_rules(dimensions, data):
    size, stars = dimensions
    assert not sb.check_answer(
        stripes(size, stars), data.draw(sbs.star_layouts(size=size, stars=stars))
    )


def test_every_small_layout_can_be_drawn():
    for layout in layouts(5, 1):
        assert find(sbs.star_layouts(size=5), layout.__eq__, settings=settings(max_examples=2000))


@given(sbs.solvable_boards())
def test_solvable_boards_are_connected_and_solvable(board):
    assert not split_regions(board)
    assert sb.prove(board).solutions


def test_boards_come_in_every_kind():
    for count in (0, 1, 2):
        assert find(
            sbs.boards(size=4),
            lambda b, n=count: len(brute_force(b)) == n,
            settings=settings(max_examples=2000),
        )
    assert find(sbs.boards(split=True), split_regions)
    assert find(sbs.boards(voids=True), lambda board: board.regions.min() < 0)


def test_failures_shrink_to_something_small_and_plain():
    assert find(sbs.boards(), lambda board: board.size > 4) == stripes(5)
    assert find(sbs.solvable_boards(), lambda board: board.stars == 2).size == 8
    smallest = find(sbs.puzzles(), lambda puzzle: puzzle.board.size > 5)
    assert (smallest.board.size, smallest.board.stars, smallest.rating.difficulty) == (6, 1, "easy")
    assert find(sbs.positions(smallest), lambda _: True) == ((), ())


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
    ],
)
def test_bad_arguments_are_refused_at_once(call):
    with pytest.raises(InvalidArgument) as caught:
        call()
    assert isinstance(caught.value, sb.InputError)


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
