"""The kit's size, and how long a hint takes in Node, from a cold start."""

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

import starbattle as sb

MOST_MILLISECONDS, MOST_BYTES = 16, 30_000
CASES: list[tuple[int, dict[str, Any]]] = [
    *((20, {"size": 10, "difficulty": name}) for name in ("easy", "hard", "expert", "extreme")),
    (20, {"size": 10, "difficulty": "expert", "shapeless": True}),
    (4, {"size": 14, "difficulty": "expert"}),
    (1, {"size": 25, "difficulty": "hard"}),
]


def positions(level: dict[str, Any], stream: random.Random) -> Iterator[dict[str, Any]]:
    """Each position of the solve, and each again with one star from later on."""
    stars, dots = [], []
    for step in level["steps"]:
        yield {"stars": stars, "dots": dots}
        yield {"stars": [*stars, stream.choice(level["solution"])], "dots": dots}
        stars, dots = stars + step["stars"], dots + step["dots"]


def timed(module: Path, count: int, options: dict[str, Any]) -> list[float]:
    puzzles, stream = list(sb.generate_pack(count, seed=1, **options)), random.Random(0)
    levels = json.loads(sb.dumps(puzzles, "json", steps=True))["puzzles"]
    asked = [(n, marks) for n, level in enumerate(levels) for marks in positions(level, stream)]
    command = ["node", Path(__file__).with_name("kit_timing.js"), module]
    text = json.dumps({"levels": levels, "positions": asked})
    return json.loads(subprocess.check_output(command, input=text, text=True))


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        command = [sys.executable, "-m", "starbattle", "kit", "-o", folder, "--language", "de"]
        subprocess.run(command, check=True)
        module = Path(folder, "starbattle.mjs")
        size = len(gzip.compress(module.read_bytes()))
        print(f"{size:,} bytes gzipped with one language (target {MOST_BYTES:,})")
        print(f"milliseconds: median, 99th percentile (target {MOST_MILLISECONDS} at 10x10), worst")
        for count, options in CASES:
            times = timed(module, count, options)
            figures = "".join(f"{x:8.2f}" for x in np.percentile(times, [50, 99, 100]))
            print(figures, f"{len(times):6} hints", *options.items())


if __name__ == "__main__":
    main()
