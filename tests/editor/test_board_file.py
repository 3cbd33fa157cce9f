"""Saving never costs the setter anything that the file held."""

import pytest
from helpers import ROOT, UNIQUE, stripes

import starbattle as sb
from starbattle.editor.board_file import BoardFile

LINE, OTHER = sb.dumps(UNIQUE), sb.dumps(stripes(6))
GRID = "AABCCD\nAABBDD\nAAEEDD\nAAEEDD\nAAEDDD\nAFFDDD\n"
DRAFTS = [
    "6x1.TT*K@" + "-" * 32,
    "6x1." + "-" * 36,
    "4x1.AAAABBBBCCCC----",
    "4x1.AAAABBBBCCCCDDD-",
    "4x2.A" + "-" * 15,
]


def saved(path, line):
    file = BoardFile(path)
    return file.save(line, file.open()["revision"])


@pytest.mark.parametrize("format", ["line", "grid", "sbn", "url", "task", "pzprv3"])
def test_a_file_keeps_its_format(tmp_path, format):
    (path := tmp_path / "board.txt").write_text(sb.dumps(UNIQUE, format))
    saved(path, OTHER)
    assert path.read_text().strip() == sb.dumps(stripes(6), format).strip()


@pytest.mark.parametrize("line", DRAFTS)
@pytest.mark.parametrize("old", ["", GRID, GRID.lower(), sb.dumps(UNIQUE, "url")])
def test_any_draft_is_saved_and_opens_again(tmp_path, old, line):
    (path := tmp_path / "board.txt").write_text(old)
    revision = saved(path, line)
    opened = BoardFile(path).open()
    assert (sb.load(path), sb.loads(opened["line"])) == ([sb.loads(line)], sb.loads(line))
    assert opened["revision"] == revision
    saved(path, DRAFTS[0])
    assert BoardFile(path).open()["line"] == DRAFTS[0]


@pytest.mark.parametrize("name", ["new.txt", "new", "new.csv", "new.sbn", "new.json", "new.jsonl"])
def test_a_new_file_can_be_saved_again(tmp_path, name):
    saved(tmp_path / name, LINE)
    saved(tmp_path / name, LINE)
    assert sb.load(tmp_path / name) == [UNIQUE]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("two.txt", f"{LINE}\n{OTHER}\n"),
        ("comment.txt", f"{LINE} # For Ann\n"),
        ("title.txt", f"For Ann\n{GRID}"),
        ("number.txt", f"2027\n{GRID}"),
        ("notes.txt", f"{GRID}\nTry moving region F.\n"),
        ("link.txt", sb.dumps(UNIQUE, "penpa", author="Ann")),
        ("pack.jsonl", sb.dumps(UNIQUE, "jsonl").replace("{", '{"mine": 1, ', 1)),
        ("board.py", GRID),
    ],
    ids=lambda value: value[:12],
)
def test_a_file_that_holds_more_is_never_written(tmp_path, name, text):
    (path := tmp_path / name).write_text(text)
    opened = BoardFile(path).open()
    assert (opened["line"], "never written over" in opened["notes"][-1]) == (LINE, True)
    with pytest.raises(sb.InputError, match="holds more"):
        saved(path, OTHER)
    assert path.read_text() == text


@pytest.mark.slow
def test_a_screenshot_is_never_written(tmp_path):
    (path := tmp_path / "picture").write_bytes((ROOT / "docs/images/screenshot.png").read_bytes())
    with pytest.raises(sb.InputError, match="holds more"):
        saved(path, OTHER)


@pytest.mark.parametrize("old", [None, LINE])
def test_a_change_from_outside_is_not_written_over(tmp_path, old):
    file = BoardFile(path := tmp_path / "board.txt")
    if old:
        path.write_text(old)
    revision = file.open()["revision"]
    path.write_text(OTHER)
    with pytest.raises(sb.InputError, match="changed from outside"):
        file.save(DRAFTS[0], revision)
    assert (path.read_text(), list(tmp_path.iterdir())) == (OTHER, [path])


def test_free_cells_stay_free_with_one_region_left_to_draw(tmp_path):
    file, line = BoardFile(tmp_path / "draft.txt"), "4x1.KKBBCC--C-------"
    for _ in range(2):
        file.save(line, file.open()["revision"])
        assert file.open()["line"] == line


def test_a_typed_grid_with_no_solution_opens_and_can_be_mended(tmp_path):
    (path := tmp_path / "draft.txt").write_text("AABB\nCCDD\nDDDD\nDDDD\n")
    opened = BoardFile(path).open()
    assert opened["line"] == "4x1.AABBCCDDDDDDDDDD"
    assert opened["notes"] == ["the star count is not clear, so it was set to 1: check it"]
    BoardFile(path).save(mended := "4x1.AAAABBBBCCCCDDDD", opened["revision"])
    assert BoardFile(path).open()["line"] == mended
