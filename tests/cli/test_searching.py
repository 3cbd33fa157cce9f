"""The line that a long search shows on a terminal."""

import io
import re
import sys

import pytest
from helpers import wait_until

import starbattle as sb
from starbattle.cli import run_command, searching
from starbattle.generate import Generation


class Terminal(io.StringIO):
    def isatty(self):
        return True


def stderr_of_generate(monkeypatch, stream):
    monkeypatch.setattr(sys, "stderr", stream)
    with pytest.raises(SystemExit) as ending:
        run_command(["generate", "--size=6", "--seed=1"])
    assert not ending.value.code
    return stream.getvalue()


@pytest.fixture(autouse=True)
def compiled():
    sb.generate_puzzle(size=6, seed=1)


def test_a_long_search_shows_its_drafts_and_then_wipes_the_line(monkeypatch):
    terminal, certified = Terminal(), Generation._certified

    def slowly(search):
        wait_until(lambda: "tried" in terminal.getvalue())
        return certified(search)

    monkeypatch.setattr(searching, "QUIET_SECONDS", 0.01)
    monkeypatch.setattr(Generation, "_certified", slowly)
    *_, shown, wiped, rest = stderr_of_generate(monkeypatch, terminal).split("\r")
    assert re.fullmatch(r"starbattle: searching for \d+ s, [\d,]+ drafts? tried", shown)
    assert (wiped, rest) == (" " * len(shown), "")


@pytest.mark.parametrize(("stream", "quiet"), [(Terminal, 1000), (io.StringIO, 0)])
def test_a_short_search_and_a_log_file_get_no_line(monkeypatch, stream, quiet):
    monkeypatch.setattr(searching, "QUIET_SECONDS", quiet)
    assert stderr_of_generate(monkeypatch, stream()) == ""


def test_the_library_shows_nothing(monkeypatch):
    monkeypatch.setattr(searching, "QUIET_SECONDS", 0)
    monkeypatch.setattr(sys, "stderr", terminal := Terminal())
    list(sb.generate_pack(3, size=6, seed=1))
    assert terminal.getvalue() == ""
