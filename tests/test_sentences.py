"""The numbers in each sentence add up, as a reader would check them."""

import functools
import re

import pytest

import starbattle as sb
from starbattle.board.cells import touching

NEEDS = r"needs? (\d+) (?:more )?stars?"
ARITHMETIC = {
    rf"{NEEDS}, but ha(?:s|ve) room for only (\d+)": lambda need, room: room < need,
    rf"{NEEDS}, but [^.]* at most (\d+)": lambda need, most: most < need,
    rf"{NEEDS}, but [^.]* at least (\d+)": lambda need, least: least > need,
    rf"{NEEDS} and has just (\d+)": lambda need, cells: need == cells,
    rf"{NEEDS}\. [^.]* can put at most (\d+) [^.]* puts at least (\d+)": (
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


@pytest.mark.parametrize("pattern", ARITHMETIC, ids=range(len(ARITHMETIC)))
def test_the_numbers_add_up(pattern):
    found = [match for step in steps() for match in re.finditer(pattern, step.text)]
    assert found
    for match in found:
        assert ARITHMETIC[pattern](*map(int, match.groups())), match.string


def test_blocks_are_as_many_as_stated_and_hold_one_star_at_most():
    for step in (step for step in steps() if step.blocks):
        assert f"just {len(step.blocks)} block" in step.text
        for block in step.blocks:
            assert set(block) <= set(step.focus)
            assert all(a == b or touching(a, b) for a in block for b in block)


def test_what_a_sentence_says_of_one_block_can_be_seen_in_the_picture():
    lone = [step for step in steps() if "no cell but" in step.text]
    shaded = [step for step in steps() if "every cell of a block" in step.text]
    assert lone and shaded
    for step in lone:
        assert all((star,) in step.blocks for star in step.stars)
    for step in shaded:
        for dot in step.dots:
            assert any(all(touching(dot, cell) for cell in block) for block in step.blocks)
