import dataclasses
import errno
import io
import json
import multiprocessing
import os
import shutil
import signal
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from unittest import mock

import psutil
import pytest
from distributed import LocalCluster
from helpers import COMMAND, not_on_windows, run, run_apart, run_python, wait_until

import starbattle as sb
from starbattle._support.jit.cache import FOLDERS_USED
from starbattle.board.symmetry import fingerprint, turned
from starbattle.pack import plan, stream
from starbattle.parallel import cluster
from starbattle.parallel.processes import ProcessPool
from starbattle.warming import load_ladder

OPTIONS = {"size": 5, "difficulty": "easy", "seed": "pack"}
FLAGS = ["generate", "--size", "5", "--difficulty", "easy", "--seed", "pack"]
COUNT = 150


@pytest.fixture(scope="module")
def pack():
    return list(sb.generate_pack(COUNT, **OPTIONS))


def as_bytes(puzzles, name="jsonl"):
    return "".join(sb.dumps(puzzle, name) + "\n" for puzzle in puzzles).encode()


def test_a_pack_has_no_repeats_and_each_seed_remakes_its_puzzle(pack):
    assert len({fingerprint(puzzle.board) for puzzle in pack}) == COUNT
    assert pack[:9] == list(sb.generate_pack(9, **OPTIONS))
    for puzzle in pack:
        assert sb.generate_puzzle(**{**OPTIONS, "seed": puzzle.seed}) == puzzle
    assert all(puzzle.seed < 2**53 for puzzle in pack[1:])


@pytest.mark.slow
def test_workers_and_executors_change_nothing(pack):
    assert list(sb.generate_pack(COUNT, **OPTIONS, workers=3)) == pack
    spawn = multiprocessing.get_context("spawn")
    for pool in (ThreadPoolExecutor(3), ProcessPoolExecutor(2, spawn)):
        with pool:
            assert list(sb.generate_pack(COUNT, **OPTIONS, executor=pool)) == pack


@pytest.mark.slow
def test_workers_need_no_main_guard(tmp_path):
    script = tmp_path / "unguarded.py"
    script.write_text("import starbattle as sb\nprint(len(list(sb.generate_pack(9, workers=2))))")
    assert subprocess.check_output([sys.executable, script], text=True, timeout=200) == "9\n"


def test_exclusions_count_symmetries_and_take_files(pack, tmp_path):
    (path := tmp_path / "earlier").write_bytes(as_bytes(pack[:20], "url"))
    mirrored = [sb.Board(turned(puzzle.board.regions, 5), 1) for puzzle in pack[:20]]
    later = list(sb.generate_pack(20, **OPTIONS, exclude=mirrored))
    assert not {fingerprint(p.board) for p in later} & set(map(fingerprint, mirrored))
    assert later == list(sb.generate_pack(20, **OPTIONS, exclude=path))
    assert run(
        *FLAGS, "--count=20", "--exclude", path, "--format=jsonl"
    ).stdout.encode() == as_bytes(later)


def test_a_mixed_pack_comes_in_sections():
    levels = [p.rating.difficulty for p in sb.generate_pack({"hard": 2, "easy": 3}, seed=1)]
    assert levels == ["hard"] * 2 + ["easy"] * 3


@pytest.mark.slow
def test_a_small_board_runs_out_and_keeps_what_was_made(tmp_path):
    path = tmp_path / "all.jsonl"
    result = run("generate", "--size=4", "--difficulty=easy", "--seed=1", "--count=999", "-o", path)
    assert result.returncode == 1
    assert f"ran out of distinct puzzles after {len(sb.load(path))}" in result.stderr


@pytest.mark.parametrize(
    "options", [{"count": -1}, {"count": 1, "workers": 0}, {"count": 1, "size": 3}]
)
def test_bad_options_are_refused_before_iterating(options):
    with pytest.raises(sb.InputError):
        sb.generate_pack(**options)


def test_check_reports_wrong_records_and_repeats_by_line(pack, tmp_path):
    records = [json.loads(sb.dumps(puzzle, "jsonl")) for puzzle in pack[:4]]
    records[1]["solution"] = records[1]["solution"][1:]
    records[2]["difficulty"] = "hard"
    (path := tmp_path / "pack").write_text("\n".join(map(json.dumps, [*records, records[0]])))
    result = run("check", path)
    assert result.returncode == 1
    for report in ("2: the stored solution is wrong", "3: the stored rating", "5: repeats line 1"):
        assert f"line {report}" in result.stdout
    with pytest.raises(sb.InputError, match="line 2"):
        list(sb.load_pack(path))


