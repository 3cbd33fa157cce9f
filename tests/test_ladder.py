import itertools
import random
from collections import Counter

import pytest
from helpers import UNIQUE, UNSOLVABLE, brute_force, run_python, shared, stripes
from hypothesis import given, settings
from hypothesis import strategies as st

import starbattle as sb
from starbattle import ladder as ladder_module
from starbattle import strategies as sbs
from starbattle.board.symmetry import turned
from starbattle.explanation.deduction import read_deduction
from starbattle.explanation.solve import narrate
from starbattle.ladder import BROKEN, SOLVED, Ladder
from starbattle.techniques.blocks import LEFT_OUTSIDE
from starbattle.techniques.catalogue import BLOCKS, PLACEMENT, TECHNIQUES
from starbattle.techniques.chains import REFUTED
from starbattle.techniques.engine.state import rewind

solvable = st.one_of(
    sbs.solvable_boards(size=st.integers(4, 7)),
    sbs.solvable_boards(size=9, stars=2),
    sbs.boards(size=st.integers(4, 7), split=True, voids=True),
    sbs.puzzles(size=st.integers(5, 8), stars=1).map(lambda puzzle: puzzle.board),
    sbs.puzzles(size=9, stars=2).map(lambda puzzle: puzzle.board),
)


def at(board, stars=(), dots=(), careful=True):
    ladder = Ladder(careful=careful)
    ladder.load(board.regions, board.stars)
    ladder.mark(stars, star=True)
    ladder.mark(dots, star=False)
    return ladder


def assert_sound(board, stars, dots, ceiling, careful):
    """The ladder keeps every solution that agrees with the marks."""
    alive = [s for s in brute_force(board) if set(stars) <= set(s) and not set(dots) & set(s)]
    ladder = at(board, stars, dots, careful)
    outcome = ladder.climb(ceiling)
    assert outcome != BROKEN or not alive
    assert outcome != SOLVED or alive == [ladder.stars()]
    for solution in alive:
        assert set(ladder.stars()) <= set(solution)
        assert all((ladder.state.open | ladder.state.starred)[r] >> c & 1 for r, c in solution)
    return ladder


@pytest.mark.parametrize("rung", range(len(TECHNIQUES)), ids=TECHNIQUES)
@settings(max_examples=120)
@given(board=solvable, careful=st.booleans(), data=st.data())
def test_each_rung_is_sound_from_any_position(rung, board, careful, data):
    cells = [
        cell for cell in itertools.product(range(board.size), repeat=2) if board.regions[cell] >= 0
    ]
    truth = data.draw(st.sampled_from(brute_force(board) or [()]))
    marked = data.draw(st.lists(st.sampled_from(cells), unique=True))
    stars = [cell for cell in marked if cell in truth]
    assert_sound(board, stars, [cell for cell in marked if cell not in truth], rung, careful)


def test_every_rule_fires_and_is_sound_on_loosened_puzzles():
    """Hard boards with several solutions are where a subtle rule would go wrong."""
    stream, used = random.Random(0), Counter()
    for seed in range(250):
        grid = sb.generate_puzzle(
            size=9, stars=2, difficulty="expert", seed=seed
        ).board.regions.copy()
        for _ in range(seed % 4):
            grid[stream.randrange(9), stream.randrange(9)] = stream.randrange(9)
        state = assert_sound(sb.Board(grid, 2), (), (), len(TECHNIQUES) - 1, True).state
        used.update(state.step_rule[: state.steps].tolist())
    assert set(used) >= {*range(LEFT_OUTSIDE + 1), REFUTED}


