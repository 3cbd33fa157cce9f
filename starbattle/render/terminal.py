"""Boards as text: thick region borders in any console, and soft colours where there are any."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol, runtime_checkable

from .._support.seeds import Seed
from .._support.words import printable
from ..board.cells import Cell
from ..board.colours import cell_fills
from ..board.grid import FREE, FREE_LABEL, VOID, BoardLike, as_board, shown_letters
from ..board.units import region_cells, split_regions
from ..language import catalogue_of
from ..language.messages import rules_of

_OUTSIDE = -3


class Glyphs(NamedTuple):
    #: Indexed by the walls that meet: 1 up, 2 right, 4 down, 8 left.
    junctions: str
    across: str
    down: str
    star: str
    empty: str
    void: str


UNICODE = Glyphs(" ╹╺┗╻┃┏┣╸┛━┻┓┫┳╋", "━", "┃", "★", "·", "▒")
ASCII = Glyphs(" ++++|++++-+++++", "-", "|", "*", ".", "#")


class Piece(NamedTuple):
    text: str
    background: str | None


@dataclass(frozen=True)
class Drawing:
    """A board with marks. `flagged` cells are drawn in brackets."""

    source: BoardLike
    stars: Collection[Cell] = ()
    flagged: Collection[Cell] = ()
    #: Whether to number the lines, and to show every region's letter.
    labelled: bool = False
    #: For a position, where a cell with no mark is blank. Their letters stand beside the marks.
    marks: Mapping[Cell, str] | None = None
    fills: Sequence[str] = ()

    def rows(self, glyphs: Glyphs) -> Iterator[list[Piece]]:
        board = as_board(self.source)
        size, fills = board.size, cell_fills(board, self.fills)
        # A border of outside cells, reached by index -1 and by index `size`.
        grid = [[*row, _OUTSIDE] for row in board.regions.tolist()] + [[_OUTSIDE] * (size + 1)]
        split = {unit.number for unit in split_regions(board)}
        lettered = range(size) if self.labelled else split

        busy = {*self.flagged, *board.given}
        firsts = {min(cells, key=busy.__contains__) for cells in region_cells(board)}

        def fill(*regions: int) -> str | None:
            return next((fills[region] for region in regions if region != _OUTSIDE), None)

        if self.labelled:
            yield [Piece("   " + "".join(f"{n:3} " for n in range(1, size + 1)).rstrip(), None)]
        for row in range(size + 1):
            edge = [Piece("   " * self.labelled, None)]
            cells = [Piece(f"{row + 1:2} " * self.labelled, None)]
            for column in range(size + 1):
                here, left = grid[row][column], grid[row][column - 1]
                above, corner = grid[row - 1][column], grid[row - 1][column - 1]
                walls = (corner != above, above != here, left != here, corner != left)
                junction = glyphs.junctions[sum(wall << n for n, wall in enumerate(walls))]
                edge.append(Piece(junction, fill(here, left, above, corner)))
                cells.append(Piece(glyphs.down if left != here else " ", fill(here, left)))
                if column < size:
                    edge.append(
                        Piece((glyphs.across if above != here else " ") * 3, fill(here, above))
                    )
                    has_letter = here in lettered and (
                        self.marks is None or (row, column) in firsts
                    )
                    mark = self._mark((row, column), here, has_letter, glyphs)
                    cells.append(Piece(mark, fill(here)))
            yield from (edge, cells) if row < size else (edge,)

    def _mark(self, cell: Cell, region: int, lettered: bool, glyphs: Glyphs) -> str:
        if region == VOID:
            return glyphs.void * 3
        if cell in as_board(self.source).given:
            return f"({glyphs.star})"
        letter = shown_letters(self.source)[region] if lettered else ""
        if self.marks is not None:
            mark = glyphs.star if cell in self.stars else self.marks.get(cell, " ")
            return f"[{mark}]" if cell in self.flagged else f"{letter or ' '}{mark} "
        empty = FREE_LABEL if region == FREE else glyphs.empty
        mark = glyphs.star if cell in self.stars else letter or empty
        if cell in self.flagged:
            return f"[{mark}]"
        return f"{letter or ' '}{mark} " if cell in self.stars else f" {mark} "


@runtime_checkable
class _Rated(Protocol):
    """What a caption needs of a `Puzzle`. Importing that class would import the solver too."""

    rating: object
    seed: Seed | None
    label: str | None


def caption(source: BoardLike) -> list[str]:
    lines = [catalogue_of().text(rules_of(as_board(source)))]
    if isinstance(source, _Rated):
        lines.append(f"Rating: {source.rating}")
        lines += [] if source.seed is None else [f"Seed: {printable(source.seed)}"]
        lines += [f"Label: {printable(source.label)}"] if source.label else []
    return lines


def plain_picture(source: BoardLike, stars: Collection[Cell] = ()) -> str:
    """What `print` shows. It is ASCII, so that it prints anywhere."""
    rows = ("".join(piece.text for piece in row) for row in Drawing(source, stars).rows(ASCII))
    return "\n".join([*rows, *caption(source)])
