"""The boards that the generator offers, and what each can be asked for."""

from collections.abc import Sequence
from typing import NamedTuple, cast

from .._support.words import counted
from ..argument_names import argument
from ..board.rules import board_name, check_layout_exists
from ..choices import Difficulty
from ..errors import InputError
from ..techniques.catalogue import BANDS, BLOCKS, CHAIN, CONFINEMENT, PLACEMENT, SUMS, difficulty_of

#: The sizes on offer for each star count.
SIZES = {
    1: range(4, 21),
    2: range(8, 17),
    3: range(12, 17),
    4: range(16, 21),
    5: range(20, 25),
    6: range(24, 26),
}
_EXTREME_FROM = 10
# By size and stars, rungs that are never the hardest. The tests list every 4x4 board to show it.
_ABSENT = {(4, 1): {BANDS, BLOCKS, CHAIN}}


def hardest_rungs(size: int, stars: int) -> list[int]:
    """The rungs that can be the hardest in a generated puzzle."""
    # Generated regions are too large for `counting` to begin a solve. With two stars or more,
    # they are too large for `confinement` to begin one as well.
    easiest = CONFINEMENT if stars == 1 else PLACEMENT
    hardest = SUMS if stars > 1 and size >= _EXTREME_FROM else CHAIN
    return [r for r in range(easiest, hardest + 1) if r not in _ABSENT.get((size, stars), ())]


def difficulties_of(rungs: Sequence[int], stars: int) -> tuple[str, ...]:
    return tuple(dict.fromkeys(difficulty_of(rung, stars) for rung in rungs))


def difficulties(size: int, stars: int) -> tuple[str, ...]:
    return difficulties_of(hardest_rungs(size, stars), stars)


class Offer(NamedTuple):
    """A request that `generate_puzzle` accepts."""

    size: int
    stars: int
    difficulty: Difficulty


def offered() -> list[Offer]:
    """List each `(size, stars, difficulty)` that can be asked for with no other option.

    The list is in order of size, then stars, then difficulty, as a menu would show it. Each entry
    is a named tuple. It raises nothing.

    >>> [each.difficulty for each in sb.offered() if each.size == 4]
    ['easy', 'medium', 'hard']
    """
    boards = sorted((size, stars) for stars, sizes in SIZES.items() for size in sizes)
    return [
        Offer(size, stars, cast(Difficulty, difficulty))
        for size, stars in boards
        for difficulty in difficulties(size, stars)
    ]


def region_limits(size: int, stars: int) -> tuple[int, int]:
    """The fewest and the most cells in a generated region."""
    return 2 * stars, size * size * 2 // 5 if stars == 1 else size * 12 // 5


def easy_score(size: int, stars: int) -> float:
    """The typical score of an easy puzzle, from a formula fitted to measured medians."""
    return float(round(1.25 * size**1.5 * stars**0.75))


def check_board(size: int, stars: int) -> None:
    if size not in SIZES.get(stars, ()):
        check_layout_exists(size, stars)
        fitting = " or ".join(str(count) for count, sizes in SIZES.items() if size in sizes)
        table = "; ".join(f"{counted(k, 'star')} {s[0]}-{s[-1]}" for k, s in SIZES.items())
        cure = (
            f"at this size, set {argument('stars')} to {fitting}"
            if fitting
            else f"the sizes are {table}"
        )
        raise InputError(
            f"{board_name(size, stars)} is not a supported board: {cure}", code="unsupported"
        )


def check_offered(wanted: str, offered: Sequence[str], size: int, stars: int) -> None:
    """Refuse a difficulty or a technique that is not among those that a board offers."""
    if wanted not in offered:
        reason = (
            f"there is no {wanted} puzzle for {board_name(size, stars)}: "
            f"this board offers {', '.join(offered)}"
        )
        if wanted in ("counting", "neighbours"):
            reason += f"; for {wanted}, ask for some given stars as well"
        raise InputError(reason, code="unsupported")


def without_dominoes(size: int, fewest: int) -> int:
    """Raise a region's fewest cells to three, on a board that is large enough.

    Without this, a maze or a compact board would have many regions of two cells.
    """
    return max(fewest, 3) if size >= 8 else fewest
