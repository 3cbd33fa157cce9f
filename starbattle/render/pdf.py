"""Scenes as vector PDF, drawn with reportlab."""

import functools
import hashlib
import io
import logging
import unicodedata
from pathlib import Path
from typing import IO, Any, cast

from reportlab.lib.colors import HexColor
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

from ..errors import InputError
from .fonts import REGULAR_FONT
from .scene import BASELINE_DROP, Discs, Label, Point, Polygons, Scene, Shape

_SQUARE_CAP, _BUTT_CAP = 2, 0
_FILL, _STROKE = "f*", "S"

logger = logging.getLogger("starbattle")


@functools.cache
def font_name(path: Path) -> str:
    """Register a TrueType font for embedding."""
    try:
        name = "font-" + hashlib.sha256(path.read_bytes()).hexdigest()[:12]
        pdfmetrics.registerFont(TTFont(name, path))
    except Exception as error:  # reportlab's parser raises whatever a damaged file trips over.
        raise InputError(
            f"cannot use the font {path}: {error}; give a TrueType (.ttf) file", code="cannot_print"
        ) from None
    return name


def unprintable_character(text: str, font: str) -> str | None:
    """The first character that would print as a gap, or in the wrong direction."""
    glyphs = cast(TTFont, pdfmetrics.getFont(font)).face.charToGlyph
    for character in "".join(text.split()):
        if not glyphs.get(ord(character)) or unicodedata.bidirectional(character) in ("R", "AL"):
            return character
    return None


def printable_label(label: str | None, font: str) -> str | None:
    """The label; or None, with a warning, if the font cannot print it."""
    if character := unprintable_character(label or "", font):
        logger.warning("the label %.60r is left out: %r cannot be printed", label, character)
        return None
    return label


def new_canvas(output: IO[bytes], width: float, height: float) -> Canvas:
    # Without an initial font, reportlab lists a Helvetica that it does not embed.
    font: Any = font_name(REGULAR_FONT)  # The stubs mistype this argument.
    canvas = Canvas(output, (width, height), invariant=1, pageCompression=1, initialFontName=font)
    # These blank fields are also how `is_our_pdf` knows the file.
    for clear in (canvas.setTitle, canvas.setAuthor, canvas.setSubject, canvas.setCreator):
        clear("")
    return canvas


def draw_scene(
    canvas: Canvas, scene: Scene, left: float, top: float, cell: float, least_text: float = 0
) -> None:
    """Draw a scene with its top left corner at (`left`, `top`), at `cell` points to a cell."""
    canvas.saveState()
    canvas.translate(left - scene.start * cell, top + scene.top * cell)
    for shape in scene.shapes:
        if shape[0]:
            _paint(canvas, shape, cell, least_text)
    canvas.restoreState()


@functools.lru_cache(maxsize=4096)  # The boards of a book share their lines, walls and stars.
def _operators(path: tuple[Point, ...], cell: float) -> str:
    """A path in PDF's own notation. reportlab's way to write numbers takes half a book's time."""
    first, *rest = [f"{x * cell:.3f} {-y * cell:.3f}" for x, y in path]
    return f"{first} m {' l '.join(rest)} l" + " h" * (path[0] == path[-1])


def _paint(canvas: Canvas, shape: Shape, cell: float, least_text: float) -> None:
    canvas.setFillColor(HexColor(shape.colour))
    if isinstance(shape, Label):
        (x, y), height = shape.centre, max(shape.height * cell, least_text)
        canvas.setFont(font_name(REGULAR_FONT), height)
        across, down = (way * (height - shape.height * cell) for way in shape.drift)
        baseline = -y * cell - down - BASELINE_DROP * height
        canvas.drawCentredString(x * cell + across, baseline, shape.text)
        return
    if isinstance(shape, Discs):
        for x, y in shape.centres:
            canvas.circle(x * cell, -y * cell, shape.radius * cell, stroke=0, fill=1)
        return
    outline = " ".join([_operators(tuple(path), cell) for path in shape.paths])
    if isinstance(shape, Polygons):
        canvas.addLiteral(f"{outline} {_FILL}")
        return
    canvas.setStrokeColor(HexColor(shape.colour))
    canvas.setLineWidth(shape.width * cell)
    canvas.setLineCap(_BUTT_CAP if shape.dashed else _SQUARE_CAP)
    canvas.setDash([3 * shape.width * cell] if shape.dashed else [])
    canvas.addLiteral(f"{outline} {_STROKE}")


def scene_pdf(scene: Scene, cell: float) -> bytes:
    output, height = io.BytesIO(), scene.height * cell
    canvas = new_canvas(output, scene.extent * cell, height)
    draw_scene(canvas, scene, 0, height, cell)
    canvas.save()
    return output.getvalue()
