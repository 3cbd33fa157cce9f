"""Texts that could pass for something else are read rightly, or refused with the true cause."""

import json

import pytest
from helpers import UNIQUE, UNSOLVABLE, run, shared, stripes

import starbattle as sb
from starbattle.board.grid import letter_rows

BOARD = sb.loads("7x1.ABCCDDDABBBBDDBBDDDDDBBBBEEDBBBEEEDBBEEFFDBEEGGFF")
VOIDS = sb.loads("8x1.@@AAABBBCCDA@BBBDDDABBEF@GHHBBEFGGGHHHEFHHHHHFEF@@HHFFFFHHHFFFFF")
# Each row has from two to five regions, so some rows have the four that a 4x4 has.
LARGE_ROWS = [
    *["AAAABBBBCCCCDDDD"] * 4,
    *["EEEEEEEEFFFFFFFF"] * 2,
    *["GGGGHHHHIIIIJJJJ"] * 4,
    *["KKKLLLMMMNNNNOOO"] * 3,
    *["KKKKKKKKPPPPPPPP"] * 3,
]
SHAPELESS_ROWS = ["@@---@", "---@--", "-@----", "----@@", "@-----", "--@---"]


def printed(text, *flags):
    """The boards that `convert` finds, and what it says."""
    result = run("convert", "-", "--format=line", *flags, input=text)
    return [sb.loads(line) for line in result.stdout.split()], result.stderr


@pytest.mark.parametrize(
    ("name", "board"),
    [
        ("spaced-blocks.txt", BOARD),
        ("answer-matrix-beside-regions.json", BOARD),
        ("hash-void-starts-row.txt", VOIDS),
    ],
)
def test_stand_ins_for_real_files_are_read(name, board):
    assert sb.load(shared("samples/misread") / name) == [board]


@pytest.mark.parametrize(
    ("name", "cause"), [("region-cell-lists.txt", "list of cells"), ("cells.html", "web page")]
)
def test_stand_ins_for_real_files_are_refused(name, cause):
    with pytest.raises(sb.InputError, match=cause):
        sb.load(shared("samples/misread") / name, stars=1)


@pytest.mark.parametrize("separator", ["", " ", ",", "\t", ", "])
@pytest.mark.parametrize("above", ["", "# Level 1\n", "#Level12\n", "########\n", "8 1\n"])
def test_a_row_may_begin_with_a_void(separator, above):
    rows = [separator.join(row.replace("@", "#")) for row in letter_rows(VOIDS)]
    for order in (rows, rows[::-1]):
        board = VOIDS if order is rows else sb.Board(VOIDS.regions[::-1], 1)
        grid = above + "\n".join(order)
        assert printed(f"{grid}\n\n{grid}", "--stars=1") == ([board, board], "")


def test_a_comment_as_wide_as_a_row_is_still_a_comment():
    rows = letter_rows(UNIQUE)
    for place in range(len(rows) + 1):
        assert sb.loads("\n".join([*rows[:place], "#ABBDD", *rows[place:]]), stars=1) == UNIQUE


def test_a_fault_is_named_though_rows_begin_with_a_void():
    text = "\n".join(letter_rows(VOIDS)).replace("@", "#").replace("GGGHHHEF", "GGGHHEF")
    with pytest.raises(sb.InputError, match="row 5 has 7 cells"):
        sb.loads(text)


@pytest.mark.parametrize("width", [2, 3, 4, 8])
def test_rows_may_be_typed_in_blocks(width):
    rows = [" ".join(row[n : n + width] for n in range(0, 16, width)) for row in LARGE_ROWS]
    text = "\n\n".join("\n".join(rows[n : n + 4]) for n in range(0, 16, 4))
    assert sb.loads(text, stars=1) == sb.Board(LARGE_ROWS, 1)


LAYOUTS = {
    "python": lambda rows: '"""Doc."""\n\nLEVEL = """\n' + "\n".join(rows) + '\n"""\n',
    "javascript": lambda rows: "const level = `\n" + "\n".join(rows) + "\n`;\n",
    "list": lambda rows: f"LEVEL = {rows}",
    "lists": lambda rows: json.dumps({"map": [list(row) for row in rows]}),
    "named rows": lambda rows: json.dumps({f"row{n}": row for n, row in enumerate(rows)}),
    "numbered rows": lambda rows: "\n".join(f"{n},{row}" for n, row in enumerate(rows)),
    "numbers": lambda rows: "\n".join(",".join(str(ord(c) - 65) for c in row) for row in rows),
}


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("height", [16, 11])
def test_no_row_of_a_large_grid_passes_for_a_small_board(layout, height):
    boards, said = printed(LAYOUTS[layout](LARGE_ROWS[:height]), "--stars=1")
    assert boards == [sb.Board(LARGE_ROWS, 1)] or (not boards and said)
    assert boards or height < 16 or layout not in ("python", "javascript", "list")


def test_small_boards_in_a_list_are_still_read():
    cells = ["AABBABBCABCCDDDD", "AAAABBBBCCCCDDDD", "EEFFEEFFGGHHGGHH"]
    for text in (f"LEVELS = {cells}", "\n".join(f"level,{each}" for each in cells)):
        assert printed(text, "--stars=1")[0] == [sb.loads(f"4x1.{each}") for each in cells]


