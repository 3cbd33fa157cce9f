"""Write tutorial.json: a small puzzle for each technique of the hints, in which it comes early."""

import json
from pathlib import Path

import starbattle as sb

# The game's hints never use `neighbours`, whose dots they take for granted, nor `sums`.
LESSONS = {
    "counting": {"size": 5, "given": 2},
    "confinement": {"size": 5},
    "placement": {"size": 5},
    "bands": {"size": 6},
    "test_square": {"size": 6},
    "blocks": {"size": 7},
    "chain": {"size": 7},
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
document = json.loads(sb.dumps(levels, "json", steps=True))
for level in document["puzzles"]:  # The game and walkthroughs call a puzzle by its label.
    level["label"] = level["technique"].replace("_", " ").capitalize()
Path("tutorial.json").write_text(json.dumps(document))
