"""A scene as an image file, in the format that the file's name asks for."""

from collections.abc import Iterable

from .._support.extras import require
from .._support.files import FilePath
from ..output.destination import Destination, Input
from ..output.kinds import PDF, PNG, SVG, Kind, kind_named
from .board_picture import BoardPicture
from .fonts import REGULAR_FONT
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


def _label_for(kind: Kind, label: str | None) -> str | None:
    """The label, if this kind of image can show it. Only an SVG can draw on the viewer's fonts."""
    if kind is SVG or not label:
        return label
    require("reportlab", "book", "drawing a label")
    from .pdf import font_name, printable_label

    return printable_label(label, font_name(REGULAR_FONT))


def write_picture(picture: BoardPicture, destination: Destination) -> None:
    picture = picture._replace(label=_label_for(destination.kind, picture.label))
    write_scene(picture.scene(), destination, picture.cell, picture.description())


def write_scene(
    scene: Scene, destination: Destination, cell: float, described: str, svg_unit: str = ""
) -> None:
    if destination.kind is PNG:
        from .png import scene_png

        content = scene_png(scene, cell)
    elif destination.kind is PDF:
        from .pdf import scene_pdf

        content = scene_pdf(scene, cell)
    else:
        content = scene_svg(scene, cell, described, svg_unit).encode()
    destination.write(content)
