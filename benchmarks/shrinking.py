"""How far and how soon boards with a rare feature shrink, and what the health checks say."""

import functools
import itertools
import random
from collections.abc import Iterator

import numpy as np
from common import cpu_ms, table, warm_up
from hypothesis import errors, find, given, settings
from hypothesis import strategies as st

import starbattle as sb
from starbattle import strategies as sbs

RUNS = 2


def areas(board: sb.Board) -> np.ndarray:
    return np.bincount(board.regions.ravel())


def has_solutions(count: int, board: sb.Board) -> bool:
    return sb.count_solutions(board, 2) == sb.SolutionCount(count, True)


# What a faulty program trips on, and the smallest board that can have it.
BUGS = {
    "size 9 or more": (lambda board: board.size >= 9, 9),
    "two stars": (lambda board: board.stars == 2, 8),
    "a region of 31 cells": (lambda board: areas(board).max() >= 31, 6),
    "six regions, none a single cell or a line": (
        lambda b: b.size >= 6 and areas(b).min() > 1 and b.size not in areas(b),
        6,
    ),
    "exactly two solutions, from size 6": (lambda b: b.size >= 6 and has_solutions(2, b), 6),
    "all four corners in different regions, from size 6": (
        lambda b: b.size >= 6 and len(set(b.regions[:: b.size - 1, :: b.size - 1].flat)) == 4,
        6,
    ),
}


def shrinking() -> Iterator[list[object]]:
    for (name, (trips, smallest)), strategy in itertools.product(
        BUGS.items(), (sbs.boards, sbs.solvable_boards)
    ):
        runs = [
            cpu_ms(
                find,
                strategy(),
                trips,
                random=random.Random(run),
                settings=settings(max_examples=2000, database=None),
            )
            for run in range(RUNS)
        ]
        reached = sum(board.size == smallest for _, board in runs)
        yield [
            name,
            strategy.__name__,
            f"{reached} of {RUNS}",
            f"{max(ms for ms, _ in runs) / 1000:.1f}",
        ]


def is_healthy(strategy: st.SearchStrategy[object]) -> bool:
    try:
        settings(max_examples=12, database=None, suppress_health_check=())(
            given(strategy)(lambda _: None)
        )()
    except errors.FailedHealthCheck:
        return False
    return True


def health() -> Iterator[list[object]]:
    strategies = {
        "boards": sbs.boards,
        "solvable_boards": sbs.solvable_boards,
        "puzzles": sbs.puzzles,
        "expert puzzles": functools.partial(sbs.puzzles, difficulty="expert"),
    }
    for name, make in strategies.items():
        yield [
            name,
            *(
                sum(is_healthy(make(size=size)) for _ in range(3))
                for size in (None, 10, 14, 17, 25)
            ),
        ]


if __name__ == "__main__":
    warm_up()
    table(["Bug", "Strategy", "Reached the smallest size", "Most seconds"], shrinking())
    table(["Healthy runs of 3", "Usual sizes", "10", "14", "17", "25"], health())
