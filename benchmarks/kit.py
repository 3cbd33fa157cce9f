"""The kit's size, how long a hint takes in Node from a cold start, and how long its chains are."""

import gzip
import json
import random
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
from common import corpus, table

import starbattle as sb
from starbattle.render.step_scene import positions

MOST_MILLISECONDS, MOST_BYTES = 50, 30_000
CASES: list[tuple[int, dict[str, Any]]] = [
    *((20, {"size": 10, "difficulty": name}) for name in ("easy", "hard", "expert", "extreme")),
    (20, {"size": 10, "difficulty": "expert", "shapeless": True}),
    (4, {"size": 14, "difficulty": "expert"}),
    (1, {"size": 25, "difficulty": "hard"}),
]
#: How many boards of each set have their chains compared.
SETS = {"janko": None, "lab-10x2-hard": 100, "lab-14x3-hard": 6}


def positions_to_time(level: dict[str, Any], stream: random.Random) -> Iterator[dict[str, Any]]:
    """Each position of the solve, and each again with one star from later on."""
    stars, dots = [], []
    for step in level["steps"]:
        yield {"stars": stars, "dots": dots}
        yield {"stars": [*stars, stream.choice(level["solution"])], "dots": dots}
        stars, dots = stars + step["stars"], dots + step["dots"]


def hints(module: Path, levels: list[Any], asked: list[Any]) -> list[dict[str, Any]]:
    """The time, the technique and the links of the kit's hint in each position."""
    command = ["node", Path(__file__).with_name("kit_timing.js"), module]
    text = json.dumps({"levels": levels, "positions": asked})
    return json.loads(subprocess.check_output(command, input=text, text=True))


def spread(found: list[dict[str, Any]]) -> str:
    times = [each["milliseconds"] for each in found]
    return " / ".join(f"{x:.1f}" for x in np.percentile(times, [50, 99, 100]))


def timed(module: Path, count: int, options: dict[str, Any]) -> list[object]:
    puzzles, stream = list(sb.generate_pack(count, seed=1, workers=1, **options)), random.Random(0)
    levels = json.loads(sb.dumps(puzzles, "json", steps=True))["puzzles"]
    asked = [
        (n, marks) for n, level in enumerate(levels) for marks in positions_to_time(level, stream)
    ]
    return [options, len(asked), spread(hints(module, levels, asked))]


def compared(module: Path, name: str) -> list[object]:
    """The kit's hint against Python's, wherever Python's simplest solve has a what-if."""
    boards = [board for board, _ in corpus(name)[: SETS.get(name)]]
    asked, theirs = [], []
    for number, board in enumerate(boards):
        for step, stars, dots in positions(sb.explain(board, simplest=True)):
            if step.technique in ("chain", "trial"):
                asked.append((number, {"stars": list(stars), "dots": list(dots)}))
                theirs.append(step)
    ours = hints(module, json.loads(sb.dumps(boards, "json", steps=True))["puzzles"], asked)
    pairs = list(zip(ours, theirs, strict=True))
    near = [0 < kit["links"] <= step.consequences[-1].link + 1 for kit, step in pairs]
    within = [kit["technique"] == "chain" for kit, step in pairs if step.technique == "chain"]
    return [
        name,
        len(pairs),
        f"{np.mean(near):.1%}",
        f"{sum(within)} of {len(within)}",
        spread(ours),
    ]


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        command = [sys.executable, "-m", "starbattle", "kit", "-o", folder, "--language", "de"]
        subprocess.run(command, check=True)
        module = Path(folder, "starbattle.mjs")
        size = len(gzip.compress(module.read_bytes()))
        print(f"{size:,} bytes gzipped with one language (target {MOST_BYTES:,})")
        print(f"The target at 10x10 is {MOST_MILLISECONDS} ms at the 99th percentile of all hints.")
        times = "Milliseconds: median / 99th percentile / worst"
        table(["Puzzles", "Hints", times], (timed(module, *case) for case in CASES))
        head = ["Set", "What-ifs", "At most one link over Python's", "`chain` where Python's is"]
        table([*head, times], (compared(module, name) for name in SETS))


if __name__ == "__main__":
    main()
