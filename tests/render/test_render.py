import dataclasses
import json
import pickle
import re
import xml.etree.ElementTree as ElementTree

import numpy as np
import pypdfium2
import pytest
from helpers import UNIQUE, run
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image
from pixels import frames, read_board

import starbattle as sb
from starbattle import strategies as sbs
from starbattle.board.colours import WARNING, channels, region_colours
from starbattle.render.scene import Label, Strokes
from starbattle.render.step_scene import positions, step_scene


@pytest.mark.parametrize("solution", [False, True])
def test_png_and_pdf_show_the_board(puzzle, tmp_path, solution):
    for name in ("board.png", "board.pdf"):
        sb.write_image(puzzle, tmp_path / name, cell=40, line=6, solution=solution)
    (page,) = pypdfium2.PdfDocument(tmp_path / "board.pdf")
    for image in (Image.open(tmp_path / "board.png"), page.render().to_pil()):
        grey = np.array(image.convert("L"))
        assert grey.shape == (406, 406)
        seen = read_board(grey, frames(grey, 300)[0], 10, 2)
        assert seen == (puzzle.board, puzzle.solution if solution else ())


@pytest.mark.slow
@given(sbs.boards(size=st.sampled_from([6, 10, 14, 25])))
def test_neighbouring_regions_differ_clearly(board):
    fills = np.array([channels(colour) for colour in region_colours(board)])[board.regions]
    for axis in (0, 1):
        gaps = np.abs(np.diff(fills, axis=axis)).sum(axis=2)
        assert gaps[np.diff(board.regions, axis=axis) != 0].min(initial=255) >= 40


def test_the_patches_of_a_split_region_share_a_letter():
    board = sb.loads("4x1.AAAABBBBCCCADDDD")
    texts = ElementTree.fromstring(sb.to_svg(board)).iterfind(".//{*}text")
    assert [text.text for text in texts] == ["A", "A"]
    assert str(board).count(" A ") == 5


def marks_in(path, size):
    """The cells that hold a star, a dot and anything red, in a picture with cells of 40 pixels."""
    if path.suffix == ".pdf":
        image = pypdfium2.PdfDocument(path)[0].render().to_pil()
    else:
        image = Image.open(path)
    pixels = np.array(image.convert("RGB")).astype(int)
    stars, dots, red = set(), set(), set()
    for row, column in np.ndindex(size, size):
        y, x = 22 + 40 * row, 22 + 40 * column
        middle, above = pixels[y, x], pixels[y - 6, x]
        if middle[1] < 60:
            (stars if above[1] < 60 else dots).add((row, column))
            if middle[0] > 150:
                red.add((row, column))
    return stars, dots, red


@pytest.mark.parametrize("name", ["marks.png", "marks.pdf"])
def test_marks_are_drawn_on_a_board_with_any_number_of_solutions(name, tmp_path):
    board = sb.Board(["AAAA", "BBBB", "CCCC", "DDDD"])
    stars, dots = {(0, 1), (1, 2)}, {(0, 0), (3, 1)}
    sb.write_image(board, tmp_path / name, cell=40, line=4, stars=stars, dots=iter(dots))
    assert marks_in(tmp_path / name, 4) == (stars, dots, set())


def test_beside_the_solution_the_wrong_marks_are_red(tmp_path):
    board, path = sb.loads("4x1.AABBABBCABCCDDDD"), tmp_path / "marks.png"
    solution = {(0, 2), (1, 0), (2, 3), (3, 1)}
    marks = {"stars": [(0, 2), (3, 3)], "dots": [(0, 0), (1, 0)]}
    sb.write_image(board, path, cell=40, line=4, solution=True, **marks)
    assert marks_in(path, 4) == (solution | {(3, 3)}, {(0, 0)}, {(3, 3), (1, 0)})


def test_a_star_on_a_void_is_red():
    board = sb.Board(["@ABB", "ABBC", "ABCC", "DDDD"])
    assert WARNING in sb.to_svg(board, stars=[(0, 0)])
    assert WARNING not in sb.to_svg(board, stars=[(0, 1)])


@pytest.mark.parametrize(
    ("marks", "fault"),
    [
        ({"stars": [(0, 4)]}, "off the board"),
        ({"dots": [(-1, 0)]}, "off the board"),
        ({"stars": 2}, "pairs"),
        ({"stars": [(1, 1)], "dots": [[1, 1]]}, "both a star and a dot"),
    ],
)
def test_faulty_marks_are_refused_and_nothing_is_written(marks, fault, tmp_path):
    with pytest.raises(sb.InputError, match=fault):
        sb.write_image(sb.loads("4x1.AABBABBCABCCDDDD"), tmp_path / "marks.svg", **marks)
    assert not list(tmp_path.iterdir())


