import pytest
from helpers import patch_counts, region_cells

import starbattle as sb
from starbattle import generate
from starbattle.techniques.catalogue import DIFFICULTIES

RING = [(r, c) for r in range(2, 8) for c in range(2, 8) if r in (2, 7) or c in (2, 7)]
CORNER = [(0, 0), (0, 1), (0, 2), (1, 0)]


@pytest.mark.parametrize("difficulty", DIFFICULTIES)
@pytest.mark.parametrize("stars", [1, 2])
def test_each_shape_is_exactly_one_region(stars, difficulty):
    options = {"size": 10, "stars": stars, "difficulty": difficulty, "seed": 1}
    puzzle = sb.generate_puzzle(shapes=[RING, CORNER], **options)
    assert puzzle == sb.generate_puzzle(shapes=[CORNER[::-1], RING], **options)
    assert puzzle.rating.difficulty == difficulty
    assert patch_counts(puzzle.board) == [1] * 10
    for shape in (RING, CORNER):
        assert region_cells(puzzle.board, shape[0]) == set(shape)


def test_packs_take_shapes():
    for puzzle in sb.generate_pack({"easy": 2, "hard": 2}, size=10, shapes=iter([RING]), seed=1):
        assert region_cells(puzzle.board, RING[0]) == set(RING)


@pytest.mark.parametrize(
    ("shapes", "message"),
    [
        ([[(0, 10)]], "off the board"),
        ([RING, [(2, 0), (2, 1), (2, 2)]], "overlaps"),
        ([[(0, 0), (0, 2)]], "disconnected"),
        ([[(0, 0), (0, 1), (1, 1)]], "no room"),
        ([[(0, 2), (1, 2), (2, 2), (2, 1), (2, 0)]], "pocket of 4 cells at r1c1"),
        ([[]], "no cells"),
        ([(0, 0), (0, 1)], "pairs"),
        ([[(0, c) for c in range(4)], [(0, c) for c in range(6, 10)]], "no star layout"),
    ],
)
def test_impossible_shapes_get_a_reason(shapes, message):
    with pytest.raises(ValueError, match=message):
        sb.generate_puzzle(size=10, shapes=shapes)


def test_shapes_that_leave_no_puzzle_end_the_budget(monkeypatch):
    monkeypatch.setattr(generate, "STEP_BUDGET", 2000)
    rows = [[(row, column) for column in range(5)] for row in range(4)]
    with pytest.raises(sb.BudgetError, match="other shapes"):
        sb.generate_puzzle(size=5, shapes=rows)
