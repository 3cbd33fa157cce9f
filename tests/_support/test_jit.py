"""The kernel cache, on a copy of the package and one small kernel."""

import functools
import os
import re
import shutil
import signal
import subprocess
import sys

import numpy as np
import pytest
from helpers import COMMAND, ROOT, run_python

import starbattle as sb
from starbattle._support.jit import compiler
from starbattle._support.jit.definition import SOURCES, definition_of
from starbattle._support.jit.kernels import ForbiddenInKernelError
from starbattle.techniques.catalogue import DIFFICULTIES

pytestmark = pytest.mark.slow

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


def editing(path, old, new):
    """Code that edits a file, as a `git pull` does under a running program."""
    assert old in path.read_text("utf-8")
    file = f"__import__('pathlib').Path({str(path)!r})"
    return f"\n{file}.write_text({file}.read_text('utf-8').replace({old!r}, {new!r}), 'utf-8')\n"


IMPORTS = "import starbattle.construct.draft"


def test_code_that_was_imported_before_an_edit_is_not_kept_as_the_new_code(package):
    edit = editing(package / "techniques/engine/state.py", "UNLIMITED = 1 << 40", "UNLIMITED = 7")
    assert compiles(package, IMPORTS + edit + CALL)
    assert compiles(package, prints=7)


def test_code_from_a_compiler_that_was_edited_meanwhile_is_not_kept(package):
    edit = editing(package / "_support/jit/compiler.py", "_QUIET_SECONDS = ", "_QUIET_SECONDS = 1")
    assert compiles(package, IMPORTS + edit + CALL)
    assert not list(package.glob("__pycache__/kernels-*/*.kernel"))


def test_only_an_edit_to_what_a_kernel_uses_compiles_it_again(package):
    assert compiles(package)
    draft = package / "construct/draft.py"
    draft.write_bytes(b"# A new first line.\n" + draft.read_bytes() + b"UNUSED = 1\n")
    assert not compiles(package)


def test_the_cache_belongs_to_one_version_of_numba(package):
    assert compiles(package)
    assert not compiles(package, "import numba" + CALL)
    assert compiles(package, "import numba; numba.__version__ = '99.0'" + CALL)


SAMPLE = """
import numpy as np
from starbattle._support.jit import Struct, kernel
TABLE, STEPS, LIMIT = np.zeros(5000, np.int64), (1, 2), 3
TABLE[2500] = 4
class Pair(Struct):
    left: int; right: int
@kernel
def inner(pair: Pair, place: int) -> int:
    return TABLE[place] + STEPS[place] + LIMIT + pair.left * 5
@kernel
def outer(pair: Pair) -> int:
    return inner(pair, 0)
"""


@pytest.fixture
def define():
    """Gives the definition of `outer` in some source, and leaves no kernel registered."""
    before = set(SOURCES)

    def definition(source):
        exec(source, scope := {"__name__": "sample"})
        return definition_of(scope["outer"])

    yield definition
    for added in set(SOURCES) - before:
        del SOURCES[added]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("[2500] = 4", "[2500] = 6"),
        ("(1, 2)", "(2, 1)"),
        ("), 3", "), 4"),
        ("left: int; right: int", "right: int; left: int"),
        ("pair.left", "pair.right"),
        ("* 5", "* 6"),
        ("* 5", "- 5"),
        ("place: int", "place: bool"),
        ("Pair) -> int", "Pair) -> bool"),
        ("class", "USES_VECTORS = True\nclass"),
    ],
)
def test_the_key_covers_all_that_reaches_a_kernel_or_its_callees(define, old, new):
    assert define(SAMPLE).key == define(SAMPLE).key != define(SAMPLE.replace(old, new)).key


@pytest.mark.parametrize(
    ("statement", "message"),
    [
        ("assert place > 0", "an assert"),
        ("if place: raise", "a raise"),
        ("if place: raise ValueError", "uses ValueError"),
        ("place = np.int64(place)", "uses np"),
        ("place = (lambda: LIMIT)()", "an inner function"),
    ],
)
def test_what_would_crash_or_escape_the_key_is_refused(define, statement, message):
    source = SAMPLE.replace("    return TABLE", f"    {statement}\n    return TABLE")
    with pytest.raises(ForbiddenInKernelError, match=f"sample.inner .*{message}"):
        compiler.intermediate_code(define(source))


def test_a_refusal_reaches_the_caller_and_is_not_hidden_by_interpreting(package):
    code = """
from starbattle._support.jit import entry
@entry
def positive(number: int) -> int:
    assert number > 0
    return number
try:
    positive(0)
except Exception as error:
    print(type(error).__name__)
"""
    assert compiles(package, code, prints="ForbiddenInKernelError")


INTERPRETING = "they run as plain Python"
DENY_EXECUTABLE_MEMORY = """
import ctypes
PR_SET_MDWE = 65
if ctypes.CDLL(None).prctl(PR_SET_MDWE, *map(ctypes.c_ulong, (1, 0, 0, 0))):
    raise SystemExit(print("unsupported"))
"""


@pytest.mark.skipif(sys.platform != "linux", reason="prctl is a call of Linux")
def test_where_executable_memory_is_denied_kernels_are_interpreted_with_one_notice():
    job = "list(sb.generate_pack({'easy': 2}, size=5, seed=1, workers=2))"
    code = f"import starbattle as sb; print([(each.board, sb.rate(each)) for each in {job}])"
    denied = run_python(DENY_EXECUTABLE_MEMORY + code)
    if denied.stdout == "unsupported\n":
        pytest.skip("Linux can deny executable memory only from version 6.3")
    assert denied.stdout == run_python(code).stdout
    assert denied.stderr.count(INTERPRETING) == 1
    assert "executable memory" in denied.stderr


@pytest.mark.parametrize(
    "fault",
    [
        "sys.modules['llvmlite.binding'] = None",
        "sys.modules['numba.core'] = None",
        "import numba; numba.cfunc = None",
        "import llvmlite.binding as llvm; llvm.address_of_symbol = lambda name: None",
        "import llvmlite.binding as llvm; llvm.ExecutionEngine.add_object_file = lambda *_: None",
    ],
)
def test_with_a_broken_numba_or_llvm_kernels_are_interpreted(tmp_path, fault):
    result = run_python(f"import sys; {fault}{CALL}", {"NUMBA_CACHE_DIR": str(tmp_path)})
    assert result.stdout == f"{1 << 40}\n"
    assert result.stderr.count(INTERPRETING) == 1


def test_a_kernel_that_fails_to_load_after_others_did_changes_no_result():
    """The ladder already holds addresses of machine code when the generator fails to load."""
    code = """
import starbattle as sb
from starbattle import warming
from starbattle._support.jit import machine_code
warming.load_ladder()
machine_code.load = None
print(sb.generate_puzzle(size=5, seed=1).board)
"""
    result = run_python(code)
    assert result.stdout == f"{sb.generate_puzzle(size=5, seed=1).board}\n"
    assert result.stderr.count(INTERPRETING) == 1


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
