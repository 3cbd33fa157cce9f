"""The editor's page, and the scripts and styles that it loads."""

import hashlib
import itertools
import re
from importlib import resources
from typing import Any

from ..board.colours import HUES, shaded
from ..board.grid import MAX_SIZE, REGION_LETTERS, usual_stars
from ..play.bundle import script_json
from ..techniques.catalogue import DIFFICULTIES
from .board_file import BoardFile

_SMALLEST_SIZE = 4
_ASSET = re.compile(r"(?:editor|play)/web/(?:kit/)?\w+\.(js|css)")
_MEDIA_TYPES = {"js": "text/javascript", "css": "text/css"}


def _package_text(path: str) -> str:
    return resources.files("starbattle").joinpath(path).read_text(encoding="utf-8")


def asset(path: str) -> tuple[str, str] | None:
    """A script or a style sheet of the editor or of the game, with its media type."""
    match = _ASSET.fullmatch(path)
    try:
        return (_package_text(path), _MEDIA_TYPES[match[1]]) if match else None
    except OSError:
        return None


def file_key(file: BoardFile | None) -> str:
    """A digest of the file's path. It picks the port, and names the browser's stored draft."""
    return hashlib.sha256(bytes(file.path.resolve()) if file else b"").hexdigest()[:16]


def page_html(file: BoardFile | None, opened: dict[str, Any], stored: object) -> str:
    # A letter keeps its colour whatever is drawn, so that nothing changes under the brush.
    shades = itertools.product(("", "deep", "dark"), HUES)
    colours = (shaded(hue, shade).hex for shade, hue in shades)
    settings = {
        "file": file.path.name if file else "",
        "key": file_key(file),
        "opened": opened,
        "stored": stored,
        "colours": dict(zip(REGION_LETTERS, colours, strict=False)),
        "sizes": [(size, usual_stars(size)) for size in range(_SMALLEST_SIZE, MAX_SIZE + 1)],
        "difficulties": list(DIFFICULTIES),
    }
    return _package_text("editor/web/page.html").replace("{{settings}}", script_json(settings))
