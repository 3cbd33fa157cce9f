"""The editor's answers, its guards, and the command."""

import base64
import json
import re
import signal
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urlencode, urlsplit

import pytest
from editing import THEME_LINE, ask, fetch
from helpers import COMMAND, ROOT, UNIQUE, brute_force, not_on_windows, run, stripes, wait_until

import starbattle as sb
from starbattle._support.deadline import Deadline
from starbattle.editor import analysing, routes
from starbattle.editor.opening import MOST_BYTES
from starbattle.model import count_by

LINE = sb.dumps(UNIQUE)


def numbers(cells, size):
    return sorted(row * size + column for row, column in cells)


def test_only_the_secret_address_on_its_own_host_is_answered(serve):
    address = serve()
    place = urlsplit(address)
    root = f"http://{place.netloc}/"
    assert (place.hostname, fetch(address)[0]) == ("127.0.0.1", 200)
    for wrong in (root, root + "editor/web/main.js", address[:-2] + "/", root + "%C3%A9/"):
        status, content = fetch(wrong)
        assert (status, place.path.strip("/").encode() in content) == (403, False)
    assert fetch(root + "analysis", {"line": LINE})[0] == 403
    for host in ("example.invalid", f"localhost:{place.port}", "127.0.0.1"):
        assert fetch(address, headers={"Host": host})[0] == 403
    assert urlsplit(serve()).path != place.path


def test_only_scripts_and_styles_are_served(serve):
    address = serve()
    assert fetch(address + "play/web/dom.js")[0] == 200
    for path in ("editor/routes.py", "editor/web/../routes.py", "editor/web/none.js"):
        assert fetch(address + path)[0] == 404


def test_a_huge_request_is_refused_unread(serve):
    status, content = fetch(serve() + "read", b"", {"Content-Length": str(MOST_BYTES + 1)})
    assert (status, b"20 MB" in content) == (413, True)


@pytest.mark.parametrize(
    "body", [b"", b"[", b"[]", b"\xff", {"line": 5}, {"line": "4x1.AB"}, {"line": "0x0."}]
)
def test_a_faulty_request_gets_a_message(serve, body):
    address = serve()
    for path in ("analysis", "details", "finish", "text", "picture", "save", "read"):
        status, content = fetch(address + path, body)
        assert (status, "error" in json.loads(content)) == (200, True)


def test_a_few_solutions_are_listed_and_one_is_rated(serve):
    address, board = serve(), stripes(5)
    assert ask(address, "analysis", line=sb.dumps(board))["verdict"] == "14 solutions"
    expected = sorted(numbers(each, 5) for each in brute_force(board))
    assert ask(address, "details", line=sb.dumps(board)) == {"solutions": expected, "rating": ""}
    assert ask(address, "details", line=LINE)["rating"].startswith(sb.rate(UNIQUE).difficulty)
    stars = ask(address, "analysis", line=LINE)["marks"]["star"]
    assert stars == numbers(brute_force(UNIQUE)[0], 6)


def test_steps_use_the_setters_letters(serve):
    steps = ask(serve(), "analysis", line="5x1.TT" + "-" * 23)["steps"]
    assert "egion T" in steps[0]["paragraphs"][0]


def test_the_verdict_names_regions_as_the_page_does(serve):
    address = serve()
    conflict = ask(address, "analysis", line="4x1.TK" + "-" * 14)
    named = set(re.findall(r"\b[A-Z]\b", conflict["verdict"]))
    assert (named, conflict["marks"]["focus"]) == ({"T", "K"}, [0, 1])
    last = ask(address, "analysis", line="4x1.AAAACCCCDDDD----")["verdict"]
    assert last == "2 solutions (the free cells are region B)"


@pytest.mark.parametrize(
    ("line", "cells", "word"),
    [
        ("6x1.TT---T" + "-" * 30, [5], "region T"),
        ("6x1.-T----TT" + "-" * 28, [0], "r1c1"),
    ],
)
def test_a_fault_is_a_warning_with_its_cells(serve, line, cells, word):
    [warning] = ask(serve(), "analysis", line=line)["warnings"]
    assert (warning["cells"], word in warning["text"]) == (cells, True)


def test_a_swastika_is_a_warning(serve):
    warnings = ask(serve(), "analysis", line="4x1.DAAADABBDDCBCCCB")["warnings"]
    assert [each["cells"] for each in warnings if "swastika" in each["text"]] == [[10]]


