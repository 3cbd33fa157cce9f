"""Joins the scripts of web/ into one, since a page opened from disk cannot load modules."""

import json
import posixpath
import re
from collections.abc import Callable, Iterable
from importlib import resources

from ..language import Catalogue

_IMPORT = re.compile(r'^import [^;]*? from "([./\w]+)";\n', re.M)
_NO_CATALOGUES = "const CATALOGUES = {};"


def web_file(path: str, package: str = "play") -> str:
    """A file in the web/ folder of one of starbattle's packages."""
    return _text_of(f"{package}/web/{path}")


def _text_of(path: str) -> str:
    return resources.files("starbattle").joinpath(*path.split("/")).read_text(encoding="utf-8")


def script_json(value: object) -> str:
    """JSON that cannot end a page's script."""
    return json.dumps(value, separators=(",", ":")).replace("<", "\\u003c")


def bundle(
    path: str, catalogues: Iterable[Catalogue], keeps: Callable[[str], bool], package: str = "play"
) -> str:
    """A script after all that it imports, with the catalogues' entries whose ids `keeps` takes."""
    *imported, main = _scripts(f"{package}/web/{path}", {}).values()
    text = "\n".join([*(re.sub(r"(?m)^export ", "", each) for each in imported), main])
    patterns = {
        each.tag: {id: pattern for id, pattern in each.patterns.items() if keeps(id)}
        for each in catalogues
    }
    return text.replace(_NO_CATALOGUES, _NO_CATALOGUES.replace("{}", script_json(patterns)))


def _scripts(path: str, found: dict[str, str]) -> dict[str, str]:
    if path not in found:
        text = _text_of(path)
        for imported in _IMPORT.findall(text):
            _scripts(posixpath.normpath(posixpath.join(path, "..", imported)), found)
        found[path] = _IMPORT.sub("", text)
    return found
