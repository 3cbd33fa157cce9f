"""The picture of a `sums` step: what is added, what is taken away, and what is left."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ..board.cells import Cell
from ..board.colours import INK, PAPER, WARNING, blended
from ..board.grid import Board
from ..board.units import Unit, unit_cells
from ..explanation.step import Term, net_counts
from .scene import Label, Point, Polygons, Scene, Shape, Strokes, board_scene, box, lettered_cells

_MARGIN = 0.75
_BAR = 0.1


class Inks(NamedTuple):
    added: str
    taken: str

    def of(self, term: Term) -> str:
        return self.added if term.times > 0 else self.taken


_COLOURED, _GREY = Inks("#0b7a37", WARNING), Inks("#000000", "#777777")


def added_ink(colour: bool) -> str:
    """The colour of whatever a sum adds, which includes all its blocks."""
    return (_COLOURED if colour else _GREY).added


def _signed(term: Term) -> str:
    return f"{term.times:+}".replace("-", "\u2212")


def _on_line(term: Term, along: float) -> Point:
    across = (term.index or 0) + 0.5
    return (along, across) if term.kind == "row" else (across, along)


def sum_scene(
    board: Board,
    terms: Sequence[Term],
    clutter: Mapping[Cell, int],
    *,
    wall: float,
    grid: float | None,
    colour: bool,
) -> Scene:
    """Regions are tinted and lines are barred, each with its sign. Cells show their net count."""
    scene = board_scene(board, wall=wall, grid=grid, colour=False, labelled=True, clutter=clutter)
    lettered = lettered_cells(board, True, clutter)
    inks, size, members = _COLOURED if colour else _GREY, board.size, unit_cells(board)
    scene.end = size + _MARGIN
    tints: list[Shape] = []
    bars: list[Shape] = []
    for term in terms:
        ink = inks.of(term)
        if term.kind in ("region", "free"):
            cells = members[Unit(term.kind, term.index or 0)]
            tints.append(
                Polygons([box(c, r, c + 1, r + 1) for r, c in cells], blended(ink, PAPER, 0.8))
            )
            row, column = next((cell for cell in cells if cell in lettered), cells[0])
            scene.shapes.append(Label((column + 0.66, row + 0.23), _signed(term), ink, 0.3))
        elif term.index is not None:
            start, end, sign = (_on_line(term, along) for along in (0, size, size + _MARGIN / 2))
            bars.append(Strokes([[start, end]], blended(ink, PAPER, 0.5), _BAR))
            scene.shapes.append(Label(sign, _signed(term), ink, 0.34))
        elif term.times > 1:
            row, column = (max(axis) for axis in zip(*term.cells, strict=True))
            times = f"\u00d7{term.times}"
            scene.shapes.append(Label((column + 0.68, row + 0.76), times, ink, 0.22))
    scene.shapes[:0] = [*tints, *bars]
    for (row, column), count in net_counts(terms).items():
        if count:
            scene.shapes.append(Label((column + 0.24, row + 0.74), str(count), INK, 0.32))
    return scene
