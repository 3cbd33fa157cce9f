"""The hint kit: an ES module with types, as a folder that npm can install."""

import json
from collections.abc import Sequence

from .. import __version__
from ..language import Catalogue
from .bundle import bundle, web_file

#: How its package.json begins.
KIT_OPENING = b'{\n  "name": "starbattle",'
_MODULE, _TYPES = "starbattle.mjs", "starbattle.d.ts"


def kit_files(catalogues: Sequence[Catalogue]) -> dict[str, str]:
    """Each file's text, by name. The first language is the default."""
    package = {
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
    script = bundle("kit/index.js", catalogues, lambda id: not id.startswith(("book.", "game.")))
    return {
        _MODULE: f"// Written by starbattle {__version__}, under the MIT licence.\n{script}",
        _TYPES: web_file(f"kit/{_TYPES}"),
        "package.json": json.dumps(package, indent=2) + "\n",
    }
