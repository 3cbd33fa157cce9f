"""The numbers in each sentence add up, as a reader would check them."""

import functools
import itertools
import re

import pytest

import starbattle as sb
from starbattle.board.cells import span_name, touching
from starbattle.language import catalogue_of

NEEDS = r"needs? (\d+) (?:more )?stars?"
ARITHMETIC = {
    rf"{NEEDS}, but ha(?:s|ve) room for only (\d+)": lambda need, room: room < need,
    rf"{NEEDS}, but [^.]* at most (\d+)": lambda need, most: most < need,
    rf"{NEEDS}, but [^.]* at least (\d+)": lambda need, least: least > need,
    rf"{NEEDS} and has just (\d+)": lambda need, cells: need == cells,
    rf"{NEEDS}\. [^.]* can put at most (\d+) [^.]*\. [^.]* puts at least (\d+)": (
        lambda need, others, own: others + own == need
    ),
    rf"{NEEDS}\. [^.]* must put at least (\d+) [^.]* leaves at most (\d+)": (
        lambda need, others, own: others + own == need
    ),
    rf"{NEEDS}\. [^.]* take (\d+), so the other cells hold exactly (\d+)": (
        lambda need, inside, rest: inside + rest == need
    ),
    rf"{NEEDS}, all from [^.]*\. [^.]* needs? (\d+), so exactly (\d+)": (
        lambda need, total, outside: need + outside == total
    ),
    r"(\d+) there \((\d+) \+ (\d+)\)": lambda total, first, second: total == first + second,
}


@functools.cache
def steps():
    pack = sb.generate_pack({"hard": 30, "expert": 120}, seed="sentences")
    return [step for puzzle in pack for step in sb.explain(puzzle)]


@pytest.mark.slow
@pytest.mark.parametrize("pattern", ARITHMETIC, ids=range(len(ARITHMETIC)))
def test_the_numbers_add_up(pattern):
    found = [match for step in steps() for match in re.finditer(pattern, step.text)]
    assert found
    for match in found:
        assert ARITHMETIC[pattern](*map(int, match.groups())), match.string


@pytest.mark.slow
def test_blocks_are_as_many_as_stated_and_hold_one_star_at_most():
    for step in (step for step in steps() if step.blocks):
        assert re.search(rf"(in|only) {len(step.blocks)} blocks? of 2x2", step.text)
        for block in step.blocks:
            assert set(block) <= set(step.focus)
            assert all(a == b or touching(a, b) for a in block for b in block)


def test_what_a_sentence_says_of_one_block_can_be_seen_in_the_picture():
    lone = [step for step in steps() if "no cell but" in step.text]
    shaded = [step for step in steps() if "touch one block's star" in step.text]
    assert lone and shaded
    for step in lone:
        assert all((star,) in step.blocks for star in step.stars)
    for step in shaded:
        for dot in step.dots:
            assert any(all(touching(dot, cell) for cell in block) for block in step.blocks)


def test_every_sentence_stands_without_its_picture():
    for step in steps():
        assert not re.search("these cells|marked cells", step.text)
        assert all(span_name(block) in step.text for block in step.blocks)


def test_a_list_of_cells_names_exactly_those_cells():
    for step in steps():
        named = set()
        for top, left, bottom, right in re.findall(
            r"r(\d+)c(\d+)(?:-r(\d+)c(\d+))?", catalogue_of().say("where", place=step.focus)
        ):
            named.update(
                itertools.product(
                    range(int(top) - 1, int(bottom or top)),
                    range(int(left) - 1, int(right or left)),
                )
            )
        assert named == set(step.focus)


def test_three_cells_in_a_row_are_told_briefly():
    told = [step for step in steps() if "three cells in a" in step.text and not step.consequences]
    assert told
    for step in told:
        first, _, last = step.focus
        assert (step.stars, len(step.text.split()) <= 20) == ((first, last), True)
        assert ("in a row" in step.text) == (first[0] == last[0])
