"""The wrap-round cover: back, spine and front on one page, with bleed."""

import math
import random
from collections.abc import Iterator, Sequence
from typing import IO

from reportlab.lib.colors import HexColor
from reportlab.pdfgen.canvas import Canvas

from ..language.messages import rules_of
from ..puzzle import Puzzle
from ..render.pdf import draw_scene, new_canvas
from ..render.scene import BASELINE_DROP, Polygons, Scene, board_scene, star_path
from .book_text import BookText
from .design import INCH, SMALLEST_TEXT, Design
from .front import summary
from .typeset import BOLD, REGULAR, Block, fitted, shrunk, stacked, wrapped

BLEED = 0.125 * INCH
BARCODE = 2 * INCH, 1.2 * INCH
FEWEST_FOR_SPINE_TEXT = 80
_SAFE = 0.5 * INCH  # Words keep this far from the trim and the folds.
_BARCODE_MARGIN = 0.25 * INCH
_SPINE_MARGIN = 0.0625 * INCH
_NIGHT, _DUSK, _GOLD, _WHITE = "#14204a", "#2b3c7e", "#ffcf4a", "#ffffff"
_SKY_STARS = 170
_ART_TILT = 4  # Degrees.


def _sky(canvas: Canvas, width: float, height: float) -> None:
    canvas.setFillColor(HexColor(_NIGHT))
    canvas.rect(0, 0, width, height, stroke=0, fill=1)
    chance = random.Random(0).random
    stars = [
        star_path((chance() * width, chance() * height), 3 + 16 * chance() ** 4)
        for _ in range(_SKY_STARS)
    ]
    draw_scene(canvas, Scene(0, width, [Polygons([star], _DUSK) for star in stars]), 0, height, 1)


def _write(canvas: Canvas, block: Block, colour: str, left: float, top: float) -> float:
    canvas.setFillColor(HexColor(colour))
    block.paint(canvas, left, top)
    return top - block.height


def _art(canvas: Canvas, puzzle: Puzzle, x: float, y: float, side: float, stars: int) -> None:
    """A puzzle on a tilted card, centred on (x, y), with a few of its stars."""
    scene, rim = board_scene(puzzle.board, wall=0.1), side / 28
    scene.add_stars(puzzle.solution[1::3][:stars], _NIGHT)
    canvas.saveState()
    canvas.translate(x, y)
    canvas.rotate(_ART_TILT)
    canvas.setFillColor(HexColor(_WHITE))
    corner = -side / 2 - rim
    canvas.roundRect(corner, corner, -2 * corner, -2 * corner, rim, stroke=0, fill=1)
    draw_scene(canvas, scene, -side / 2, side / 2, side / scene.extent)
    canvas.restoreState()


