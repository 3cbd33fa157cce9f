"""The kinds of file that starbattle writes, and the endings of their names."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import IO, NamedTuple

from .._support.files import FilePath
from ..argument_names import either
from ..errors import InputError
from .signatures import is_our_page, is_our_pdf, is_our_png, is_our_svg


class Kind(NamedTuple):
    #: For messages, as in "x.pdf is the name of a PDF".
    name: str
    endings: tuple[str, ...] = ()
    #: The commands that write this kind from an INPUT.
    commands: tuple[str, ...] = ()
    #: The public functions that write this kind. Only the command writes a page.
    functions: tuple[str, ...] = ()
    #: Whether an existing file is one that starbattle wrote, and so may be replaced unasked.
    is_ours: Callable[[IO[bytes]], bool] | None = None


# A file of boards is never replaced unasked: it may hold a setter's own, or hours of work.
BOARDS = Kind(
    "a file of boards",
    (".jsonl", ".json", ".txt", ".sbn", ".csv", ".tsv"),
    ("convert",),
    ("write_pack", "dumps"),
)
PAGE = Kind("a web page", (".html", ".htm"), ("play", "solve"), (), is_our_page)
PDF = Kind("a PDF", (".pdf",), ("book", "render"), ("write_book", "write_image"), is_our_pdf)
PNG = Kind("a PNG picture", (".png",), ("render",), ("write_image",), is_our_png)
SVG = Kind("an SVG picture", (".svg",), ("render",), ("write_image",), is_our_svg)

_KINDS = {ending: kind for kind in (BOARDS, PAGE, PDF, PNG, SVG) for ending in kind.endings}

#: Endings that promise a format which no command writes. Any other, such as .out, promises nothing.
_NEVER_WRITTEN = (
    *(".jpg", ".jpeg", ".gif", ".webp", ".bmp", ".tif", ".tiff", ".eps"),
    *(".doc", ".docx", ".odt", ".rtf", ".epub", ".xls", ".xlsx", ".ods"),
    *(".zip", ".gz", ".bz2", ".xz", ".xml", ".yaml", ".yml", ".toml", ".js", ".py"),
)


def ending_of(path: FilePath) -> str:
    if not isinstance(path, str | os.PathLike):
        raise InputError(f"expected the path of a file to write, not {type(path).__name__}")
    return Path(path).suffix.lower()


def kind_named(path: FilePath, *kinds: Kind, needs_ending: bool = False) -> Kind:
    """Which of a writer's `kinds` a name asks for. A name that promises nothing gets the first.

    Raises:
        InputError: The name promises a format that is none of `kinds`.
    """
    ending = ending_of(path)
    for kind in kinds:
        if ending in kind.endings:
            return kind
    named = _KINDS.get(ending)
    if named is None and ending not in _NEVER_WRITTEN and not needs_ending:
        return kinds[0]
    *others, last = (each for kind in kinds for each in kind.endings)
    cure = f"end the name in {', '.join(others)}{' or ' * bool(others)}{last}"
    if named is not None:
        commands = " or ".join(f"`starbattle {each} INPUT -o {path}`" for each in named.commands)
        writers = either(python=" or ".join(named.functions) or commands, command=commands)
        raise InputError(f"{path} is the name of {named.name}: write it with {writers}; or {cure}")
    if ending in _NEVER_WRITTEN:
        raise InputError(f"cannot write {path}: starbattle writes no {ending} files, so {cure}")
    raise InputError(f"cannot tell the format of {path}: {cure}")
