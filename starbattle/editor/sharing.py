"""A draft as a link, a picture or a game."""

import base64
from typing import Any

from .._support.arguments import one_of
from .._support.deadline import Deadline
from .._support.extras import require
from ..errors import InputError
from ..formats.reading.found import refuse_unless_classic
from ..formats.registry import written_format
from ..play.page import game_html
from ..render.board_picture import BoardPicture
from ..verify import imported_puzzle
from .draft import read_draft
from .fields import Fields
from .opening import collecting_notices

_UNTITLED = "Star Battle"


def text(fields: Fields, deadline: Deadline) -> dict[str, Any]:
    draft, format = fields.draft(), fields.get("format", "line")
    if format == "url":
        try:
            refuse_unless_classic(draft.board, format)
        except InputError as error:  # Its advice names formats, but the page has buttons.
            raise InputError(
                "puzz.link cannot hold free cells, voids or given stars: "
                "copy the Penpa+ link instead",
                code=error.code,
            ) from None
    layout = written_format(
        format,
        theme=fields.regions("theme", draft) if format == "penpa" else (),
        title=fields.get("title", "") or _UNTITLED,
        author=fields.get("author", ""),
        time_limit=deadline.limit,
    )
    with collecting_notices() as notes:
        return {"text": layout.text(draft), "notes": notes}


def picture(fields: Fields, _: Deadline) -> dict[str, Any]:
    draft = fields.draft()
    drawn = BoardPicture(draft.board).with_theme(fields.regions("theme", draft))
    if one_of("format", fields.get("format", "svg"), ("svg", "png")) == "svg":
        content = drawn.svg().encode()
    else:
        require("PIL", "book", "writing .png")
        from ..render.png import scene_png

        content = scene_png(drawn.scene(), drawn.cell)
    return {"base64": base64.b64encode(content).decode()}


def game(line: str, title: str, deadline: Deadline) -> str:
    return game_html([imported_puzzle(read_draft(line).board, deadline)], title or _UNTITLED)
