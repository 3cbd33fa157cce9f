"""How time and memory grow with the job: start-up, packs, reading and books. Unix only."""

import itertools
import statistics
import subprocess
import sys
import tempfile
import time
import tracemalloc
from collections.abc import Iterator
from pathlib import Path

import psutil
from common import cpu_ms, in_new_process, table, warm_up

import starbattle as sb
from starbattle.pack.plan import make_plan

Row = tuple[str, str]


def resident_mb() -> float:
    return float(psutil.Process().memory_info().rss / 2**20)


def start_up() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as empty:
        first_run = f"import os; os.environ['NUMBA_CACHE_DIR'] = {empty!r}; import starbattle as sb"
        seconds, peak = in_new_process(f"{first_run}; sb.generate_puzzle()")
    yield "The first run, with its compiling", f"{seconds:.0f} s, {peak:.0f} MB"
    command = "import sys, starbattle.cli as cli; sys.argv[1:] = '{}'.split(); cli.main()"
    _, peak = in_new_process(command.format("generate --size 25 --difficulty expert --seed 1"))
    yield "Peak memory for a 25x25 expert", f"{peak:.0f} MB"


def workers(count: int = 8000, turns: int = 4) -> Iterator[Row]:
    """Whole packs, start-up included, on one worker and on two in turns."""
    seconds = {1: 0.0, 2: 0.0}
    for _, number in itertools.product(range(turns), seconds):
        start = time.perf_counter()
        sum(1 for _ in sb.generate_pack(count, difficulty="hard", seed=1, workers=number))
        seconds[number] += time.perf_counter() - start
    one, two = (count * turns / spent for spent in seconds.values())
    yield (
        f"{count:,} hard 10x10s, two workers over one",
        f"{two:.0f} / {one:.0f} a second = {two / one:.2f}",
    )


def sharing(folder: Path, turns: int = 2) -> Iterator[Row]:
    """Whole commands, start-up included. A book and a game hold no more puzzles than this."""
    lines = [sb.dumps(p) for p in sb.generate_pack(10_000, difficulty="hard", seed=1, workers=2)]
    for name, count, flags in (
        ("check", 10_000, []),
        ("rate", 10_000, []),
        ("book", 5000, ["-o", "out.pdf"]),
        ("play", 2000, ["-o", "out.html"]),
    ):
        (folder / "in.txt").write_text("\n".join(lines[:count]))
        command = [sys.executable, "-m", "starbattle", name, "in.txt", *flags, "--workers"]
        seconds = {"1": 0.0, "2": 0.0}
        for _, number in itertools.product(range(turns), seconds):
            start = time.perf_counter()
            subprocess.run([*command, number], cwd=folder, check=True, capture_output=True)
            seconds[number] += (time.perf_counter() - start) / turns
        one, two = seconds.values()
        yield (
            f"`{name}` of {count:,} hard 10x10s, one worker over two",
            f"{one:.1f} / {two:.1f} s = {one / two:.2f}",
        )


def long_pack(long: int = 100_000, short: int = 10_000, turns: int = 100) -> Iterator[Row]:
    """The two packs are made in turns, so that a drift in the machine's speed touches both."""
    packs = {count: sb.generate_pack(count, size=6, seed=count) for count in (long, short)}
    slots = make_plan(long, long, size=6).slots()
    times, memory, redone = dict.fromkeys(packs, 0.0), [], 0
    for _ in range(turns):
        for count, pack in packs.items():
            made = itertools.islice(pack, count // turns)
            spent, seeds = cpu_ms(list, (puzzle.seed for puzzle in made))
            times[count] += spent / count
            if count == long:
                redone += sum(seed != next(slots).seed(0) for seed in seeds)
        memory.append(resident_mb())
    yield (
        "6x6 time per puzzle, 100,000 over 10,000",
        f"{times[long]:.2f} / {times[short]:.2f} ms = {times[long] / times[short]:.2f}",
    )
    yield "Puzzles in it made again as repeats", f"{redone / long:.1%}"
    growth = (memory[-1] - memory[0]) * 2**20 / (long + short)
    yield "Growth of the process meanwhile", f"{growth:.0f} bytes a puzzle"


def single_puzzles() -> Iterator[Row]:
    for seed in range(11_000):
        if seed == 1000:
            before = resident_mb()
        sb.generate_puzzle(size=8, seed=seed)
    yield "Growth over 10,000 calls of `generate_puzzle`", f"{resident_mb() - before:.1f} MB"


def reading(folder: Path) -> Iterator[Row]:
    lines = "".join(sb.dumps(puzzle) + "\n" for puzzle in sb.generate_pack(200, size=10, seed=1))
    times, peaks = [], []
    for repeats in (100, 1000):
        (path := folder / "lines.txt").write_text(lines * repeats)
        runs = (cpu_ms(sum, (1 for _ in sb.iter_boards(path))) for _ in range(1000 // repeats))
        times.append(statistics.mean(spent for spent, _ in runs))
        tracemalloc.start()
        sum(1 for _ in sb.iter_boards(path))
        peaks.append(tracemalloc.get_traced_memory()[1] / 1024)
        tracemalloc.stop()
    yield (
        "Reading 200,000 lines over 20,000",
        f"{times[1]:.0f} / {times[0]:.0f} ms = {times[1] / times[0]:.1f}",
    )
    yield "Peak allocation for each", f"{peaks[1]:.0f} KB and {peaks[0]:.0f} KB"


def books(folder: Path) -> Iterator[Row]:
    puzzles, pdf = list(sb.generate_pack(1000, difficulty="hard", seed=1)), folder / "book.pdf"
    sb.write_book(puzzles[:100], pdf)
    small = statistics.mean(cpu_ms(sb.write_book, puzzles[n::10], pdf)[0] for n in range(10))
    large = cpu_ms(sb.write_book, puzzles, pdf)[0]
    yield (
        "A book of 1,000 puzzles over one of 100",
        f"{large:.0f} / {small:.0f} ms = {large / small:.1f}",
    )
    (pack := folder / "pack.txt").write_text("\n".join(map(sb.dumps, puzzles)))
    _, peak = in_new_process(
        f"import starbattle as sb; sb.write_book(sb.load({str(pack)!r}), {str(pdf)!r})"
    )
    yield "Peak memory for the larger", f"{peak:.0f} MB"


if __name__ == "__main__":
    warm_up()
    with tempfile.TemporaryDirectory() as name:
        parts = (
            start_up(),
            workers(),
            sharing(Path(name)),
            single_puzzles(),
            long_pack(),
            reading(Path(name)),
            books(Path(name)),
        )
        table(["Measure", "Result"], itertools.chain(*parts))
