"""The ladder on published puzzles: how many it finishes, how fast, and that no step is wrong."""

from collections.abc import Iterator

from common import CORPUS, corpus, cpu_ms, table, textbook_check, warm_up

import starbattle as sb
from starbattle.ladder import begin


def check_marks(board: sb.Board, solution: tuple[tuple[int, int], ...]) -> None:
    """Every mark that the ladder makes, finished or not, agrees with CP-SAT's solution."""
    ladder, frame = begin(board)
    assert ladder.climb() >= 0
    stars, still_open = set(map(frame.outward, ladder.stars())), ladder.state.open
    assert stars <= set(solution)
    assert all(still_open[r] >> c & 1 for r, c in map(frame.inward, set(solution) - stars))


def rows() -> Iterator[list[object]]:
    for name in sorted(path.stem for path in CORPUS.glob("*.txt")) or ["linkedin"]:
        boards = []
        for board, label in corpus(name):
            proof = sb.prove(board)
            assert (proof.verdict == "unique") == (name != "community" or label == "1")
            if proof.verdict == "unique":
                check_marks(board, proof.solutions[0])
                boards.append(board)
        rated = [cpu_ms(sb.rate, board) for board in boards]
        levels, rating_ms = [rating.difficulty for _, rating in rated], sum(ms for ms, _ in rated)
        is_10x10 = all(board.size == 10 for board in boards)
        textbook_ms = sum(cpu_ms(textbook_check, board)[0] for board in boards if is_10x10)
        yield [
            name,
            len(boards),
            f"{1 - levels.count('unrated') / len(boards):.1%}",
            f"{1 - (levels.count('unrated') + levels.count('extreme')) / len(boards):.1%}",
            f"{rating_ms / len(boards):.1f}",
            f"{rating_ms / textbook_ms:.2f}" if is_10x10 else "",
        ]


if __name__ == "__main__":
    warm_up()
    table(["Set", "Puzzles", "Finished", "Without `trial`", "Mean ms", "Over textbook"], rows())
