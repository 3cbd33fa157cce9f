import itertools
import random
import re

import numpy as np
import pytest
from ortools.sat.python import cp_model
from playwright.sync_api import expect

import starbattle as sb

UNITS = r"(?i:(row|column|region)s?) ((?:[0-9A-Z]+(?:, | and | to ))*[0-9A-Z]+)\b"
# Sets the marks, as another tab's save would, and presses Hint until the move is on offer.
ASK = """([key, moves]) => {
  if (moves) {
    const save = {version: 1, moves: [moves], played: 1, milliseconds: Math.random()};
    localStorage.setItem(key, JSON.stringify(save));
    dispatchEvent(new StorageEvent("storage", {key}));
  }
  const button = document.getElementById("hint");
  const having = (name) =>
    [...document.querySelectorAll(".cell." + name)].map((c) => +c.dataset.cell);
  do button.click(); while (button.textContent !== "Do it");
  const seen = Object.fromEntries(
    ["star", "dot", "auto", "focus", "target"].map((name) => [name, having(name)]));
  seen.text = document.getElementById("message").innerText;
  seen.links = document.querySelectorAll("#message li").length;
  button.click();
  return {...seen, after: having("star")};
}"""


def cells_named(board, kind, labels):
    """The cells of each unit in "rows 2 to 4" or "regions A and C"."""
    rows, columns = np.indices(board.regions.shape)
    numbers = [int(x) - 1 if x.isdigit() else ord(x) - 65 for x in re.findall("[0-9A-Z]+", labels)]
    numbers = range(numbers[0], numbers[1] + 1) if " to " in labels else numbers
    grid = {"row": rows, "column": columns, "region": board.regions}[kind.lower()]
    return [np.flatnonzero(grid == number).tolist() for number in numbers]


def follows(board, seen, units):
    """Whether the marks on screen and these units alone force each cell of the hint."""
    model, size = cp_model.CpModel(), board.size
    stars = [model.new_bool_var("") for _ in range(size * size)]
    for corner in (n for n in range(size * size - size) if (n + 1) % size):
        model.add_at_most_one(stars[corner + n] for n in (0, 1, size, size + 1))
    for unit in units:
        model.add(sum(stars[n] for n in unit) == board.stars)
    for kind, labels in (
        ("row", f"1 to {size}"),
        ("column", f"1 to {size}"),
        ("region", f"A to {chr(64 + size)}"),
    ):
        for unit in cells_named(board, kind, labels):
            model.add(sum(stars[n] for n in unit) <= board.stars)
    model.add_bool_and(
        [*(stars[n] for n in seen["star"]), *(~stars[n] for n in seen["dot"] + seen["auto"])]
    )
    model.add_bool_or([~stars[n] if n in seen["after"] else stars[n] for n in seen["target"]])
    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 1
    return solver.solve(model) == cp_model.INFEASIBLE


def assert_true_of_the_screen(board, seen):
    marked, text = {*seen["star"], *seen["dot"], *seen["auto"]}, seen["text"]
    assert seen["target"] and not marked & set(seen["target"])
    assert "No technique" not in text
    if seen["links"]:
        return
    assert not marked & set(seen["focus"])
    for kind, labels, need in re.findall(UNITS + r" needs? (\d+)", text):
        held = [len(set(unit) & set(seen["star"])) for unit in cells_named(board, kind, labels)]
        assert int(need) == board.stars * len(held) - sum(held), text
    for count in re.findall(r"the (\d+) outlined", text):
        assert int(count) == len(seen["target"])
    units = [unit for found in re.findall(UNITS, text) for unit in cells_named(board, *found)]
    if "the other regions" in text:
        units += [
            np.flatnonzero(board.regions == n).tolist()
            for n in set(board.regions.flat[seen["focus"]])
        ]
    assert follows(board, seen, units), text


def hints_to_a_star(page, puzzle, stars, dots):
    board, size = puzzle.board, puzzle.board.size
    moves = [[r * size + c, mark] for mark, cells in ((1, stars), (2, dots)) for r, c in cells]
    count = 0
    while True:
        count += 1
        seen = page.evaluate(ASK, [f"starbattle:{sb.dumps(board)}", moves if count == 1 else None])
        assert_true_of_the_screen(board, seen)
        assert {divmod(n, size) for n in seen["after"]} <= set(puzzle.solution)
        if seen["after"] != seen["star"]:
            return count


def library_hints_to_a_star(puzzle, stars, dots):
    """Dots round a star and along a full unit are free in the page, so they are not counted."""
    count = 1
    while not (step := sb.hint(puzzle, stars, dots)).stars:
        count += step.technique not in ("counting", "neighbours")
        dots = [*dots, *step.dots]
    return count


@pytest.mark.parametrize(
    ("difficulty", "size"),
    [("medium", 8), ("expert", 8), ("hard", 10), ("expert", 10), ("extreme", 10)],
)
def test_hints_are_true_and_useful_in_random_positions(visit, difficulty, size):
    stream, ours, theirs = random.Random(0), 0, 0
    for puzzle in sb.generate_pack(4, size=size, difficulty=difficulty, seed=1):
        page = visit([puzzle])
        empty = [cell for cell in np.ndindex(size, size) if cell not in puzzle.solution]
        for turn in range(12):
            stars = stream.sample(puzzle.solution, min(turn // 2, len(puzzle.solution) - 1))
            dots = stream.sample(empty, turn * stream.randrange(4))
            ours += hints_to_a_star(page, puzzle, stars, dots)
            theirs += library_hints_to_a_star(puzzle, stars, dots)
    assert ours <= 1.2 * theirs


def test_the_last_two_stars_take_two_hints_at_most(visit, puzzle):
    page = visit([puzzle])
    for missing in itertools.islice(itertools.combinations(puzzle.solution, 2), 0, None, 19):
        assert hints_to_a_star(page, puzzle, sorted(set(puzzle.solution) - set(missing)), []) == 1


def test_a_chain_is_a_numbered_list_that_grows_a_step_at_a_time(visit):
    page = visit([sb.generate_puzzle(size=10, difficulty="expert", seed=7)])
    button, items = page.locator("#hint"), page.locator("#message ol li")
    while button.inner_text() != "Then?":
        page.keyboard.press("h")
    for count in itertools.count(1):
        expect(items).to_have_count(count)
        if button.inner_text() == "Do it":
            break
        assert page.locator(f'.cell[data-link="{count}"]').count() > 0
        button.click()
    expect(page.get_by_role("status")).to_contain_text("That cannot be")
