"""Plants bugs in a user's own code, and counts how often the strategies catch and shrink each.

The code below is correct unless it is handed the name of a bug. Each property runs under
Hypothesis's default settings, but with no example database, so that the runs are independent, and
no deadline, so that a busy machine cannot fail one. Shrinking costs far more than catching and has
no effect on it, so only the first few runs shrink. Arguments, if any, choose bugs by their words.
"""

import itertools
import sys
from collections.abc import Callable, Collection, Iterator
from typing import Any, NamedTuple

from common import cpu_ms, table, warm_up
from hypothesis import Phase, given, seed, settings
from hypothesis import strategies as st
from ortools.sat.python import cp_model

import starbattle as sb
from starbattle import strategies as sbs

RUNS = 10
SHRUNK_RUNS = 2
Cell = tuple[int, int]


def units(board: sb.Board) -> dict[tuple[str, int], list[Cell]]:
    found: dict[tuple[str, int], list[Cell]] = {}
    for row, regions in enumerate(board.regions.tolist()):
        for column, region in enumerate(regions):
            for unit in ("row", row), ("column", column), ("region", region):
                found.setdefault(unit, []).append((row, column))
    return found


def is_solved(board: sb.Board, stars: Collection[Cell], bug: str) -> bool:
    steps = {
        "ignores diagonal touches": [(0, 1), (1, 0)],
        "checks one diagonal of the two": [(0, 1), (1, 0), (1, 1)],
        "ignores a star just below another": [(0, 1), (1, 1), (1, -1)],
    }.get(bug, [(0, 1), (1, 0), (1, 1), (1, -1)])
    for (row, column), (down, across) in itertools.product(stars, steps):
        beside = column + across
        if bug == "lets column -1 wrap round" and beside < 0:
            beside += board.size
        if (row + down, beside) in stars:
            return False
    return all(
        sum(cell in stars for cell in cells) == board.stars
        for (kind, _), cells in units(board).items()
        if bug != f"forgets the {kind}s"
    )


def solve(board: sb.Board, bug: str, other_than: Collection[Cell] = ()) -> list[Cell] | None:
    model = cp_model.CpModel()
    cells = itertools.product(range(board.size), range(board.size))
    star = {cell: model.new_bool_var("") for cell in cells}
    need = 1 if bug == "assumes one star" else board.stars
    for members in units(board).values():
        model.add(sum(star[cell] for cell in members) == need)
    corners = range(board.size - (2 if bug == "stops its 2x2 blocks one short" else 1))
    for row, column in itertools.product(corners, corners):
        model.add_at_most_one(star[row + r, column + c] for r in (0, 1) for c in (0, 1))
    if other_than:
        gone = [~star[cell] for cell in other_than]
        if bug == "forbids every star of the first solution":
            model.add_bool_and(gone)
        else:
            model.add_bool_or(gone[: board.stars] if bug == "varies only the first row" else gone)
    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 1
    solver.parameters.cp_model_presolve = False
    if solver.solve(model) == cp_model.INFEASIBLE:
        return None
    return [cell for cell in star if solver.value(star[cell])]


def is_unique(board: sb.Board, bug: str) -> bool:
    first = solve(board, bug)
    if first is None:
        return bug == "calls a board with no solution unique"
    return solve(board, bug, other_than=first) is None


def hint(puzzle: sb.Puzzle, position: sbs.Position, bug: str) -> tuple[str, Cell] | None:
    """Point out a wrong mark, or else a star that a unit has no other room for."""
    wrong = [cell for cell in position.stars if cell not in puzzle.solution]
    if bug != "overlooks wrong dots":
        wrong += [cell for cell in position.dots if cell in puzzle.solution]
    if wrong:
        return "mistake", wrong[0]
    for cells in units(puzzle.board).values():
        unmarked = [cell for cell in cells if cell not in position.stars + position.dots]
        placed = sum(cell in position.stars for cell in cells)
        need = puzzle.board.stars - (0 if bug == "forgets the stars already placed" else placed)
        if unmarked and len(unmarked) == need:
            return "star", unmarked[0]
    return None


class Property(NamedTuple):
    """Each example is a tuple that starts with a puzzle or a board, and `holds` takes its items."""

    examples: st.SearchStrategy[tuple[Any, ...]]
    holds: Callable[..., bool]


