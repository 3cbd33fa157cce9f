"""Makes puzzles of every kind on all cores, and has judge.py check each. A second run resumes."""

import argparse
import functools
import itertools
import json
import os
import random
import sys
import time
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ProcessPoolExecutor, wait
from pathlib import Path
from typing import Any, NamedTuple

import judge
from common import table, textbook_check

import starbattle as sb
from starbattle.board.grid import usual_stars
from starbattle.construct.sizes import SIZES


class Batch(NamedTuple):
    kind: str
    options: dict[str, Any]
    puzzles: int


LEVELS = ("easy", "medium", "hard", "expert")
LARGEST_BACKTRACKED = 11  # Beyond this the judge is too slow, and a textbook model stands in.
TEE = [(1, 1), (1, 2), (1, 3), (2, 2), (3, 2)]
DESIGNS: list[dict[str, Any]] = [
    {"symmetry": "half-turn"},
    {"symmetry": "diagonal"},
    {"style": "maze"},
    {"style": "compact"},
    {"region_size": (3, 18)},
    {"difficulty": "hard", "hard_steps": 3},
    {"technique": "test_square"},
    {"technique": "chain"},
    {"shapes": [TEE]},
]
FAMILY: list[dict[str, Any]] = [
    *({"given": 2, "difficulty": level} for level in LEVELS),
    *({"shapeless": True, "difficulty": level} for level in LEVELS),
    *({"voids": 4, "difficulty": level} for level in LEVELS),
    *({"style": "islands", "difficulty": level} for level in LEVELS),
    {"given": 1, "voids": [(0, 0), (2, 3)]},
    {"shapeless": True, "symmetry": "half-turn"},
    {"shapeless": True, "given": 1},
    {"style": "islands", "symmetry": "diagonal"},
    {"avoid_swastika": False, "style": "maze"},
]
# Every run begins with these. Their seeds "audit 837 14" and "audit 1264 8" lead to boards on which
# a rating is wrong if `blocks` can lose a deduction when the board gains a mark.
FIRST_BATCHES = 837, 1264
COMBINED = {"symmetry": "half-turn", "style": "maze", "region_size": (3, 20)}


def plain_batches(size: int, stars: int, level: str) -> list[Batch]:
    options = {"size": size, "stars": stars, "difficulty": level}
    if size <= 8 and stars == 1:
        return [Batch("plain, 4x4 to 8x8", options, 100 if level == "expert" else 400)]
    if size <= LARGEST_BACKTRACKED:
        return [Batch("plain, others to 11x11", options, 25 if level == "expert" else 150)]
    return [Batch("plain, 12x12 to 25x25", options, 3 if size < 16 else 1)]


def designed_batches(size: int) -> Iterator[Batch]:
    count, stars = 100 if size <= 10 else 5, usual_stars(size)
    for design in [*DESIGNS, {"score": (size * size // 2, size * size)}]:
        yield Batch(list(design)[-1], {"size": size, **design}, count)
    for kind in FAMILY:
        name = "islands" if kind.get("style") == "islands" else next(iter(kind))
        is_slow = kind.get("difficulty") == "expert"
        yield Batch(name, {"size": size, **kind}, max(count // 4, 1) if is_slow else count)
    for technique, given in (("counting", 3 * size // 4), ("neighbours", size // 3)):
        options = {"size": size, "stars": stars, "given": given * stars, "technique": technique}
        yield Batch("given", options, count // 2)
    if size <= 10:
        yield Batch("three options", {"size": size, **COMBINED}, count // 4)


@functools.cache
def one_round() -> list[Batch]:
    """Shuffled, so that a short run meets many kinds."""
    batches = [
        Batch("symmetry", {"size": 9, "symmetry": "quarter-turn"}, 100),
        Batch("extreme", {"size": 10, "difficulty": "extreme"}, 10),
        *itertools.chain(*map(designed_batches, (6, 7, 8, 9, 10, 12, 14))),
    ]
    for stars, sizes in SIZES.items():
        for size, level in itertools.product(sizes, LEVELS):
            batches += [] if (size, level) == (4, "expert") else plain_batches(size, stars, level)
    return random.Random(0).sample(batches, len(batches))


def faults(puzzle: sb.Puzzle, options: dict[str, Any]) -> list[str]:
    grid, stars, rating = puzzle.board.regions.tolist(), puzzle.board.stars, puzzle.rating
    given = puzzle.board.given
    found = [*judge.design_faults(grid, stars, options), *judge.kind_faults(grid, given, options)]
    if len(grid) <= LARGEST_BACKTRACKED:
        solutions = list(itertools.islice(judge.solutions(grid, stars, given), 2))
    else:
        solutions = [textbook_check(puzzle.board)]
    techniques = [rating.technique]
    if options.keys() & {"hard_steps", "technique"}:
        techniques = [step.technique for step in sb.explain(puzzle)]
    found += judge.effort_faults(grid, stars, given, techniques, rating.score, options)
    return found + ["solution"] * (solutions != [set(puzzle.solution)])


def audit(number: int) -> dict[str, Any]:
    batch, made, bad = one_round()[number % len(one_round())], 0, {}
    for seed in (f"audit {number} {index}" for index in range(batch.puzzles)):
        try:
            found = faults(sb.generate_puzzle(**batch.options, seed=seed), batch.options)
        except sb.BudgetError:
            continue
        except (sb.StarBattleError, AssertionError) as error:
            found = [repr(error)]
        made += 1
        if found:
            bad[seed] = found
    return {"batch": number, **batch._asdict(), "made": made, "faults": bad}


def report(done: list[dict[str, Any]]) -> None:
    made, given_up, faulty = Counter[str](), Counter[str](), Counter[str]()
    for batch in done:
        made[batch["kind"]] += batch["made"]
        given_up[batch["kind"]] += batch["puzzles"] - batch["made"]
        faulty[batch["kind"]] += len(batch["faults"])
    rows = [[kind, count, given_up[kind], faulty[kind]] for kind, count in made.most_common()]
    rows.append(["all", made.total(), given_up.total(), faulty.total()])
    table(["Kind", "Puzzles", "Given up", "Faults"], rows)
    large = sum(batch["made"] for batch in done if batch.get("options", {}).get("size", 0) >= 9)
    print(f"\n{large:,} are 9x9 or larger")
    sys.exit(bool(faulty.total()))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--log", type=Path, default=Path("audit.jsonl"))
    parser.add_argument("--count", type=int, default=200_000)
    parser.add_argument("--minutes", type=float, default=30)
    parser.add_argument("--workers", type=int, default=os.cpu_count())
    given = parser.parse_args()
    given.log.touch()
    done = [json.loads(line) for line in given.log.read_text().splitlines()]
    others = (number for number in itertools.count() if number not in FIRST_BATCHES)
    logged = {each["batch"] for each in done}
    numbers = (number for number in itertools.chain(FIRST_BATCHES, others) if number not in logged)
    end = time.monotonic() + 60 * given.minutes
    running: set[Future[dict[str, Any]]] = set()
    with ProcessPoolExecutor(given.workers) as pool, given.log.open("a", buffering=1) as log:
        while True:
            if time.monotonic() < end and sum(each["made"] for each in done) < given.count:
                idle = given.workers - len(running)
                running |= {pool.submit(audit, next(numbers)) for _ in range(idle)}
            if not running:
                break
            finished, running = wait(running, return_when=FIRST_COMPLETED)
            for future in finished:
                done.append(future.result())
                log.write(json.dumps(done[-1]) + "\n")
    report(done)


if __name__ == "__main__":
    main()
