"""What Finish offers."""

import pytest
from editing import ask
from helpers import UNIQUE, brute_force, stripes

import starbattle as sb
from starbattle.board.looks import has_symmetry


def cells_of(line):
    return line.partition(".")[2]


def places(line, letter):
    return [cell for cell, label in enumerate(cells_of(line)) if label == letter]


def test_a_locked_region_stays_and_the_moved_cells_are_named(serve):
    address, line, earlier = serve(), "6x1." + "".join(each * 6 for each in "TKBCDE"), []
    for number in range(1, 5):
        answer = ask(address, "finish", line=line, locked="K", difficulty="medium", earlier=earlier)
        [offer] = answer["offers"]
        board, pairs = (
            sb.loads(offer["line"]),
            zip(*map(cells_of, (line, offer["line"])), strict=True),
        )
        assert (len(brute_force(board)), sb.rate(board).difficulty) == (1, "medium")
        assert places(offer["line"], "K") == places(line, "K")
        assert offer["moved"] == [cell for cell, (old, new) in enumerate(pairs) if old != new]
        assert answer["isLast"] == (number == 4)
        earlier.append(offer["line"])
    assert len(set(earlier)) == 4


def test_unlocked_regions_of_a_draft_give_way_only_if_they_must(serve):
    address, clash, roomy = serve(), "6x1.TT--KK" + "-" * 30, "6x1.TT" + "-" * 32 + "KK"
    assert "error" in ask(address, "finish", line=clash)
    answer = ask(address, "finish", line=clash, locked="K")
    assert (answer["keepsOnlyLocked"], places(answer["offers"][0]["line"], "K")) == (True, [4, 5])
    answer = ask(address, "finish", line=roomy, locked="K")
    assert (answer["keepsOnlyLocked"], places(answer["offers"][0]["line"], "T")) == (False, [0, 1])
    assert answer["offers"][0]["moved"] == []


@pytest.mark.slow
def test_the_symmetry_and_the_opening_are_kept(serve):
    address, line = serve(), "8x1.TT" + "-" * 60 + "KK"
    [offer] = ask(address, "finish", line=line, symmetry="half-turn")["offers"]
    assert has_symmetry(sb.loads(offer["line"]), "half-turn")
    answer = ask(address, "finish", line=line, keepOpening=True)
    assert (len(answer["offers"]), answer["isLast"]) == (4, True)
    for offer in answer["offers"]:
        assert {(0, 0), (7, 7)} & set(sb.explain(sb.loads(offer["line"]))[0].focus)


def test_only_a_proper_puzzle_comes_back_unchanged(serve):
    address = serve()
    answers = [ask(address, "finish", line=sb.dumps(each)) for each in (UNIQUE, stripes(5))]
    assert [each["offers"][0]["isUnchanged"] for each in answers] == [True, False]


def test_a_refusal_names_the_pages_control_and_no_flag(serve):
    said = ask(serve(), "finish", line=sb.dumps(stripes(8)), locked="D", keepOpening=True)["error"]
    assert ("Begin the solve in my regions" in said, "--" in said) == (True, False)
