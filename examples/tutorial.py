"""Write tutorial.json: a small puzzle for each technique in order, in which it comes early."""

from pathlib import Path

import starbattle as sb

LESSONS = {
    "counting": {"size": 5, "given": 2},
    "neighbours": {"size": 5, "given": 1},
    "confinement": {"size": 5},
    "placement": {"size": 5},
    "bands": {"size": 6},
    "test_square": {"size": 6},
    "blocks": {"size": 7},
    "chain": {"size": 7},
    "sums": {"size": 10},
}
CANDIDATES = 20


def first_use(puzzle: sb.Puzzle) -> int:
    """The number of the first step that takes the puzzle's hardest technique."""
    return 1 + [step.technique for step in sb.explain(puzzle)].index(puzzle.rating.technique)


levels = []
for technique, board in LESSONS.items():
    candidates = sb.generate_pack(CANDIDATES, technique=technique, seed="tutorial", **board)
    # Of those that come to it as early, the one with the lowest score has least else to do.
    levels.append(min(candidates, key=lambda puzzle: (first_use(puzzle), puzzle.rating.score)))
    print(f"{technique} comes at step {first_use(levels[-1])} of {sb.dumps(levels[-1])}")
Path("tutorial.json").write_text(sb.dumps(levels, "json", steps=True))
