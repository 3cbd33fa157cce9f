import json
import shutil
import subprocess
from pathlib import Path

import pytest
from helpers import ROOT, UNIQUE, need, run

from starbattle._support.deadline import Deadline
from starbattle.board.grid import as_board
from starbattle.play import game_html
from starbattle.verify import imported_puzzle


@pytest.fixture(scope="session")
def kit(tmp_path_factory):
    need(shutil.which("node"), "Node")
    folder = tmp_path_factory.mktemp("kit")
    assert run("kit", "-o", folder).returncode == 0
    return folder


@pytest.fixture(scope="session")
def ask(kit):
    def answers(levels, calls):
        command = ["node", ROOT / "tests/play/kit_driver.js", kit / "starbattle.mjs"]
        text = json.dumps({"levels": levels, "calls": calls})
        return json.loads(subprocess.check_output(command, input=text, encoding="utf-8"))

    return answers


@pytest.fixture(scope="session")
def four_levels(tmp_path_factory):
    path = tmp_path_factory.mktemp("game") / "game.html"
    assert run("play", "--count=2", "--seed=1", "-o", path).returncode == 0
    return path


@pytest.fixture
def visit(browser, tmp_path):
    """Opens a page. Any console error or network request fails the test."""
    faults, contexts = [], []

    def open_page(source=(UNIQUE,), title="Star Battle", script="", language="en", **options):
        if not isinstance(source, Path):
            (tmp_path / "game.html").write_text(
                game_html(
                    [imported_puzzle(as_board(each), Deadline()) for each in source],
                    title,
                    language=language,
                ),
                encoding="utf-8",
            )
            source = tmp_path / "game.html"
        contexts.append(browser.new_context(**options))
        page = contexts[-1].new_page()
        page.on("pageerror", faults.append)
        page.on("console", lambda message: message.type == "error" and faults.append(message.text))
        page.on(
            "request",
            lambda request: request.url.startswith(source.as_uri()) or faults.append(request),
        )
        page.clock.install()
        page.add_init_script(script)
        page.goto(source.as_uri())
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []
