import itertools
import re

import pytest
from helpers import ROOT, UNIQUE, shared
from hypothesis import given

import starbattle as sb
from starbattle import ladder as ladder_module
from starbattle import strategies as sbs
from starbattle._support.deadline import Deadline
from starbattle.explanation.deduction import read_deduction
from starbattle.explanation.narrator import Narrator, Wording
from starbattle.explanation.solve import passages
from starbattle.language import catalogue_of
from starbattle.techniques.catalogue import BLOCKS, PLACEMENT, TECHNIQUES
from starbattle.techniques.chains import suppose
from starbattle.techniques.engine.rules import RULE_NAMES
from starbattle.techniques.engine.state import NOTHING, UNLIMITED, rewind


@pytest.mark.slow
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


@pytest.mark.slow
def test_a_chain_lists_at_most_four_stars_and_ends_in_a_contradiction():
    for seed in range(60):
        puzzle = sb.generate_puzzle(size=8 + seed % 3, technique="chain", seed=seed)
        for chain in (step for step in sb.explain(puzzle) if step.technique == "chain"):
            supposed, *links, end = chain.consequences
            assert supposed.stars == chain.dots
            assert sum(len(link.stars) for link in links) <= 4
            assert " but " in end.text or "too many" in end.text
            assert all(link.text in chain.text for link in links if link.link)


@pytest.mark.slow
def test_every_quick_step_after_a_wrong_star_can_be_put_into_words():
    """A trial narrates the quick ladder's steps, in positions that have no solution."""
    for seed in range(40):
        puzzle = sb.generate_puzzle(size=10, difficulty="expert", seed=seed)
        ladder, frame, _ = ladder_module.solve(puzzle.board, Deadline(), BLOCKS)
        state, stuck = ladder.state, ladder.state.steps
        for row, column in itertools.product(range(10), repeat=2):
            if state.open[row] >> column & 1:
                suppose(state, row, column, BLOCKS, UNLIMITED, NOTHING)
                for step in range(stuck + 1, state.steps):
                    if state.step_rung[step] > PLACEMENT:
                        found = read_deduction(state, step, frame)
                        assert Narrator(found, Wording(catalogue_of())).step().text
                rewind(state, stuck)


@pytest.mark.slow
@pytest.mark.parametrize("name", ["linkedin", "krazydad", "janko"])
def test_published_puzzles_are_explained_to_their_solutions(name):
    for board in sb.load(shared(f"corpus/{name}.txt"))[:150]:
        stars = sorted(cell for step in sb.explain(board) for cell in step.stars)
        assert sb.prove(board) == sb.Proof("unique", (tuple(stars),))


def test_every_rule_has_its_sentence_in_the_file_named_as_its_technique():
    written = {}
    for path in (ROOT / "starbattle/techniques").glob("*.py"):
        for name in re.findall(r"^(\w+) = declare_rule", path.read_text(), re.M):
            sentences = ROOT / "starbattle/explanation/sentences" / path.name
            written[name.lower()] = f"@tells({name})" in sentences.read_text()
    assert written == dict.fromkeys(set(RULE_NAMES.values()) - {"played", "supposed"}, True)


@pytest.mark.slow
def test_a_step_lists_the_regions_that_it_names_whatever_they_are_called():
    names = [f"colour{letter}" for letter in "abcdefghij"]
    for puzzle in sb.generate_pack(20, difficulty="expert", seed=1):
        for plain, step in zip(
            sb.explain(puzzle), sb.explain(puzzle, region_names=names), strict=True
        ):
            assert (
                step.regions
                == plain.regions
                == tuple(n for n, name in enumerate(names) if name in step.text)
            )
            assert not re.search(r"[Rr]egions? [A-J]\b", step.text + step.where)
            assert " ".join(step.paragraphs()) == step.text


@pytest.mark.parametrize("names", ["ABCDE", ["red"], {9: "red"}, {"A": "red"}, {0: 7}, 3])
def test_region_names_that_do_not_fit_are_refused(names):
    with pytest.raises(sb.InputError, match="region_names"):
        sb.explain(UNIQUE, region_names=names)


def test_neighbouring_steps_with_one_premise_are_told_once():
    board = sb.generate_puzzle(size=10, difficulty="expert", seed=7).board
    told = passages(steps := sb.explain(board), catalogue_of())
    (joined,) = (passage for passage in told if passage.first == 12)
    assert (joined.last, joined.step.text.count("Rows 1 to 3 need")) == (13, 1)
    assert joined.step.dots == steps[11].dots + steps[12].dots
    assert [n for each in told for n in range(each.first, each.last + 1)] == list(
        range(1, len(steps) + 1)
    )
