"""The ladder on published puzzles: how many it finishes, how fast, and that no step is wrong."""

import itertools
import statistics
import sys

from common import CORPUS, corpus, cpu_ms, table, textbook_check, warm_up

import starbattle as sb
from starbattle._support.deadline import Deadline
from starbattle.ladder import solve
from starbattle.techniques.catalogue import TECHNIQUES
from starbattle.techniques.sums import Sum

MOST_LARGE = 100  # Of each set from 14x14 up, the first so many.
MOST_TIMED = 30  # The textbook check is timed on the first so many, up to 14x14.


def solved(board: sb.Board) -> tuple[float, str | None, list[int]]:
    """The time to rate a board, its hardest technique, and the sizes of its sums.

    Every mark that the ladder makes, finished or not, must agree with CP-SAT's solution.
    """
    (solution,) = sb.prove(board).solutions
    spent, (ladder, frame, left) = cpu_ms(solve, board, Deadline())
    stars, still_open = set(map(frame.outward, ladder.stars())), ladder.state.open
    assert left >= 0 and stars <= set(solution)
    assert all(still_open[r] >> c & 1 for r, c in map(frame.inward, set(solution) - stars))
    technique = None if left else TECHNIQUES[ladder.state.hardest]
    sums = [each.size for each in ladder.evidence.values() if isinstance(each, Sum)]
    return spent, technique, sums


def row(name: str) -> list[object]:
    boards = [board for board, label in corpus(name) if name != "community" or label == "1"]
    boards = boards[:MOST_LARGE] if boards[0].size >= 14 else boards
    times, techniques, sums = zip(*map(solved, boards), strict=True)
    sizes, stuck = list(itertools.chain(*sums)), techniques.count(None)
    timed = zip(boards[:MOST_TIMED], times, strict=False)
    ratios = [ms / cpu_ms(textbook_check, board)[0] for board, ms in timed if board.size <= 14]
    return [
        name,
        len(boards),
        f"{1 - stuck / len(boards):.1%}",
        f"{1 - (stuck + techniques.count('trial')) / len(boards):.1%}",
        f"{statistics.median(times):.1f} / {max(times):.0f}",
        f"{statistics.median(ratios):.2f}" if ratios else "",
        f"{statistics.median(sizes):g} / {max(sizes)} ({len(sizes)})" if sizes else "",
    ]


if __name__ == "__main__":
    warm_up()
    names = sys.argv[1:] or sorted(path.stem for path in CORPUS.glob("*.txt")) or ["linkedin"]
    head = ["Set", "Puzzles", "Finished", "Without `trial`", "Median / most ms", "Over textbook"]
    table([*head, "Median / largest sum (steps)"], map(row, names))
