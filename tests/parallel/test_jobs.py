"""Boards that are shared out come back as if one process had done them all."""

import os
import time

import pytest
from helpers import UNIQUE, UNSOLVABLE, run, stripes

import starbattle as sb
from starbattle.formats.reader import read_text
from starbattle.parallel import jobs
from starbattle.parallel.jobs import Job, run_job
from starbattle.parallel.processes import ProcessPool
from starbattle.warming import load_ladder


def process_of(entry):
    time.sleep(0.002)
    if entry.line % 7 == 0:
        raise sb.InputError(f"line {entry.line}")
    return entry.line, os.getpid()


@pytest.mark.slow
@pytest.mark.parametrize("workers", [2, 3])
def test_every_process_works_and_the_order_holds(workers, monkeypatch):
    monkeypatch.syspath_prepend(os.path.dirname(__file__))
    from test_jobs import process_of  # A helper must be able to import the job.

    seen = set()
    entries = read_text(f"{sb.dumps(UNIQUE)}\n" * 100_000)
    for line, (entry, outcome) in enumerate(
        run_job(Job(process_of, load_ladder), entries, workers, is_long=True), 1
    ):
        assert entry.line == line
        if line % 7 == 0:
            assert str(outcome) == f"line {line}"
        else:
            assert outcome[0] == line
            seen.add(outcome[1])
        if len(seen) == workers:
            break
    assert os.getpid() in seen
    assert len(seen) == workers


@pytest.mark.slow
@pytest.mark.parametrize("command", ["check", "rate", "convert --format=jsonl"])
def test_a_command_prints_the_same_with_helpers(command, tmp_path, monkeypatch):
    batches = []

    class ReadyPool(ProcessPool):
        """Without the wait, the command could finish before its helper had started."""

        def submit(self, task, *arguments):
            batches.append(arguments)
            future = super().submit(task, *arguments)
            future.result()
            return future

    monkeypatch.setattr(jobs, "ProcessPool", ReadyPool)
    monkeypatch.setattr(jobs, "_SECONDS_ALONE", 0)
    boards = [*sb.generate_pack(48, size=7, seed=1), stripes(5), UNSOLVABLE]
    (path := tmp_path / "long.txt").write_text(sb.dumps(boards) * 2)
    alone = run(*command.split(), path, "--workers=1")
    assert (alone.stdout.count("\n") >= 96, batches) == (True, [])
    shared = run(*command.split(), path, "--workers=2")
    assert sum(len(batch[-1]) for batch in batches if batch) > 90
    assert vars(shared) | {"args": ""} == vars(alone) | {"args": ""}
