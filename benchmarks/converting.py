"""CPU time for `convert` to read and write one 6x6, against another checkout, in turns.

Usage: converting.py [CHECKOUT]. Start-up is left out.
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

from common import table

import starbattle as sb

COUNT, TURNS = 5000, 5
PAIRS = [("line", "sbn"), ("line", "url"), ("jsonl", "sbn"), ("jsonl", "line"), ("sbn", "line")]
PAIRS += [("line", "line")]
TIMED = """
import sys, time
from starbattle.cli import app
start = time.process_time()
app(["convert", *sys.argv[1:], "--force"], standalone_mode=False)
print(time.process_time() - start)
"""


def microseconds(checkout: Path, source: Path, format: str) -> float:
    output = str(source.with_suffix(".out"))
    command = [sys.executable, "-P", "-c", TIMED, str(source), "--format", format, "-o", output]
    environment = {**os.environ, "PYTHONPATH": str(checkout)}
    return 1e6 * float(subprocess.check_output(command, env=environment)) / COUNT


def compare(checkouts: list[Path], source: Path, format: str) -> list[str]:
    turns = [[microseconds(each, source, format) for each in checkouts] for _ in range(TURNS)]
    ours, theirs = (min(times) for times in zip(*turns, strict=True))
    return [source.name, format, f"{ours:.0f}", f"{theirs:.0f}", f"{theirs / ours:.1f}"]


def main() -> None:
    here = Path(__file__).resolve().parents[1]
    checkouts = [here, Path(sys.argv[1]).resolve() if sys.argv[1:] else here]
    puzzles = list(sb.generate_pack(COUNT, size=6, seed=1))
    with tempfile.TemporaryDirectory() as folder:
        for name in dict(PAIRS):
            Path(folder, name).write_text(sb.dumps(puzzles, name))
        rows = (compare(checkouts, Path(folder, name), format) for name, format in PAIRS)
        table(["From", "To", "Microseconds", "The other checkout", "Times as fast"], rows)


if __name__ == "__main__":
    main()
