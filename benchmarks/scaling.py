"""How time and memory grow with the job: start-up, packs, reading and books. Unix only."""

import itertools
import statistics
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
    bare = "import numba; from ortools.sat.python import cp_model"
    command = "import sys, starbattle.cli as cli; sys.argv[1:] = '{}'.split(); cli.main()"
    usual = command.format("generate --difficulty hard")
    times = [(in_new_process(usual)[0], in_new_process(bare)[0]) for _ in range(9)]
    ours, theirs = (statistics.median(column) for column in zip(*times, strict=True))
    yield (
        "Warm `generate` over the bare imports",
        f"{ours:.2f} s / {theirs:.2f} s = {ours / theirs:.2f}",
    )
    _, peak = in_new_process(command.format("generate --size 25 --difficulty expert --seed 1"))
    yield "Peak memory for a 25x25 expert", f"{peak:.0f} MB"


def workers(count: int = 8000) -> Iterator[Row]:
    rates = []
    for number in (1, 2):
        start = time.perf_counter()
        made = sum(1 for _ in sb.generate_pack(count, difficulty="hard", seed=1, workers=number))
        rates.append(made / (time.perf_counter() - start))
    yield (
        f"{count:,} hard 10x10s, two workers over one",
        f"{rates[1]:.0f} / {rates[0]:.0f} a second = {rates[1] / rates[0]:.2f}",
    )


def long_pack(stretch: int = 10_000) -> Iterator[Row]:
    pack, times, memory, redone = sb.generate_pack(10 * stretch, size=6, seed=1), [], [], 0
    slots = make_plan(10 * stretch, 1, size=6).slots()
    for _ in range(10):
        pairs = zip(itertools.islice(pack, stretch), slots, strict=False)
        spent, repeats = cpu_ms(sum, (puzzle.seed != slot.seed(0) for puzzle, slot in pairs))
        times.append(spent / stretch)
        memory.append(resident_mb())
        redone += repeats
    first, mean = times[0], statistics.mean(times)
    yield (
        "6x6 time per puzzle, 100,000 over 10,000",
        f"{mean:.2f} / {first:.2f} ms = {mean / first:.2f}",
    )
    yield "Puzzles in it made again as repeats", f"{redone / 10 / stretch:.1%}"
    growth = (memory[-1] - memory[0]) * 2**20 / 9 / stretch
    yield "Growth of the process in between", f"{growth:.0f} bytes a puzzle"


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
            single_puzzles(),
            long_pack(),
            reading(Path(name)),
            books(Path(name)),
        )
        table(["Measure", "Result"], itertools.chain(*parts))