@pytest.mark.parametrize("form", ["{x} {y}", "{x},{y}", "({x}, {y})", "{x} {y} {region}"])
@pytest.mark.parametrize("heading", ["", "Region {region}:\n", "r{region} 9\n", "\n"])
def test_a_list_of_cells_is_named_as_one(form, heading):
    text = "".join(
        heading.format(region=region)
        + "".join(
            form.format(x=x, y=y, region=region) + "\n"
            for y, x in zip(*(BOARD.regions == region).nonzero(), strict=True)
        )
        for region in range(7)
    )
    boards, said = printed(text, "--stars=1")
    assert not boards and said.count("\n") == 1 and "list of cells" in said


@pytest.mark.parametrize(("black", "open"), ["@-", "#.", "X."])
@pytest.mark.parametrize("repeated", [".", "x", "#", "@"])
@pytest.mark.parametrize("above", ["", "6 1\n"])
@pytest.mark.parametrize("star", ["*", "Q", "."])
def test_marks_may_follow_a_shapeless_board(black, open, repeated, above, star):
    text = "\n".join(SHAPELESS_ROWS)
    marks = text.replace("@@--", f"@@{star}x", 1).replace("-", ".").replace("@", repeated)
    board = text.replace("@", black).replace("-", open)
    position = sb.load_position(f"{above}{board}\n\n{marks}", stars=1)
    assert position.board == sb.Board(SHAPELESS_ROWS, 1)
    assert (position.stars, position.dots) == (((0, 2),) * (star != "."), ((0, 3),))


@pytest.mark.parametrize(("black", "open"), ["@-", "#.", "X.", "x."])
def test_a_second_shapeless_board_is_not_taken_for_marks(black, open):
    boards = [SHAPELESS_ROWS, SHAPELESS_ROWS[::-1]]
    text = "\n\n".join(map("\n".join, boards)).replace("@", black).replace("-", open)
    assert printed(text, "--stars=1") == ([sb.Board(rows, 1) for rows in boards], "")


def test_an_answer_beside_its_regions_is_passed_over():
    answer = [[int(column == star) for column in range(7)] for star in (2, 0, 6, 4, 1, 5, 3)]
    record = {"grid": answer, "regions": BOARD.regions.tolist(), "stars": 1}
    assert printed(json.dumps([record, record])) == ([BOARD, BOARD], "")


def test_a_board_with_no_solution_is_told_so():
    with pytest.raises(sb.InputError, match="no solution with any star count"):
        sb.loads("\n".join(letter_rows(UNSOLVABLE)))


def test_a_minified_document_may_be_one_long_line():
    document = json.loads(sb.dumps([UNIQUE, BOARD], "json"))
    document["puzzles"][0]["comment"] = "long " * 250_000
    assert printed(json.dumps(document)) == ([UNIQUE, BOARD], "")


@pytest.mark.parametrize("title", ["Daily puzzle\n", ""])
@pytest.mark.parametrize("board", [VOIDS, UNIQUE])
def test_a_lone_number_that_gives_no_solution_is_the_puzzles_number(title, board):
    boards, said = printed(f"{title}2\n" + "\n".join(letter_rows(board)))
    assert boards == [board] and "the 2 above the board seems to be its number" in said


def test_a_lone_number_gives_way_to_the_count_with_one_solution():
    board = sb.generate_puzzle(size=10, stars=2, seed=1).board
    rows = "\n".join(letter_rows(board))
    assert [sb.loads(f"Daily\n{number}\n{rows}") for number in (1, 2)] == [board, board]


@pytest.mark.parametrize("format", ["json", "jsonl"])
def test_records_hold_the_largest_boards(format):
    # Each region but the last is one cell, and so holds a star.
    stars = [(row, 2 * row % 30 + (row >= 15)) for row in range(30)]
    rows = [[stars.index((r, c)) if (r, c) in stars else 29 for c in range(30)] for r in range(30)]
    board = sb.Board(rows, 1)
    (puzzle,) = sb.load_pack(sb.dumps(board, format))
    assert (puzzle.board, list(puzzle.solution)) == (board, stars)
    assert sb.Puzzle.from_dict(puzzle.to_dict()) == puzzle


@pytest.mark.parametrize(
    "read",
    [
        sb.load,
        sb.load_position,
        lambda path: list(sb.load_pack(path)),
        lambda path: list(sb.generate_pack(1, exclude=path, distinct_solutions=True)),
    ],
)
@pytest.mark.parametrize("fault", ["4x1.AABB", f"{sb.dumps(stripes(4))}\n4x1.AABB"])
def test_a_failed_read_closes_its_file(read, fault, tmp_path, monkeypatch):
    (path := tmp_path / "boards.txt").write_text(f"{sb.dumps(UNIQUE)}\n{fault}\n")
    streams, real_open = [], open

    def recording_open(file, *arguments, **keywords):
        stream = real_open(file, *arguments, **keywords)
        streams.extend([stream] * (str(file) == str(path)))
        return stream

    monkeypatch.setattr("builtins.open", recording_open)
    with pytest.raises(sb.InputError) as caught:
        read(path)
    assert caught.value.__traceback__ and streams and all(each.closed for each in streams)


@pytest.mark.parametrize(
    ("heading", "number"), [("", ""), ("", "{},"), (",A,B,C,D,E,F,G\n", "{},")]
)
def test_a_blank_last_column_is_named_as_missing(heading, number):
    rows = (
        f"{number.format(n)}{','.join(row[:-1])},\n" for n, row in enumerate(letter_rows(BOARD), 1)
    )
    with pytest.raises(sb.InputError, match="6 wide and 7 high: is a column missing"):
        sb.loads(heading + "".join(rows))
