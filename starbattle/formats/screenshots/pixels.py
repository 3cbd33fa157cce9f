"""Decodes a picture, at no more detail than a board needs."""

import io
import warnings
from typing import IO, TypeAlias

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageOps

from ...errors import InputError

Pixels: TypeAlias = NDArray[np.uint8]

MAX_PIXELS = 50_000_000
MAX_BYTES = 100_000_000
_WORKING_PIXELS = 4_000_000


def load_pixels(stream: IO[bytes]) -> Pixels:
    too_large = InputError(
        f"the picture is over {MAX_PIXELS:,} pixels: crop it to the board", code="too_large"
    )
    try:
        with warnings.catch_warnings(action="ignore"):
            opened = Image.open(io.BytesIO(stream.read(MAX_BYTES)), formats=["PNG", "JPEG", "WEBP"])
            if opened.width * opened.height > MAX_PIXELS:
                raise Image.DecompressionBombError
            image = ImageOps.exif_transpose(opened).convert("RGBA")
    except Image.DecompressionBombError:
        raise too_large from None
    except (OSError, SyntaxError, ValueError):
        raise InputError(
            "the picture is cut off or damaged: save it again", code="damaged"
        ) from None
    image = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image).convert("RGB")
    return np.asarray(image.reduce(1 + int((image.width * image.height / _WORKING_PIXELS) ** 0.5)))
