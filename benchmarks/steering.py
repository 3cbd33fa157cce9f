"""CPU time for the requests of construct/steering.py, over the median of plain hard puzzles."""

import statistics
from typing import Any

from common import cpu_ms, table, warm_up
from designs import window

import starbattle as sb

REQUESTS: list[tuple[int, dict[str, Any]]] = [
    (11, {"size": 8, "stars": 1, "score": window(150)}),
    (11, {"size": 11, "stars": 1, "score": window(250)}),
    (11, {"size": 10, "stars": 2, "score": window(500)}),
    (20, {"size": 14, "stars": 3, "difficulty": "extreme"}),
]


def row(seeds: int, options: dict[str, Any]) -> list[object]:
    hard = {"size": options["size"], "stars": options["stars"], "difficulty": "hard"}
    plain, steered = (
        [cpu_ms(sb.generate_puzzle, **each, seed=seed)[0] for seed in range(seeds)]
        for each in (hard, options)
    )
    figures = statistics.median(steered), statistics.mean(steered), max(steered)
    return [options, seeds, *(round(each / statistics.median(plain)) for each in figures)]


if __name__ == "__main__":
    warm_up()
    table(["Request", "Seeds", "Median", "Mean", "Slowest"], (row(*each) for each in REQUESTS))