def validator_holds(puzzle: sb.Puzzle, wrong: Collection[Cell], bug: str) -> bool:
    board = puzzle.board
    return is_solved(board, puzzle.solution, bug) and not is_solved(board, wrong, bug)


def solver_holds(board: sb.Board, bug: str) -> bool:
    return not sb.check_answer(board, solve(board, bug) or ())


def uniqueness_holds(board: sb.Board, bug: str) -> bool:
    return is_unique(board, bug) == (sb.prove(board).verdict == "unique")


def hint_holds(puzzle: sb.Puzzle, position: sbs.Position, bug: str) -> bool:
    kind, cell = hint(puzzle, position, bug) or (None, None)
    is_mistaken = isinstance(sb.hint(puzzle, *position), sb.Mistake)
    return (kind == "mistake") == is_mistaken and (kind != "star" or cell in puzzle.solution)


def puzzles_with(more: Callable[[sb.Puzzle], Any]) -> st.SearchStrategy[tuple[Any, ...]]:
    return sbs.puzzles().flatmap(lambda puzzle: st.tuples(st.just(puzzle), more(puzzle)))


PROPERTIES = {
    "validator": Property(puzzles_with(sbs.wrong_answers), validator_holds),
    "solver": Property(st.tuples(sbs.solvable_boards()), solver_holds),
    "uniqueness check": Property(st.tuples(sbs.boards()), uniqueness_holds),
    "hint giver": Property(
        puzzles_with(lambda puzzle: sbs.positions(puzzle, mistakes=True)), hint_holds
    ),
}

# Each bug, with the smallest size that can show it. No board below 4x4 has a solution, and none
# below 8x8 has two stars. A 4x4 board has two layouts, which share no star, so a search for a
# second solution that demands too great a difference first goes wrong at 5x5.
BUGS = [
    ("validator", "ignores diagonal touches", 4),
    ("validator", "checks one diagonal of the two", 4),
    ("validator", "ignores a star just below another", 8),
    ("validator", "lets column -1 wrap round", 4),
    ("validator", "forgets the columns", 4),
    ("validator", "forgets the regions", 4),
    ("solver", "assumes one star", 8),
    ("solver", "stops its 2x2 blocks one short", 4),
    ("uniqueness check", "calls a board with no solution unique", 4),
    ("uniqueness check", "forbids every star of the first solution", 5),
    ("uniqueness check", "varies only the first row", 5),
    ("hint giver", "overlooks wrong dots", 4),
    ("hint giver", "forgets the stars already placed", 4),
]


def reported_size(part: str, bug: str, run: int) -> int | None:
    """The size of the failing board that Hypothesis reports, or None if the property passes."""
    examples, holds = PROPERTIES[part]
    # The explain phase is left out, since it only annotates the report and its tracing is slow.
    phases = [Phase.generate, Phase.shrink] if run < SHRUNK_RUNS else [Phase.generate]

    @seed(run)
    @settings(database=None, deadline=None, phases=phases)
    @given(examples)
    def check(example: tuple[Any, ...]) -> None:
        assert holds(*example, bug), getattr(example[0], "board", example[0]).size

    try:
        check()
    except AssertionError as failure:
        return int(failure.args[0])
    return None


def results(words: list[str]) -> Iterator[list[object]]:
    for part, bug, smallest in BUGS:
        if not words or any(word in f"{part} {bug}" for word in words):
            runs = [cpu_ms(reported_size, part, bug, run) for run in range(RUNS)]
            caught = sum(size is not None for _, size in runs)
            shrunk = sum(size == smallest for _, size in runs[:SHRUNK_RUNS])
            seconds = max(ms for ms, _ in runs) / 1000
            yield [part, bug, caught, smallest, shrunk, f"{seconds:.1f}"]


if __name__ == "__main__":
    warm_up()
    for name in PROPERTIES:
        assert reported_size(name, "no bug", 0) is None, f"the correct {name} fails"
    counts = [f"Caught, of {RUNS}", "Smallest size", f"Shrunk to it, of {SHRUNK_RUNS}"]
    table(["Code", "Bug", *counts, "Most seconds"], results(sys.argv[1:]))
