"""Splits puzzles into a training set and a test set that share no answer."""

import itertools
from collections import Counter
from collections.abc import Iterable
from typing import TypeVar

import numpy as np

from .._support.arguments import positive_number
from .._support.deadline import Deadline
from .._support.seeds import Seed, checked_seed, digest
from .._support.words import counted
from ..board.grid import BoardLike, as_board
from ..board.symmetry import turned
from ..errors import InputError

_Item = TypeVar("_Item", bound=BoardLike)

_FEWEST_ANSWERS = 10
_SHARE_TOLERANCE = 0.25


def _answer_key(source: BoardLike, deadline: Deadline) -> str:
    """A key for a board's solution, which its rotations and reflections share."""
    from ..verify import solution_of  # OR-Tools is slow to load.

    stars = np.zeros((as_board(source).size,) * 2, bool)
    stars[tuple(zip(*solution_of(source, deadline), strict=True))] = True
    return min(turned(stars, turn).tobytes() for turn in range(8)).hex()


def split(
    puzzles: Iterable[_Item], test: float = 0.2, seed: Seed = 0, *, time_limit: float | None = None
) -> tuple[list[_Item], list[_Item]]:
    """Training and test puzzles that share no answer, not even rotated or reflected.

    Args:
        puzzles: Puzzles, or boards with one solution. Each side keeps their order.
        test: The share for the test set. It is met to within a quarter of itself, or one puzzle.
        seed: Any integer or string.
        time_limit: Seconds allowed for proving each board.

    Raises:
        InputError: The boards have too few different answers, as those under 7x7 may.

    >>> train, test = split(sb.generate_pack(50, size=8, seed=1), test=0.2, seed=1)
    >>> len(train), len(test)
    (40, 10)
    """
    if positive_number("test", test) >= 1:
        raise InputError(f"test is a share between 0 and 1, such as 0.2, not {test}")
    items, chosen = list(puzzles), checked_seed(seed)
    keys = [_answer_key(item, Deadline(time_limit)) for item in items]
    counts, wanted = Counter(keys), max(round(test * len(items)), 1)
    held: set[str] = set()
    missing = wanted
    for key in sorted(counts, key=lambda key: digest(chosen, key)):
        if counts[key] <= missing:
            held.add(key)
            missing -= counts[key]
    is_varied = len(counts) >= min(_FEWEST_ANSWERS, len(items) / 2)
    if not (
        is_varied and 0 < len(held) < len(counts) and missing <= max(_SHARE_TOLERANCE * wanted, 1)
    ):
        raise InputError(
            f"these {len(items)} puzzles have only {counted(len(counts), 'different answer')}, too "
            "few to keep the test set's apart: use more puzzles, or larger boards",
            code="impossible",
        )
    sides = [key in held for key in keys]
    train = [item for item, is_held in zip(items, sides, strict=True) if not is_held]
    return train, list(itertools.compress(items, sides))