def _front(
    canvas: Canvas, design: Design, words: BookText, puzzles: Sequence[Puzzle], fold: float
) -> None:
    width, height = design.page_size
    left, room = fold + _SAFE, width - 2 * _SAFE
    title = fitted(words.title, words.title_font, room / 7.5, room, 0.21 * height)
    top = _write(canvas, title, _GOLD, left, BLEED + height - _SAFE)
    if words.subtitle:
        subtitle = fitted(words.subtitle, words.author_font, room / 20, room, 0.1 * height)
        top = _write(canvas, subtitle, _WHITE, left, top)
    author = fitted(words.author, words.author_font, room / 20, room, 0.08 * height)
    bottom = BLEED + _SAFE + author.height * bool(words.author)
    _write(canvas, author, _WHITE, left, bottom)
    band, size = 0.06 * height, shrunk(summary(design, puzzles), BOLD, 0.028 * height, room)
    canvas.setFillColor(HexColor(_GOLD))
    canvas.rect(fold, bottom + band / 4, width + BLEED, band, stroke=0, fill=1)
    canvas.setFillColor(HexColor(_NIGHT))
    canvas.setFont(BOLD, size)
    canvas.drawCentredString(
        fold + width / 2, bottom + 0.75 * band - BASELINE_DROP * size, summary(design, puzzles)
    )
    bottom += 1.5 * band
    side = 0.84 * min(room, top - bottom)
    _art(canvas, puzzles[len(puzzles) // 2], fold + width / 2, (top + bottom) / 2, side, 4)


def _back(canvas: Canvas, design: Design, puzzles: Sequence[Puzzle]) -> None:
    width, height = design.page_size
    left, room = BLEED + _SAFE, width - 2 * _SAFE
    is_fair = all(puzzle.rating.technique for puzzle in puzzles)
    lead = fitted(design.say("slogan", fair=is_fair), BOLD, room / 15, room, 0.1 * height)
    top = _write(canvas, lead, _GOLD, left, BLEED + height - 1.5 * _SAFE)
    rules = {design.language.text(rules_of(puzzle.board)) for puzzle in puzzles}
    has_regions = not any(puzzle.board.shapeless for puzzle in puzzles)
    texts = (
        design.say("mixed_rules", regions=has_regions) if len(rules) > 1 else min(rules),
        design.say("inside", summary=summary(design, puzzles), hints=design.hints),
    )
    blurb = stacked(*(fitted(text, REGULAR, room / 26, room, 0.12 * height) for text in texts))
    top = _write(canvas, blurb, _WHITE, left, top)
    bottom = BLEED + 2 * _BARCODE_MARGIN + BARCODE[1]
    side = 0.75 * min(room, top - bottom)
    _art(canvas, puzzles[0], BLEED + width / 2, (top + bottom) / 2, side, 0)
    canvas.setFillColor(HexColor(_WHITE))
    corner = BLEED + width - _BARCODE_MARGIN - BARCODE[0], BLEED + _BARCODE_MARGIN
    canvas.rect(*corner, *BARCODE, stroke=0, fill=1)


def spine_text(design: Design, words: BookText, pages: int) -> tuple[str, float] | None:
    """The most that the spine has room for, and its size."""
    room, font = design.page_size[1] - 2 * _SAFE, words.title_font
    tallest = min(design.spine(pages) - 2 * _SPINE_MARGIN, 20)
    for text in (f"{words.title}  ·  {words.author}".removesuffix("  ·  "), words.title):
        size = shrunk(text, font, tallest, room - 1)
        if tallest >= SMALLEST_TEXT and len(wrapped(text, font, size, room)) == 1:
            return text, size
    return None


def cover_concerns(design: Design, words: BookText, pages: int) -> Iterator[str]:
    if pages >= FEWEST_FOR_SPINE_TEXT and not spine_text(design, words, pages):
        fewest = math.ceil((SMALLEST_TEXT + 2 * _SPINE_MARGIN) / design.spine(pages) * pages)
        fewest += fewest % 2  # A book always has an even number of pages.
        cure = f"it has room for one from {fewest} pages" if pages < fewest else "shorten the title"
        yield f"the spine is blank, since {SMALLEST_TEXT:g}-point type does not fit: {cure}"


def print_cover(
    stream: IO[bytes], design: Design, words: BookText, puzzles: Sequence[Puzzle], pages: int
) -> None:
    width, height = design.page_size
    thickness = design.spine(pages)
    sheet = 2 * (width + BLEED) + thickness, height + 2 * BLEED
    canvas = new_canvas(stream, *sheet)
    _sky(canvas, *sheet)
    _back(canvas, design, puzzles)
    _front(canvas, design, words, puzzles, BLEED + width + thickness)
    if spine := spine_text(design, words, pages):
        text, size = spine
        canvas.translate(BLEED + width + thickness / 2, BLEED + height / 2)
        canvas.rotate(-90)
        canvas.setFillColor(HexColor(_GOLD))
        canvas.setFont(words.title_font, size)
        canvas.drawCentredString(0, -0.3 * size, text)
    canvas.save()
