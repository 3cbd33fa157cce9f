"""The third opinion, some boards of our own, and a way to run the command."""

import contextlib
import functools
import itertools
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from unittest import mock

import numpy as np
import pytest

import starbattle as sb
from starbattle.board.units import region_patches
from starbattle.cli import run_command
from starbattle.ladder import Ladder

ROOT = Path(__file__).parent.parent
SHARED = ROOT.parent / "shared"
RELEASED = ROOT / "tests/released/data"
COMMAND = [sys.executable, "-m", "starbattle"]

UNIQUE = sb.Board(["AABCCD", "AABBDD", "AAEEDD", "AAEEDD", "AAEDDD", "AFFDDD"], 1)
UNSOLVABLE = sb.Board(["ABCCC", "DDCCC", "DDDEE", "DDDEE", "DDDEE"], 1)


def stripes(size, stars=1):
    """Each row is a region, so every star layout is a solution."""
    return sb.Board([[row] * size for row in range(size)], stars)


@functools.cache
def layouts(size, stars):
    """Every way to give the rows and columns their stars, by plain enumeration."""
    rows = [
        columns
        for columns in itertools.combinations(range(size), stars)
        if all(b - a > 1 for a, b in itertools.pairwise(columns))
    ]
    partial = [()]
    for depth in range(1, size + 1):
        grown = (
            (*done, row)
            for done in partial
            for row in rows
            if not done or all(abs(a - b) > 1 for a in row for b in done[-1])
        )
        least = stars - (size - depth + 1) // 2
        partial = [
            done
            for done in grown
            if all(least <= sum(c in row for row in done) <= stars for c in range(size))
        ]
    return [tuple((r, c) for r, row in enumerate(done) for c in row) for done in partial]


def brute_force(board):
    regions = board.regions.tolist()
    drawn = max(-1, board.regions.max()) + 1
    wanted = sorted([*range(drawn), *[-2] * (board.size - drawn)] * board.stars)
    return [
        layout
        for layout in layouts(board.size, board.stars)
        if sorted(regions[r][c] for r, c in layout) == wanted and set(board.given) <= set(layout)
    ]


def run(*arguments, input=""):
    """Run the command in this process, with real files for its three streams."""
    with contextlib.ExitStack() as stack:
        streams = [
            stack.enter_context(tempfile.TemporaryFile("w+", encoding="utf-8", newline=""))
            for _ in range(3)
        ]
        streams[0].write(input)
        streams[0].seek(0)
        replaced = dict(zip(("stdin", "stdout", "stderr"), streams, strict=True))
        with mock.patch.multiple(sys, **replaced), pytest.raises(SystemExit) as ending:
            run_command(list(map(str, arguments)))
        for stream in streams[1:]:
            stream.seek(0)
        return subprocess.CompletedProcess(
            arguments, ending.value.code, *(s.read() for s in streams[1:])
        )


def run_apart(*arguments, env=None, **options):
    """Run the command as a process, for tests of which the process is the subject."""
    options = {"capture_output": True, "text": True, "timeout": 200, **options}
    result = subprocess.run(
        [*COMMAND, *map(str, arguments)], env={**os.environ, **(env or {})}, **options
    )
    assert "Traceback" not in str(result.stderr)
    return result


def run_python(code, env=None, **options):
    result = subprocess.run(
        [sys.executable, "-c", code],
        env={**os.environ, **(env or {})},
        capture_output=True,
        text=True,
        timeout=400,
        **options,
    )
    assert result.returncode == 0, result.stderr
    return result


def wait_until(condition):
    for _ in range(2400):
        if condition():
            return
        time.sleep(0.05)
    pytest.fail("waited in vain")


def need(available, what):
    """Skip for want of a tool or a file, except in CI."""
    if not available:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{what} is NOT HERE")


def not_on_windows(reason):
    return pytest.mark.skipif(sys.platform == "win32", reason=reason)


def make_link(link, target):
    """Make a symbolic link. Windows lets only some users do so, and Wine only pretends to."""
    with contextlib.suppress(*[OSError] if sys.platform == "win32" else []):
        link.symlink_to(target)
    if not link.is_symlink():
        pytest.skip("symbolic links cannot be made here")


def shared(name):
    """Other people's work, which is read in place."""
    need((SHARED / name).exists(), f"../shared/{name}")
    return SHARED / name


def region_cells(board, cell):
    return set(map(tuple, np.argwhere(board.regions == board.regions[cell]).tolist()))


def patch_counts(board):
    return sorted(map(len, region_patches(board)))


def ladder_at(board, stars=(), dots=(), careful=True):
    ladder = Ladder(careful=careful)
    ladder.load(board.regions, board.stars)
    ladder.mark(stars, star=True)
    ladder.mark(dots, star=False)
    return ladder
