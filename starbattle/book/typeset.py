"""Text on the page: fonts, wrapping, and flowing blocks over pages. Text is never markup."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple, TypeAlias

from reportlab.pdfbase.pdfmetrics import stringWidth
from reportlab.pdfgen.canvas import Canvas

from ..render.fonts import BOLD_FONT, REGULAR_FONT
from ..render.pdf import font_name
from .design import SMALLEST_TEXT, Design

LEADING = 1.4

REGULAR, BOLD = font_name(REGULAR_FONT), font_name(BOLD_FONT)

#: Draws on a canvas, given the left and top edges.
Painter: TypeAlias = Callable[[Canvas, float, float], None]


class Block(NamedTuple):
    """Something that is never broken across pages."""

    height: float
    paint: Painter


@dataclass
class Page:
    #: The running head. A page without one has no page number either.
    head: str = ""
    blocks: list[Block] = field(default_factory=list)
    #: The smallest cell that a reader writes in on this page.
    cell: float | None = None


def wrapped(text: str, font: str, size: float, width: float) -> list[str]:
    """Break text at spaces, and inside any word that is longer than a line."""
    lines = [""]
    for word in text.split():
        if stringWidth(f"{lines[-1]} {word}".strip(), font, size) <= width:
            lines[-1] = f"{lines[-1]} {word}".strip()
            continue
        lines += [""] if lines[-1] else []
        for character in word:
            if lines[-1] and stringWidth(lines[-1] + character, font, size) > width:
                lines.append("")
            lines[-1] += character
    return lines


def balanced(text: str, font: str, size: float, width: float) -> list[str]:
    """Wrap into as few lines as `width` allows, and make them as even as whole words can."""
    lines = wrapped(text, font, size, width)
    longest_word = max((stringWidth(word, font, size) for word in text.split()), default=width)
    while (width := width - size / 2) >= longest_word:
        if len(narrower := wrapped(text, font, size, width)) > len(lines):
            break
        lines = narrower
    return lines


def shrunk(text: str, font: str, size: float, width: float) -> float:
    """The size, at most `size`, at which text fits on one line; but never too small to print."""
    return max(min(size, width / max(stringWidth(text, font, 1), 1)), SMALLEST_TEXT)


def paragraph(
    text: str,
    size: float,
    width: float,
    *,
    font: str = REGULAR,
    centred: bool = False,
    after: float = 0.6,
) -> Block:
    """`after` is the space below, in lines of text."""
    lines = (balanced if centred else wrapped)(text, font, size, width)

    def paint(canvas: Canvas, left: float, top: float) -> None:
        canvas.setFont(font, size)
        for number, line in enumerate(lines):
            indent = (width - stringWidth(line, font, size)) / 2 if centred else 0
            canvas.drawString(left + indent, top - size * (1 + number * LEADING), line)

    return Block(size * (len(lines) * LEADING + after), paint)


def heading(design: Design, text: str) -> Block:
    return paragraph(text, 1.4 * design.text, design.width, font=BOLD, after=0.4)


def fitted(text: str, font: str, size: float, width: float, height: float) -> Block:
    """Centred text, as large as fits the space, and with whole words if it can be."""
    longest = max(text.split() or [""], key=lambda word: stringWidth(word, font, 1))
    size = max(shrunk(longest, font, size, width) - 0.1, size / 3, SMALLEST_TEXT)
    while True:
        block = paragraph(text, size, width, font=font, centred=True)
        if block.height <= height or size <= SMALLEST_TEXT:
            return block
        size = max(size - 1, SMALLEST_TEXT)


def space(height: float) -> Block:
    return Block(height, lambda canvas, left, top: None)


def stacked(*blocks: Block) -> Block:
    def paint(canvas: Canvas, left: float, top: float) -> None:
        for block in blocks:
            block.paint(canvas, left, top)
            top -= block.height

    return Block(sum(block.height for block in blocks), paint)


def side_by_side(blocks: Iterable[Block], pitch: float) -> Block:
    row = list(blocks)

    def paint(canvas: Canvas, left: float, top: float) -> None:
        for column, block in enumerate(row):
            block.paint(canvas, left + column * pitch, top)

    return Block(max(block.height for block in row), paint)


def flow(head: str, blocks: Iterable[Block], height: float) -> Iterator[Page]:
    page, used = Page(head), 0.0
    for block in blocks:
        if page.blocks and used + block.height > height:
            yield page
            page, used = Page(head), 0.0
        page.blocks.append(block)
        used += block.height
    yield page