# Board, stars, dots, and what the rung alone adds.
ALONE = {
    "counting": ("5x1.AAAABACCABAACCCDCCCCDDEEC", [], [(4, 0), (4, 1), (4, 4)], ((3, 0),)),
    "neighbours": (
        "5x1.AAAAABBAAACBDDACEEEEEEEEE",
        [(3, 0)],
        [(3, 1), (3, 2), (3, 3), (3, 4), (0, 0), (1, 0), (2, 0), (4, 0)],
        ((2, 1), (4, 1)),
    ),
    "confinement": ("5x1.AAAABACCABAACCCDCCCCDDEEC", [], [], ((4, 0), (4, 1), (4, 4))),
    "placement": ("5x1.ABBBBAAAABACCDBECCDBEECDD", [], [], ((3, 1),)),
    "bands": ("5x1.ABBBCAABCCADBCEDDBBEDDEEE", [], [(3, 3)], ((0, 1),)),
    "test_square": ("6x1.AAABBBCABBDDCCEBDDCEEEDDEEFDDFEFFFFF", [], [], ((1, 4),)),
    "blocks": ("6x1.AAABBBCABBDDCCEBDDCEEEDDEEFDDFEFFFFF", [], [(1, 4)], ((2, 2),)),
    "chain": (
        "9x2.AAABBBBCCAAABDBBCCAADDDDBECAAADDFFECGAAGFFEEEGGGGFFFFEHGHGFIIEEHHHHIIEEEHHIIIIEEE",
        [],
        [(2, 7), (3, 7)],
        ((3, 5),),
    ),
    "trial": (
        "9x2.AAABBBBCCAABBBBBCCAADDDDBBCAADDDEEFCGADGEEFFFGGGGEEFFHIGIEEFFHHIGIIHFFHHIIIHHHHHH",
        [],
        [(2, 7), (3, 7), (7, 1)],
        ((5, 3),),
    ),
}


@pytest.mark.parametrize("technique", TECHNIQUES)
def test_each_technique_has_a_position_where_it_alone_makes_progress(technique):
    line, stars, dots, added = ALONE[technique]
    board, rung = sb.loads(line), TECHNIQUES.index(technique)
    if rung:
        easier = at(board, stars, dots)
        easier.climb(rung - 1)
        assert easier.state.marks == len(stars) + len(dots)
    step = sb.hint(board, stars, dots)
    assert (step.technique, step.stars + step.dots) == (technique, added)


@given(sbs.puzzles())
def test_explain_marks_each_cell_once_and_matches_the_rating(puzzle):
    steps = sb.explain(puzzle)
    assert sorted(cell for step in steps for cell in step.stars) == list(puzzle.solution)
    marks = [cell for step in steps for cell in step.stars + step.dots]
    assert len(set(marks)) == len(marks) == puzzle.board.size**2
    assert max((step.technique for step in steps), key=TECHNIQUES.index) == puzzle.rating.technique
    for step in steps:
        assert step.focus
        assert step.text.endswith(".")
        assert "None" not in step.text + step.where


def test_a_chain_lists_at_most_four_stars_and_ends_in_a_contradiction():
    for seed in range(60):
        puzzle = sb.generate_puzzle(size=8 + seed % 3, technique="chain", seed=seed)
        for chain in (step for step in sb.explain(puzzle) if step.technique == "chain"):
            supposed, *links, end = chain.consequences
            assert supposed.stars == chain.dots
            assert sum(len(link.stars) for link in links) <= 4
            assert " but " in end.text or "too many" in end.text
            assert all(link.text in chain.text for link in links if link.link)


def test_every_quick_step_after_a_wrong_star_can_be_put_into_words():
    """A trial narrates the quick ladder's steps, in positions that have no solution."""
    for seed in range(40):
        puzzle = sb.generate_puzzle(size=10, difficulty="expert", seed=seed)
        ladder, frame = ladder_module.begin(puzzle.board)
        ladder.climb(BLOCKS)
        state, stuck = ladder.state, ladder.state.steps
        for row, column in itertools.product(range(10), repeat=2):
            if state.open[row] >> column & 1:
                ladder_module.suppose(state, row, column, *ladder_module.TRIALS[-1])
                for step in range(stuck + 1, state.steps):
                    if state.step_rung[step] > PLACEMENT:
                        assert narrate(puzzle.board, read_deduction(state, step, frame)).text
                rewind(state, stuck)


