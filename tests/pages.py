"""Working the game's page."""

import json
import re
import time

from helpers import UNIQUE

import starbattle as sb

SAVE_KEY = f"starbattle:{sb.dumps(UNIQUE)}"
PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}
# Returns every text that was shown on the way.
PRESS_HINT_TO_THE_END = """() => {
  const [button, message] = ["hint", "message"].map((id) => document.getElementById(id));
  const texts = [];
  while (!button.disabled && texts.length < 2000) {
    button.click();
    texts.push(message.textContent);
  }
  return texts;
}"""


def cell(page, index):
    return page.locator(f'[role=gridcell][data-cell="{index}"]')


def having(page, state):
    return page.eval_on_selector_all(f".cell.{state}", "all => all.map(c => +c.dataset.cell)")


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def centre(page, index):
    box = cell(page, index).bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def shown_board(page, stars):
    """The board as a screen reader hears it."""
    labels = page.get_by_role("gridcell").evaluate_all("all => all.map(c => c.ariaLabel)")
    return sb.loads(
        f"{round(len(labels) ** 0.5)}x{stars}."
        + "".join(re.findall(r"region (\w)", " ".join(labels)))
    )


def solve(page, stars, how="mouse"):
    board = shown_board(page, stars)
    for row, column in sb.prove(board).solutions[0]:
        if how == "keyboard":
            keys = (
                ["ArrowUp", "ArrowLeft"] * board.size
                + ["ArrowDown"] * row
                + ["ArrowRight"] * column
            )
            for key in [*keys, "s"]:
                page.keyboard.press(key)
        else:
            point = centre(page, row * board.size + column)
            (page.touchscreen.tap if how == "touch" else page.mouse.click)(*point)
    return board


def saved(text):
    return f"localStorage.setItem({json.dumps(SAVE_KEY)}, {json.dumps(text)})"


def double_tap(page, part, how="touch"):
    """The taps carry their own times, so they are a double tap however slow the machine is."""
    box, session, start = part.bounding_box(), page.context.new_cdp_session(page), time.time()
    point = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
    for n in range(4):
        if how == "touch":
            event = {"type": ("touchStart", "touchEnd")[n % 2], "touchPoints": [point][n % 2 :]}
        else:
            kind = ("mousePressed", "mouseReleased")[n % 2]
            event = {"type": kind, **point, "button": "left", "clickCount": 1 + n // 2}
        session.send(f"Input.dispatch{how.title()}Event", {**event, "timestamp": start + 0.06 * n})


def touch(page, *points):
    session = page.context.new_cdp_session(page)
    for number, (x, y) in enumerate(points):
        kind = "touchMove" if number else "touchStart"
        session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]})
    session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
