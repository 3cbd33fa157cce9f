import contextlib
import json
import os
import signal
import subprocess
import sys
import xml.etree.ElementTree as ElementTree

import psutil
import pytest
from helpers import (
    COMMAND,
    UNIQUE,
    UNSOLVABLE,
    not_on_windows,
    run,
    run_apart,
    run_python,
    stripes,
    wait_until,
)

import starbattle as sb
from starbattle.explanation.solve import passages
from starbattle.formats.registry import WRITE_FORMATS
from starbattle.language import catalogue_of

LINE = sb.dumps(UNIQUE)


def on_terminal(*arguments, stream="stdout", **env):
    ours, theirs = os.openpty()
    env = {**os.environ, "TERM": "xterm-256color", "NO_COLOR": "", **env}
    streams = {"stdout": subprocess.DEVNULL, stream: theirs}
    with subprocess.Popen([*COMMAND, *arguments], env=env, **streams):
        os.close(theirs)
        shown = b""
        with contextlib.suppress(OSError):
            while chunk := os.read(ours, 4096):
                shown += chunk
    os.close(ours)
    return shown.decode()


def test_importing_and_help_load_nothing_heavy():
    run_python("""
import sys, starbattle.cli
sys.argv[1:] = ["--help"]
try:
    starbattle.cli.main()
finally:
    assert not {"numba", "ortools", "reportlab", "distributed", "hypothesis"} & set(sys.modules)
""")


def test_every_public_name_resolves():
    assert "MissingExtraError" in sb.__all__
    assert all(getattr(sb, name) for name in sb.__all__)


def test_generate_shows_the_board_its_rule_and_its_rating(puzzle):
    shown = run("generate", "--difficulty=hard", "--seed=1").stdout
    for part in ("┏━━━", "Place 2 stars", str(puzzle.rating), "Seed: 1", sb.dumps(puzzle)):
        assert part in shown
    assert "\x1b" not in shown


@pytest.mark.slow
@not_on_windows("it has no pseudo-terminals")
def test_terminals_get_colour_unless_they_decline():
    assert "48;5;" in on_terminal("solve", LINE, COLORTERM="")
    assert "\x1b" not in on_terminal("solve", LINE, NO_COLOR="1")


def test_a_stream_that_takes_only_ascii_gets_a_plain_drawing():
    plain = run_apart("solve", LINE, env={"PYTHONIOENCODING": "ascii"}).stdout
    assert (plain.count("*"), "\\" in plain, plain.startswith("+---")) == (6, False, True)


@not_on_windows("it has no pseudo-terminals")
@pytest.mark.slow
def test_progress_shows_only_on_a_terminal():
    flags = ["generate", "--count=30", "--seed=1", "--format=line"]
    assert "puzzles/s" in on_terminal(*flags, stream="stderr")
    assert run(*flags).stderr == ""


def test_a_fresh_seed_is_reported():
    result = run("generate", "--format=line")
    assert sb.loads(result.stdout) == sb.generate_puzzle(seed=result.stderr.split()[-1]).board


@pytest.mark.parametrize("name", WRITE_FORMATS)
def test_generate_offers_every_writer_and_convert_reads_it(name):
    made = run("generate", "--size=6", "--count=3", "--seed=1", "--format", name).stdout
    lines = run("convert", "-", "--format=line", input=made).stdout.split()
    assert lines == [sb.dumps(puzzle) for puzzle in sb.generate_pack(3, size=6, seed=1)]


def test_convert_sorts_a_mixed_pack_and_keeps_its_records(tmp_path):
    run("generate", "--mix=hard=3,easy=3", "--seed=1", "-o", mixed := tmp_path / "mixed")
    run("convert", mixed, "--format=jsonl", "--sort", "-o", ordered := tmp_path / "ordered")
    assert list(sb.load_pack(ordered)) == sorted(sb.load_pack(mixed), key=lambda p: p.rating)


def test_check_gives_a_verdict_for_each_board_and_carries_on():
    boards = "\n".join([LINE, LINE[:9], sb.dumps(stripes(5)), sb.dumps(UNSOLVABLE)])
    result = run("check", "-", "--json", "--count", input=boards)
    found = [json.loads(line) for line in result.stdout.splitlines()]
    assert [(f["line"], f["verdict"], f["count"]) for f in found] == [
        (1, "unique", 1),
        (3, "multiple", 14),
        (4, "none", 0),
    ]
    assert (result.returncode, "standard input, line 2" in result.stderr) == (2, True)


