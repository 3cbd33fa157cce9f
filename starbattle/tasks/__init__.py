"""Star Battle as a task for a language model: a prompt, a grader and a fair split."""

import itertools
from collections import Counter
from collections.abc import Iterable
from typing import TypeVar

import numpy as np

from .._support.arguments import positive_number
from .._support.deadline import Deadline
from .._support.seeds import Seed, checked_seed, digest
from .._support.words import counted
from ..board.cells import cell_name
from ..board.grid import FREE_LABEL, VOID_LABEL, BoardLike, as_board, letter_rows
from ..board.rules import check_answer
from ..board.symmetry import turned
from ..errors import InputError
from ..language import catalogue_of
from ..language.messages import rules_of
from .replies import final_answer

__all__ = ["grade", "prompt", "split"]

_Item = TypeVar("_Item", bound=BoardLike)

_FEWEST_ANSWERS = 10
_SHARE_TOLERANCE = 0.25


def prompt(board: BoardLike) -> str:
    """The rules, the board and the form of the answer, as text for a model.

    Args:
        board: A board or a puzzle.

    Raises:
        InputError: It is neither.

    >>> print(prompt(sb.loads("4x1.AABBABBCABCCDDDD")).splitlines()[4])
    A A B B
    """
    plain = as_board(board)
    size, rows = plain.size, "\n".join(map(" ".join, letter_rows(plain)))
    rules = catalogue_of().text(rules_of(plain))
    key = "Each character is a cell, and cells with the same character form a region."
    if plain.shapeless:
        key = (
            f"Each character is a cell. One marked {FREE_LABEL} is open, and {VOID_LABEL} is black."
        )
    else:
        key += f" A cell marked {VOID_LABEL} is in no region and holds no star." * (
            VOID_LABEL in rows
        )
        key += f" Cells marked {FREE_LABEL} are free, and no region." * (FREE_LABEL in rows)
    if plain.given:
        key += (
            f" The given stars, which count among yours: {', '.join(map(cell_name, plain.given))}."
        )
    return (
        f"Solve this {size}x{size} Star Battle puzzle. {rules}\n\n{key}\n\n{rows}\n\n"
        "Name a cell by its row and column, counted from 1 at the top left: r2c3 is in row 2, "
        f"column 3. End your reply with all {size * plain.stars} stars, separated by commas, "
        "between <answer> and </answer>."
    )


def grade(board: BoardLike, reply: object) -> float:
    """1.0 if the final answer in a reply obeys the rules, and else 0.0.

    It never raises, whatever the reply, never evaluates it, and takes linear time.

    Args:
        board: A board or a puzzle.
        reply: The model's whole text. See docs/tasks.md for the forms that are read.

    >>> board = sb.loads("4x1.AABBABBCABCCDDDD")
    >>> grade(board, "r1c1 fails. So the stars are (1, 3), (2, 1), (3, 4) and (4, 2).")
    1.0
    """
    plain = as_board(board)
    total = plain.size * plain.stars
    cells = final_answer(reply, plain.size, total, plain.given) if isinstance(reply, str) else []
    cells += [cell for cell in plain.given if cells and cell not in cells]
    is_on_board = all(min(cell) >= 0 and max(cell) < plain.size for cell in cells)
    return float(len(cells) == total and is_on_board and not check_answer(plain, cells))


def _answer_key(source: BoardLike, deadline: Deadline) -> str:
    """The same for an answer and for its rotations and reflections."""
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
