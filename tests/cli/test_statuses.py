"""What a command says, and the status that it exits with, are true."""

import errno
import json
import subprocess
from unittest import mock

import pytest
import typer
from helpers import COMMAND, UNIQUE, layouts, not_on_windows, run, stripes

import starbattle as sb
from starbattle.board.grid import letter_rows
from starbattle.cli import console

LINE, AMBIGUOUS = sb.dumps(UNIQUE), sb.dumps(stripes(5))
#: Stands for a sound board that is different each time, since a repeat fails `check`.
SOUND = None
ESCAPE = "\x1b]0;owned\x07\x9b2J"


@pytest.fixture(scope="module")
def sound_lines():
    return list(map(sb.dumps, sb.generate_pack(3000, size=8, difficulty="easy", seed=1)))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("command", "lines", "status"),
    [
        ("check", [AMBIGUOUS] * 300, 1),
        ("check", [SOUND] * 3000 + [AMBIGUOUS], 1),
        ("check", [SOUND] * 3000, 0),
        ("rate", [AMBIGUOUS] + [LINE] * 3000, 1),
        ("solve", ["6x1.AAB"] + [LINE] * 300, 2),
    ],
    ids=["early", "late", "sound", "rate", "solve"],
)
def test_a_closed_pipe_hides_no_failure(command, lines, status, sound_lines, tmp_path):
    sound = iter(sound_lines)
    (path := tmp_path / "boards").write_text("\n".join(line or next(sound) for line in lines))
    with subprocess.Popen([*COMMAND, command, path], stdout=subprocess.PIPE) as process:
        process.stdout.close()
        assert process.wait(100) == status


@not_on_windows("there, this error does mean a closed pipe")
def test_an_invalid_argument_is_not_taken_for_a_closed_pipe(monkeypatch):
    monkeypatch.setattr(console, "discard_output", mock.Mock())
    with pytest.raises(typer.Exit) as caught:
        console.reporting_errors(mock.Mock(side_effect=OSError(errno.EINVAL, "Invalid")))()
    assert caught.value.exit_code == 2


def test_convert_proves_and_rates_a_stored_record_again():
    record = json.loads(sb.dumps(UNIQUE, "jsonl"))
    forged = {**record, "board": AMBIGUOUS, "solution": layouts(5, 1)[0]}
    flattered = {**record, "difficulty": "expert", "seed": 7}
    result = run(
        "convert", "-", "--format=jsonl", input=f"{json.dumps(forged)}\n{json.dumps(flattered)}"
    )
    assert (result.returncode, "more than one solution" in result.stderr) == (2, True)
    assert json.loads(result.stdout) == {**record, "seed": 7}


@pytest.mark.parametrize("command", ["check", "rate", "solve", "repair"])
def test_a_time_limit_covers_the_search_for_a_star_count(command):
    result = run(command, "\n".join(letter_rows(stripes(30))), "--time-limit=0.001")
    assert result.returncode == 1
    assert "star count, the time limit of 0.001 s" in result.stderr


@pytest.mark.parametrize("size", [26, 27, 30])
def test_the_board_that_json_prints_reads_back(size):
    board = stripes(size, 1)
    printed = run("check", sb.dumps(board, "grid"), "--json").stdout
    assert sb.loads(json.loads(printed)["board"]) == sb.loads(printed) == board


@pytest.mark.slow
@not_on_windows("a file's name cannot hold an escape code")
def test_escape_codes_never_reach_the_terminal(tmp_path):
    record = {**json.loads(sb.dumps(UNIQUE, "jsonl")), "generator": ESCAPE, "seed": ESCAPE}
    (path := tmp_path / f"a{ESCAPE}b").write_text(
        f"{json.dumps(record)}\npzprv3\n{ESCAPE}\n\n{ESCAPE}\n\n" + "\n".join(letter_rows(UNIQUE))
    )
    commands = [
        ["check", path],
        ["rate", path],
        ["check", f"no{ESCAPE}.txt"],
        ["generate", "--seed", ESCAPE],
        ["repair", AMBIGUOUS, "--seed", ESCAPE, "--format=line"],
        ["generate", "--count=9", "-o", path, "--resume"],
    ]
    for command in commands:
        result = run(*command)
        assert "\\x1b" in result.stdout + result.stderr, command
        assert not set(result.stdout + result.stderr) & set("\x1b\x07\x9b"), command
