"""This checkout's time over a release's, for start-up, each puzzle, and `explain` with many sums.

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
PUZZLES = """
import sys, time, starbattle as sb
sb.warm()
for line in sys.stdin:
    size, seed = map(int, line.split())
    start = time.process_time()
    sb.generate_puzzle(size=size, difficulty="hard", seed=seed)
    print(time.process_time() - start, flush=True)
"""
SEEDS = {6: 1000, 8: 1000, 10: 400, 14: 100}
EXPLAIN = f"""
import time, starbattle as sb
sb.warm()
boards = sb.load({str(CORPUS / "lab-14x3-hard.txt")!r})[:30]
start = time.process_time()
steps = [(s.technique, s.stars, s.dots) for board in boards for s in sb.explain(board)]
print(time.process_time() - start, hash(tuple(steps)))
"""


def environment(cache: str) -> dict[str, str]:
    """Byte code is kept, as in an installed package."""
    env = {"NUMBA_CACHE_DIR": cache, "PYTHONPYCACHEPREFIX": cache, "PYTHONHASHSEED": "0"}
    return {**os.environ, **env, "PYTHONDONTWRITEBYTECODE": ""}


def run(folder: Path, cache: str, *arguments: str) -> tuple[float, str]:
    """Seconds by the clock, and the output."""
    env = environment(cache)
    start = time.perf_counter()
    command = [sys.executable, *arguments]
    done = subprocess.run(command, cwd=folder, env=env, capture_output=True, text=True, check=True)
    return time.perf_counter() - start, done.stdout


def each_puzzle(folders: tuple[Path, Path], cache: str) -> dict[str, list[float]]:
    """CPU seconds for the same seeds. Two processes take turns, so that both meet the same load."""
    options = {
        "stdin": subprocess.PIPE,
        "stdout": subprocess.PIPE,
        "text": True,
        "env": environment(cache),
    }
    command, jobs = [sys.executable, "-c", PUZZLES], {}
    with (
        subprocess.Popen(command, cwd=folders[0], **options) as old,
        subprocess.Popen(command, cwd=folders[1], **options) as new,
    ):
        for size, seeds in SEEDS.items():
            seconds = {old: 0.0, new: 0.0}
            for seed in range(seeds):
                for process in (old, new) if seed % 2 else (new, old):
                    print(size, seed, file=process.stdin, flush=True)
                    seconds[process] += float(process.stdout.readline())
            jobs[f"{seeds} hard {size}x{size}s, CPU (target 1)"] = list(seconds.values())
    return jobs


def main(release: Path) -> None:
    folders = release, Path(__file__).parents[1]
    with tempfile.TemporaryDirectory() as cache:
        for folder in folders:
            run(folder, cache, "-c", "import numba, starbattle.cli, starbattle.generate")
        first = [run(folder, cache, *GENERATE)[0] for folder in folders]
        turns = [[run(folder, cache, *GENERATE)[0] for folder in folders] for _ in range(WARM_RUNS)]
        puzzles = each_puzzle(folders, cache)
        seconds, steps = zip(
            *(run(f, cache, "-c", EXPLAIN)[1].split() for f in folders), strict=True
        )
    jobs = {
        "The first `generate`": first,
        "A warm `generate`": list(map(statistics.median, zip(*turns, strict=True))),
        **puzzles,
        "`explain` with many sums": list(map(float, seconds)),
    }
    table(
        ["Job", "Release, s", "Now, s", "Ratio"],
        ([job, f"{old:.2f}", f"{new:.2f}", f"{new / old:.2f}"] for job, (old, new) in jobs.items()),
    )
    if steps[0] != steps[1]:
        print("\nThe two versions explain those boards by different steps.")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
