"""CPU time for 300 random mixes of options, sizes and kinds, over that for a plain hard puzzle.

Each mix is made from one seed. A search is stopped at CUT_OFF times the plain puzzle, or at the
ratio given as an argument.
"""

import functools
import random
import statistics
import sys
import time
from collections import Counter
from typing import Any, NamedTuple

from common import cpu_ms, table, warm_up

import starbattle as sb

MIXES, LARGEST, PLAIN_SEEDS = 300, 14, 11
TARGET, CUT_OFF = 40, 200
MADE, REFUSED, GAVE_UP, STOPPED = "made", "refused", "gave up", "stopped"


class Result(NamedTuple):
    ratio: float
    ending: str
    options: dict[str, Any]
    message: str


@functools.cache
def plain(size: int, stars: int, difficulty: Any) -> tuple[float, float]:
    """The median CPU seconds and the median score of a plain puzzle."""
    made = [
        cpu_ms(sb.generate_puzzle, size=size, stars=stars, difficulty=difficulty, seed=seed)
        for seed in range(PLAIN_SEEDS)
    ]
    seconds = statistics.median(ms for ms, _ in made) / 1000
    return seconds, statistics.median(puzzle.rating.score for _, puzzle in made)


def mix(number: int) -> dict[str, Any]:
    """A board on offer, of any kind, with one to three options that a setter might try."""
    dice = random.Random(number)
    size, stars, difficulty = dice.choice(
        [each for each in sb.offered() if each.size <= LARGEST and each.difficulty != "extreme"]
    )
    kinds = [{"shapeless": True}, {"style": "islands"}, {"voids": size // 2 * 2}, {"given": 2}]
    options = {"size": size, "stars": stars, "difficulty": difficulty}
    options |= dice.choice(kinds) if dice.random() < 0.4 else {}
    score = plain(size, stars, difficulty)[1] * dice.uniform(0.9, 1.2)
    values = {
        "symmetry": dice.choice(["half-turn", "half-turn", "diagonal", "quarter-turn"]),
        "score": (round(0.95 * score), round(1.05 * score) + 1),
        "hard_steps": dice.randint(2, 4),
    }
    if not options.keys() & {"shapeless", "style"}:
        values["style"] = dice.choice(["maze", "compact"])
        values["region_size"] = (
            round(size * dice.uniform(0.3, 0.7)),
            round(size * dice.uniform(1.5, 2.5)),
        )
    return options | {name: values[name] for name in dice.sample(list(values), dice.randint(1, 3))}


def attempt(number: int, cut_off: float) -> Result:
    options = mix(number)
    seconds = plain(options["size"], options["stars"], "hard")[0]
    start, ending, message = time.process_time(), MADE, ""
    try:
        sb.generate_puzzle(**options, seed=number, time_limit=cut_off * seconds)
    except sb.InputError:
        ending = REFUSED
    except sb.TimeLimitError:
        ending = STOPPED
    except sb.BudgetError as error:
        ending, message = GAVE_UP, str(error).rpartition("): ")[2]
    return Result((time.process_time() - start) / seconds, ending, options, message)


def report(results: list[Result]) -> None:
    accepted = [each for each in results if each.ending != REFUSED]
    prompt = sum(each.ending == MADE and each.ratio <= TARGET for each in accepted)
    table(["Ending", "Mixes"], Counter(each.ending for each in results).items())
    print(f"\nMedian ratio: {statistics.median(each.ratio for each in accepted):.1f}")
    print(f"Made within {TARGET} times: {prompt} of the {len(accepted)} that were not refused")
    slow = [each for each in accepted if each.ratio > TARGET or each.ending != MADE]
    table(
        ["Ratio", "Ending", "Options", "Message"],
        ([f"{ratio:.0f}", *rest] for ratio, *rest in sorted(slow, key=lambda each: -each.ratio)),
    )


if __name__ == "__main__":
    warm_up()
    cut_off = float(sys.argv[1]) if len(sys.argv) > 1 else CUT_OFF
    report([attempt(number, cut_off) for number in range(MIXES)])
