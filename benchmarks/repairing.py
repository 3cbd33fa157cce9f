"""Repair on community boards with several solutions, and on published ones spoiled by one move."""

import random
from collections.abc import Iterator, Sequence

import numpy as np
from common import corpus, cpu_ms, table, warm_up

import starbattle as sb
from starbattle.board.units import split_regions
from starbattle.repairs import moved_cells

SPOILED_SETS = ("linkedin", "lab-8x1-hard", "krazydad", "lab-10x2-hard", "lab-14x3-medium")
SPOILED_EACH = 40


def spoiled(board: sb.Board, stream: random.Random) -> sb.Board:
    """Move one border cell, keeping regions whole, so that the board is no longer unique."""
    while True:
        grid = board.regions.copy()
        view = grid if stream.random() < 0.5 else grid.T
        line, (source, target) = stream.randrange(board.size - 1), stream.sample((0, 1), 2)
        place = stream.randrange(board.size)
        view[line + source, place] = view[line + target, place]
        if len(np.unique(grid)) == board.size:
            worse = sb.Board(grid, board.stars)
            is_whole = len(split_regions(worse)) <= len(split_regions(board))
            if is_whole and sb.prove(worse).verdict != "unique":
                return worse


def summary(name: str, boards: Sequence[sb.Board]) -> list[object]:
    moves, seconds = [], []
    for board in boards:
        try:
            spent, puzzle = cpu_ms(sb.repair, board, seed=1)
        except sb.BudgetError:
            continue
        moves.append(len(moved_cells(board, puzzle.board)))
        seconds.append(spent / 1000)
    return [
        name,
        f"{len(moves)} of {len(boards)}",
        f"{np.median(moves):g}",
        max(moves),
        f"{sum(count <= 2 for count in moves) / len(boards):.0%}",
        f"{np.median(seconds):.2f}",
    ]


def rows() -> Iterator[list[object]]:
    ambiguous = [board for board, solutions in corpus("community") if solutions != "1"]
    yield summary("community, connected", [b for b in ambiguous if not split_regions(b)])
    yield summary("community, split", [b for b in ambiguous if split_regions(b)])
    stream = random.Random(0)
    for name in SPOILED_SETS:
        yield summary(
            f"{name}, spoiled", [spoiled(b, stream) for b, _ in corpus(name)[:SPOILED_EACH]]
        )


if __name__ == "__main__":
    warm_up()
    table(["Boards", "Repaired", "Median moved", "Most", "Within two", "Median s"], rows())