def test_check_draws_two_solutions_and_notes_split_regions():
    result = run("check", "4x1.AAAABBBBCCCADDDD", "--count", "1")
    assert (result.returncode, "region A is split" in result.stdout) == (0, True)
    result = run("check", sb.dumps(stripes(4), "url"), "--count", "1")
    assert (result.returncode, result.stdout.count("[★]")) == (1, 8)
    assert "at least 1" in result.stdout


def test_rate_and_solve(puzzle, tmp_path):
    line, steps = sb.dumps(puzzle), sb.explain(puzzle)
    rated = json.loads(run("rate", line, "--json").stdout)
    assert (rated["difficulty"], rated["score"]) == ("hard", puzzle.rating.score)
    assert run("rate", sb.dumps(stripes(5))).returncode == 1
    assert run("solve", sb.dumps(stripes(5))).returncode == 1
    assert " ".join(run("solve", line, "--explain").stdout.split()).count(steps[0].text) == 1
    run("solve", line, "--explain", "-o", page := tmp_path / "steps.html")
    assert page.read_text("utf-8").count("<svg") == len(passages(steps, catalogue_of())) + 2


def test_render_writes_a_file_for_each_puzzle(tmp_path):
    run("render", LINE, "-o", tmp_path / "one.svg", "--cell=20", "--line=2", "--solution")
    assert ElementTree.parse(tmp_path / "one.svg").getroot().get("width") == "122"
    run("render", f"{LINE}\n{LINE}", "-o", tmp_path / "many.png")
    assert sorted(p.name for p in tmp_path.glob("*.png")) == ["many-0001.png", "many-0002.png"]


@pytest.mark.slow
def test_repair_shows_the_moved_cells_before_and_after():
    shown = run("repair", sb.dumps(stripes(5)), "--seed=1", "--keep=r1c1").stdout
    moved = int(shown.split("moved ")[1].split()[0])
    assert shown.count("[") == 2 * moved > 0
    assert "Line: 5x1.AAAAA" in shown
    assert "unchanged" in run("repair", LINE).stdout


def test_shapes_come_from_a_picture(tmp_path):
    picture = "My shape\r\n# a tee\r\n......\r\n.aAA..\r\n. . A . . .\r\n" + "......\r\n" * 3
    (path := tmp_path / "shape").write_text(picture, encoding="utf-16")
    board = sb.loads(run("generate", "--shapes", path, "--seed=1", "--format=line").stdout)
    assert (
        board == sb.generate_puzzle(size=6, shapes=[[(1, 1), (1, 2), (1, 3), (2, 2)]], seed=1).board
    )


@pytest.mark.slow
@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["generate", "--size=3"], "no star layout"),
        (["generate", "--difficulty=tough"], "choose from"),
        (["generate", "--mix=easy"], "easy=50"),
        (["generate", "--format=pdf"], "unknown format"),
        (["generate", "--resume"], "needs -o"),
        (["generate", "-o", "no/such/folder"], "cannot write"),
        (["check", "missing.txt"], "cannot read missing.txt"),
        (["check", "10x2.jsonl"], "cannot read"),
        (["check", "."], "cannot read"),
        (["check", LINE, "--from=sbn"], "SBN"),
        (["rate", LINE, "--stars=0"], "stars must be"),
        (["convert", "4x1.AAAABBBBCCCADDDD", "--format=sbn"], "split"),
        (["render", LINE, "-o", "x.gif"], ".svg"),
        (["render", LINE, "--cell=0"], "cell"),
        (["play", sb.dumps(stripes(5)), "-o", "x.html"], "puzzle 1: this board has more than one"),
        (["repair", LINE, "--keep=r7c1"], "r6c6"),
        (["generate", "--size=8", "--voids=r9c9"], "off the board: use cells from r1c1 to r8c8"),
        (["render", LINE, "--theme=r7c1"], "off the board: use cells from r1c1 to r6c6"),
        (["convert", LINE, "--format=penpa", "--theme=r7c1"], "use cells from r1c1 to r6c6"),
    ],
)
def test_bad_input_exits_2_with_the_cause(arguments, message, tmp_path):
    result = run_apart(*arguments, cwd=tmp_path)
    assert (result.returncode, result.stdout, list(tmp_path.iterdir())) == (2, "", [])
    assert message in result.stderr


