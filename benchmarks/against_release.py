"""This checkout's time over a release's, for start-up and for `explain` with many sums.

Give it a folder that holds the release, such as one from `git worktree add`.
"""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from common import CORPUS, table

WARM_RUNS = 15
GENERATE = ["-m", "starbattle", "generate", "--size=10", "--difficulty=hard", "--seed=1"]
EXPLAIN = f"""
import time, starbattle as sb
sb.warm()
boards = sb.load({str(CORPUS / "lab-14x3-hard.txt")!r})[:30]
start = time.process_time()
steps = [(s.technique, s.stars, s.dots) for board in boards for s in sb.explain(board)]
print(time.process_time() - start, hash(tuple(steps)))
"""


def run(folder: Path, cache: str, *arguments: str) -> tuple[float, str]:
    """Seconds by the clock, and the output. Byte code is kept, as in an installed package."""
    env = {"NUMBA_CACHE_DIR": cache, "PYTHONPYCACHEPREFIX": cache, "PYTHONHASHSEED": "0"}
    env = {**os.environ, **env, "PYTHONDONTWRITEBYTECODE": ""}
    start = time.perf_counter()
    command = [sys.executable, *arguments]
    done = subprocess.run(command, cwd=folder, env=env, capture_output=True, text=True, check=True)
    return time.perf_counter() - start, done.stdout


def main(release: Path) -> None:
    folders = release, Path(__file__).parents[1]
    with tempfile.TemporaryDirectory() as cache:
        for folder in folders:
            run(folder, cache, "-c", "import numba, starbattle.cli, starbattle.generate")
        first = [run(folder, cache, *GENERATE)[0] for folder in folders]
        turns = [[run(folder, cache, *GENERATE)[0] for folder in folders] for _ in range(WARM_RUNS)]
        seconds, steps = zip(
            *(run(f, cache, "-c", EXPLAIN)[1].split() for f in folders), strict=True
        )
    assert steps[0] == steps[1], "the steps differ"
    jobs = {
        "The first `generate` (target 0.6)": first,
        "A warm `generate` (target 0.75)": list(map(statistics.median, zip(*turns, strict=True))),
        "`explain` with many sums (target 0.2)": list(map(float, seconds)),
    }
    table(
        ["Job", "Release, s", "Now, s", "Ratio"],
        ([job, f"{old:.2f}", f"{new:.2f}", f"{new / old:.2f}"] for job, (old, new) in jobs.items()),
    )


if __name__ == "__main__":
    main(Path(sys.argv[1]))
