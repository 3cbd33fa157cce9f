"""The kernel cache, on a copy of the package and one small kernel."""

import ast
import functools
import os
import re
import shutil
import signal
import subprocess

import numpy as np
import pytest
from helpers import COMMAND, ROOT, run_python

import starbattle as sb
from starbattle._support.jit import cache
from starbattle.techniques.catalogue import DIFFICULTIES

CALL = """
from starbattle.construct.draft import Draft, start_solve
from starbattle.techniques.engine.state import State
start_solve(Draft(), state := State())
print(state.stars_allowed)
"""
# Root can write anywhere, so the system's refusal is staged.
READ_ONLY = """
import sys
def refuse(event, arguments):
    writes = event in ("os.mkdir", "os.remove") or (event == "open" and arguments[2] & 3)
    if writes:
        raise OSError(30, "Read-only file system")
sys.addaudithook(refuse)
"""


@pytest.fixture
def package(tmp_path):
    return shutil.copytree(
        ROOT / "starbattle", tmp_path / "starbattle", ignore=shutil.ignore_patterns("__pycache__")
    )


def compiles(package, code=CALL, prints=1 << 40, **env):
    result = run_python(
        code, {"XDG_CACHE_HOME": os.devnull, "NUMBA_CACHE_DIR": "", **env}, cwd=package.parent
    )
    assert result.stdout == f"{prints}\n"
    return result.stderr if "compiling" in result.stderr else ""


def test_an_edited_callee_never_runs_stale(package):
    assert compiles(package)
    assert not compiles(package)
    callee = package / "techniques/engine/state.py"
    callee.write_text(callee.read_text().replace("UNLIMITED = 1 << 40", "UNLIMITED = 7"))
    assert compiles(package, prints=7)


def zero_the_middle(data):
    middle = len(data) // 2
    return data[:middle].ljust(len(data) - 100, b"\0") + data[-100:]


def test_a_damaged_cache_heals(package):
    compiles(package)
    for damage in (zero_the_middle, lambda _: b"some text", lambda data: data[:400]):
        (path,) = package.glob("__pycache__/kernels-*/*.kernel")
        path.write_bytes(damage(path.read_bytes()))
        assert compiles(package)
    assert not compiles(package)


def test_a_warm_run_does_without_numba():
    code = "import sys, starbattle as sb; sb.warm(); sb.explain(sb.generate_puzzle(seed=1)); "
    code += "print({'numba', 'llvmlite'} & set(sys.modules))"
    assert run_python(code).stdout == "{'llvmlite'}\n"


def test_the_host_program_keeps_its_own_numba_settings(package):
    own = """
import numba, numpy
def add_one(numbers):
    for place in range(len(numbers)):
        numbers[place] += 1
print(numba.njit("void(int64[::1])")(add_one).inspect_llvm().popitem()[1].count(" x i64>") > 0)
"""
    assert compiles(package, CALL.replace("print", "") + own, prints=True)


def test_a_read_only_cache_is_used_wherever_it_is_copied_and_none_is_needed(package, tmp_path):
    assert "on every run" in compiles(package, READ_ONLY + CALL)
    generic = {"NUMBA_CPU_NAME": "generic"}
    assert compiles(package, NUMBA_CACHE_DIR=str(tmp_path / "built"), **generic)
    shutil.copytree(tmp_path / "built", tmp_path / "image", copy_function=shutil.copyfile)
    for path in package.rglob("*.py"):
        os.utime(path, (0, 0))
    assert not compiles(
        package, READ_ONLY + CALL, NUMBA_CACHE_DIR=str(tmp_path / "image"), **generic
    )
    assert compiles(package, READ_ONLY + CALL, NUMBA_CACHE_DIR=str(tmp_path / "image"))


def test_a_child_forked_while_another_thread_compiles_does_not_hang(package):
    code = f"""
import os, signal, threading
from numba.core import event
compiling = threading.Event()
class Listener(event.Listener):
    on_start = on_end = lambda self, _: compiling.set()
event.register("numba:compile", Listener())
threading.Thread(target=exec, args=({CALL.replace("print", "")!r}, {{}})).start()
compiling.wait()
if os.fork() == 0:
    signal.alarm(100)
    exec({CALL!r})
else:
    assert os.wait()[1] == 0
"""
    assert compiles(package, code)