def test_locked_regions_can_share_a_colour(serve):
    svg = base64.b64decode(ask(serve(), "picture", line=LINE, theme="AD")["base64"]).decode()
    assert svg == sb.to_svg(UNIQUE, theme=[(0, 0), (0, 5)]) != sb.to_svg(UNIQUE)


def test_a_cancelled_request_ends(serve, monkeypatch):
    started = []

    def count_for_ever(board, limit, deadline, wording):
        started.append(True)
        count_by(board, 10**12, deadline)
        deadline.check()

    monkeypatch.setattr(analysing, "analyse_by", count_for_ever)
    monkeypatch.setattr("starbattle.editor.jobs.Deadline", lambda _: Deadline())
    address = serve()
    with ThreadPoolExecutor() as pool:
        answer = pool.submit(ask, address, "analysis?job=1", line="14x2." + "-" * 196)
        wait_until(lambda: started)
        ask(address, "cancel", job="1")
        assert answer.result()["code"] == "time"
    ask(address, "cancel", job="2")
    assert (ask(address, "analysis?job=2", line=LINE)["code"], started) == ("time", [True])


def test_a_request_has_a_time_limit(serve, monkeypatch):
    monkeypatch.setattr("starbattle.editor.jobs.SECONDS_PER_REQUEST", 1e-9)
    assert {ask(serve(), each, line=LINE)["code"] for each in routes._QUESTIONS} == {"time"}


def test_a_board_is_shared_in_every_way(serve):
    address = serve()
    for format in ("penpa", "url"):
        assert sb.loads(ask(address, "text", line=LINE, format=format)["text"]) == UNIQUE
    svg = base64.b64decode(ask(address, "picture", line=LINE, format="svg")["base64"])
    assert svg.decode() == sb.to_svg(UNIQUE)
    png = base64.b64decode(ask(address, "picture", line=LINE, format="png")["base64"])
    assert png.startswith(b"\x89PNG")
    assert LINE.encode() in fetch(address + "play?" + urlencode({"line": LINE}))[1]


@pytest.mark.parametrize(
    "line", ["4x1.KK--------------", "4x1.AAAABBBBCCCCDDD@", "4x1.AA*AABBBBCCCCDDDD"]
)
def test_a_board_that_puzz_link_cannot_hold_is_sent_to_penpa(serve, line):
    assert "copy the Penpa+ link" in ask(serve(), "text", line=line, format="url")["error"]


@pytest.mark.slow
def test_a_screenshot_is_read(serve):
    picture = ROOT / "docs/images/screenshot.png"
    opened = json.loads(fetch(serve() + "read", picture.read_bytes())[1])
    assert [sb.loads(opened["line"])] == sb.load(picture)


def test_the_command_refuses_what_it_cannot_edit(tmp_path):
    (tmp_path / "letter.txt").write_text("Dear Sir,\n")
    with socket.create_server(("127.0.0.1", 0)) as taken:
        for arguments, cause in (
            ([tmp_path / "letter.txt"], "letter.txt"),
            ([tmp_path], "not a plain file"),
            ([tmp_path / "no/new.txt"], "cannot write"),
            ([tmp_path / "new.pdf"], "name of a PDF"),
            (["--port=70000"], "--port"),
            (["--port", taken.getsockname()[1]], "cannot listen"),
        ):
            result = run("edit", "--no-browser", *arguments)
            assert (result.returncode, result.stdout, cause in result.stderr) == (2, "", True)


def test_the_command_names_its_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "flask", None)
    result = run("edit", "--no-browser")
    assert (result.returncode, "starbattle[edit]" in result.stderr) == (2, True)


@pytest.mark.slow
@not_on_windows("a test cannot send Ctrl-C there")
def test_ctrl_c_prints_the_draft_that_is_not_saved(tmp_path):
    command = [*COMMAND, "edit", tmp_path / "new.txt", "--no-browser"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, **pipes) as process:
        try:
            [address] = re.findall(r"http\S+", process.stdout.readline())
            ask(address, "remember", unsaved=THEME_LINE, time=2)
            ask(address, "remember", unsaved=LINE, time=1)
        finally:
            process.send_signal(signal.SIGINT)
        said = process.communicate()[1]
    assert (process.returncode, said.split()[-1]) == (130, THEME_LINE)
    assert list(tmp_path.iterdir()) == []
