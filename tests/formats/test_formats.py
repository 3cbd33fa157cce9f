import contextlib
import json
import shutil
import subprocess

import pytest
from helpers import ROOT, UNIQUE, need, shared, stripes
from hypothesis import given, settings
from hypothesis import strategies as st

import starbattle as sb
from starbattle import strategies as sbs
from starbattle.board.grid import letter_rows
from starbattle.formats.reader import read_text
from starbattle.formats.registry import WRITE_FORMATS

BOARD_FORMATS = [name for name, each in WRITE_FORMATS.items() if not each.holds_records]
ROWS = letter_rows(UNIQUE)
LINE = sb.dumps(UNIQUE)
TASK = sb.dumps(UNIQUE, "task")
NUMBERS = (UNIQUE.regions + 1).tolist()


def grid(labels="ABCDEF", separator="", before="", after=""):
    rows = UNIQUE.regions.tolist()
    return "\n".join(before + separator.join(labels[r] for r in row) + after for row in rows)


def outcomes(text):
    return [str(e) if isinstance(e, Exception) else e.board for e in read_text(text, stars=1)]


@pytest.mark.slow
@pytest.mark.parametrize("name", BOARD_FORMATS)
@given(board=sbs.boards(size=st.sampled_from([4, 5, 6, 9, 10, 16, 25])))
def test_every_writer_round_trips(name, board):
    stars = board.stars if name == "task" else None
    text = sb.dumps(board, name)
    assert sb.loads(text, stars=stars) == board
    assert sb.loads(text, stars=stars, format=name) == board
    assert [
        entry.board for entry in read_text(WRITE_FORMATS[name].file_text(board) * 30, stars)
    ] == [board] * 30


@pytest.mark.slow
@pytest.mark.parametrize("name", BOARD_FORMATS)
@given(board=sbs.boards(split=True, voids=True))
def test_a_writer_refuses_what_it_cannot_hold(name, board):
    try:
        text = sb.dumps(board, name)
    except sb.InputError as error:
        assert name not in ("line", "grid")
        assert "split" in str(error) or "void" in str(error)
    else:
        assert sb.loads(text, stars=board.stars) == board


@given(sbs.puzzles())
def test_records_round_trip(tmp_path_factory, puzzle):
    path = tmp_path_factory.mktemp("pack") / "pack"
    path.write_text(sb.dumps(puzzle, "jsonl"))
    assert list(sb.load_pack(path)) == [puzzle]
    assert sb.loads(sb.dumps(puzzle.board, "jsonl")) == puzzle.board


@pytest.mark.parametrize("name", BOARD_FORMATS)
@pytest.mark.parametrize(("size", "stars"), [(1, 1), (2, 1), (2, 2), (3, 1), (3, 3), (4, 4)])
def test_tiny_boards_round_trip_or_are_refused(name, size, stars):
    """A fuzzer found that a 1x1 grid could be written but not read."""
    board = stripes(size, stars)
    try:
        text = sb.dumps(board, name)
    except sb.InputError:
        assert name in ("sbn", "task") or (name, size) in (("grid", 1), ("penpa", 1))
    else:
        assert sb.loads(text) == board


def test_the_largest_board_needs_a_numeric_format():
    board = stripes(30, 7)
    for name in ("url", "pzprv3", "task", "grid"):
        assert sb.loads(sb.dumps(board, name)) == board
    for name in ("line", "sbn"):
        with pytest.raises(ValueError, match="use"):
            sb.dumps(board, name)


