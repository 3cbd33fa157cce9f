"""Make disjoint training and test sets, fit a toy model, and score it with check_answer."""

import itertools

import numpy as np

import starbattle as sb

SIZE = 5
LAYOUTS = [
    list(enumerate(columns))
    for columns in itertools.permutations(range(SIZE))
    if all(abs(a - b) > 1 for a, b in itertools.pairwise(columns))
]


def areas(board: sb.Board) -> np.ndarray:
    """The size of each cell's region."""
    return np.bincount(board.regions.ravel())[board.regions]


train = list(sb.generate_pack(300, size=SIZE, seed="train"))
test = list(sb.generate_pack(100, size=SIZE, seed="test", exclude=train))

# The model: how often a cell holds a star, given only the size of its region.
starred, seen = np.ones(SIZE * SIZE), np.full(SIZE * SIZE, 2.0)
for puzzle in train:
    np.add.at(seen, areas(puzzle.board), 1)
    np.add.at(starred, [areas(puzzle.board)[cell] for cell in puzzle.solution], 1)


def guess(board: sb.Board) -> list[tuple[int, int]]:
    odds = (starred / seen)[areas(board)]
    return max(LAYOUTS, key=lambda layout: np.prod([odds[cell] for cell in layout]))


solved = sum(not sb.check_answer(puzzle, guess(puzzle.board)) for puzzle in test)
print(f"the model solved {solved} of {len(test)} unseen puzzles")
