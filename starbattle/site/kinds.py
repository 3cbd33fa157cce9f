"""The kinds of file in a site, and the comments that tell a later build it may replace them."""

from collections.abc import Callable
from pathlib import PurePath
from typing import IO

from ..output.kinds import PNG, Kind

_MARK = "Written by starbattle site, which writes over any change."
PAGE_MARK = FEED_MARK = f"<!-- {_MARK} -->\n"
CODE_MARK = f"/* {_MARK} */\n"
_HEAD_BYTES = 1024


def _has(mark: str) -> Callable[[IO[bytes]], bool]:
    # Git on Windows may have changed the end of the line.
    return lambda stream: mark.strip().encode() in stream.read(_HEAD_BYTES)


_KINDS = (
    Kind("a site's page", (".html",), is_ours=_has(PAGE_MARK)),
    Kind("a site's code", (".js", ".css"), is_ours=_has(CODE_MARK)),
    Kind("a site's feed", (".xml",), is_ours=_has(FEED_MARK)),
    PNG,
)


def kind_of(path: PurePath) -> Kind:
    return next(kind for kind in _KINDS if path.suffix in kind.endings)