COLOURS = ["red", "light blue", "green", "dark grey", "gold", "pink"]
SPELLINGS = {
    "lower": LINE.lower(),
    "comments": f"# a pack\n\n{LINE}.s-12d3v1 # first\n",
    "quoted": f'"{LINE}",,',
    "spaces": grid(separator=" "),
    "aligned numbers": grid(["1", "2", "3", "10", "11", "12"], "  "),
    "decimals": grid([f"{n}.0" for n in range(6)], ","),
    "csv": grid(separator=",", after=",,"),
    "quoted csv": grid([f'"{x}"' for x in "ABCDEF"], ";"),
    "tsv": grid(separator="\t", before="\t"),
    "markdown": grid(separator=" | ", before="| ", after=" |"),
    "colour names": grid(COLOURS, ", "),
    "hex colours": grid([f"#ff00{n}0" for n in range(6)], ","),
    "emoji": grid(["🟥", "⬜️", "👍🏽", "👍", "🇫🇷", "👩‍🚀"]),
    "mixed case": "\n".join(row.lower() if n % 2 else row for n, row in enumerate(ROWS)),
    "significant case": grid("AaBbCc"),
    "double spaced": grid(after="\n"),
    "title": f"My first puzzle\nby me, 2026\n\n{grid()}\n\nHave fun",
    "title as wide as a row": f"Puzzle\n{grid()}",
    "row comments": grid(after="  # a row"),
    "headings": ",A,B,C,D,E,F\n" + "\n".join(f"{n + 1},{','.join(r)}" for n, r in enumerate(ROWS)),
    "marks": grid(["1x", "2", "3s", "4", "5", "6"], " ").replace("1x", "1s", 1),
    "penpa": f"Author: A\nGenre: Star Battle\n6 1\n{grid()}\n" + "..X...\n" * 6,
    "janko": f"6 6 1\n{grid('123457', ' ')}\n6 6 1\n" + "- x - - - -\n" * 6,
    "janko page": f"[areas]\n{grid('123456', ' ')}\n[solution]\n" + "- x - - - -\n" * 6 + "[end]",
    "json numbers": json.dumps(NUMBERS),
    "json strings": json.dumps(ROWS),
    "json indented": json.dumps({"stars": 1, "regions": NUMBERS}, indent=1),
    "json list of lines": json.dumps([LINE]),
    "json list of boards": json.dumps([ROWS]),
    "typescript": "const level = {\n  size: 6,\n  colorRegions: [\n"
    + "".join(f"    {list(row)},\n" for row in ROWS)
    + "  ],\n};",
    "task from a spreadsheet": ";".join(f'"{number}"' for number in TASK.split(",")),
    "share link": f"https://example.org/Main/?x=1&sbn={sb.dumps(UNIQUE, 'sbn')}~h:4202:1",
    "sbn with marks": sb.dumps(UNIQUE, "sbn").replace("W", "e", 1) + "21W00000000000",
    "url with junk": sb.dumps(UNIQUE, "url").replace("battle/", "battle_edit/v:/") + "/&id=1#x",
    "bare url": sb.dumps(UNIQUE, "url").partition("?")[2],
    "pzprv3 in a link": "https://puzz.link/p?"
    + sb.dumps(UNIQUE, "pzprv3").replace("\n", "/").replace(" ", "%20"),
    "pzprv3 with a tail": sb.dumps(UNIQUE, "pzprv3") + '\n\ninfo:{\n "metadata": {"a": "}"}\n}',
}


@pytest.mark.parametrize("name", SPELLINGS)
def test_spellings(name):
    assert sb.loads(SPELLINGS[name]) == UNIQUE


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252"]
)
def test_encodings(tmp_path, encoding, newline):
    path = tmp_path / "board.xyz"
    path.write_bytes(f"Étoiles\n{grid('AÉCDEF')}\n".replace("\n", newline).encode(encoding))
    assert sb.load(path) == [UNIQUE]


@pytest.mark.slow
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32"])
@pytest.mark.parametrize("labels", ["éèêàçü", "ÃBCD©F", "абвгде", "红蓝绿黄紫橙", "🟥🟦🟩🟨🟪🟧"])
@pytest.mark.parametrize("count", [1, 1001])
def test_labels_in_any_script_read_in_files_short_and_long(tmp_path, encoding, labels, count):
    (path := tmp_path / "boards").write_bytes((f"{grid(labels)}\n\n" * count).encode(encoding))
    assert sb.load(path, stars=1) == [UNIQUE] * count


def test_windows_letters_far_into_a_plain_file_stay_apart(tmp_path):
    (path := tmp_path / "boards").write_bytes(
        (f"{LINE}\n" * 5000 + grid("éèêàçü")).encode("cp1252")
    )
    assert sb.load(path, stars=1)[-1] == UNIQUE


def test_void_cells_may_open_a_janko_row():
    text = "4 4 1\n# 1 1 2\n# # 3 2\n4 4 3 @\n4 4 3 3"
    assert sb.loads(text) == sb.Board(["@AAB", "@@CB", "DDC@", "DDCC"], 1)


def test_real_files_give_their_expected_boards():
    files = list(shared("samples").glob("*.expected"))
    assert len(files) >= 9
    for expected in files:
        assert (
            list(map(sb.dumps, sb.load(expected.with_suffix("")))) == expected.read_text().split()
        )


@pytest.mark.parametrize(("size", "stars"), [(9, 1), (9, 2), (10, 1), (10, 2)])
def test_a_missing_star_count_is_inferred_and_announced(size, stars, caplog):
    board = sb.generate_puzzle(size=size, stars=stars, seed=2).board
    assert sb.loads("\n".join(letter_rows(board))) == board
    assert f"took {stars} star" in caplog.text


def test_an_unclear_star_count_is_asked_for():
    text = "\n".join(letter_rows(stripes(9)))
    with pytest.raises(ValueError, match="pass stars="):
        sb.loads(text)
    assert sb.loads(text, stars=2).stars == 2
    assert sb.loads("\n".join(letter_rows(stripes(5)))).stars == 1
    assert sb.loads(LINE, stars=2).stars == 2


