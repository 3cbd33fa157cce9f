"""CPU time to make, prove and rate a puzzle, against the textbook CP-SAT check of the same ones."""

import argparse
import time
from collections.abc import Iterator
from typing import Any
from unittest import mock

import numpy as np
from common import cpu_ms, table, textbook_check, warm_up

from starbattle import generate, verify
from starbattle._support.deadline import Deadline
from starbattle.construct.recipe import make_recipe
from starbattle.ladder import SOLVED
from starbattle.techniques.catalogue import DIFFICULTIES

# Size, stars, puzzles at each difficulty.
BOARDS = [
    *((size, 1, 200) for size in range(5, 10)),
    (10, 2, 200),
    (14, 3, 60),
    (17, 4, 30),
    (21, 5, 16),
    (25, 6, 10),
]
FLOOD_SECONDS = 5


def measure(size: int, stars: int, difficulty: str, count: int) -> dict[str, Any]:
    ours, textbook, proving, runs = [], [], [], []
    prove = verify.prove_by

    def timed_prove(*args: Any, **kwargs: Any) -> Any:
        spent, proof = cpu_ms(prove, *args, **kwargs)
        proving.append(spent)
        return proof

    def make(seed: int) -> Any:
        search = generate.Generation(
            make_recipe(size=size, stars=stars, difficulty=difficulty), seed, Deadline()
        )
        puzzle = search.run()
        runs.append(search.steps)
        return puzzle

    with mock.patch.object(verify, "prove_by", timed_prove):
        for seed in range(count):
            spent, puzzle = cpu_ms(make, seed)
            ours.append(spent)
            textbook.append(cpu_ms(textbook_check, puzzle.board)[0])
    return {
        "Board": f"{size}x{size}, {stars}",
        "Difficulty": difficulty,
        "Median ms": round(float(np.median(ours)), 1),
        "99th percentile": round(float(np.percentile(ours, 99)), 1),
        "Textbook median": round(float(np.median(textbook)), 1),
        "Ratio": f"{sum(ours) / sum(textbook):.2f}",
        "Ladder runs": round(float(np.mean(runs))),
        "In CP-SAT": f"{sum(proving) / sum(ours):.0%}",
    }


def flood_and_reject(size: int, stars: int) -> tuple[int, int]:
    """The plain method: how many floods were tried in the time cap, and how many were solvable."""
    recipe = make_recipe(size=size, stars=stars, difficulty="hard")
    search = generate.Generation(recipe, 0, Deadline())
    end, tried, passed = time.process_time() + FLOOD_SECONDS, 0, 0
    while time.process_time() < end:
        if search.flood():
            tried += 1
            passed += search.judge(recipe.rungs[-1]) == SOLVED
    return tried, passed


def plot(rows: list[dict[str, Any]], floods: dict[int, float], path: str) -> None:
    from matplotlib.figure import Figure

    sizes = [size for size, _, _ in BOARDS]
    figure = Figure(figsize=(7, 4), layout="tight")
    axes = figure.subplots()
    for difficulty in DIFFICULTIES:
        times = [row["Median ms"] for row in rows if row["Difficulty"] == difficulty]
        axes.plot(sizes, times, "o-", markersize=3, label=difficulty)
    check = [row["Textbook median"] for row in rows if row["Difficulty"] == "hard"]
    axes.plot(sizes, check, "k--", label="textbook check alone (hard)")
    axes.plot(list(floods), list(floods.values()), "x:", color="grey", label="flood and reject")
    axes.set(yscale="log", xlabel="board size", ylabel="CPU ms per puzzle", xticks=sizes)
    axes.legend()
    figure.savefig(path, metadata={"Software": None})


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--plot", default="speed.png", help="where to write the chart")
    path = parser.parse_args().plot
    warm_up()
    rows = [measure(n, k, level, count) for n, k, count in BOARDS for level in DIFFICULTIES]
    table(list(rows[0]), (list(row.values()) for row in rows))
    floods: dict[int, float] = {}

    def flood_rows() -> Iterator[list[object]]:
        for size, stars, _ in BOARDS:
            tried, passed = flood_and_reject(size, stars)
            if passed:
                floods[size] = 1000 * FLOOD_SECONDS / passed
            yield [
                f"{size}x{size}, {stars}",
                tried,
                passed,
                f"{floods[size]:.1f}" if passed else "-",
            ]

    table(["Board", f"Floods in {FLOOD_SECONDS} s", "Solvable", "ms each, unproved"], flood_rows())
    plot(rows, floods, path)


if __name__ == "__main__":
    main()
