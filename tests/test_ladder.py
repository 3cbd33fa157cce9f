import itertools
import random
from collections import Counter

import numpy as np
import pytest
from helpers import UNIQUE, brute_force, ladder_at, run_python
from hypothesis import given, settings
from hypothesis import strategies as st

import starbattle as sb
from starbattle import ladder as ladder_module
from starbattle import strategies as sbs
from starbattle._support.deadline import Deadline
from starbattle.board.symmetry import Frame
from starbattle.explanation.deduction import read_deduction
from starbattle.ladder import BROKEN, SOLVED
from starbattle.techniques import chains, sums
from starbattle.techniques.catalogue import BLOCKS, CATALOGUE, TECHNIQUES, TRIAL
from starbattle.techniques.engine.finders import Finding, Search
from starbattle.techniques.engine.rules import PLAYED, RULE_NAMES

solvable = st.one_of(
    sbs.solvable_boards(size=st.integers(4, 7)),
    sbs.solvable_boards(size=9, stars=2),
    sbs.boards(size=st.integers(4, 7), split=True, voids=True),
    sbs.puzzles(size=st.integers(5, 8), stars=1).map(lambda puzzle: puzzle.board),
    sbs.puzzles(size=9, stars=2).map(lambda puzzle: puzzle.board),
)


def assert_sound(board, stars, dots, ceiling, careful):
    """The ladder keeps every solution that agrees with the marks."""
    alive = [s for s in brute_force(board) if set(stars) <= set(s) and not set(dots) & set(s)]
    ladder = ladder_at(board, stars, dots, careful)
    outcome = ladder.climb(ceiling)
    assert outcome != BROKEN or not alive
    assert outcome != SOLVED or alive == [ladder.stars()]
    for solution in alive:
        assert set(ladder.stars()) <= set(solution)
        assert all((ladder.state.open | ladder.state.starred)[r] >> c & 1 for r, c in solution)
    return ladder


@pytest.mark.slow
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


def rules_used(state):
    return [RULE_NAMES[rule] for rule in state.step_rule[: state.steps].tolist()]


@pytest.mark.slow
def test_every_rule_fires_and_is_sound_on_loosened_puzzles():
    """Hard boards with several solutions are where a subtle rule would go wrong."""
    stream, used = random.Random(0), Counter()
    for seed in range(250):
        grid = sb.generate_puzzle(
            size=9, stars=2, difficulty="expert", seed=seed
        ).board.regions.copy()
        for _ in range(seed % 4):
            grid[stream.randrange(9), stream.randrange(9)] = stream.randrange(9)
        board = sb.Board(grid, 2)
        used.update(rules_used(assert_sound(board, (), (), TRIAL, True).state))
        # Marks at random lead to each kind of contradiction, which must be sound as well.
        for _ in range(4):
            stars = stream.sample([(r, c) for r in range(0, 9, 2) for c in range(0, 9, 2)], 3)
            used.update(
                rules_used(
                    assert_sound(board, stars[: stream.randint(1, 3)], (), BLOCKS, False).state
                )
            )
    for seed in range(10):
        rows = sb.generate_puzzle(
            size=8, shapeless=True, technique="bands", seed=seed
        ).board.regions
        loosened = np.where(np.arange(64).reshape(8, 8) < seed, -2, rows)
        used.update(rules_used(assert_sound(sb.Board(loosened), (), (), TRIAL, True).state))
    assert set(used) == set(RULE_NAMES.values()) - {"supposed"}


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
    "sums": (
        "9x2.AAABBBBCCAABBBBBCCAADDDDBBCAADDDEEFCGADGEEFFFGGGGEEFFHIGIEEFFHHIGIIHFFHHIIIHHHHHH",
        [],
        [(2, 7), (3, 7), (7, 1)],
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
def test_each_technique_has_a_position_where_it_alone_makes_progress(technique, monkeypatch):
    if technique == "trial":  # No board this small is known to be beyond sums.
        monkeypatch.setattr(sums, "WORK_BUDGET", -1)
    line, stars, dots, added = ALONE[technique]
    board, rung = sb.loads(line), TECHNIQUES.index(technique)
    if rung:
        easier = ladder_at(board, stars, dots)
        easier.climb(rung - 1)
        assert easier.state.marks == len(stars) + len(dots)
    ladder = ladder_module.begin(frame := Frame(board), Deadline(), stars, dots)
    number = ladder.state.steps
    ladder.climb(TRIAL, number + 1)
    step = read_deduction(ladder.state, number, frame)
    assert (step.rung, step.stars + step.dots) == (rung, added)
    if rung <= BLOCKS:  # Past the scans, a hint has a search of its own.
        found = sb.hint(board, stars, dots)
        assert (found.technique, found.stars + found.dots) == (technique, added)


def test_trial_rates_extreme_and_the_budget_ends_it(monkeypatch):
    board = sb.loads(ALONE["trial"][0])
    monkeypatch.setattr(sums, "WORK_BUDGET", -1)
    assert (sb.rate(board).difficulty, sb.rate(board).technique) == ("extreme", "trial")
    monkeypatch.setattr(chains, "WORK_BUDGET", 10)
    assert sb.rate(board).difficulty == "unrated"


def test_a_new_technique_of_either_kind_can_stand_after_the_others(monkeypatch):
    """Here a search hands over the last step's stars, and a scan comes after it."""
    board = sb.generate_puzzle(size=6, technique="test_square", seed=1).board
    known, asked = sb.prove(board).solutions[0], []

    class Oracle:
        def find(self, state, deadline):
            asked.append(state.steps)
            return Finding(PLAYED, known[:1], (), 1, 1, "told") if is_telling else None

    search = CATALOGUE[-1]._replace(finder=Search(Oracle))
    monkeypatch.setattr(ladder_module, "CATALOGUE", (*CATALOGUE[:5], search, CATALOGUE[5]))
    monkeypatch.setattr(ladder_module, "LAST_SCAN", 4)
    monkeypatch.setattr(ladder_module, "_addresses", ladder_module._addresses.__wrapped__)
    is_telling, ladder = False, ladder_at(board)
    assert (ladder.climb(6), ladder.state.hardest, bool(asked)) == (SOLVED, 6, True)
    is_telling, ladder = True, ladder_at(board)
    ladder.climb(6, last_step=asked[0] + 1)
    assert (ladder.evidence, known[0] in ladder.stars()) == ({asked[0]: "told"}, True)


def test_the_ladder_never_loads_cp_sat():
    code = "import sys, starbattle as sb; from starbattle import Board"
    run_python(f"{code}; assert sb.explain({UNIQUE!r}); assert 'ortools' not in sys.modules")
