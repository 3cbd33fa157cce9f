"""CPU time for a designed puzzle over a plain hard one of that size, and the variety of designs."""

import statistics
import time
from typing import Any

import numpy as np
from common import cpu_ms, table, warm_up

import starbattle as sb
from starbattle.board.symmetry import fingerprint

SEEDS = 41
BOARDS = {
    6: 25,
    8: 50,
    9: 60,
    10: 130,
    12: 200,
    14: 300,
}  # With a score from the middle of its range.
EDGES = [(5, 1, 10, 35), (8, 1, 20, 150), (11, 1, 45, 250), (10, 2, 60, 500)]
VARIETY = 1000
CRAMPED = {"difficulty": "hard", "symmetry": "half-turn", "style": "maze", "region_size": (8, 18)}


def window(score: float) -> tuple[float, float]:
    return 0.96 * score, 1.04 * score


def requests(size: int) -> dict[str, dict[str, Any]]:
    sizes = size // 2 + 2 * (size >= 10), 2 * size - 4 * (size >= 10)
    return {
        **{name: {"symmetry": name} for name in ("half-turn", "diagonal", "quarter-turn")},
        **{name: {"style": name} for name in ("maze", "compact")},
        "Sizes": {"region_size": sizes},
        "Score": {"score": window(BOARDS[size])},
        "5 hard steps": {"difficulty": "hard", "hard_steps": 5},
        "Three: looks": {
            "symmetry": "half-turn",
            "style": "maze",
            "region_size": (sizes[0] - 1, sizes[1] + 2),
        },
        "Three: effort": {"symmetry": "half-turn", "score": window(BOARDS[size]), "hard_steps": 3},
    }


def ratio(size: int, options: dict[str, Any], seeds: int = SEEDS) -> str:
    """The two are made in turns. A search that gives up counts with its time, and is marked."""
    plain, designed, failed = [], [], 0
    for seed in range(seeds):
        plain.append(
            cpu_ms(
                sb.generate_puzzle,
                size=size,
                stars=options.get("stars"),
                difficulty="hard",
                seed=seed,
            )[0]
        )
        start = time.process_time()
        try:
            sb.generate_puzzle(size=size, **options, seed=seed)
        except sb.InputError:
            return "-"
        except sb.BudgetError:
            failed += 1
        designed.append(1000 * (time.process_time() - start))
    note = f" ({failed} gave up)" if failed else ""
    return f"{statistics.median(designed) / statistics.median(plain):.1f}{note}"


def variety(size: int, options: dict[str, Any]) -> list[object]:
    """Distinct boards among seeds, and the share of walls that a board shares with its nearest."""
    boards = [sb.generate_puzzle(size=size, **options, seed=seed).board for seed in range(VARIETY)]
    walls = np.array(
        [
            np.concatenate([np.diff(b.regions, axis=axis).ravel() != 0 for axis in (0, 1)])
            for b in boards
        ],
        float,
    )
    both = walls @ walls.T
    overlap = both / (walls.sum(axis=1) + walls.sum(axis=1)[:, None] - both) - np.eye(VARIETY)
    return [
        f"{size}x{size} {', '.join(map(str, options.values())) or 'plain'}",
        len(set(map(fingerprint, boards))),
        f"{np.median(overlap.max(axis=1)):.0%}",
    ]


if __name__ == "__main__":
    warm_up()
    table(
        ["Size", *requests(8)],
        ([size, *(ratio(size, each) for each in requests(size).values())] for size in BOARDS),
    )
    table(["Request at 12x12", "Ratio"], [[CRAMPED, ratio(12, CRAMPED, 15)]])
    table(
        ["Board", "Lowest score", "Ratio", "Highest score", "Ratio"],
        (
            [
                f"{n}x{n}, {k}",
                *(
                    x
                    for score in ends
                    for x in (score, ratio(n, {"stars": k, "score": window(score)}, 11))
                ),
            ]
            for n, k, *ends in EDGES
        ),
    )
    varied = [
        (8, {}),
        (9, {"symmetry": "quarter-turn"}),
        *((8, requests(8)[name]) for name in ("half-turn", "diagonal", "maze", "compact", "Sizes")),
    ]
    table(
        ["Request", f"Distinct in {VARIETY:,} seeds", "Walls shared with the nearest"],
        (variety(*each) for each in varied),
    )
