"""No command loses a file."""

import contextlib
from concurrent.futures import ThreadPoolExecutor

import pytest
from helpers import UNIQUE, run, run_apart
from typer.testing import CliRunner

import starbattle as sb
from starbattle.cli import app, make

LINE = sb.dumps(UNIQUE)
WRITERS = {
    "solve": "out.html",
    "render": "out.svg",
    "book": "out.pdf",
    "play": "out.html",
    "convert --format=sbn": "out.txt",
}


def refusal(*arguments, **options):
    result = run_apart(*arguments, **options)
    assert result.returncode == 2
    return result.stderr


@pytest.mark.parametrize("command", WRITERS)
def test_no_command_writes_over_its_input(command, tmp_path):
    (path := tmp_path / WRITERS[command]).write_text(LINE)
    (link := path.with_stem("link")).hardlink_to(path)
    assert "is an input" in refusal(*command.split(), path, "-o", link, "--force")
    with path.open() as stream:
        assert "is an input" in refusal(*command.split(), "-", "-o", path, "--force", stdin=stream)
    assert path.read_text() == LINE
    assert run(*command.split(), LINE, "-o", path, "--force").returncode == 0
    assert path.read_text(errors="replace") != LINE


@pytest.mark.parametrize(
    ("arguments", "content"),
    [
        (["generate", "--exclude", "in.txt", "-o", "in.txt"], LINE),
        (["generate", "--shapes", "in.txt", "-o", "in.txt"], "AA...\n" + ".....\n" * 4),
        (["book", LINE, "--font", "in.txt", "-o", "in.txt"], "a font"),
        (["render", "in-0002.svg", "-o", "in.svg"], f"{LINE}\n{LINE}"),
    ],
)
def test_nor_over_any_other_file_that_it_reads(arguments, content, tmp_path):
    (path := tmp_path / next(name for name in arguments if name.startswith("in"))).write_text(
        content
    )
    assert "is an input" in refusal(*arguments, "--force", cwd=tmp_path)
    assert path.read_text() == content


@pytest.mark.parametrize("command", ["solve", "render", "book", "play"])
def test_a_file_replaces_only_one_of_its_own_kind(command, tmp_path):
    (path := tmp_path / WRITERS[command]).write_text(pack := sb.dumps(UNIQUE, "jsonl"))
    assert "--force" in refusal(command, LINE, "-o", path)
    assert path.read_text() == pack
    path.unlink()
    assert [run(command, LINE, "-o", path).returncode for _ in range(2)] == [0, 0]


@pytest.mark.parametrize("flags", [["--size=25", "--time-limit=0.0001"], ["--workers=0"]])
def test_force_keeps_the_file_until_there_is_a_puzzle(flags, tmp_path):
    (path := tmp_path / "pack").write_text("earlier")
    assert run("generate", *flags, "-o", path, "--force").returncode != 0
    assert run("generate", *flags, "-o", tmp_path / "new").returncode != 0
    assert (path.read_text(), list(tmp_path.iterdir())) == ("earlier", [path])


def test_a_cluster_may_have_more_threads_than_we_keep_busy(tmp_path, monkeypatch):
    cluster = contextlib.nullcontext((ThreadPoolExecutor(1), 5000))
    monkeypatch.setattr(make, "dask_executor", lambda address: cluster)
    result = CliRunner().invoke(app, ["generate", "--scheduler=big", "-o", str(tmp_path / "pack")])
    assert (result.exit_code, len(sb.load(tmp_path / "pack"))) == (0, 1)
