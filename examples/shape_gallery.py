"""Build a puzzle round each picture in shapes/, and draw it into the folder given (or this one)."""

import sys
import time
from pathlib import Path

import starbattle as sb

folder = Path(sys.argv[1] if len(sys.argv) > 1 else ".")
sb.generate_puzzle()  # Loads the kernels, so that the times below are the puzzles' own.

for path in sorted(Path(__file__).with_name("shapes").glob("*.txt")):
    rows = path.read_text().split()
    shapes: dict[str, list[tuple[int, int]]] = {}
    for row, letters in enumerate(rows):
        for column, letter in enumerate(letters):
            if letter != ".":
                shapes.setdefault(letter, []).append((row, column))
    for stars in (1, 2):
        start = time.process_time()
        puzzle = sb.generate_puzzle(size=len(rows), stars=stars, shapes=shapes.values(), seed=1)
        print(f"{path.stem}, {stars} star: {time.process_time() - start:.2f} s")
        sb.write_image(puzzle, folder / f"{path.stem}-{stars}.svg", cell=16, line=1.5)
