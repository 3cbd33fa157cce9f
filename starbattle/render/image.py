"""A scene as an image file, in the format that the file's name asks for."""

from collections.abc import Iterable

from .._support.extras import require
from .._support.files import FilePath
from ..output.destination import Destination, Input
from ..output.kinds import PDF, PNG, SVG, Kind, kind_named
from .scene import Scene
from .svg import scene_svg

_NEEDED_MODULE = {PNG: "PIL", PDF: "reportlab"}


def image_kind(path: FilePath) -> Kind:
    """The kind of image that `path` names, if it can be written here."""
    kind = kind_named(path, SVG, PNG, PDF, needs_ending=True)
    if module := _NEEDED_MODULE.get(kind):
        require(module, "book", f"writing {kind.endings[0]}")
    return kind


def image_destination(path: FilePath, force: bool, inputs: Iterable[Input] = ()) -> Destination:
    return Destination(path, image_kind(path), force=force, inputs=inputs)


def write_scene(scene: Scene, destination: Destination, cell: float, described: str) -> None:
    if destination.kind is PNG:
        from .png import scene_png

        content = scene_png(scene, cell)
    elif destination.kind is PDF:
        from .pdf import scene_pdf

        content = scene_pdf(scene, cell)
    else:
        content = scene_svg(scene, cell, described).encode()
    destination.write(content)
