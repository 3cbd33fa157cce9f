"""Our own game, as a player would photograph it."""

import pytest
from pages import PHONE, cell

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
