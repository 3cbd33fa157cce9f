"""Scenes as SVG, drawn with the standard library alone."""

import re
from collections.abc import Iterable
from html import escape

from .._support.words import counted
from ..board import Board
from ..board.cells import cell_name
from ..board.colours import PAPER
from ..board.grid import letter_rows
from .scene import BASELINE_DROP, Discs, Label, Path, Polygons, Scene, Shape

#: A cell's size in pixels, in a picture that an object draws of itself for a notebook.
NOTEBOOK_CELL = 48

_NOT_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


class Svg(str):
    """SVG text, which a notebook shows as a picture."""

    def _repr_svg_(self) -> str:
        return str(self)


def description(board: Board) -> str:
    name = f"{board.size}x{board.size} Star Battle, {counted(board.stars, 'star')}"
    given = f"; given {' '.join(map(cell_name, board.given))}" * bool(board.given)
    return f"{name}: {' '.join(letter_rows(board))}{given}"


def scene_svg(scene: Scene, cell: float, described: str, unit: str = "") -> Svg:
    """The scene as SVG. `cell` is a cell's width in `unit`, such as "pt", or else in pixels."""
    start, extent = _number(scene.start * cell), _number(scene.extent * cell)
    top, height = _number(scene.top * cell), _number(scene.height * cell)
    return Svg(
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{extent}{unit}" '
        f'height="{height}{unit}" '
        f'viewBox="{start} {top} {extent} {height}" role="img" text-anchor="middle" '
        f'font-family="Verdana, DejaVu Sans, sans-serif"><desc>{_text(described)}</desc>\n'
        f'<rect x="{start}" y="{top}" width="{extent}" height="{height}" fill="{PAPER}"/>\n'
        + "".join(_element(shape, cell) + "\n" for shape in scene.shapes if shape[0])
        + "</svg>\n"
    )


def _text(text: str) -> str:
    """Text for an element. XML has no way to hold most control codes, so they are spelt out."""
    return escape(_NOT_XML.sub(lambda code: ascii(code[0])[1:-1], text))


def _number(value: float) -> str:
    return f"{round(value, 2):g}"


def path_data(paths: Iterable[Path], cell: float = 1) -> str:
    return "".join(
        "M"
        + " ".join(f"{_number(x * cell)},{_number(y * cell)}" for x, y in path)
        + ("z" if path[0] == path[-1] else "")
        for path in paths
    )


def _element(shape: Shape, cell: float) -> str:
    if isinstance(shape, Polygons):
        return f'<path d="{path_data(shape.paths, cell)}" fill="{shape.colour}"/>'
    if isinstance(shape, Label):
        x, y = shape.centre[0] * cell, (shape.centre[1] + BASELINE_DROP * shape.height) * cell
        return (
            f'<text x="{_number(x)}" y="{_number(y)}" font-size="{_number(shape.height * cell)}" '
            f'fill="{shape.colour}">{_text(shape.text)}</text>'
        )
    if isinstance(shape, Discs):  # A round-capped line of no length is a disc.
        data = path_data([[point, point] for point in shape.centres], cell)
        width, style = 2 * shape.radius, 'stroke-linecap="round"'
    else:
        data, width = path_data(shape.paths, cell), shape.width
        dashes = f'stroke-dasharray="{_number(3 * width * cell)}"'
        style = dashes if shape.dashed else 'stroke-linecap="square"'
    return (
        f'<path d="{data}" fill="none" stroke="{shape.colour}" '
        f'stroke-width="{_number(width * cell)}" {style}/>'
    )
