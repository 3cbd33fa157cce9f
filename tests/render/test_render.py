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
from starbattle.board.colours import channels, region_colours
from starbattle.render.scene import Label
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


def test_boards_and_puzzles_show_in_notebooks(puzzle):
    assert puzzle._repr_svg_() == puzzle.board._repr_svg_() == sb.to_svg(puzzle)
    assert sb.to_svg(puzzle.board, solution=True) == sb.to_svg(puzzle, solution=True)


def test_a_walkthrough_has_an_index_a_glossary_and_the_solved_board(tmp_path):
    boards = [UNIQUE, sb.generate_puzzle(difficulty="extreme", seed=1).board]
    run("solve", "\n".join(map(sb.dumps, boards)), "-o", path := tmp_path / "steps.html")
    page = path.read_text()
    assert re.findall(r'href="#(.*?)"', page) == re.findall(r'<h1 id="(.*?)"', page) != []
    for board, part in zip(boards, page.split("<h1 id=")[1:], strict=True):
        assert set(re.findall("<dt>(.*?)<", part)) == {step.technique for step in sb.explain(board)}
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
