"""Benchmark a model: split puzzles so that no answer leaks, prompt it, and grade its replies."""

import starbattle as sb
from starbattle import tasks

train, test = tasks.split(sb.generate_pack(300, size=7, seed=1), test=0.2, seed=1)


def model(prompt: str) -> str:
    """Call your own model here. This one has only memorised the answers of its training set."""
    board = sb.loads(prompt.split("\n\n")[2], stars=1)
    for known in train:
        if not sb.check_answer(board, known.solution):
            return f"<answer>{[(row + 1, column + 1) for row, column in known.solution]}</answer>"
    return "I do not know."


for name, puzzles in (("training", train), ("test", test)):
    solved = sum(tasks.grade(puzzle, model(tasks.prompt(puzzle))) for puzzle in puzzles)
    print(f"it solved {solved:.0f} of {len(puzzles)} {name} puzzles")
