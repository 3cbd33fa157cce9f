"""Every supported board at every difficulty, over many seeds. Any failure ends the run."""

from collections.abc import Iterator

import numpy as np
from common import cpu_ms, table, warm_up

import starbattle as sb
from starbattle.construct.sizes import SIZES, difficulties
from starbattle.techniques.catalogue import DIFFICULTIES


def rows() -> Iterator[list[object]]:
    for stars, sizes in SIZES.items():
        for size in sizes:
            seeds = 1000 if size <= 10 else 100 if size == 14 else 5
            medians, tails = [], []
            for level in difficulties(size, stars)[: len(DIFFICULTIES)]:
                options = {"size": size, "stars": stars, "difficulty": level}
                runs = [cpu_ms(sb.generate_puzzle, **options, seed=seed) for seed in range(seeds)]
                assert all(puzzle.rating.difficulty == level for _, puzzle in runs)
                times = [spent for spent, _ in runs]
                median, tail = np.median(times), max(times)
                medians.append(f"{median:.0f}")
                tails.append(f"{tail / median:.1f}")
            yield [f"{size}x{size}, {stars}", seeds, " / ".join(medians), " / ".join(tails)]


if __name__ == "__main__":
    warm_up()
    table(["Board", "Seeds", "Median ms, easy to expert", "Slowest over median"], rows())
