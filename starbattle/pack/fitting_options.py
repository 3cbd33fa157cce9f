"""The options for a puzzle that is to take another's place in a pack."""

import itertools
import math
from collections.abc import Callable, Sequence
from typing import Any

from ..board.grid import VOID, Board
from ..board.looks import has_symmetry, holds_a_block, sea_of
from ..board.units import region_cells
from ..construct.constraints.score import SCORE
from ..puzzle import Puzzle
from ..techniques.catalogue import ALL_DIFFICULTIES

#: A smaller board often looks like a maze or like islands by chance, so its style is not copied.
_SMALLEST_WITH_A_STYLE = 7
#: A shorter pack is often in order by chance, so it does not count as sorted.
_SHORTEST_SORTED = 6


def fitting_options(puzzles: Sequence[Puzzle], place: int) -> dict[str, Any]:
    """The old puzzle's options and difficulty, with scores that keep the pack in order.

    At an end of the pack, the old puzzle's own score stands in for the missing neighbour's. So the
    volumes before and after this one stay in order too.
    """
    old = puzzles[place]
    options = dict(old.options or _options_shown_by(old.board))
    if old.rating.difficulty in ALL_DIFFICULTIES:
        options["difficulty"] = old.rating.difficulty
    before, after = puzzles[max(place - 1, 0)], puzzles[min(place + 1, len(puzzles) - 1)]
    # A level of a campaign has a score among its options, and so is known to be part of an order.
    if "score" not in options and not _is_sorted(puzzles, _score):
        if not _is_sorted(puzzles, lambda puzzle: puzzle.rating):
            return options
        options["technique"] = old.rating.technique  # Ratings go by technique before score.
    low, high = SCORE.check("score", options.get("score", (0, math.inf)))
    if _score(before) <= _score(old):
        low = max(low, _score(before))
    if _score(after) >= _score(old):
        high = min(high, _score(after))
    return {**options, "score": (min(low, high), high)}


def _score(puzzle: Puzzle) -> float:
    return round(puzzle.rating.score or 0, 1)  # pandas may have altered the last digit.


def _is_sorted(puzzles: Sequence[Puzzle], key: Callable[[Puzzle], Any]) -> bool:
    pairs = itertools.pairwise(map(key, puzzles))
    return len(puzzles) >= _SHORTEST_SORTED and all(earlier <= later for earlier, later in pairs)


def _options_shown_by(board: Board) -> dict[str, Any]:
    """The kind and the design of a board whose record does not store its options."""
    symmetries = ("quarter-turn", "half-turn", "diagonal")
    options = {
        "size": board.size,
        "stars": board.stars,
        "shapeless": board.shapeless,
        "voids": 0 if board.shapeless else int((board.regions == VOID).sum()),
        "given": len(board.given),
        "symmetry": next((each for each in symmetries if has_symmetry(board, each)), None),
        "style": _style_of(board),
    }
    return {name: value for name, value in options.items() if value}


def _style_of(board: Board) -> str | None:
    if board.shapeless or board.size < _SMALLEST_WITH_A_STYLE:
        return None
    if not any(map(holds_a_block, region_cells(board))):
        return "maze"
    return None if sea_of(board) is None else "islands"