@pytest.mark.parametrize("change", [{"score": 1.5}, {"difficulty": "hard", "technique": "bands"}])
@pytest.mark.parametrize(("generator", "status"), [(None, 0), (1, 0), (2, 1), (3, 1)])
def test_only_an_earlier_generator_or_none_excuses_a_rating(
    pack, tmp_path, change, generator, status
):
    record = {**json.loads(sb.dumps(pack[0], "jsonl")), "generator": generator}
    (path := tmp_path / "pack").write_text(json.dumps(record))
    result = run("check", path)
    assert (result.returncode, "note" in result.stdout) == (0, False)
    path.write_text(json.dumps(record | change))
    result = run("check", path)
    assert result.returncode == status
    assert (f"since this was stored: {pack[0].rating}" in result.stdout) == (status == 0)
    path.write_text(json.dumps(record | change | {"solution": pack[0].solution[1:]}))
    assert run("check", path).returncode == 1


@pytest.mark.slow
@pytest.mark.parametrize("name", ["jsonl", "line", "task"])
@pytest.mark.parametrize("share", [0, 0.001, 0.6, 1])
def test_resume_passes_a_torn_line_to_the_same_bytes(pack, tmp_path, name, share):
    whole = as_bytes(pack, name)
    (path := tmp_path / "pack").write_bytes(whole[: int(share * len(whole))])
    assert run(*FLAGS, "--count", COUNT, "--format", name, "-o", path, "--resume").returncode == 0
    assert path.read_bytes() == whole


def test_resume_finds_the_seed_of_a_jsonl_pack(pack, tmp_path):
    (path := tmp_path / "pack").write_bytes(as_bytes(pack[:5]))
    run(*FLAGS[:-2], "--count=9", "-o", path, "--resume")
    assert path.read_bytes() == as_bytes(pack[:9])


@pytest.mark.parametrize(
    ("content", "flags", "message"),
    [
        (as_bytes, [], "exists"),
        (as_bytes, ["--resume", "--seed=other"], "not the puzzle"),
        (as_bytes, ["--resume", "--difficulty=medium"], "not the puzzle"),
        (as_bytes, ["--resume", "--format=line"], "not the puzzle"),
        (as_bytes, ["--resume", "--count=2"], "already holds 5"),
        (as_bytes, ["--force", "--workers=0"], "workers"),
        (
            lambda p: as_bytes(dataclasses.replace(x, generator=0) for x in p),
            ["--resume"],
            "version 0",
        ),
        (lambda _: b"my notes", ["--resume"], "not the start"),
    ],
)
def test_a_refused_run_leaves_the_file_alone(pack, tmp_path, content, flags, message):
    (path := tmp_path / "pack").write_bytes(content(pack[:5]))
    result = run(*FLAGS, "--count=9", "-o", path, *flags)
    assert (result.returncode, message in result.stderr) == (2, True)
    assert path.read_bytes() == content(pack[:5])


def test_force_overwrites(pack, tmp_path):
    (path := tmp_path / "pack").write_text("old\n" * 999)
    run(*FLAGS, "-o", path, "--force")
    assert path.read_bytes() == as_bytes(pack[:1])


def disk_with_room_for(size):
    resource = pytest.importorskip("resource", reason="Windows cannot limit a file's size")
    return lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))


@pytest.mark.slow
def test_a_full_disk_keeps_the_finished_puzzles(pack, tmp_path):
    flags = [*FLAGS, "--count", COUNT, "-o", path := tmp_path / "pack"]
    result = run_apart(*flags, preexec_fn=disk_with_room_for(5000))
    assert (result.returncode, "--resume" in result.stderr) == (2, True)
    run(*flags, "--resume")
    assert path.read_bytes() == as_bytes(pack)


