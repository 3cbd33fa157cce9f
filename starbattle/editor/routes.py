"""Which request goes to which function, and who may ask."""

import re
import secrets
from collections.abc import Callable
from typing import Any

from flask import Blueprint, Flask, Response, abort, request
from werkzeug.exceptions import HTTPException, RequestEntityTooLarge

from .._support.deadline import Deadline
from ..errors import InputError, StarBattleError, TimeLimitError
from . import analysing, finishing, sharing
from .board_file import BoardFile
from .fields import Fields
from .opening import MOST_BYTES, first_board
from .page import asset, page_html
from .state import Editor

_Answer = dict[str, Any]

_QUESTIONS: dict[str, Callable[[Fields, Deadline], _Answer]] = {
    "analysis": analysing.analysis,
    "details": analysing.details,
    "finish": finishing.finish,
    "text": sharing.text,
    "picture": sharing.picture,
}
#: What the page calls the things that the library's messages name by their flags.
_CONTROLS = {
    "--keep-opening": '"Begin the solve in my regions"',
    "--keep": "the locks",
    "--symmetry": "the symmetry",
    "--difficulty": "the difficulty",
}
_HEADERS = {
    "Cache-Control": "no-store",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "DENY",
}


def make_app(editor: Editor, host: str) -> Flask:
    """`host` is the only Host header that is accepted, with its port."""
    app = Flask(__name__, static_folder=None)
    app.config["MAX_CONTENT_LENGTH"] = MOST_BYTES
    app.register_blueprint(_routes(editor), url_prefix=f"/{editor.secret}")

    @app.before_request
    def refuse_strangers() -> None:
        secret = request.path.split("/")[1].encode()
        is_ours = secrets.compare_digest(secret, editor.secret.encode())
        if not is_ours or request.headers.get("Host") != host:
            abort(403, "use the whole address that starbattle edit printed")

    @app.after_request
    def add_headers(response: Response) -> Response:
        response.headers.update(_HEADERS)
        return response

    app.register_error_handler(StarBattleError, _refusal)
    app.register_error_handler(HTTPException, _http_error)
    return app


def _refusal(error: StarBattleError) -> _Answer:
    """The library's error in the page's terms. Drafts are often faulty, so the status is 200."""
    if isinstance(error, TimeLimitError):
        return {
            "error": "this took too long: draw more of the board, or ask for less",
            "code": "time",
        }
    message = re.sub(
        r"--[a-z-]+", lambda flag: _CONTROLS.get(flag[0], flag[0]), error.command_message
    )
    return {"error": message, "code": getattr(error, "code", "failed")}


def _http_error(error: HTTPException) -> tuple[_Answer, int]:
    too_large = f"that is over {MOST_BYTES // 10**6} MB: open something smaller"
    message = too_large if isinstance(error, RequestEntityTooLarge) else error.description
    return {"error": message, "code": "http"}, error.code or 500


def _routes(editor: Editor) -> Blueprint:
    routes = Blueprint("editor", __name__)

    def file() -> BoardFile:
        if editor.file is None:
            raise InputError("the editor was started without a file: download the draft")
        return editor.file

    @routes.get("/")
    def page() -> str:
        opened: _Answer = {"line": None, "notes": [], "revision": ""}
        try:
            opened = editor.file.open() if editor.file else opened
        except StarBattleError as error:  # The stored draft can still be shown.
            opened["notes"] = [error.command_message]
        return page_html(editor.file, opened, editor.stored)

    @routes.get("/<path:path>")
    def script_or_style(path: str) -> Response:
        text, media_type = asset(path) or abort(404)
        return Response(text, mimetype=media_type)

    @routes.get("/play")
    def play() -> str:
        with editor.jobs.running(None) as deadline:
            line, title = (request.args.get(name, "") for name in ("line", "title"))
            return sharing.game(line, title, deadline)

    @routes.post(f"/<any({', '.join(_QUESTIONS)}):question>")
    def answer(question: str) -> _Answer:
        with editor.jobs.running(request.args.get("job")) as deadline:
            deadline.check()
            return _QUESTIONS[question](Fields(request.get_data()), deadline)

    @routes.post("/cancel")
    def cancel() -> _Answer:
        editor.jobs.cancel(Fields(request.get_data()).get("job", ""))
        return {}

    @routes.post("/read")
    def read() -> _Answer:
        return first_board(request.get_data(), "what you opened").for_page()

    @routes.post("/file")
    def reopen() -> _Answer:
        return file().open()

    @routes.post("/save")
    def save() -> _Answer:
        fields = Fields(request.get_data())
        with editor.jobs.running(None):
            return {"revision": file().save(fields.get("line", ""), fields.get("revision", ""))}

    @routes.post("/remember")
    def remember() -> _Answer:
        fields = Fields(request.get_data())
        editor.remember(
            fields.get("record", dict[str, object]()),
            fields.get("unsaved", ""),
            fields.get("time", 0),
        )
        return {}

    @routes.post("/alive")
    def alive() -> _Answer:
        return {}

    return routes
