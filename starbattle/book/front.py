"""The front matter: the title page, the copyright page, the contents and the introduction."""

from collections.abc import Iterator, Sequence

from reportlab.pdfgen.canvas import Canvas

from ..language import message
from ..puzzle import Puzzle
from ..render.scene import Polygons, Scene, star_path
from ..techniques.catalogue import RATINGS
from .book_text import BookText
from .design import Design
from .pictures import picture
from .typeset import REGULAR, Block, Page, fitted, flow, paragraph, space, stacked, wrapped


def summary(design: Design, puzzles: Sequence[Puzzle]) -> str:
    levels = sorted({puzzle.rating.difficulty for puzzle in puzzles}, key=RATINGS.index)
    first, last = (message(f"difficulty.{level}") for level in (levels[0], levels[-1]))
    return design.say("summary", count=len(puzzles), levels=len(levels), first=first, last=last)


def title_page(design: Design, words: BookText, puzzles: Sequence[Puzzle]) -> Page:
    width, height = design.width, design.height
    stars = [star_path((x, 0.5), radius) for x, radius in ((4.9, 0.3), (6, 0.48), (7.1, 0.3))]
    ornament = picture(Scene(0, 12, [Polygons(stars, "#000000")]), width)
    blocks = [
        space(0.08 * height),
        fitted(words.title, words.title_font, width / 11, width, 0.3 * height),
        fitted(words.subtitle, words.author_font, 1.5 * design.text, width, 0.14 * height),
        ornament._replace(height=width / 12 + 0.05 * height),
        paragraph(summary(design, puzzles), 1.2 * design.text, width, centred=True),
        space(0.08 * height),
        fitted(words.author, words.author_font, 1.6 * design.text, width, 0.14 * height),
    ]
    return Page("", blocks)


def copyright_page(design: Design, words: BookText) -> Page:
    """The back of the title page, which is blank if there is nothing to say."""
    texts = [words.copyright, words.isbn and f"ISBN {words.isbn}"]
    size = min(design.small_text, design.width / 28)
    lines = [paragraph(t, size, design.width, font=words.author_font) for t in texts if t]
    return Page("", [space(design.height - stacked(*lines).height), *lines] if lines else [])


def _contents_line(design: Design, name: str, number: int) -> Block:
    size = 1.15 * design.text

    def paint(canvas: Canvas, left: float, top: float) -> None:
        canvas.setFont(REGULAR, size)
        canvas.drawString(left, top - size, name)
        canvas.drawRightString(left + design.width, top - size, str(number))

    return Block(1.9 * size, paint)


def contents_page(design: Design, pages: Sequence[Page], first_number: int) -> Page:
    """Where each running head first appears."""
    starts: dict[str, int] = {}
    for number, page in enumerate(pages, first_number):
        starts.setdefault(page.head, number)
    return Page(
        design.say("contents"), [_contents_line(design, *start) for start in starts.items()]
    )


def intro_pages(design: Design, words: BookText) -> Iterator[Page]:
    size, width, font = design.text, design.width, words.author_font
    blocks: list[Block] = []
    for text in words.intro:
        lines = wrapped(text, font, size, width)
        blocks += [paragraph(line, size, width, font=font, after=0) for line in lines]
        blocks[-1] = stacked(blocks[-1], space(0.6 * size))
    if blocks:
        yield from flow(design.say("introduction"), blocks, design.height)