def is_gone(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@pytest.mark.slow
@pytest.mark.parametrize(
    ("sent", "status"),
    [
        pytest.param("SIGINT", 130, marks=not_on_windows("it cannot send Ctrl-C to one process")),
        ("SIGTERM", 1) if sys.platform == "win32" else ("SIGKILL", -9),
    ],
)
def test_an_interrupted_run(tmp_path, sent, status):
    path = tmp_path / "pack"
    flags = ["generate", "--seed=1", "-o", str(path)]
    with subprocess.Popen(
        [*COMMAND, *flags, "--count=1000000", "--workers=2"], stderr=subprocess.PIPE
    ) as parent:
        try:
            wait_until(lambda: path.exists() and path.stat().st_size)
            assert "another run is writing" in run(*flags, "--force").stderr
            psutil.Process(parent.pid).children()[0].kill()
            size = path.stat().st_size
            wait_until(lambda: path.stat().st_size > size + 100_000)
            workers = psutil.Process(parent.pid).children()
            parent.send_signal(signal.Signals[sent])
            assert (parent.wait(60), parent.stderr.read()) == (status, b"")
        finally:
            parent.kill()
    wait_until(lambda: all(map(is_gone, workers)))
    count = path.read_bytes().count(b"\n") + 5
    assert run(*flags, "--count", count, "--resume").returncode == 0
    assert path.read_bytes() == as_bytes(sb.generate_pack(count, seed=1))


@pytest.mark.slow
def test_a_worker_that_keeps_dying_is_an_error():
    with ProcessPool(1) as pool, pytest.raises(sb.WorkerError, match="died"):
        pool.submit(os._exit, 3).result()


@pytest.mark.parametrize("noise", ["print('Hello')", "import os; os.write(1, b'no newline')"])
def test_what_a_worker_prints_is_not_taken_for_its_reply(noise, tmp_path, monkeypatch):
    (tmp_path / "sitecustomize.py").write_text(noise)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    with ProcessPool(1, load_ladder) as pool:
        assert [pool.submit(os.write, 1, b"more").result() for _ in range(2)] == [4, 4]


@not_on_windows("the quota is a file of Linux")
def test_the_usual_number_of_workers_keeps_to_a_containers_quota(monkeypatch):
    real_open, exists, quota = open, os.path.exists, "/sys/fs/cgroup/cpu.max"
    monkeypatch.setattr(os, "cpu_count", lambda: 64)
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: range(64))
    monkeypatch.setattr(os.path, "exists", lambda path: path == quota or exists(path))
    monkeypatch.setattr(
        "builtins.open",
        lambda path, *rest, **options: (
            io.StringIO("300000 100000") if path == quota else real_open(path, *rest, **options)
        ),
    )
    assert plan.usual_workers(plan.make_plan(10**6, 1)) == 3


def test_fingerprints_tell_new_boards_from_seen_ones(pack):
    seen = plan.Fingerprints()
    assert [seen.add(puzzle.board) for puzzle in pack * 2] == [True] * COUNT + [False] * COUNT


@pytest.mark.slow
@not_on_windows("under Wine, this test hangs with no Dask worker running")
def test_dask(pack, monkeypatch):
    local = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "threads_per_worker": 1}
    with LocalCluster(n_workers=2, **local) as dask, dask.get_client() as client:
        assert list(sb.generate_pack(COUNT, **OPTIONS, executor=client.get_executor())) == pack
        flags = [*FLAGS, "--count", COUNT, "--format=jsonl", "--scheduler", dask.scheduler_address]
        assert run(*flags).stdout.encode() == as_bytes(pack)

        monkeypatch.setattr(cluster, "PATIENCE", 2)
        # Connect before any task is cancelled: news of that can trip Dask's handshake.
        with cluster.dask_executor(dask.scheduler_address) as (executor, _):
            with (
                mock.patch.object(stream, "GENERATOR_VERSION", 99),
                pytest.raises(sb.WorkerError, match="generator version 2"),
            ):
                list(sb.generate_pack(3, executor=client.get_executor()))

            dask.scale(0)
            wait_until(lambda: not client.nthreads())
            with pytest.raises(sb.WorkerError):
                list(sb.generate_pack(3, executor=executor))


