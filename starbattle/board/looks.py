"""What can be seen of a board's design: its symmetry, its walls and its regions' sizes."""

from collections.abc import Collection, Iterable

from .cells import Cell
from .grid import Board
from .symmetry import turned, turned_places
from .walls import walls_round

#: Each symmetry as one of the turns of `turned`.
SYMMETRY_TURNS = {"half-turn": 3, "quarter-turn": 5, "diagonal": 4}


def has_symmetry(board: Board, symmetry: str) -> bool:
    return Board(turned(board.regions, SYMMETRY_TURNS[symmetry]), board.stars) == board


def wall_count(board: Board) -> int:
    return sum(map(sum, walls_round(board)))


def holds_a_block(cells: Collection[Cell]) -> bool:
    """Whether some 2x2 block lies wholly in these cells."""
    held = set(cells)
    return any({(r, c + 1), (r + 1, c), (r + 1, c + 1)} <= held for r, c in held)


def images(cells: Iterable[Cell], size: int, symmetry: str) -> tuple[Cell, ...]:
    """Where a symmetry takes some cells, sorted."""
    places = turned_places(size, SYMMETRY_TURNS[symmetry])
    return tuple(sorted(divmod(int(places[cell]), size) for cell in cells))
