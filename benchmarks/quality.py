"""Region sizes, symmetry and variety of generated boards, and how ragged their borders are."""

from collections.abc import Iterator, Sequence

import numpy as np
from common import corpus, table, warm_up

import starbattle as sb
from starbattle.board.symmetry import fingerprint, turned
from starbattle.techniques.catalogue import DIFFICULTIES

SEEDS = 2000
PUBLISHED = {
    8: "lab-8x1-hard",
    10: "krazydad",
    14: "lab-14x3-medium",
    17: "lab-17x4",
    21: "lab-21x5",
    25: "lab-25x6",
}


def asymmetry(maps: np.ndarray) -> float:
    """The largest z-score of a heat map against its turned self. Noise alone gives 3 to 4."""
    worst = 0.0
    for symmetry in range(1, 8):
        gaps = np.array([grid - turned(grid, symmetry) for grid in maps], float)
        error = gaps.std(axis=0) / np.sqrt(len(maps))
        worst = max(worst, (np.abs(gaps.mean(axis=0)) / np.maximum(error, 1e-9)).max())
    return worst


def variety() -> Iterator[list[object]]:
    for size in (8, 10):
        for level in DIFFICULTIES:
            puzzles = [
                sb.generate_puzzle(size=size, difficulty=level, seed=s) for s in range(SEEDS)
            ]
            areas = np.array([np.bincount((r := p.board.regions).ravel())[r] for p in puzzles])
            stars = np.zeros((SEEDS, size, size))
            for grid, puzzle in zip(stars, puzzles, strict=True):
                grid[tuple(zip(*puzzle.solution, strict=True))] = 1
            yield [
                f"{size}x{size} {level}",
                f"{np.median(areas.max(axis=(1, 2))) / size**2:.1%}",
                f"{asymmetry(stars):.1f}",
                f"{asymmetry(areas):.1f}",
                SEEDS - len({fingerprint(puzzle.board) for puzzle in puzzles}),
                len({puzzle.solution for puzzle in puzzles}),
            ]


def walls_per_cell(boards: Sequence[sb.Board]) -> str:
    grids = [board.regions for board in boards]
    walls = [
        sum(np.count_nonzero(np.diff(g, axis=axis)) for axis in (0, 1)) / g.size for g in grids
    ]
    return f"{np.mean(walls):.2f}"


def borders() -> Iterator[list[object]]:
    for size, name in PUBLISHED.items():
        ours = [
            p.board for p in sb.generate_pack(dict.fromkeys(DIFFICULTIES, 5), size=size, seed=0)
        ]
        yield [size, walls_per_cell(ours), walls_per_cell([b for b, _ in corpus(name)]), name]


if __name__ == "__main__":
    warm_up()
    table(["Puzzles", "Largest region", "Stars z", "Areas z", "Repeats", "Star layouts"], variety())
    table(["Size", "Our walls per cell", "Published", "Set"], borders())
