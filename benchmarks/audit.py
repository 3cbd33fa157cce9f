"""Makes puzzles of every kind on all cores, and has judge.py check each. A second run resumes."""

import argparse
import itertools
import json
import os
import sys
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import Any

import judge
from common import table, textbook_check

import starbattle as sb
from starbattle.construct.boards import SIZES

#: A kind's name, its options, and how many to make.
Batch = tuple[str, dict[str, Any], int]

LEVELS = ("easy", "medium", "hard", "expert")
LARGEST_BACKTRACKED = 11  # Beyond this the judge is too slow, and a textbook model stands in.
DESIGNS: list[dict[str, Any]] = [
    {"symmetry": "half-turn"},
    {"symmetry": "diagonal"},
    {"style": "maze"},
    {"style": "compact"},
    {"region_size": (3, 18)},
    {"score": (45, 110)},
    {"difficulty": "hard", "hard_steps": 3},
    {"symmetry": "half-turn", "style": "maze", "region_size": (3, 20)},
]


def plain_batch(size: int, stars: int, level: str) -> Batch:
    """Most are small, and quick both to make and to judge."""
    options = {"size": size, "stars": stars, "difficulty": level}
    if size > 10:
        return "larger", options, 1
    return "up to 10x10", options, 600 if stars == 1 and level != "expert" else 20


def batches() -> list[Batch]:
    """One round."""
    designed = [
        (", ".join(design), {"size": size, **design}, 40)
        for design in DESIGNS
        for size in (8, 9, 10)
    ]
    rare: list[Batch] = [
        ("symmetry", {"size": 9, "symmetry": "quarter-turn"}, 40),
        ("extreme", {"size": 10, "difficulty": "extreme"}, 5),
    ]
    plain = [
        plain_batch(size, stars, level)
        for stars, sizes in SIZES.items()
        for size, level in itertools.product(sizes, LEVELS)
        if (size, level) != (4, "expert")
    ]
    return [*designed, *rare, *plain]


def faults(puzzle: sb.Puzzle, options: dict[str, Any]) -> list[str]:
    grid, stars, rating = puzzle.board.regions.tolist(), puzzle.board.stars, puzzle.rating
    found = list(judge.design_faults(grid, options))
    if len(grid) <= LARGEST_BACKTRACKED:
        solutions = list(itertools.islice(judge.solutions(grid, stars), 2))
    else:
        solutions = [textbook_check(puzzle.board)]
    low, high = options.get("score", (0, float("inf")))
    checks = {
        "solution": solutions == [set(puzzle.solution)],
        "stars": stars == options.get("stars", stars),
        "difficulty": rating.difficulty == options.get("difficulty", rating.difficulty),
        "score": low <= rating.score <= high,
    }
    return found + [name for name, holds in checks.items() if not holds]


def audit(number: int) -> dict[str, Any]:
    kinds = batches()
    name, options, count = kinds[number % len(kinds)]
    seeds = [f"audit {number} {index}" for index in range(count)]
    bad = {s: f for s in seeds if (f := faults(sb.generate_puzzle(**options, seed=s), options))}
    return {"batch": number, "kind": name, "options": options, "count": count, "faults": bad}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--log", type=Path, default=Path("audit.jsonl"))
    parser.add_argument("--count", type=int, default=1_000_000)
    parser.add_argument("--minutes", type=float, default=30)
    parser.add_argument("--workers", type=int, default=os.cpu_count())
    given = parser.parse_args()
    given.log.touch()
    done = [json.loads(line) for line in given.log.read_text().splitlines()]
    end = time.monotonic() + 60 * given.minutes
    with ProcessPoolExecutor(given.workers) as pool, given.log.open("a", buffering=1) as log:
        numbers = itertools.count(len(done))
        ahead = [pool.submit(audit, next(numbers)) for _ in range(4 * given.workers)]
        while time.monotonic() < end and sum(batch["count"] for batch in done) < given.count:
            done.append(ahead.pop(0).result())
            log.write(json.dumps(done[-1]) + "\n")
            ahead.append(pool.submit(audit, next(numbers)))
        pool.shutdown(cancel_futures=True)
    counts, faulty = Counter[str](), Counter[str]()
    for batch in done:
        counts[batch["kind"]] += batch["count"]
        faulty[batch["kind"]] += len(batch["faults"])
    table(["Kind", "Puzzles", "Faults"], ([kind, n, faulty[kind]] for kind, n in counts.items()))
    sys.exit(bool(faulty.total()))


if __name__ == "__main__":
    main()
