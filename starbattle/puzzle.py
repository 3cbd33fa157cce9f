"""A board that has passed both checks."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, overload

from ._support.arguments import true_or_false
from ._support.json_values import pydantic_schema, pydantic_serializer
from ._support.seeds import Seed
from .board import Board
from .board.cells import Cell
from .rating import Rating
from .records import PlayerRecord, PuzzleRecord

#: The same options, seed and version give the same puzzle. The version rises with each release
#: that gives some request other puzzles.
GENERATOR_VERSION = 2
#: The random streams hash this constant and not the version, so that a new version changes only
#: the puzzles that it means to.
STREAM_SALT = 1


@dataclass(frozen=True)
class Puzzle:
    """A board that has passed both checks. Any function that takes a board takes a puzzle.

    Attributes:
        board: The `Board`.
        solution: Its only solution, as sorted (row, column) pairs.
        rating: Its `Rating`.
        seed: With `options`, it makes the puzzle again. None for someone else's board.
        generator: The version of the generator to which `seed` applies, or None likewise.
        options: The keywords for `generate_puzzle`, as plain JSON values. None if the generator
            did not make the puzzle, or if its record does not store them. `==` ignores it.
        replaces: The fingerprints of the puzzles that were rejected at its place in a pack. To
            exclude this puzzle is to exclude those too. `==` ignores it.
        label: What its owner calls it, such as a calendar's date, or None. `==` ignores it.

    >>> puzzle = sb.generate_puzzle(size=6)
    >>> puzzle == sb.generate_puzzle(**puzzle.options, seed=puzzle.seed)
    True
    """

    board: Board
    solution: tuple[Cell, ...]
    rating: Rating
    seed: Seed | None
    generator: int | None = GENERATOR_VERSION
    options: dict[str, Any] | None = field(default=None, compare=False, repr=False)
    replaces: tuple[str, ...] = field(default=(), compare=False, repr=False)
    label: str | None = field(default=None, compare=False, repr=False)

    @overload
    def to_dict(self, *, solution: Literal[True] = True) -> PuzzleRecord: ...
    @overload
    def to_dict(self, *, solution: Literal[False]) -> PlayerRecord: ...
    @overload
    def to_dict(self, *, solution: bool) -> PuzzleRecord | PlayerRecord: ...
    def to_dict(self, *, solution: bool = True) -> PuzzleRecord | PlayerRecord:
        """The puzzle's pack record, of plain JSON values. `from_dict` reads it back.

        Args:
            solution: False gives the form for a player. It has the regions and their colours, and
                neither the solution nor the seed, which would give the solution away.
        """
        from .formats.dicts import player_record, puzzle_record

        return puzzle_record(self) if true_or_false("solution", solution) else player_record(self)

    @staticmethod
    def from_dict(record: Mapping[str, Any]) -> "Puzzle":
        """The puzzle of a pack record. Its solution is checked, but not proved unique again.

        Args:
            record: What `to_dict` returned, or an entry of a pack or of a JSON document.

        Raises:
            InputError: It is no record, is damaged, or has a wrong solution.
        """
        from .formats.dicts import puzzle_from_dict

        return puzzle_from_dict(record)

    @classmethod
    def __get_pydantic_core_schema__(cls, source: object, handler: Any) -> Any:
        record = handler.generate_schema(PuzzleRecord)
        return pydantic_schema(Puzzle, Puzzle.from_dict, Puzzle.to_dict, record)

    @property
    def __pydantic_serializer__(self) -> Any:
        return pydantic_serializer(Puzzle.to_dict)

    def __str__(self) -> str:
        from .render.terminal import plain_picture

        return plain_picture(self)

    def _repr_svg_(self) -> str:
        return self.board._repr_svg_()
