"""Resuming keeps every byte that the owner of a pack may care for."""

import codecs
import json
from dataclasses import replace

import pytest
from helpers import run

import starbattle as sb
from starbattle.pack.plan import Slot

FLAGS = ["generate", "--size=6", "--seed=1", "--workers=1"]
CAMPAIGN = ["generate", "--ramp", "--size=7", "--score=25-29", "--count=24", "--seed=1"]


@pytest.fixture(scope="module")
def pack():
    return list(sb.generate_pack(12, size=6, seed=1))


@pytest.fixture
def path(tmp_path):
    return tmp_path / "pack"


def lines_of(puzzles, name):
    return "".join(sb.dumps(puzzle, name) + "\n" for puzzle in puzzles).encode()


def resume(path, content, name, *flags, command=FLAGS):
    path.write_bytes(content)
    return run(*command, *flags, "--format", name, "-o", path, "--resume")


@pytest.mark.slow
@pytest.mark.parametrize("name", ["line", "jsonl", "task", "url", "sbn"])
@pytest.mark.parametrize(
    ("before", "after", "line_end"),
    [
        (b"", b"\n\nMy note\n", b""),
        (b"", b"my note", b"\n"),
        (b"", b"# caf\xe9", b"\n"),
        (b"", b"\nAABB\nABBC\nDDCC\nDDCC\n", b""),
        (b"# Volume 1\n\n", b"", b""),
        (codecs.BOM_UTF8, b"", b""),
    ],
)
def test_what_the_owner_wrote_stays(pack, path, name, before, after, line_end):
    content = before + lines_of(pack[:3], name) + after
    assert resume(path, content, name, "--count=3").returncode == 0
    assert path.read_bytes() == content
    assert resume(path, content, name, "--count=5").returncode == 0
    assert path.read_bytes() == content + line_end + lines_of(pack[3:5], name)


@pytest.mark.parametrize("name", ["line", "jsonl"])
@pytest.mark.parametrize("ending", [b"", b"\n"])
@pytest.mark.parametrize("size", [5, 6])
def test_a_board_of_the_owners_stays_and_counts(pack, path, name, ending, size):
    own = sb.generate_puzzle(size=size, difficulty="hard", seed="own").board
    content = lines_of(pack[:3], name) + b"\n" + sb.dumps(own, name).encode() + ending
    result = resume(path, content, name, "--count=5")
    assert (result.returncode, "line 5: kept" in result.stderr) == (0, True)
    assert resume(path, path.read_bytes(), name, "--count=12").returncode == 0
    assert path.read_bytes().startswith(content)
    assert sb.load(path) == [p.board for p in pack[:3]] + [own] + [p.board for p in pack[4:]]


def test_a_board_of_the_owners_is_not_repeated(pack, path):
    assert resume(path, lines_of([*pack[:3], pack[5]], "line"), "line", "--count=8").returncode == 0
    assert len(set(map(sb.fingerprint, sb.load(path)))) == 8


