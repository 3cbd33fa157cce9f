"""What to generate: the options, checked and completed, and the boards that exist."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass

from .._support.arguments import one_of, whole_number
from .._support.words import counted
from ..board.grid import usual_stars
from ..board.rules import board_name, check_layout_exists
from ..errors import InputError
from ..techniques.catalogue import (
    BANDS,
    BLOCKS,
    CHAIN,
    CONFINEMENT,
    DIFFICULTIES,
    PLACEMENT,
    TECHNIQUES,
    difficulty_of,
    rungs_of,
)
from .shapes import Shapes, checked_shapes

SIZES = {
    1: range(4, 17),
    2: range(8, 14),
    3: range(12, 16),
    4: range(16, 19),
    5: range(20, 22),
    6: range(24, 26),
}
_USUAL_SIZE = {1: 8, 2: 10, 3: 14, 4: 17, 5: 21, 6: 25}
_DEFAULT_STARS = {"easy": 1, "medium": 1, "hard": 2, "expert": 2}
_EASY_SIZE = 6

# Rungs that no board of this size needs last. The tests list every 4x4 board to show it.
_ABSENT = {(4, 1): {BANDS, BLOCKS, CHAIN}}


@dataclass(frozen=True)
class Recipe:
    """Everything but the seed that decides a puzzle."""

    size: int
    stars: int
    difficulty: str
    technique: str | None = None
    shapes: Shapes = ()

    @property
    def rungs(self) -> range:
        """The rungs that may be the puzzle's hardest."""
        if self.technique is None:
            return rungs_of(self.difficulty, self.stars)
        return range(TECHNIQUES.index(self.technique), TECHNIQUES.index(self.technique) + 1)

    def __str__(self) -> str:
        return f"{self.technique or self.difficulty} {board_name(self.size, self.stars)}"


def hardest_rungs(size: int, stars: int) -> list[int]:
    """The rungs that can be the hardest in a generated puzzle."""
    # No region is small enough for counting to begin a solve, nor, with more stars, confinement.
    easiest = CONFINEMENT if stars == 1 else PLACEMENT
    return [r for r in range(easiest, CHAIN + 1) if r not in _ABSENT.get((size, stars), ())]


def difficulties(size: int, stars: int) -> list[str]:
    return list(dict.fromkeys(difficulty_of(rung, stars) for rung in hardest_rungs(size, stars)))


def region_limits(size: int, stars: int) -> tuple[int, int]:
    """The fewest and the most cells in a generated region."""
    return 2 * stars, size * size * 2 // 5 if stars == 1 else size * 12 // 5


def check_board(size: int, stars: int) -> None:
    if size not in SIZES.get(stars, ()):
        check_layout_exists(size, stars)
        fitting = " or ".join(str(count) for count, sizes in SIZES.items() if size in sizes)
        table = "; ".join(f"{counted(k, 'star')} {s[0]}-{s[-1]}" for k, s in SIZES.items())
        cure = f"at this size, set stars to {fitting}" if fitting else f"the sizes are {table}"
        raise InputError(f"{board_name(size, stars)} is not a supported board: {cure}")


def make_recipe(
    size: int | None = None,
    stars: int | None = None,
    difficulty: str | None = None,
    technique: str | None = None,
    shapes: Iterable[Iterable[Collection[int]]] | None = None,
) -> Recipe:
    """Check the options and fill in the defaults."""
    difficulty = None if difficulty is None else one_of("difficulty", difficulty, DIFFICULTIES)
    rung = (
        None if technique is None else TECHNIQUES.index(one_of("technique", technique, TECHNIQUES))
    )
    size, stars = _board_for(size, stars, difficulty, rung)
    check_board(size, stars)
    if rung is None:
        difficulty = difficulty or "medium"
        _check_offered(difficulty, difficulties(size, stars), size, stars)
    else:
        technique = TECHNIQUES[rung]
        _check_offered(technique, [TECHNIQUES[r] for r in hardest_rungs(size, stars)], size, stars)
        implied = difficulty_of(rung, stars)
        if difficulty not in (None, implied):
            raise InputError(
                f"with {counted(stars, 'star')}, {technique} makes a puzzle {implied}, "
                f"not {difficulty}: give only the technique or only the difficulty"
            )
        difficulty = implied
    drawn = (
        () if shapes is None else checked_shapes(shapes, size, stars, region_limits(size, stars))
    )
    return Recipe(size, stars, difficulty, technique, drawn)


def _board_for(
    size: int | None, stars: int | None, difficulty: str | None, rung: int | None
) -> tuple[int, int]:
    stars = None if stars is None else whole_number("stars", stars, 1, max(SIZES))
    if size is not None:
        size = whole_number("size", size, 1)
        return size, stars or usual_stars(size)
    if difficulty is None and rung is not None:
        difficulty = {CONFINEMENT: "easy", PLACEMENT: "medium"}.get(rung, "hard")
    stars = stars or _DEFAULT_STARS[difficulty or "medium"]
    return _EASY_SIZE if (stars, difficulty) == (1, "easy") else _USUAL_SIZE[stars], stars


def _check_offered(wanted: str, offered: list[str], size: int, stars: int) -> None:
    if wanted not in offered:
        raise InputError(
            f"there is no {wanted} puzzle for {board_name(size, stars)}: "
            f"this board offers {', '.join(offered)}"
        )