def test_compiling_does_not_count_against_a_time_limit(package):
    code = CALL.replace("start_solve(", "limit = Deadline(0.5); start_solve(") + "limit.check()"
    code = f"from starbattle._support.deadline import Deadline{code}"
    assert compiles(package, code)


def test_the_cache_key_covers_every_file_that_a_kernel_or_its_constants_come_from():
    package = ROOT / "starbattle"
    covered = {path for pattern in cache.KERNEL_SOURCES for path in package.glob(pattern)}
    needed = set()
    for path in package.rglob("*.py"):
        tree = ast.parse(path.read_text())
        functions = [node for node in tree.body if isinstance(node, ast.FunctionDef | ast.ClassDef)]
        compiled = [
            node
            for node in functions
            if {"kernel", "entry", "Struct"}
            & {*map(ast.unparse, [*node.decorator_list, *getattr(node, "bases", [])])}
        ]
        used = {
            node.id for each in compiled for node in ast.walk(each) if isinstance(node, ast.Name)
        }
        needed |= {path} if compiled else set()
        for node in (node for node in tree.body if isinstance(node, ast.ImportFrom) and node.level):
            if used & {alias.name for alias in node.names}:
                source = path.parents[node.level - 1].joinpath(*node.module.split("."))
                needed.add(source / "__init__.py" if source.is_dir() else source.with_suffix(".py"))
    assert package / "board/grid.py" in needed
    assert needed <= covered


def test_nothing_private_of_numbas_is_used():
    """Neither an underscored module or attribute, nor an option such as `_nrt`."""
    for path in (ROOT / "starbattle").rglob("*.py"):
        if re.search(r"^ *(import|from) numba", text := path.read_text(), re.M):
            assert not re.findall(
                r"numba[\w.]*(?:\.| import )_[a-z]|[\"'(]_[a-z]+[\"']?(?::|=)(?! Any)", text
            )


@pytest.mark.parametrize("env", [{"PYTHONOPTIMIZE": "2"}, {"NUMBA_ENABLE_AVX": "0"}])
def test_other_settings_only_cost_a_compile_and_leave_the_cache_sound(package, env):
    assert compiles(package, **env)
    assert compiles(package)
    assert not compiles(package, **env)
    assert not compiles(package)


def test_so_does_finding_the_code_for_another_cpu(package):
    assert compiles(package)
    (ours,) = package.glob("__pycache__/kernels-*/*.kernel")
    assert compiles(package, NUMBA_CPU_NAME="generic")
    (generic,) = set(package.glob("__pycache__/kernels-*/*.kernel")) - {ours}
    shutil.copy(ours, generic)
    assert compiles(package, NUMBA_CPU_NAME="generic")
    assert not compiles(package, NUMBA_CPU_NAME="generic")


def test_numba_can_be_switched_off_in_its_config_at_any_time(package):
    switch_off = "import numba; numba.config.DISABLE_JIT = True"
    assert not compiles(package, switch_off + CALL)
    first = "from starbattle.construct import rng; rng.below(rng.seeded(), 9)"
    assert compiles(package, f"{first}; {switch_off}{CALL}")


def test_a_user_with_no_home_folder_can_compile(package):
    (package / "__pycache__").touch()
    homeless = "import os, pwd; del os.environ['HOME'], os.environ['XDG_CACHE_HOME']; "
    homeless += "pwd.getpwuid = {}.__getitem__"
    assert "on every run" in compiles(package, homeless + CALL)


def test_ctrl_c_while_compiling_ends_quietly(tmp_path):
    env = {**os.environ, "NUMBA_CACHE_DIR": str(tmp_path)}
    with subprocess.Popen([*COMMAND, "generate"], env=env, stderr=subprocess.PIPE) as process:
        assert b"compiling" in process.stderr.readline()
        process.send_signal(signal.SIGINT)
        assert (process.wait(200), process.stderr.read()) == (130, b"")


def test_no_result_depends_on_what_scratch_fields_held(monkeypatch):
    def results():
        puzzles = list(sb.generate_pack(dict.fromkeys(DIFFICULTIES, 3), size=10, seed=1))
        return puzzles, list(map(sb.explain, puzzles))

    found = []
    for junk in (0, -1, 0x0101010101010101):
        monkeypatch.setattr(np, "empty", functools.partial(_filled, junk))
        found.append(results())
    assert found[0] == found[1] == found[2]


def _filled(junk, shape, dtype):
    words = np.zeros(shape, dtype)
    words[...] = junk
    return words
