"""Our own game, as a player would photograph it."""

import random

import pytest
from pages import PHONE, cell, having
from pictured import PICTURED_KINDS, marks_on, pictured_puzzle

import starbattle as sb


@pytest.mark.parametrize("scheme", ["light", "dark"])
@pytest.mark.parametrize(
    "device", [{}, {**PHONE, "device_scale_factor": 2}], ids=["laptop", "phone"]
)
def test_a_screenshot_gives_the_position(visit, puzzle, tmp_path, scheme, device):
    page, stars = visit([puzzle], color_scheme=scheme, **device), puzzle.solution[3:9:2]
    dots = tuple((n, 9 - n) for n in range(10) if (n, 9 - n) not in stars)
    for marks, button in ((stars, "left"), (dots, "right")):
        for row, column in marks:
            cell(page, 10 * row + column).click(button=button)
    page.screenshot(path=tmp_path / "game.png", animations="disabled")
    position = sb.load_position(tmp_path / "game.png")
    assert (position.board, position.stars, position.dots) == (puzzle.board, stars, dots)


SCREENS = [
    {"viewport": {"width": 320, "height": 568}},
    {"viewport": {"width": 900, "height": 640}},
    {**PHONE, "device_scale_factor": 2},
]


@pytest.mark.slow
@pytest.mark.parametrize("scheme", ["light", "dark"])
@pytest.mark.parametrize("kind", PICTURED_KINDS)
def test_every_kind_of_board_comes_back_with_any_marks(visit, tmp_path, kind, scheme):
    stream, board = random.Random(kind + scheme), pictured_puzzle(kind).board
    # Each kind has two of the screens, and each theme has them all.
    screen = SCREENS[(list(PICTURED_KINDS).index(kind) + (scheme == "dark")) % len(SCREENS)]
    page = visit([board], color_scheme=scheme, **screen)
    stars, dots = marks_on(board, stream, most_dots=6)
    for marks, button in ((stars, "left"), (dots, "right")):
        for row, column in marks:
            box = cell(page, board.size * row + column).bounding_box()
            page.mouse.click(box["x"] + 9, box["y"] + 9, button=button)
    page.screenshot(path=tmp_path / "game.png", animations="disabled")
    position = sb.load_position(tmp_path / "game.png", stars=board.stars)
    assert (position.board, position.stars, position.dots) == (board, stars, dots)
    assert position.unclear == ()


def test_the_rings_of_auto_dot_are_dots(visit, puzzle, tmp_path):
    page, (row, column) = visit([puzzle]), puzzle.solution[7]
    page.locator("#auto").check()
    cell(page, 10 * row + column).click()
    page.screenshot(path=tmp_path / "game.png", animations="disabled")
    position, rings = sb.load_position(tmp_path / "game.png"), having(page, "auto")
    assert rings
    assert position.dots == tuple(divmod(ring, 10) for ring in rings)