def test_a_missing_extra_says_how_to_install_it(tmp_path):
    (tmp_path / "reportlab.py").write_text("raise ImportError")
    result = run_apart("book", LINE, "-o", tmp_path / "x.pdf", env={"PYTHONPATH": str(tmp_path)})
    assert (result.returncode, "starbattle[book]" in result.stderr) == (2, True)


def test_a_time_limit_exits_1():
    result = run("generate", "--size=25", "--time-limit=0.001")
    assert (result.returncode, "time limit" in result.stderr) == (1, True)


@pytest.mark.slow
def test_a_closed_pipe_ends_quietly():
    flags = ["generate", "--count=99999", "--seed=1", "--format=line"]
    with subprocess.Popen([*COMMAND, *flags], stdout=subprocess.PIPE, stderr=subprocess.PIPE) as p:
        p.stdout.readline()
        p.stdout.close()
        assert (p.wait(60), p.stderr.read()) == (0, b"")


@pytest.mark.slow
@not_on_windows("it cannot send Ctrl-C to one process")
def test_ctrl_c_stops_an_endless_count():
    command = [*COMMAND, "check", sb.dumps(stripes(25, 3)), "--count", str(10**15)]
    with subprocess.Popen(command, stderr=subprocess.PIPE) as process:
        try:
            wait_until(lambda: psutil.Process(process.pid).cpu_times().user > 3)
            process.send_signal(signal.SIGINT)
            assert (process.wait(60), process.stderr.read()) == (130, b"")
        finally:
            process.kill()


@pytest.mark.skipif(sys.platform != "linux", reason="BROWSER is how Linux names one")
def test_play_opens_the_page_in_the_browser(tmp_path):
    (browser := tmp_path / "browser").write_text(f'#!/bin/sh\necho "$1" > {tmp_path}/opened\n')
    browser.chmod(0o755)
    run_apart(
        "play",
        LINE,
        env={
            "BROWSER": str(browser),
            "HOME": str(tmp_path),
            "XDG_CONFIG_HOME": "",
            "XDG_DOCUMENTS_DIR": "",
        },
    )
    (page,) = tmp_path.glob("Documents/starbattle/game-*.html")
    assert (tmp_path / "opened").read_text().strip() == page.as_uri()
    assert LINE in page.read_text()


@pytest.mark.slow
@pytest.mark.parametrize("labels", ["QWERT", "54321", ["red", "Sky blue", "gold", "pink", "grey"]])
def test_repair_keeps_the_setters_labels(labels, tmp_path):
    (path := tmp_path / "in.csv").write_text("\n".join(",".join([label] * 5) for label in labels))
    result = run("repair", path, "--seed=1", "-o", mended := tmp_path / "out.csv")
    rows = [
        row.split(",") if "," in row else list(row) for row in mended.read_text().split("\n")[1:6]
    ]
    moves = [
        f"r{r + 1}c{c + 1} from {labels[r]} to {rows[r][c]}"
        for r in range(5)
        for c in range(5)
        if rows[r][c] != labels[r]
    ]
    assert moves
    assert ", ".join(moves) in result.stderr
    assert ", ".join(moves) in run("repair", path, "--seed=1").stdout
    assert sb.load(mended) == [sb.repair(stripes(5), seed=1).board]
    assert "--force" in run("repair", path, "-o", mended).stderr
    assert "is an input" in run("repair", path, "-o", path, "--force").stderr


def test_convert_sorts_by_score_too(tmp_path):
    one_star = sb.generate_pack(3, size=6, difficulty="medium", seed=1)
    puzzles = [*sb.generate_pack(3, size=10, difficulty="easy", seed=1), *one_star]
    lines = run(
        "convert", "-", "--format=line", "--sort-by=score", input="\n".join(map(sb.dumps, puzzles))
    ).stdout
    assert lines.split() == [sb.dumps(p) for p in sorted(puzzles, key=lambda p: p.rating.score)]