@pytest.mark.parametrize("name", WRITE_FORMATS)
def test_cut_off_text_is_never_misread(name, puzzle):
    text = sb.dumps(puzzle, name)
    # A task string whose last "10" becomes "1" is a well-formed board, with a split region.
    for length in range(len(text) - (name == "task")):
        try:
            board = sb.loads(text[:length])
        except sb.InputError as error:
            assert name not in ("sbn", "url") or length < 10 or "cut off" in str(error)
        else:
            assert board == puzzle.board


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "no puzzle"),
        (LINE[:-1] + "?", "'\\?' is not a cell"),
        (grid().replace("AAEDDD", "AAEDD"), "line 5: ragged"),
        (grid().replace("AABCCD", "AABCC"), "line 1: ragged"),
        (grid().replace("F", "A"), "needs 6 regions"),
        (f"{ROWS[1]}\n{grid()}", "square"),
        (f"{grid()}\n{ROWS[1]}", "square"),
        (f"GGBBDD\n{grid()}", "square"),
        (f"n/a{TASK[1:]}\n{TASK}", "line 1: .* is not a puzzle"),
        (grid(separator=",").replace("A,F,F", "A,,F"), "empty cell"),
        (f"7 1\n{grid()}", "header says size 7"),
        ("starbattle/4/3/1/000000", "square"),
        ("starbattle/9999/9999/1/0", "up to 30x30"),
        ("99x1.A", "up to 30x30"),
        ("\n".join(["AB" * 20] * 40), "up to 30x30"),
        ("A" * 1_000_001, "over 1,000,000 characters"),
        ("a?pzprv3" * 100_000, "no puzzle"),
        ('["a' + "\u0301\u0316" * 400_000 + '", "bbbb"]', "far too long"),
        ("[" * 100_000, "nested over 20"),
        (f'{{"format":3,"board":"{LINE}"}}', "upgrade"),
        (f"{LINE}\n{LINE}", "second board"),
    ],
    ids=lambda value: value[:24],
)
def test_errors_name_the_line_and_the_cause(text, message):
    with pytest.raises(sb.InputError, match=message):
        sb.loads(text)


@pytest.mark.parametrize("bad", [LINE[:20], "not a puzzle", '{"format":1,"bo', "\n".join(ROWS[:5])])
def test_one_bad_puzzle_hides_no_others(bad):
    first, error, last = outcomes(f"{LINE}\n\n{bad}\n\n{sb.dumps(UNIQUE, 'jsonl')}")
    assert first == last == UNIQUE
    assert error.startswith("line 3: ")


def test_a_short_grid_does_not_borrow_from_the_next():
    error, board = outcomes("\n".join([*ROWS[:3], *ROWS[4:], "", *ROWS]))
    assert ("5 rows of 6" in error, board) == (True, UNIQUE)


@pytest.mark.slow
@settings(max_examples=1500)
@given(
    st.sampled_from(
        [*SPELLINGS.values(), sb.dumps(UNIQUE, "task"), '{"format":1,"board":"1x1.A"}', ""]
    ),
    st.integers(0, 200),
    st.integers(0, 9),
    st.one_of(st.text(max_size=20), st.text('0123456789²,./x@#[]{}":\n AW', max_size=8)),
)
def test_any_text_gives_a_board_or_our_error(text, start, length, insert):
    with contextlib.suppress(sb.InputError):
        board = sb.loads(text[:start] + insert + text[start + length :], stars=1)
        assert sb.loads(sb.dumps(board, "grid")) == board


def test_pzpr_opens_our_puzzles_and_we_open_its():
    need(shutil.which("node") and (ROOT / "node_modules/pzpr").exists(), "pzpr from npm")
    puzzles = [sb.generate_puzzle(size=size, seed=1) for size in (4, 5, 6, 9, 10, 11, 14, 17)] * 2
    cases = [
        {
            "text": sb.dumps(puzzle, "url" if n < len(puzzles) // 2 else "pzprv3"),
            "stars": [row * puzzle.board.size + column for row, column in puzzle.solution],
        }
        for n, puzzle in enumerate(puzzles)
    ]
    output = subprocess.check_output(
        ["node", ROOT / "tests/formats/pzpr_peer.js"], input=json.dumps(cases), text=True
    )
    for puzzle, result in zip(puzzles, json.loads(output), strict=True):
        assert result["accepted"]
        assert result["url"].partition("?")[2] == sb.dumps(puzzle, "url").partition("?")[2]
        assert sb.loads(result["url"]) == sb.loads(result["file"]) == puzzle.board


@pytest.mark.parametrize("name", ["line", "sbn", "url"])
def test_a_long_list_reads_the_same_with_comments_as_without(name):
    text = sb.dumps(UNIQUE, name)
    lines = [text, text, text[:-3], text, text]
    plain, commented = (outcomes("".join(f"{x}{end}\n" for x in lines)) for end in ("", " # one"))
    assert plain == commented
    assert [each == UNIQUE for each in plain] == [True, True, False, True, True]


def test_each_fault_in_a_run_of_records_has_its_own_line():
    record = sb.dumps(UNIQUE, "jsonl")
    lines = [record, record.replace("6x1.A", "6x1."), record[:70], record, record, "", record]
    found = list(read_text("\n".join(lines)))
    assert [entry.line for entry in found] == [1, 2, 3, 4, 5, 7]
    assert [str(e)[:7] for e in found if isinstance(e, sb.InputError)] == ["line 2:", "line 3:"]


def test_walls_that_enclose_hundreds_of_areas_are_counted():
    with pytest.raises(sb.InputError, match="enclose 900 regions"):
        sb.loads("https://puzz.link/p?starbattle/30/30/6/" + "v" * 348)