def test_a_pack_whose_first_puzzle_was_excluded_resumes_rightly(tmp_path):
    first, second = tmp_path / "a.jsonl", tmp_path / "b.jsonl"
    sb.write_pack(3, first, size=6, seed=5)
    sb.write_pack(1, second, size=6, seed=5, exclude=first)
    with pytest.raises(sb.InputError, match="not the puzzle"):
        sb.write_pack(6, second, size=6, resume=True)
    assert sb.write_pack(6, second, size=6, exclude=first, resume=True) == 5
    assert list(sb.load_pack(second)) == list(sb.generate_pack(6, size=6, seed=5, exclude=first))
    whole = second.read_bytes()
    second.write_bytes(whole[:30])
    sb.write_pack(6, second, size=6, seed=5, exclude=first, resume=True)
    assert second.read_bytes() == whole


PRESS_CTRL_C = """
import os, signal, sys, threading, time
from starbattle.parallel.processes import ProcessPool
from starbattle.warming import load_ladder

pressed = threading.Event()
signal.signal(signal.SIGINT, lambda *_: pressed.set())
with ProcessPool(1, load_ladder) as pool:
    worker = pool.submit(os.getpid).result()
    # Process 0 stands for all that share this terminal.
    os.kill(0, signal.CTRL_C_EVENT if sys.platform == "win32" else signal.SIGINT)
    time.sleep(2)
    assert pressed.is_set()
    assert pool.submit(os.getpid).result() == worker
"""


@pytest.mark.slow
def test_ctrl_c_in_the_terminal_does_not_reach_a_worker():
    if sys.platform == "win32":
        own_terminal = {"creationflags": subprocess.CREATE_NO_WINDOW}
    else:
        own_terminal = {"start_new_session": True}
    run_python(PRESS_CTRL_C, **own_terminal)


@pytest.mark.parametrize("module", ["llvmlite", "numba"])
def test_a_worker_loads_its_modules_before_a_thread_reads_the_pipe(module, tmp_path, monkeypatch):
    """On Windows it would hang otherwise. It needs Numba, since its cache lacks the sums."""
    (kernels,) = FOLDERS_USED
    lacking = shutil.ignore_patterns("*simplex*")
    shutil.copytree(kernels, tmp_path / "starbattle" / kernels.name, ignore=lacking)
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path))
    (tmp_path / "sitecustomize.py").write_text(
        "import sys, threading\n"
        "def note(event, arguments):\n"
        f"    if event == 'import' and arguments[0] == {module!r}:\n"
        "        sys.threads_at_import = threading.active_count()\n"
        "sys.addaudithook(note)"
    )
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    with ProcessPool(1, load_ladder) as pool:
        assert pool.submit(eval, "__import__('sys').threads_at_import").result() == 1


def test_a_path_without_locks_is_not_a_lock_that_is_held(tmp_path, monkeypatch):
    monkeypatch.setattr(
        "filelock.lock_descriptor", mock.Mock(side_effect=OSError(errno.ENOSYS, "No locks"))
    )
    assert sb.write_pack(2, tmp_path / "pack") == 2


def test_a_tripped_dask_handshake_is_a_message(monkeypatch):
    monkeypatch.setattr("distributed.Client", mock.Mock(side_effect=AssertionError))
    with (
        pytest.raises(sb.WorkerError, match="try again"),
        cluster.dask_executor("tcp://127.0.0.1:1"),
    ):
        pass


@pytest.mark.slow
@pytest.mark.parametrize("name", ["good.jsonl", "new.jsonl"])
def test_on_a_full_disk_a_run_that_wrote_nothing_changes_nothing(tmp_path, pack, name):
    (good := tmp_path / "good.jsonl").write_bytes(as_bytes(pack))
    result = run_apart(
        *(*FLAGS, "-o", tmp_path / name, "--force"),
        preexec_fn=disk_with_room_for(0),
    )
    assert (result.returncode, "Nothing was written or changed" in result.stderr) == (2, True)
    assert (list(tmp_path.iterdir()), good.read_bytes()) == ([good], as_bytes(pack))


@pytest.mark.parametrize("count", [2, 4])
def test_a_document_from_standard_output_can_be_resumed(tmp_path, count):
    flags = ["generate", "--size=6", "--seed=1", "--format=json"]
    (path := tmp_path / "levels.json").write_text(run(*flags, "--count=2").stdout)
    assert run(*flags, f"--count={count}", "-o", path, "--resume").returncode == 0
    assert path.read_text() + "\n" == run(*flags, f"--count={count}").stdout
