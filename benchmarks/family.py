"""Each kind of board against a plain hard puzzle, and `analyse` against the textbook check."""

import statistics

import numpy as np
from common import cpu_ms, table, textbook_check, warm_up
from designs import ratio

import starbattle as sb

SIZES = (6, 8, 10, 12, 14)
KINDS = {
    "`given=2` (target 5)": {"given": 2},
    "`shapeless` (5)": {"shapeless": True},
    "`voids=8` (5)": {"voids": 8},
    "Islands (10)": {"style": "islands", "stars": 1},
}
SEEDS = 21
FREE = -2


def black_share(size: int, difficulty: str) -> str:
    options = {"size": size, "difficulty": difficulty, "shapeless": True}
    boards = [sb.generate_puzzle(**options, seed=seed).board for seed in range(SEEDS)]
    return f"{np.median([np.mean(board.regions == -1) for board in boards]):.0%}"


def analysing(regions_drawn: int) -> list[object]:
    """Drafts made from hard 10x10s, by rubbing out all but some regions."""
    ours, textbook, counts = [], [], []
    for seed in range(SEEDS):
        board = sb.generate_puzzle(size=10, difficulty="hard", seed=seed).board
        draft = sb.Board(np.where(board.regions < regions_drawn, board.regions, FREE), board.stars)
        spent, found = cpu_ms(sb.analyse, draft)
        ours.append(spent)
        counts.append(found.count)
        textbook.append(cpu_ms(textbook_check, board)[0])
    slower = statistics.median(ours) / statistics.median(textbook)
    return [regions_drawn, statistics.median(counts), f"{slower:.1f}"]


if __name__ == "__main__":
    warm_up()
    hard = [{**kind, "difficulty": "hard"} for kind in KINDS.values()]
    table(["Size", *KINDS], ([size, *(ratio(size, kind) for kind in hard)] for size in SIZES))
    levels = ("easy", "medium", "hard", "expert")
    table(
        ["Black cells at size", *levels],
        ([size, *(black_share(size, level) for level in levels)] for size in SIZES),
    )
    islands = (sb.generate_puzzle(size=8, style="islands", seed=seed) for seed in range(1000))
    print(f"\n{len(set(map(sb.fingerprint, islands)))} of 1,000 island 8x8s are distinct")
    table(
        ["Regions drawn", "Solutions, to 1,000", "`analyse` over the textbook check (target 20)"],
        map(analysing, (0, 3, 5, 7, 8, 10)),
    )
