"""No command loses a file."""

import contextlib
import json
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import filelock
import pytest
from helpers import COMMAND, RELEASED, ROOT, UNIQUE, make_link, run, run_apart, wait_until
from PIL import Image
from reportlab.pdfgen.canvas import Canvas
from typer.testing import CliRunner

import starbattle as sb
from starbattle.cli import app
from starbattle.cli.commands import generate
from starbattle.output.destination import Destination
from starbattle.output.kinds import PDF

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


@pytest.mark.slow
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


@pytest.mark.slow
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


@pytest.mark.slow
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
    monkeypatch.setattr(generate, "dask_executor", lambda address: cluster)
    result = CliRunner().invoke(app, ["generate", "--scheduler=big", "-o", str(tmp_path / "pack")])
    assert (result.exit_code, len(sb.load(tmp_path / "pack"))) == (0, 1)


#: Each command that may replace its own earlier file, with a name for that file.
REPLACERS = [
    ("render", "board.svg"),
    ("render", "board.png"),
    ("render", "board.pdf"),
    ("hint", "board.png"),
    ("analyse", "board.svg"),
    ("book", "book.pdf"),
    ("play", "game.html"),
    ("solve", "walkthrough.html"),
]
EVERY_WRITER = [
    *(([command, LINE], name) for command, name in REPLACERS),
    (["convert", LINE], "k.jsonl"),
    (["repair", LINE], "k.jsonl"),
    (["generate", "--size=6"], "k.jsonl"),
]


def write_someones_file(path):
    if path.suffix == ".pdf":
        canvas = Canvas(str(path))  # Our own PDFs come from the same library.
        canvas.drawString(100, 100, "My thesis")
        canvas.save()
    elif path.suffix == ".png":
        Image.new("RGB", (300, 300), "white").save(path)
    elif path.suffix == ".svg":
        path.write_text('<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"></svg>')
    else:
        path.write_text('<!doctype html>\n<html lang="en"><head><meta charset="utf-8">starbattle')


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.mark.parametrize(("command", "name"), REPLACERS)
def test_only_a_file_that_we_wrote_is_replaced_unasked(command, name, tmp_path):
    write_someones_file(path := tmp_path / name)
    before, result = contents(tmp_path), run(command, LINE, "-o", path)
    assert (result.returncode, contents(tmp_path)) == (2, before)
    assert "--force" in result.stderr
    assert run(command, LINE, "-o", path, "--force").returncode == 0
    assert contents(tmp_path) != before
    assert run(command, LINE, "-o", path).returncode == 0


@pytest.mark.parametrize(
    ("arguments", "name"),
    [
        *(([command, LINE], name) for command, name in REPLACERS),
        (["book", LINE], "cover.pdf"),
        (["kit"], "kit"),
    ],
)
def test_the_files_of_release_1_2_0_count_as_ours(arguments, name, tmp_path):
    shutil.unpack_archive(RELEASED / "written-by-1.2.0.zip", tmp_path)
    assert (tmp_path / name).exists()
    assert run(*arguments, "-o", tmp_path / name).returncode == 0


@pytest.mark.parametrize(
    ("write", "name"),
    [
        (lambda path, **force: sb.write_image(UNIQUE, path, **force), "a.png"),
        (lambda path, **force: sb.write_book([UNIQUE], path, **force), "a.pdf"),
        (
            lambda path, **force: sb.write_book(
                [UNIQUE], path.with_stem("book"), cover=path, **force
            ),
            "cover.pdf",
        ),
    ],
)
def test_the_library_follows_the_same_rule(write, name, tmp_path):
    write_someones_file(path := tmp_path / name)
    before = contents(tmp_path)
    with pytest.raises(sb.InputError, match="exists"):
        write(path)
    assert contents(tmp_path) == before
    write(path, force=True)
    assert path.read_bytes() != before[path]
    write(path)


@pytest.mark.parametrize("name", ["q.jsonl", "q"])
def test_a_book_does_not_replace_the_pack_that_it_is_made_from(name, tmp_path):
    (path := tmp_path / name).write_text(pack := sb.dumps([UNIQUE], "jsonl"))
    with pytest.raises(sb.InputError):
        sb.write_book(sb.load_pack(path), path)
    assert path.read_text() == pack


@pytest.mark.parametrize(
    ("name", "change"),
    [
        ("package.json", lambda text: text.replace("\n}", ',\n"dependencies": {"mine": "1"}}')),
        ("package.json", lambda text: "[]"),
        ("starbattle.mjs", lambda text: "export const mine = 1;"),
        ("starbattle.d.ts", lambda text: "export type Mine = 1;"),
    ],
)
def test_the_kit_writes_nothing_if_a_file_of_the_users_is_in_the_way(name, change, tmp_path):
    assert run("kit", "-o", tmp_path, "--language=de").returncode == 0
    (tmp_path / name).write_text(change((tmp_path / name).read_text("utf-8")))
    before = contents(tmp_path)
    assert (run("kit", "-o", tmp_path).returncode, contents(tmp_path)) == (2, before)
    assert run("kit", "-o", tmp_path, "--force").returncode == 0


