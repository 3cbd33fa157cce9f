"""Vets the boards that go into a book or a game."""

from collections.abc import Iterable, Iterator

from .board.grid import BoardLike, as_board
from .board.symmetry import fingerprint
from .errors import InputError
from .puzzle import Puzzle, imported_puzzle


def proved_puzzles(boards: Iterable[BoardLike], most: int, product: str) -> Iterator[Puzzle]:
    """Prove and rate each board afresh. One without exactly one solution is refused by number."""
    if not isinstance(boards, Iterable) or isinstance(boards, str):
        raise InputError(f"a {product} takes a list of puzzles or boards: read a file with load")
    too_many = InputError(f"a {product} holds at most {most:,} puzzles: split them into volumes")
    if isinstance(boards, list) and len(boards) > most:
        raise too_many
    number = 0
    for number, source in enumerate(boards, 1):
        if number > most:
            raise too_many
        try:
            yield imported_puzzle(as_board(source))
        except InputError as error:
            raise InputError(f"puzzle {number}: {error}") from None
    if not number:
        raise InputError(f"a {product} needs at least one puzzle")


def repeats(puzzles: Iterable[Puzzle]) -> Iterator[str]:
    first: dict[int, int] = {}
    for number, puzzle in enumerate(puzzles, 1):
        if (earlier := first.setdefault(fingerprint(puzzle.board), number)) != number:
            yield f"puzzle {number} of the input repeats puzzle {earlier}"
