"""The package as a stranger gets it: built, installed elsewhere, and with a cold cache."""

import shutil
import subprocess
import sys

import pytest
from helpers import ROOT, run_apart, run_python

import starbattle as sb

pytestmark = pytest.mark.slow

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


def test_a_read_only_wheel_compiles_all_at_once_and_passes_hypothesis_defaults(installed, tmp_path):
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
    assert str(tmp_path) in run_apart("warm", env=env, cwd=tmp_path).stdout
    for command in (
        "repair 5x1.AAAAABBBBBCCCCCDDDDDEEEEE --seed=1",
        "generate --size=20 --stars=5 --difficulty=expert --seed=1",
        "play --count=1 --seed=1 -o game.html",
        "generate --count=9 --seed=1 --workers=2",
    ):
        again = run_apart(*command.split(), env=env, cwd=tmp_path)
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
