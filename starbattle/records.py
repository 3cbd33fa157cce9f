"""The types of the plain JSON forms of a puzzle and a board. docs/apps.md describes them."""

from typing import Any, Literal, NotRequired

# Before Python 3.12, pydantic refuses the standard library's TypedDict.
from typing_extensions import TypedDict

from .choices import Difficulty, Technique


class BoardFields(TypedDict):
    """A board, as pydantic and FastAPI read and write it."""

    regions: list[list[int]]
    stars: NotRequired[int]
    given: NotRequired[list[list[int]]]


class _SharedKeys(TypedDict):
    format: int
    board: str
    difficulty: Difficulty | Literal["unrated"]
    technique: Technique | None
    rating_basis: str
    score: float | None
    label: NotRequired[str]


class PuzzleRecord(_SharedKeys):
    """A puzzle's pack record, as `Puzzle.to_dict()` returns it.

    >>> record: sb.PuzzleRecord = sb.generate_puzzle(size=6).to_dict()
    >>> len(record["solution"])
    6
    """

    solution: list[list[int]]
    seed: int | str | None
    generator: int | None
    options: NotRequired[dict[str, Any] | None]
    replaces: NotRequired[list[str]]


class PlayerRecord(_SharedKeys):
    """What a player may see of a puzzle, as `Puzzle.to_dict(solution=False)` returns it.

    >>> shown: sb.PlayerRecord = sb.generate_puzzle(size=6).to_dict(solution=False)
    >>> len(shown["regions"]), "solution" in shown
    (6, False)
    """

    id: str
    size: int
    stars: int
    regions: list[list[int]]
    colours: list[str]
    colour_names: list[str]
    given: NotRequired[list[list[int]]]
