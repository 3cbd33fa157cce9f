"""Tells a page or a picture that starbattle wrote from anyone else's, by its content.

Users keep the files of earlier releases. So when a writer changes, widen its signature here, and
keep what the signature matched before.
"""

import re
from typing import IO

_HEAD_BYTES = 4096

_SVG = re.compile(
    rb'<svg xmlns="http://www\.w3\.org/2000/svg" width="[^"]+" height="[^"]+" viewBox="[^"]+" '
    rb'role="img" text-anchor="middle" font-family="Verdana, DejaVu Sans, sans-serif"><desc>'
)
_PAGE_OPENING = re.compile(
    rb'<!doctype html>\s*<html lang="[^"]*"(?: dir="\w+")?>\s*<head>\s*<meta charset="utf-8"'
)
_GAME = re.compile(
    rb'</style>\s*</head>\s*<body>\s*<svg class="sprites" aria-hidden="true">\s*<symbol id="star" '
)
_GAME_DATA = b'<script id="data" type="application/json">{"puzzles":'
_WALKTHROUGH = re.compile(rb'<main>\s*<h1 id="puzzle-1">')
_WALKTHROUGH_END = re.compile(rb"</section>\s*</main></body></html>\s*\Z")
# ReportLab fills in each of these fields, unless a program blanks the field as `new_canvas` does.
_PDF_FIELDS = re.compile(
    rb"/Author \(\)\s+/CreationDate \([^)]*\)\s+/Creator \(\)\s+/Keywords \(\)\s+"
    rb"/ModDate \([^)]*\)\s+/Producer \(ReportLab[^\n]*\s+/Subject \(\)\s+/Title \(\)"
)

#: The text that our PNGs carry, as a key and its value.
PNG_MARK = "Software", "starbattle"
_WALL_COLOUR = 0x20, 0x24, 0x2C
_WIDEST_PNG = 10_000


def is_our_svg(stream: IO[bytes]) -> bool:
    return bool(_SVG.match(stream.read(_HEAD_BYTES)))


def is_our_page(stream: IO[bytes]) -> bool:
    """Whether the file is a game or a walkthrough."""
    if not _PAGE_OPENING.match(head := stream.read(_HEAD_BYTES)):
        return False
    page = head + stream.read()
    if _GAME.search(page):
        return page.count(b"</script>") == 2 and _GAME_DATA in page
    return bool(_WALKTHROUGH.search(page) and _WALKTHROUGH_END.search(page) and _SVG.search(page))


def is_our_pdf(stream: IO[bytes]) -> bool:
    if b"ReportLab" not in (head := stream.read(_HEAD_BYTES)):
        return False
    document = head + stream.read()
    # A viewer saves someone's notes after the document's end, and then writes a second end.
    return bool(_PDF_FIELDS.search(document)) and document.count(b"\n%%EOF") == 1


def is_our_png(stream: IO[bytes]) -> bool:
    from PIL import PngImagePlugin  # Pillow is an extra, which every writer of a PNG requires.

    try:
        image = PngImagePlugin.PngImageFile(stream)
        if image.info:
            return image.info == dict([PNG_MARK])
        # Release 1.2.0 left no mark. Its pictures are square, with walls of one exact colour.
        if image.mode != "RGB" or not image.width == image.height <= _WIDEST_PNG:
            return False
        counts = {colour: count for count, colour in image.getcolors(1 << 16) or ()}
    except (OSError, SyntaxError, ValueError):  # Pillow raises SyntaxError for another format.
        return False
    return image.width <= counts.get(_WALL_COLOUR, 0) <= image.width**2 / 2
