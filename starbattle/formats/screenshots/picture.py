"""From a picture's bytes to its boards.

`pixels` decodes the picture, and `lattice` finds each grid in it. `readings` lists the boards that
a grid may be, from what `fills`, `regions` and `marks` see in it. All of those need Pillow or
OpenCV, so they are imported only once a picture is met. `judging` then chooses one, by solving.
"""

import re
from collections.abc import Iterator
from typing import IO

from ..._support.extras import require
from ...errors import InputError
from .judging import Reading

PICTURE_START = re.compile(
    rb"\x89PNG|\xff\xd8\xff|RIFF....WEBP|GIF8[79]a|BM....\0{4}|II[*+]\0|MM\0[*+]|\0\0..ftyp"
    rb"|\0\0\0\x0c(?:jP|JXL)|\xff\x0a|qoif\0|8BPS\0|\0\0\x01\0.\0|P[56]\s+[0-9]+ [0-9]+\s+255\s",
    re.DOTALL,
)


def read_picture(stream: IO[bytes]) -> Iterator[list[Reading] | InputError]:
    """The ways to read each board, from the top left, or what is unclear about it."""
    for module in ("PIL", "cv2"):
        require(module, "image", "reading a picture")
    from .lattice import lattices
    from .pixels import load_pixels
    from .readings import readings_of

    pixels = load_pixels(stream)
    grids = lattices(pixels)
    if not grids:
        raise InputError(
            "no square grid found in the picture: take a straight screenshot of the whole board",
            code="no_puzzle",
        )
    for grid in grids:
        try:
            yield readings_of(pixels, grid)
        except InputError as error:
            yield error
