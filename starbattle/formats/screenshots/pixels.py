"""Decodes a picture, at no more detail than a board needs."""

import contextlib
import io
import warnings
from typing import IO, TypeAlias

import numpy as np
from numpy.typing import NDArray
from PIL import ExifTags, Image, UnidentifiedImageError

from ...errors import InputError

Pixels: TypeAlias = NDArray[np.uint8]

MAX_PIXELS = 50_000_000
MAX_BYTES = 100_000_000
_WORKING_PIXELS = 4_000_000
_TURNS = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}


def _in_eight_bits(image: Image.Image) -> Image.Image:
    """Scale deep greys down to eight bits. Pillow's own conversion would clip them to white."""
    if not image.mode.startswith(("I", "F")):
        return image
    grey = np.asarray(image, float)
    return Image.fromarray((grey * 255 / max(grey.max(), 1e-9)).clip(0).astype(np.uint8))


def _upright(image: Image.Image, opened: Image.Image) -> Image.Image:
    """Turn a photograph the way that its EXIF orientation says.

    Only that one tag is read, so that a damaged tag elsewhere does no harm.
    """
    image.load()
    with contextlib.suppress(Exception):
        return image.transpose(_TURNS[opened.getexif()[ExifTags.Base.Orientation]])
    return image


def load_pixels(stream: IO[bytes]) -> Pixels:
    too_large = InputError(
        f"the picture is over {MAX_PIXELS:,} pixels: crop it to the board", code="too_large"
    )
    try:
        with warnings.catch_warnings(action="ignore"):
            opened = Image.open(io.BytesIO(stream.read(MAX_BYTES)))
            if opened.width * opened.height > MAX_PIXELS:
                raise Image.DecompressionBombError
            image = _upright(_in_eight_bits(opened), opened).convert("RGBA")
    except Image.DecompressionBombError:
        raise too_large from None
    except UnidentifiedImageError:
        raise InputError(
            "this kind of picture cannot be read, or it is damaged: save it as PNG",
            code="cannot_read",
        ) from None
    except Exception:  # Each of Pillow's decoders raises what it likes.
        raise InputError(
            "the picture is cut off or damaged: save it again", code="damaged"
        ) from None
    image = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image).convert("RGB")
    return np.asarray(image.reduce(1 + int((image.width * image.height / _WORKING_PIXELS) ** 0.5)))
