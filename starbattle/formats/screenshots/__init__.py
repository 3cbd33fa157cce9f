"""Boards in PNG, JPEG and WebP pictures, by plain geometry. It needs the `image` extra."""

import re
from collections.abc import Iterator
from typing import IO

from ..._support.extras import require
from ...errors import InputError
from ..reading.found import Found

PICTURE_START = re.compile(rb"\x89PNG|\xff\xd8\xff|RIFF....WEBP", re.DOTALL)


def read_picture(stream: IO[bytes]) -> Iterator[Found | InputError]:
    """Each board in reading order, or what is unclear about it."""
    for module in ("PIL", "cv2"):
        require(module, "image", "reading a picture")
    from .lattice import lattices
    from .pixels import load_pixels
    from .regions import regions_of

    pixels = load_pixels(stream)
    grids = lattices(pixels)
    if not grids:
        raise InputError(
            "no square grid found in the picture: take a straight screenshot of the whole board",
            code="no_puzzle",
        )
    for grid in grids:
        try:
            yield Found(regions_of(pixels, grid))
        except InputError as error:
            yield error
