"""The package as a stranger gets it: built, installed elsewhere, and with a cold cache."""

import ast
import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from helpers import COMMAND, ROOT, run, run_python

import starbattle as sb
from starbattle._support.jit import cache

STRANGERS_TEST = """
from hypothesis import given
import starbattle as sb
from starbattle.strategies import puzzles

@given(puzzles())
def test(puzzle):
    assert sb.rate(puzzle) == puzzle.rating and sb.prove(puzzle).verdict == "unique"

test()
print(sb.__file__)
"""


def pip_install(source, target):
    flags = ["install", "--quiet", "--no-deps", "--no-compile", "--target", target, source]
    subprocess.run([sys.executable, "-m", "pip", *flags], check=True)


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    folder = tmp_path_factory.mktemp("install")
    subprocess.run([sys.executable, "-m", "build", "--wheel", "-o", folder, ROOT], check=True)
    pip_install(next(folder.glob("*.whl")), folder / "site")
    return folder / "site"


def test_a_read_only_wheel_compiles_once_and_passes_hypothesis_defaults(installed, tmp_path):
    (installed / "starbattle/__pycache__").touch()  # Not even root can make a folder here.
    env = {
        "PYTHONPATH": str(installed),
        "XDG_CACHE_HOME": str(tmp_path),
        "NUMBA_CACHE_DIR": "",
        "CI": "",
    }
    code = f"import os; os.environ.pop('CI')\n{STRANGERS_TEST}"  # Hypothesis drops deadlines in CI.
    first = run_python(code, env, cwd=tmp_path)
    assert first.stdout.startswith(str(installed))
    assert first.stderr.count("compiling") == 1
    for command in (
        "play --count=1 --seed=1 -o game.html",
        "generate --count=9 --seed=1 --workers=2",
    ):
        again = run(*command.split(), env=env, cwd=tmp_path)
        assert (again.returncode, again.stderr) == (0, "")
    assert (installed / "starbattle/py.typed").exists()
    assert (installed / "starbattle/render/fonts/DejaVuSans.ttf").exists()


def test_a_git_url_installs_and_generates_without_numba(tmp_path):
    source = tmp_path / "source"
    shutil.copytree(
        ROOT / "starbattle", source / "starbattle", ignore=shutil.ignore_patterns("__pycache__")
    )
    for name in ("pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(ROOT / name, source)
    identity = ["-c", "user.name=test", "-c", "user.email=test@example.invalid"]
    for command in (["init", "-q"], ["add", "."], [*identity, "commit", "-qm", "All"]):
        subprocess.run(["git", *command], cwd=source, check=True)
    pip_install(f"git+{source.as_uri()}", tmp_path / "site")
    code = "import sys; sys.modules['numba'] = None; import starbattle as sb; "
    code += "print(sb.__file__, sb.dumps(sb.generate_puzzle(size=6, seed=1)))"
    home, line = run_python(
        code, {"PYTHONPATH": str(tmp_path / "site")}, cwd=tmp_path
    ).stdout.split()
    assert home.startswith(str(tmp_path / "site"))
    assert line == sb.dumps(sb.generate_puzzle(size=6, seed=1))


def test_an_edited_callee_never_runs_stale_and_no_cache_is_needed(tmp_path):
    package = tmp_path / "starbattle"
    shutil.copytree(ROOT / "starbattle", package, ignore=shutil.ignore_patterns("__pycache__"))
    code = """
from starbattle.construct.draft import Draft, present
from starbattle.techniques.state import State
present(Draft(), state := State())
print(state.stars_allowed)
"""
    assert run_python(code, cwd=tmp_path).stdout == f"{1 << 40}\n"
    callee = package / "techniques/state.py"
    callee.write_text(callee.read_text().replace("UNLIMITED = 1 << 40", "UNLIMITED = 7"))
    assert run_python(code, cwd=tmp_path).stdout == "7\n"

    for path in package.glob("__pycache__/kernels-*/*/*.nb[ic]"):
        path.write_bytes(path.read_bytes()[:40])
    damaged = run_python(code, cwd=tmp_path)
    assert (damaged.stdout, "compiling" in damaged.stderr) == ("7\n", True)

    shutil.rmtree(package / "__pycache__")
    (package / "__pycache__").touch()
    homeless = run_python(code, {"XDG_CACHE_HOME": os.devnull, "NUMBA_CACHE_DIR": ""}, cwd=tmp_path)
    assert (homeless.stdout, "on every run" in homeless.stderr) == ("7\n", True)


def test_ctrl_c_while_compiling_ends_quietly(tmp_path):
    env = {**os.environ, "NUMBA_CACHE_DIR": str(tmp_path)}
    with subprocess.Popen([*COMMAND, "generate"], env=env, stderr=subprocess.PIPE) as process:
        assert b"compiling" in process.stderr.readline()
        process.send_signal(signal.SIGINT)
        assert (process.wait(200), process.stderr.read()) == (130, b"")


def test_the_cache_key_covers_every_file_with_a_kernel():
    package = Path(sb.__file__).parent
    covered = {path for pattern in cache.KERNEL_SOURCES for path in package.glob(pattern)}
    for path in package.rglob("*.py"):
        functions = (
            n for n in ast.walk(ast.parse(path.read_text())) if isinstance(n, ast.FunctionDef)
        )
        if {ast.unparse(d) for f in functions for d in f.decorator_list} & {"kernel", "entry"}:
            assert path in covered
