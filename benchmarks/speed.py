"""CPU time to make, prove and rate a puzzle, against the textbook CP-SAT check of the same ones."""

import time
from typing import Any
from unittest import mock

import numpy as np
from common import cpu_ms, table, textbook_check, warm_up

from starbattle import generate, verify
from starbattle._support.deadline import Deadline
from starbattle.construct.recipe import make_recipe
from starbattle.ladder import SOLVED

# Size, stars, puzzles at each difficulty.
BOARDS = [(6, 1, 200), (8, 1, 200), (10, 2, 200), (14, 3, 60), (17, 4, 20), (25, 6, 5)]
LEVELS = ("easy", "hard", "expert")
FLOOD_SECONDS = 2


def measure(size: int, stars: int, difficulty: str, count: int) -> dict[str, Any]:
    ours, textbook, proving = [], [], []
    prove = verify.prove_by

    def timed_prove(*args: Any, **kwargs: Any) -> Any:
        spent, proof = cpu_ms(prove, *args, **kwargs)
        proving.append(spent)
        return proof

    def make(seed: int) -> Any:
        search = generate.Generation(
            make_recipe(size=size, stars=stars, difficulty=difficulty), seed, Deadline()
        )
        return search.run()

    with mock.patch.object(verify, "prove_by", timed_prove):
        for seed in range(count):
            spent, puzzle = cpu_ms(make, seed)
            ours.append(spent)
            textbook.append(cpu_ms(textbook_check, puzzle.board)[0])
    return {
        "Board": f"{size}x{size}, {stars}",
        "Difficulty": difficulty,
        "Seeds": count,
        "Median ms": round(float(np.median(ours)), 1),
        "Slowest": round(max(ours)),
        "Ratio": f"{sum(ours) / sum(textbook):.2f}",
        "Floor": f"{sum(proving) / sum(textbook):.2f}",
    }


def flood_and_reject(size: int, stars: int) -> tuple[int, int]:
    """The plain method: how many floods were tried in the time cap, and how many were solvable."""
    recipe = make_recipe(size=size, stars=stars, difficulty="hard")
    search = generate.Generation(recipe, 0, Deadline())
    end, tried, passed = time.process_time() + FLOOD_SECONDS, 0, 0
    while time.process_time() < end:
        if search.start_afresh():
            tried += 1
            passed += search.try_solve(recipe.rungs[-1]) == SOLVED
    return tried, passed


def main() -> None:
    warm_up()
    rows = [measure(n, k, level, count) for n, k, count in BOARDS for level in LEVELS]
    table(list(rows[0]), (list(row.values()) for row in rows))
    table(
        ["Board", f"Floods in {FLOOD_SECONDS} s", "Solvable"],
        ([f"{n}x{n}, {k}", *flood_and_reject(n, k)] for n, k, _ in BOARDS),
    )


if __name__ == "__main__":
    main()