@pytest.mark.slow
@pytest.mark.parametrize("name", ["line", "jsonl", "json", "task", "sbn", "url"])
def test_a_pack_resumes_from_anywhere_in_a_line(path, name):
    run(*FLAGS, "--count=3", "--format", name, "-o", path)
    whole = path.read_bytes()
    first, second, *_ = (at for at, byte in enumerate(whole) if byte == ord("\n"))
    for cut in {*range(first - 1, second, (second - first) // 12), second - 1, len(whole) - 1}:
        assert resume(path, whole[:cut], name, "--count=3").returncode == 0
        assert path.read_bytes().rstrip() == whole.rstrip()


@pytest.mark.parametrize("name", ["line", "jsonl"])
@pytest.mark.parametrize("cut", [0, 1, 2, 9])
def test_crlf_stays_and_is_carried_on(pack, path, name, cut):
    def saved(puzzles):
        return codecs.BOM_UTF8 + lines_of(puzzles, name).replace(b"\n", b"\r\n")

    assert resume(path, saved(pack[:3])[: -cut or None], name, "--count=5").returncode == 0
    assert path.read_bytes() == saved(pack[:5])


@pytest.mark.parametrize("place", [0, 3, 7])
def test_a_windows_1252_label_stays(pack, path, place):
    records = lines_of(pack[:8], "jsonl").splitlines(keepends=True)
    records[place] = records[place].replace(b"}", b', "label": "caf\xe9"}')
    content = b"".join(records)
    assert resume(path, content, "jsonl", "--count=12", command=FLAGS[:2]).returncode == 0
    assert path.read_bytes() == content + lines_of(pack[8:], "jsonl")


@pytest.mark.parametrize(
    ("name", "spoil", "reason"),
    [
        ("line", lambda data: data + b"6x1.ZZY", "damaged at line 4"),
        ("line", lambda data: data[:50] + b"\xe9" + data[51:], "damaged at line 2"),
        ("jsonl", lambda data: data + b'{"format":1,"board":"6x1.ZZY', "damaged at line 4"),
        ("jsonl", lambda data: data.decode().encode("utf-16"), "save it as UTF-8"),
        ("jsonl", lambda data: data.replace(b'"generator":2', b'"generator":3'), "version 3"),
        ("line", lambda data: b"# Mine\r" + data.replace(b"\n", b"\r"), "CR alone"),
        ("line", lambda _: b"Chapter one\n\nIt was a dark night.\n", "not the start"),
    ],
)
def test_a_refusal_gives_the_true_reason_and_changes_nothing(pack, path, name, spoil, reason):
    content = spoil(lines_of(pack[:3], name))
    result = resume(path, content, name, "--count=5")
    assert (result.returncode, reason in result.stderr) == (2, True)
    assert ("--force" in result.stderr, path.read_bytes()) == (False, content)


def test_text_after_a_document_stays(path):
    content = run(*FLAGS, "--count=2", "--format=json").stdout.encode() + b"my note\n"
    assert "move line 4" in resume(path, content, "json", "--count=4").stderr
    assert path.read_bytes() == content


def test_a_document_does_not_gain_steps_half_way(path):
    content = run(*FLAGS, "--count=2", "--format=json").stdout.encode()
    assert resume(path, content, "json", "--count=4", "--steps").returncode == 2


def written_by_generator_1(monkeypatch, command, name, changed):
    """The lines of a generator that gave other boards to the slots with the `changed` indexes."""
    make = Slot.make

    def make_as_then(slot, attempt=0, time_limit=None):
        other = replace(slot, pack_seed="then") if slot.index in changed else slot
        return replace(make(other, attempt), seed=slot.seed(attempt), generator=1)

    with monkeypatch.context() as patch:
        patch.setattr(Slot, "make", make_as_then)
        patch.setattr("starbattle.pack.stream.GENERATOR_VERSION", 1)
        result = run(*command, "--workers=1", "--format", name)
    assert result.returncode == 0, result.stderr
    return result.stdout.encode().splitlines(keepends=True)


@pytest.mark.slow
@pytest.mark.parametrize("name", ["jsonl", "json", "line"])
@pytest.mark.parametrize("changed", [(), (0,), (0, 1, 5), (3,), (4, 5)])
@pytest.mark.parametrize("job", ["--count=9", "--mix=easy=2,hard=7"])
def test_an_earlier_generators_pack_keeps_every_record(monkeypatch, path, name, changed, job):
    old = written_by_generator_1(monkeypatch, [*FLAGS, job], name, changed)
    content = b"".join(old[:6])
    assert resume(path, content, name, job).returncode == 0
    today = run(*FLAGS, job, "--format", name).stdout.encode().splitlines(keepends=True)
    assert path.read_bytes().rstrip() == (content + b"".join(today[6:])).rstrip()


@pytest.mark.parametrize("torn", [0, 60, -3])
def test_a_short_pack_resumes_though_all_its_boards_have_changed(monkeypatch, pack, path, torn):
    old = written_by_generator_1(monkeypatch, [*FLAGS, "--count=2"], "jsonl", (0, 1))
    assert resume(path, old[0] + old[1][:torn], "jsonl", "--count=4").returncode == 0
    assert path.read_bytes() == old[0] + lines_of(pack[1:4], "jsonl")


@pytest.mark.slow
@pytest.mark.parametrize("name", ["jsonl", "line"])
@pytest.mark.parametrize(
    "flags",
    [
        ["--mix=easy=3,hard=9", "--seed=2"],
        ["--mix=easy=3,hard=9", "--size=7"],
        ["--mix=easy=3,hard=9", "--symmetry=half-turn"],
        ["--mix=easy=4,hard=9"],
        ["--mix=easy=2,hard=9"],
        ["--mix=easy=3,medium=9"],
    ],
)
def test_an_earlier_generator_does_not_excuse_other_options(monkeypatch, path, name, flags):
    content = b"".join(
        written_by_generator_1(monkeypatch, [*FLAGS, "--mix=easy=3,hard=2"], name, ())
    )
    result = resume(path, content, name, *flags)
    assert (result.returncode, "not the puzzle" in result.stderr) == (2, True)
    assert path.read_bytes() == content


@pytest.mark.slow
@pytest.mark.parametrize("name", ["jsonl", "line"])
@pytest.mark.parametrize("done", [5, 7, 8, 15, 22])
def test_an_earlier_generators_campaign_keeps_every_level(monkeypatch, path, name, done):
    content = b"".join(written_by_generator_1(monkeypatch, CAMPAIGN, name, (2,))[:done])
    assert resume(path, content, name, command=CAMPAIGN).returncode == 0
    whole, boards = path.read_bytes(), sb.load(path)
    scores = [sb.rate(board).score for board in boards]
    assert whole.startswith(content)
    assert (len(set(map(sb.fingerprint, boards))), scores) == (24, sorted(scores))
    assert (resume(path, whole, name, command=CAMPAIGN).returncode, path.read_bytes()) == (0, whole)


def test_a_campaign_keeps_a_label_in_its_unfinished_section(path):
    records = run(*CAMPAIGN, "--format=jsonl").stdout.encode().splitlines(keepends=True)
    records[8] = json.dumps({**json.loads(records[8]), "label": "Boss"}).encode() + b"\n"
    assert resume(path, b"".join(records[:9]), "jsonl", command=CAMPAIGN).returncode == 0
    assert path.read_bytes() == b"".join(records)


@pytest.mark.parametrize("name", ["jsonl", "line"])
@pytest.mark.parametrize("torn", [0, 70])
def test_a_board_that_generator_1_let_through_with_a_swastika_stays(path, name, torn):
    """It is all that the file holds, so no other board can confirm the seed."""
    command = ["generate", "--difficulty=hard", "--seed=88", "--count=2"]
    puzzle = sb.generate_puzzle(difficulty="hard", seed=88, avoid_swastika=False)
    content = lines_of([replace(puzzle, generator=1)], name)
    assert resume(path, content[: torn or None], name, command=command).returncode == 0
    today = run(*command, "--format", name).stdout.encode().splitlines(keepends=True)
    assert path.read_bytes() == (today[0] if torn else content) + today[1]
