"""CPU time to prove the hardest published boards, with and without the redundant constraints."""

from unittest import mock

from common import corpus, cpu_ms, table

import starbattle as sb
from starbattle.cp_sat import solving


def seconds(board: sb.Board) -> list[str]:
    with mock.patch.object(solving, "_PLAIN_SOLVE", float("inf")):
        plain = cpu_ms(sb.prove, board)[0]
    ours = cpu_ms(sb.prove, board)[0]
    return [f"{plain / 1000:.1f}", f"{ours / 1000:.1f}", f"{ours / plain:.2f}"]


if __name__ == "__main__":
    table(["Plain s", "With them", "Ratio"], (seconds(board) for board, _ in corpus("lab-21x5")))
