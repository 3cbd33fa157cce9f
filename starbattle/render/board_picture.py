"""The plain picture of a board, with any marks and any solution, for every image format."""

from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from .._support.arguments import positive_number
from ..argument_names import argument
from ..board.cells import Cell, cell_name
from ..board.colours import BLACK, INK, WARNING, theme_colours
from ..board.grid import VOID, Board
from ..board.units import regions_at
from ..errors import InputError
from .labels import shown_label, text_width
from .scene import Label, Scene, board_scene, mono_scene
from .svg import NOTEBOOK_CELL, Svg, description, scene_svg

MAX_CELL = 1000
_MONO_WARNING = "#999999"
#: The usual height of a label and the least, as parts of the picture's width.
_LABEL_HEIGHT, _LEAST_LABEL_HEIGHT = 0.055, 0.03


def check_cell_and_line(cell: float, line: float) -> None:
    if positive_number("cell", cell) > MAX_CELL or positive_number("line", line) > cell / 2:
        raise InputError(f"cell can be at most {MAX_CELL}, and line at most half of cell")


class BoardPicture(NamedTuple):
    board: Board
    #: A cell's size and a region border's weight, in pixels.
    cell: float = NOTEBOOK_CELL
    line: float = 3
    #: A player's marks.
    stars: Sequence[Cell] = ()
    dots: Sequence[Cell] = ()
    solution: Sequence[Cell] = ()
    label: str | None = None
    mono: bool = False
    #: The regions that share one colour.
    theme: Collection[int] = ()

    def with_theme(self, cells: Iterable[Collection[int]]) -> "BoardPicture":
        """The same picture, in which the regions of these cells share one colour."""
        if (theme := regions_at("theme", cells, self.board)) and self.mono:
            raise InputError(
                f"{argument('theme')} needs colour: drop it, or {argument('mono')}",
                code="conflicting_options",
            )
        return self._replace(theme=theme)

    def scene(self) -> Scene:
        board, solution = self.board, set(self.solution)
        wall, fills = self.line / self.cell, theme_colours(board, self.theme) if self.theme else ()
        scene = mono_scene(board, wall) if self.mono else board_scene(board, wall=wall, fills=fills)
        ink, wrong = (BLACK, _MONO_WARNING) if self.mono else (INK, WARNING)
        # A star on a void is wrong even with no solution to judge it, and black would not show.
        wrong_stars = {
            cell
            for cell in self.stars
            if board.regions[cell] == VOID or (solution and cell not in solution)
        }
        right_stars = self.solution or [cell for cell in self.stars if cell not in wrong_stars]
        scene.add_stars(right_stars, ink)
        scene.add_stars(sorted(wrong_stars), wrong)
        scene.add_dots([cell for cell in self.dots if cell not in solution], ink)
        scene.add_dots([cell for cell in self.dots if cell in solution], wrong, 0.1)
        if self.label:
            _add_label(scene, self.label, ink)
        return scene

    def description(self) -> str:
        """The board and the player's marks as text, for someone who cannot see the picture."""
        placed = [cell for cell in self.stars if cell not in self.board.given]
        marks = (
            f"; {name} {' '.join(map(cell_name, cells))}"
            for name, cells in (("stars", placed), ("dots", self.dots))
            if cells
        )
        return description(self.board) + "".join(marks)

    def svg(self) -> Svg:
        return scene_svg(self.scene(), self.cell, self.description())


def _add_label(scene: Scene, label: str, colour: str) -> None:
    """Set a label above the board. A long one shrinks before it is cut."""
    text = shown_label(label, lambda text: text_width(text) * _LEAST_LABEL_HEIGHT <= 1)
    height = scene.extent / max(text_width(text), 1 / _LABEL_HEIGHT)
    scene.above = 1.8 * _LABEL_HEIGHT * scene.extent
    middle = scene.start + scene.extent / 2, scene.start - scene.above / 2
    scene.shapes.append(Label(middle, text, colour, height))
