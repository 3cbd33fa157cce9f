"""What the benchmarks share: the yardstick, the corpus and the clock."""

import os
import platform
import subprocess
import sys
import time
from collections.abc import Callable, Iterable, Sequence
from importlib.metadata import version
from pathlib import Path
from typing import Any

from ortools.sat.python import cp_model

import starbattle as sb

CORPUS = Path(os.environ.get("STARBATTLE_CORPUS", Path(__file__).parents[2] / "shared" / "corpus"))


def textbook_check(board: sb.Board) -> set[tuple[int, int]]:
    """A new model, default parameters but one worker: solve, forbid, solve."""
    size, regions = board.size, board.regions
    model = cp_model.CpModel()
    cells = {(r, c): model.new_bool_var("") for r in range(size) for c in range(size)}
    members: dict[tuple[str, int], list[cp_model.IntVar]] = {}
    for (row, column), star in cells.items():
        for unit in (("row", row), ("column", column), ("region", int(regions[row, column]))):
            members.setdefault(unit, []).append(star)
        if row and column:
            model.add_at_most_one(cells[row - r, column - c] for r in (0, 1) for c in (0, 1))
    for unit, stars in members.items():
        if unit != ("region", -2):
            model.add(sum(stars) == (0 if unit == ("region", -1) else board.stars))
    for cell in board.given:
        model.add(cells[cell] == 1)
    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 1
    assert solver.solve(model) == cp_model.OPTIMAL
    solution = {cell for cell, star in cells.items() if solver.value(star)}
    model.add_bool_or([~cells[cell] for cell in solution])
    assert solver.solve(model) == cp_model.INFEASIBLE
    return solution


def cpu_ms(task: Callable[..., Any], *args: Any, **kwargs: Any) -> tuple[float, Any]:
    start = time.process_time()
    result = task(*args, **kwargs)
    return 1000 * (time.process_time() - start), result


def corpus(name: str) -> list[tuple[sb.Board, str]]:
    """The boards of one corpus file, each with its label's value."""
    path = CORPUS / f"{name}.txt"
    if not path.exists():
        sys.exit(f"skipped: no {path}; set STARBATTLE_CORPUS to a folder of published puzzles")
    lines = path.read_text().splitlines()
    return [(sb.loads(line), line.partition("=")[2].strip()) for line in lines]


def in_new_process(code: str) -> tuple[float, float]:
    """The CPU seconds and the peak megabytes of a Python program. Unix only."""
    process = subprocess.Popen([sys.executable, "-c", code], stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    assert status == 0
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / (
        2**20 if sys.platform == "darwin" else 2**10
    )


def table(head: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Print a Markdown table, a row at a time."""
    print(f"\n| {' | '.join(head)} |\n|{'---|' * len(head)}")
    for row in rows:
        print(f"| {' | '.join(map(str, row))} |", flush=True)


def warm_up() -> None:
    packages = ", ".join(f"{name} {version(name)}" for name in ("numba", "ortools"))
    machine = f"{platform.machine()}, {os.cpu_count()} cores"
    print(f"{machine}, Python {platform.python_version()}, {packages}")
    sb.warm()
    textbook_check(sb.generate_puzzle(seed=0).board)
