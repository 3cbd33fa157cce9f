"""Hints on the hardest published boards: how long their what-ifs are, and what they cost."""

import statistics
import sys
from typing import NamedTuple

from common import corpus, cpu_ms, table, textbook_check, warm_up

import starbattle as sb
from starbattle._support.deadline import Deadline
from starbattle.board.symmetry import Frame
from starbattle.ladder import begin
from starbattle.techniques.catalogue import CHAIN

#: How many boards of each set are taken.
SETS = {"janko": None, "lab-10x2-hard": None, "lab-14x3-hard": 30, "lab-17x4": None}
LARGEST_TIMED = 14
MOST_CHECKED = 5  # The textbook check takes seconds at 14x14, so only so many boards get one.


class Measured(NamedTuple):
    finished: bool
    #: The links of each hint where the ladder has no `chain`, and of each hint that is a `trial`.
    past_chain: list[int]
    trials: list[int]
    simplest_ms: float
    explain_ms: float
    #: The slowest hint past `chain`, over the textbook check. 0 if there is none to time.
    slowest_hint: float


def has_no_chain(board: sb.Board, stars: list, dots: list) -> bool:
    ladder = begin(Frame(board), Deadline(), stars, dots)
    marks = ladder.state.marks
    ladder.climb(CHAIN, ladder.state.steps + 1)
    return ladder.state.marks == marks


def measure(board: sb.Board, number: int) -> Measured:
    simplest_ms, steps = cpu_ms(sb.explain, board, simplest=True)
    stars, dots, past_chain, hard_positions = [], [], [], []
    for step in steps:
        if step.technique in ("chain", "trial") and has_no_chain(board, stars, dots):
            past_chain.append(step.consequences[-1].link)
            hard_positions.append((stars, dots))
        stars, dots = [*stars, *step.stars], [*dots, *step.dots]
    trials = [step.consequences[-1].link for step in steps if step.technique == "trial"]
    explain_ms = slowest_hint = 0
    if board.size <= LARGEST_TIMED:
        explain_ms = cpu_ms(sb.explain, board)[0]
    if explain_ms and hard_positions and (board.size < LARGEST_TIMED or number < MOST_CHECKED):
        sb.hint(board)  # The first hint proves the board, and the later ones reuse that proof.
        slowest = max(cpu_ms(sb.hint, board, *marks)[0] for marks in hard_positions)
        slowest_hint = slowest / cpu_ms(textbook_check, board)[0]
    finished = len(stars) == board.size * board.stars
    return Measured(finished, past_chain, trials, simplest_ms, explain_ms, slowest_hint)


def spread(lengths: list[int]) -> str:
    if not lengths:
        return ""
    ninetieth = sorted(lengths)[(9 * len(lengths) - 1) // 10]
    return f"{statistics.median(lengths):g} / {ninetieth} / {max(lengths)} ({len(lengths)})"


def row(name: str) -> list[object]:
    taken = corpus(name)[: SETS.get(name)]
    boards = [measure(board, number) for number, (board, _) in enumerate(taken)]
    timed = [each for each in boards if each.explain_ms]
    ratios = [each.simplest_ms / each.explain_ms for each in timed]
    return [
        name,
        f"{sum(each.finished for each in boards)} of {len(boards)}",
        spread([links for each in boards for links in each.past_chain]),
        spread([links for each in boards for links in each.trials]),
        f"{statistics.median(ratios):.1f} / {max(ratios):.1f}" if timed else "",
        f"{max(each.slowest_hint for each in timed):.2f}" if timed else "",
    ]


if __name__ == "__main__":
    warm_up()
    head = ["Set", "Finished", "Links past `chain`", "Links of `trial`"]
    head += ["Solve over `explain`: median / most", "Slowest hint over textbook"]
    table(head, map(row, sys.argv[1:] or SETS))
