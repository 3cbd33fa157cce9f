"""Scenes as PNG, drawn with Pillow."""

import io
import itertools
import math

from PIL import Image, ImageDraw, ImageFont, PngImagePlugin

from ..board.colours import PAPER
from ..errors import InputError
from ..output.signatures import PNG_MARK
from .fonts import REGULAR_FONT
from .scene import BASELINE_DROP, Label, Point, Polygons, Scene, Shape, Strokes

MAX_PIXELS = 10_000
_SMOOTHING = 4


def scene_png(scene: Scene, cell: float) -> bytes:
    """Paint a scene at `cell` pixels to a cell."""
    pixels = max(round(scene.extent * cell), 1)
    if pixels > MAX_PIXELS:
        raise InputError(
            f"a PNG can be {MAX_PIXELS:,} pixels wide, not {pixels:,}: reduce cell",
            code="too_large",
        )
    smoothing = min(_SMOOTHING, MAX_PIXELS // pixels)
    height = round(pixels * scene.height / scene.extent)
    image = Image.new("RGB", (pixels * smoothing, height * smoothing), PAPER)
    corner = scene.start, scene.top
    for shape in scene.shapes:
        _paint(ImageDraw.Draw(image), shape, corner, image.width / scene.extent)
    output, mark = io.BytesIO(), PngImagePlugin.PngInfo()
    mark.add_text(*PNG_MARK)
    image.reduce(smoothing).save(output, "PNG", pnginfo=mark)
    return output.getvalue()


def _paint_stroke(
    draw: ImageDraw.ImageDraw, ends: list[Point], shape: Strokes, width: float
) -> None:
    (left, top), (right, bottom) = sorted(ends)
    if shape.dashed:
        dashes = max(round(math.dist(*ends) / (6 * width)), 1)
        points = [
            (left + (right - left) * n / (2 * dashes), top + (bottom - top) * n / (2 * dashes))
            for n in range(2 * dashes)
        ]
        for dash in zip(points[::2], points[1::2], strict=True):
            draw.line(dash, shape.colour, round(width))
    elif left != right and top != bottom:
        draw.line(ends, shape.colour, round(width))
    else:  # With square ends, so that walls meet cleanly.
        half = width / 2
        draw.rectangle([left - half, top - half, right + half, bottom + half], shape.colour)


def _paint(draw: ImageDraw.ImageDraw, shape: Shape, corner: Point, scale: float) -> None:
    def at(point: Point, shift: float = 0) -> Point:
        return (point[0] + shift - corner[0]) * scale, (point[1] + shift - corner[1]) * scale

    if isinstance(shape, Polygons):
        for path in shape.paths:
            draw.polygon([at(point) for point in path], shape.colour)
    elif isinstance(shape, Strokes):
        for path in shape.paths:
            for ends in itertools.pairwise(path):
                _paint_stroke(draw, list(map(at, ends)), shape, shape.width * scale)
    elif isinstance(shape, Label):
        font = ImageFont.truetype(REGULAR_FONT, max(shape.height * scale, 1))
        baseline = shape.centre[0], shape.centre[1] + BASELINE_DROP * shape.height
        draw.text(at(baseline), shape.text, shape.colour, font, anchor="ms")
    else:
        for point in shape.centres:
            draw.ellipse([at(point, -shape.radius), at(point, shape.radius)], shape.colour)
