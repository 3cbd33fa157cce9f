"""The hint kit: an ES module with types, as a folder that npm can install."""

import json
import re
from collections.abc import Sequence
from pathlib import Path
from typing import IO

from .. import __version__
from ..argument_names import argument
from ..language import Catalogue
from ..output.destination import Destination, Input, make_folder
from ..output.kinds import Kind
from .bundle import bundle, web_file

_MODULE, _TYPES, _PACKAGE = "starbattle.mjs", "starbattle.d.ts", "package.json"

_MANIFEST = {
    "name": "starbattle",
    "version": __version__,
    "description": "Hints and rules for Star Battle levels",
    "license": "MIT",
    "type": "module",
    "main": _MODULE,
    "types": _TYPES,
    "exports": {".": {"types": f"./{_TYPES}", "default": f"./{_MODULE}"}},
    "sideEffects": False,
}
_HEADING = f"// Written by starbattle {__version__}, under the MIT licence.\n"
# The types of release 1.2.0 had no heading, and are known by their first declaration.
_OUR_OPENING = re.compile(
    rb"// Written by starbattle |/\*\* A row and a column, each from 0\. \*/\s+export type Cell "
)


def _is_our_code(stream: IO[bytes]) -> bool:
    return bool(_OUR_OPENING.match(stream.read(200)))


def _is_our_manifest(stream: IO[bytes]) -> bool:
    """Whether a package.json is that of some release of the kit, with nothing added or changed."""
    try:
        return bool({**json.load(stream), "version": __version__} == _MANIFEST)
    except (ValueError, TypeError, RecursionError):
        return False


_CODE = Kind("the kit's code", is_ours=_is_our_code)
_KINDS = {
    _PACKAGE: Kind("the kit's package.json", (".json",), is_ours=_is_our_manifest),
    _MODULE: _CODE,
    _TYPES: _CODE,
}


def kit_files(catalogues: Sequence[Catalogue]) -> dict[str, str]:
    """Each file's text, by name. The first language is the default."""
    script = bundle(
        "kit/index.js",
        catalogues,
        lambda id: not id.startswith(("book.", "game.", "penpa.", "site.", "violation.")),
    )
    return {
        _MODULE: _HEADING + script,
        _TYPES: _HEADING + web_file(f"kit/{_TYPES}"),
        _PACKAGE: json.dumps(_MANIFEST, indent=2) + "\n",
    }


def write_kit(
    folder: Path, catalogues: Sequence[Catalogue], force: bool, inputs: Sequence[Input]
) -> None:
    """Write the kit's files, or none of them if any is in the way."""
    texts, cure = (
        kit_files(catalogues),
        f"give the kit a folder of its own, or pass {argument('force', True)}",
    )
    make_folder(folder)
    destinations = [
        Destination(folder / name, kind, force=force, inputs=inputs, cure=cure)
        for name, kind in _KINDS.items()
    ]
    for destination in destinations:
        destination.write(texts[destination.path.name].encode())