@given(sbs.puzzles(), st.permutations(range(10)))
def test_ratings_ignore_symmetry_and_labels(puzzle, labels):
    for symmetry in range(8):
        rows = [[labels[r] for r in row] for row in turned(puzzle.board.regions, symmetry)]
        assert sb.rate(sb.Board(rows, puzzle.board.stars)) == puzzle.rating


def test_ratings_sort_by_technique_and_then_by_size():
    order = [("placement", 6), ("placement", 9), ("bands", 5), ("bands", 8), ("chain", 6)]
    ratings = [sb.generate_puzzle(technique=t, size=size, seed=0).rating for t, size in order]
    ratings.append(sb.rate(stripes(5)))
    assert all(easier < harder for easier, harder in itertools.pairwise(ratings))
    assert "bands" in ratings[2].rating_basis
    assert "5x5" in ratings[2].rating_basis


@pytest.mark.parametrize("board", [stripes(6), UNSOLVABLE, stripes(25, 6), stripes(3)])
def test_a_board_that_the_ladder_cannot_finish_is_unrated(board):
    rating = sb.rate(board)
    assert (rating.difficulty, rating.technique, rating.score) == ("unrated", None, None)


def test_trial_rates_extreme_and_the_budget_ends_it(monkeypatch):
    board = sb.loads(ALONE["trial"][0])
    assert sb.rate(board).difficulty == "extreme"
    monkeypatch.setattr(ladder_module, "WORK_BUDGET", 10)
    assert sb.rate(board).difficulty == "unrated"


def test_the_ladder_never_loads_cp_sat():
    code = "import sys, starbattle as sb; from starbattle import Board"
    run_python(f"{code}; assert sb.explain({UNIQUE!r}); assert 'ortools' not in sys.modules")


@given(sbs.puzzles(), st.data())
def test_a_hint_is_new_and_true_from_any_position(puzzle, data):
    stars, dots = data.draw(sbs.positions(puzzle))
    step = sb.hint(puzzle, stars=stars, dots=dots)
    if stars == puzzle.solution:
        assert step is None
    else:
        assert step.stars or step.dots
        assert set(step.stars) <= set(puzzle.solution) - set(stars)
        assert not set(step.dots) & {*puzzle.solution, *dots}


def test_a_wrong_mark_comes_before_any_step():
    star = sb.hint(UNIQUE, stars=[(0, 0)])
    assert isinstance(star, sb.Mistake)
    assert (star.stars, "breaks no rule yet" in star.text) == (((0, 0),), True)
    assert sb.hint(UNIQUE, dots=[(0, 4)]).dots == ((0, 4),)
    assert "touch" in sb.hint(UNIQUE, stars=[(0, 4), (1, 5)]).text


@pytest.mark.parametrize(
    ("board", "marks", "message"),
    [
        (UNIQUE, {"stars": [(6, 0)]}, "off the board"),
        (UNIQUE, {"dots": [3]}, "pairs"),
        (UNIQUE, {"stars": [(1, 1)], "dots": [(1, 1)]}, "both"),
        (stripes(5), {}, "more than one solution"),
        (UNSOLVABLE, {}, "no solution"),
    ],
)
def test_hint_refuses_bad_input(board, marks, message):
    with pytest.raises(ValueError, match=message):
        sb.hint(board, **marks)


@pytest.mark.parametrize("name", ["linkedin", "krazydad", "janko"])
def test_published_puzzles_are_explained_to_their_solutions(name):
    for board in sb.load(shared(f"corpus/{name}.txt"))[:150]:
        stars = sorted(cell for step in sb.explain(board) for cell in step.stars)
        assert sb.prove(board) == sb.Proof("unique", (tuple(stars),))
