import itertools
import random
import re

import numpy as np
import pytest
from ortools.sat.python import cp_model
from pages import PRESS_HINT_TO_THE_END, cell, having, press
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
    units = [unit for found in re.findall(UNITS, text) for unit in cells_named(board, *found)]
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


def test_hints_are_true_of_the_screen(visit, puzzle):
    """The kit's tests take thousands of positions. This one shows that the page passes them on."""
    stream, page = random.Random(0), visit([puzzle])
    empty = [cell for cell in np.ndindex(10, 10) if cell not in puzzle.solution]
    for turn in range(12):
        stars, dots = stream.sample(puzzle.solution, turn // 2), stream.sample(empty, 2 * turn)
        assert hints_to_a_star(page, puzzle, stars, dots) >= 1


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
        stars, crosses = (set(having(page, name)) for name in ("ghost-star", "ghost-dot"))
        marked = {*having(page, "dot"), *having(page, "auto"), *stars, *crosses}
        for star, other in itertools.product(stars, range(100)):
            assert other in marked or max(abs(np.subtract(divmod(star, 10), divmod(other, 10)))) > 1
        for number in page.locator(".cell[data-link]").all():
            assert int(number.get_attribute("data-cell")) in stars | crosses
            assert number.inner_text() == number.get_attribute("data-link")
        button.click()
    expect(page.get_by_role("status")).to_contain_text("That cannot be")
    ghosts = len(having(page, "ghost-dot") + having(page, "ghost-star"))
    for fewer in range(count - 1, -1, -1):
        press(page, "Back")
        expect(items).to_have_count(fewer)
        assert ghosts > (ghosts := len(having(page, "ghost-dot") + having(page, "ghost-star"))) or (
            fewer == count - 1
        )
    assert count <= 7


def test_a_puzzle_that_is_rated_by_a_sum_gets_chains_that_the_board_bears_out(visit):
    puzzle = sb.generate_puzzle(size=10, difficulty="extreme", seed=1)
    assert puzzle.rating.technique == "sums"
    page, chains, stars = visit([puzzle]), [], []
    while len(stars) < len(puzzle.solution):
        seen = page.evaluate(ASK, [None, None])
        stars = seen["after"]
        assert seen["links"] or "Add" not in seen["text"]
        if seen["links"]:
            assert_true_of_the_screen(puzzle.board, seen)
            chains.append(seen["text"])
            assert not {divmod(n, 10) for n in seen["target"]} & set(puzzle.solution)
            ending = seen["text"].partition("That cannot be")[2]
            named = re.findall(r"r(\d+)c(\d+)", ending)
            assert {10 * int(row) + int(column) - 11 for row, column in named} == {*seen["target"]}
    assert chains and all(text.startswith("Suppose") for text in chains)


def test_a_hint_stays_while_its_cells_are_marked_by_hand(visit):
    page = visit()
    for key in "hh":
        page.keyboard.press(key)
    why = page.get_by_role("status").inner_text()
    # The first tap stars the cell, and the second dots it.
    for targets in ([0, 1, 2, 5], [1, 2, 5]):
        cell(page, 0).click()
        assert (having(page, "target"), page.get_by_role("status").inner_text()) == (targets, why)
    press(page, "Do it")
    assert (having(page, "dot"), having(page, "target")) == ([0, 1, 2, 5], [])
    page.keyboard.press("h")
    cell(page, 35).click()
    expect(page.get_by_role("status")).to_have_text("")


@pytest.mark.parametrize("how", ["Escape", "button"])
def test_a_hint_can_be_put_away(visit, how):
    page = visit()
    for _ in range(2):
        page.keyboard.press("h")
    page.keyboard.press(how) if how == "Escape" else press(page, "Put the hint away")
    expect(page.get_by_role("status")).to_have_text("")
    assert having(page, "focus") == having(page, "dot") == []


KINDS = {
    "given": {"size": 8, "given": 2},
    "shapeless": {"size": 8, "shapeless": True, "technique": "bands"},
    "voids": {"size": 9, "voids": 8},
    "extreme": {"size": 10, "difficulty": "extreme"},
}


@pytest.mark.parametrize(
    ("kind", "language"), list(zip(KINDS, ["es", "en", "de", "de"], strict=True))
)
def test_hints_win_each_kind_in_each_language(visit, kind, language):
    puzzle = sb.generate_puzzle(**KINDS[kind], seed=1)
    page = visit([puzzle], language=language)
    texts = " ".join(page.evaluate(PRESS_HINT_TO_THE_END))
    assert [divmod(n, puzzle.board.size) for n in having(page, "star")] == list(puzzle.solution)
    assert not re.search(r"undefined|NaN|[{}]| -\d+ (more|Stern)", texts)
    page.locator("#help").click()
    texts += page.locator("body").aria_snapshot()
    assert ("region" in texts.lower().replace("ó", "o").replace("- region", "")) != (
        kind == "shapeless"
    )
    assert bool(
        re.search(r"\b(the|star|row|Undo|of)\b(?!:)(?! \")", texts.replace("- row", ""))
    ) == (language == "en")


def test_a_given_star_is_fixed(visit):
    puzzle = sb.generate_puzzle(**KINDS["given"], seed=1)
    page, given = visit([puzzle]), [8 * row + column for row, column in puzzle.board.given]
    cell(page, given[0]).click()
    cell(page, given[1]).click(button="right")
    page.keyboard.press("Backspace")
    press(page, "Restart")
    assert having(page, "star") == having(page, "given") == given
    expect(page.get_by_role("button", name="Undo")).to_be_disabled()