def test_a_position_shows_its_marks_in_a_notebook():
    position = sb.load_position("4 1\nAABB\nABBC\nABCC\nDDDD\n\nx.*.\n....\n....\n....")
    marked, bare = (
        ElementTree.fromstring(each._repr_svg_())
        for each in (position, sb.Position(position.board))
    )
    assert marked.find("{*}desc").text.endswith("; stars r1c3; dots r1c1")
    outlines = [{path.get("d") for path in svg.iterfind("{*}path")} for svg in (marked, bare)]
    dot, star = sorted(outlines[0] - outlines[1], key=len)
    assert dot.startswith("M24,24 ")
    assert star.startswith("M120,")


@pytest.mark.parametrize("first_row", ["AA---", "AB---"])
def test_an_analysis_shows_the_picture_of_the_command_in_a_notebook(first_row, tmp_path):
    board = sb.Board([first_row, *["-----"] * 4])
    (draft := tmp_path / "draft.txt").write_text(sb.dumps(board))
    run("analyse", str(draft), "-o", str(tmp_path / "draft.svg"))
    found = sb.analyse(board)
    for each in (found, pickle.loads(pickle.dumps(found)), dataclasses.replace(found)):
        assert each._repr_svg_() == (tmp_path / "draft.svg").read_text()
    assert "board" not in json.loads(json.dumps(dataclasses.asdict(found)))


def test_boards_and_puzzles_show_in_notebooks(puzzle):
    assert puzzle._repr_svg_() == puzzle.board._repr_svg_() == sb.to_svg(puzzle)
    assert sb.to_svg(puzzle.board, solution=True) == sb.to_svg(puzzle, solution=True)


def test_a_walkthrough_has_an_index_a_glossary_and_the_solved_board(tmp_path):
    boards = [UNIQUE, sb.generate_puzzle(difficulty="extreme", seed=1).board]
    run("solve", "\n".join(map(sb.dumps, boards)), "-o", path := tmp_path / "steps.html")
    page = path.read_text()
    assert re.findall(r'href="#(.*?)"', page) == re.findall(r'<h1 id="(.*?)"', page) != []
    for board, part in zip(boards, page.split("<h1 id=")[1:], strict=True):
        used = {step.technique for step in sb.explain(board, simplest=True)}
        names = {
            each.replace("_", " ").replace("trial", "long chain").capitalize() for each in used
        }
        assert set(re.findall("<dt>(.*?)<", part)) == names
        first, *_, last = re.findall("<svg.*?</svg>", part, re.S)
        assert first.count("<text") == 3 * board.size
        assert ("<text" in last, "round" in last) == (False, False)
        assert last.splitlines()[-2].count("M") == board.size * board.stars


def test_no_star_hides_a_region_letter(puzzle):
    for step, stars, dots in positions(sb.explain(puzzle)):
        labels = [
            s for s in step_scene(puzzle.board, step, stars, dots).shapes if isinstance(s, Label)
        ]
        lettered = {(int(y), int(x)) for (x, y), text, *_ in labels if text.isalpha()}
        assert len({puzzle.board.regions[cell] for cell in lettered}) == puzzle.board.size
        assert not lettered & {*stars, *step.stars}


def test_a_walkthrough_shows_labels_as_text_and_techniques_in_words(tmp_path):
    board = sb.dumps(sb.generate_puzzle(size=6, technique="test_square", seed=3).board)
    run("solve", f"{board} # Monday <b>\n{sb.dumps(UNIQUE)}", "-o", path := tmp_path / "steps.html")
    page = path.read_text()
    first, second = re.findall(r'<a href="#.*?">(.*?)</a>', page)
    assert first.startswith("Monday &lt;b&gt;: 6x6") and second.startswith("6x6")
    assert ". Test square</h2>" in page and "test_square" not in page
    assert "In a sum" not in page


def test_a_what_if_crosses_each_cell_that_it_rules_out_and_numbers_its_links():
    board, numbered_crosses = sb.generate_puzzle(difficulty="expert", seed=7).board, 0
    for step, stars, dots in positions(sb.explain(board)):
        shapes = step_scene(board, step, stars, dots).shapes
        red = [shape for shape in shapes if shape.colour == WARNING]
        strokes = [path for shape in red if isinstance(shape, Strokes) for path in shape.paths]
        crossed = {(int(path[0][1]), int(path[0][0])) for path in strokes if len(path) == 2}
        supposed = {cell for each in step.consequences for cell in each.stars}
        near = {
            (row, column)
            for row, column in np.ndindex(10, 10)
            if any(max(abs(row - r), abs(column - c)) == 1 for r, c in supposed)
        }
        listed = {cell for each in step.consequences for cell in each.dots}
        assert crossed == (near | listed) - {*stars, *dots}
        labels = [shape for shape in red if isinstance(shape, Label)]
        links = [each for each in step.consequences if each.link]
        assert {(int(y), int(x)): int(text) for (x, y), text, *_ in labels} == {
            cell: each.link for each in links for cell in each.stars + each.dots
        }
        assert all(x % 1 > 0.7 and y % 1 < 0.25 for (x, y), *_ in labels)
        numbered_crosses += sum(len(each.dots) for each in links)
    assert numbered_crosses > 0