@pytest.mark.parametrize(
    ("arguments", "name"),
    [
        (["convert", LINE, "--format=json", "--steps"], "fr.json"),
        (["generate", "--format=json", "--steps"], "fr.json"),
        (["play", LINE], "fr"),
        (["book", LINE], "fr"),
        (["solve", LINE], "fr.html"),
        (["hint", LINE], "fr.svg"),
        (["analyse", LINE], "fr.svg"),
    ],
)
def test_a_catalogue_is_an_input_too(arguments, name, tmp_path):
    shutil.copy(ROOT / "starbattle/language/en.json", path := tmp_path / name)
    before, result = contents(tmp_path), run(*arguments, "--language", path, "-o", path, "--force")
    assert (result.returncode, contents(tmp_path)) == (2, before)
    assert "is an input" in result.stderr


@pytest.mark.parametrize(("arguments", "name"), EVERY_WRITER)
def test_every_writer_respects_the_lock(arguments, name, tmp_path):
    (path := tmp_path / name).write_text("being written")
    with path.open("r+b") as held:
        assert filelock.lock_descriptor(held.fileno(), blocking=False)
        result = run(*arguments, "-o", path, "--force")
    assert (result.returncode, contents(tmp_path)) == (2, {path: b"being written"})
    assert "another run is writing" in result.stderr


def test_convert_does_not_replace_a_pack_that_is_being_generated(tmp_path):
    path = tmp_path / "k.jsonl"
    command = [*COMMAND, "generate", "--count=1000000", "--workers=1", "-o", path]
    with subprocess.Popen(command, stderr=subprocess.DEVNULL) as process:
        try:
            wait_until(lambda: path.exists() and b"\n" in path.read_bytes())
            before, result = path.read_bytes(), run("convert", LINE, "-o", path, "--force")
        finally:
            process.kill()
    assert result.returncode == 2
    assert path.read_bytes().startswith(before)


def test_a_file_that_comes_while_we_write_is_kept(tmp_path):
    path = tmp_path / "thesis.pdf"
    with pytest.raises(sb.InputError, match="exists"), Destination(path, PDF).replacing():
        path.write_text("mine")
    assert contents(tmp_path) == {path: b"mine"}


@pytest.mark.parametrize(
    ("arguments", "name"),
    [*EVERY_WRITER, (["generate", "--resume"], "k.jsonl"), (["kit"], "kit")],
)
@pytest.mark.parametrize("is_loop", [False, True])
def test_a_broken_link_gets_a_message_and_is_left_alone(arguments, name, is_loop, tmp_path):
    make_link(link := tmp_path / name, name if is_loop else "missing")
    result = run(*arguments, "-o", link)
    assert (result.returncode, list(tmp_path.iterdir()), link.is_symlink()) == (2, [link], True)
    assert ("loop" if is_loop else "does not exist") in result.stderr


@pytest.mark.parametrize(("arguments", "name"), EVERY_WRITER)
def test_force_writes_through_a_link_and_keeps_it(arguments, name, tmp_path):
    make_link(link := tmp_path / name, "target")
    assert [run(*arguments, "-o", link, "--force").returncode for _ in range(2)] == [0, 0]
    assert link.is_symlink()
    assert (tmp_path / "target").stat().st_size


def test_a_failed_run_keeps_a_link_and_makes_no_file_behind_it(tmp_path):
    make_link(link := tmp_path / "k.jsonl", "target")
    result = run("generate", "--size=25", "--time-limit=0.0001", "-o", link, "--force")
    assert (result.returncode, list(tmp_path.iterdir()), link.is_symlink()) == (1, [link], True)


@pytest.mark.parametrize("flags", [[], ["--sort"]])
def test_convert_keeps_the_keys_that_a_user_added(flags, tmp_path):
    added = {"label": "Montag \u2605", "notes": {"by": ["me", None]}, "used": False}
    record = json.loads(sb.dumps(UNIQUE, "jsonl")) | added
    (pack := tmp_path / "a.jsonl").write_text(json.dumps(record | {"score": 999}))
    assert json.loads(run("convert", pack, "--format=jsonl", *flags).stdout) == record
    assert run("convert", pack, "-o", document := tmp_path / "a.json", *flags).returncode == 0
    assert json.loads(document.read_text())["puzzles"][0].items() >= record.items()
    assert json.loads(run("convert", document, "--format=jsonl", *flags).stdout) == record


def test_only_fresh_replaces_the_kept_game(tmp_path, monkeypatch):
    monkeypatch.setattr("platformdirs.user_documents_path", lambda: tmp_path)
    monkeypatch.setattr("webbrowser.open", lambda address: True)
    (kept := tmp_path / "starbattle/game.jsonl").parent.mkdir()
    shutil.copy(RELEASED / "kept-game.jsonl", kept)  # It has two puzzles at each level.
    assert run("play").returncode == 0
    before, result = contents(tmp_path), run("play", "--count=1")
    assert (result.returncode, contents(tmp_path)) == (2, before)
    assert "--fresh" in result.stderr
    assert (run("play", "--count=2").returncode, contents(tmp_path)) == (0, before)
    assert run("play", "--count=1", "--fresh").returncode == 0
    assert len(sb.load(kept)) == 4


@pytest.mark.skipif(sys.platform != "win32", reason="other systems replace an open file")
def test_a_file_that_a_viewer_holds_open_is_kept_and_the_cure_is_named(tmp_path):
    sb.write_image(UNIQUE, path := tmp_path / "board.pdf")
    before = contents(tmp_path)
    with path.open("rb"):
        result = run("render", LINE, "--solution", "-o", path)
    assert (result.returncode, contents(tmp_path)) == (2, before)
    assert "close any program" in result.stderr
