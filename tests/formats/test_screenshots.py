import numpy as np
import pypdfium2
import pytest
from helpers import SHARED, UNIQUE, need, run, shared
from PIL import Image, ImageDraw, ImageOps

import starbattle as sb


@pytest.mark.slow
def test_screenshots_of_real_games():
    samples = sorted((SHARED / "pictures").glob("*.expected"))
    need(samples, "the pictures")
    for sample in samples:
        assert sb.load(sample.with_suffix("")) == sb.load(sample), sample.name


def altered(picture, folder):
    """The picture as it is, rescaled and compressed, and in the dark."""
    smaller = picture.resize((int(picture.width * 0.71), int(picture.height * 0.71)))
    for name, each in {
        "a.png": picture,
        "b.jpg": smaller,
        "c.webp": ImageOps.invert(picture),
    }.items():
        each.save(folder / name, quality=75)
        yield folder / name


@pytest.mark.slow
@pytest.mark.parametrize("size", range(5, 15))
def test_our_own_pictures_and_book_pages(size, tmp_path):
    puzzle = sb.generate_puzzle(size=size, difficulty="easy", seed=size)
    sb.write_image(puzzle, tmp_path / "own.png", solution=True)
    sb.write_book([puzzle], tmp_path / "book.pdf", sheets=True)
    page = pypdfium2.PdfDocument((tmp_path / "book.pdf").read_bytes())[0].render(scale=1.5).to_pil()
    for picture in (Image.open(tmp_path / "own.png").convert("RGB"), page):
        for path in altered(picture, tmp_path):
            assert sb.load(path, stars=puzzle.board.stars) == [puzzle.board], path.name


def test_the_command_shows_the_board_that_it_read(tmp_path):
    sb.write_image(UNIQUE, tmp_path / "today.png")
    result = run("solve", tmp_path / "today.png", "--explain")
    assert (result.returncode, str(UNIQUE) in result.stderr) == (0, True)


def test_what_is_unclear_or_too_large_is_refused(tmp_path):
    sb.write_image(UNIQUE, path := tmp_path / "board.png")
    whole = Image.open(path).convert("RGB")
    for picture, cause in (
        (whole.crop((0, 0, whole.width, whole.height * 2 // 3)), "no square grid"),
        (Image.new("1", (8000, 8000)), "50,000,000 pixels"),
    ):
        picture.save(path)
        with pytest.raises(sb.InputError, match=cause):
            sb.load(path)


@pytest.mark.parametrize("gap", [0, 2, 5])
def test_large_marks_on_tiles_in_a_frame_are_passed_over(gap, tmp_path):
    fills = ["pink", "gold", "skyblue", "plum", "lightgreen", "tan"]
    crown = [(12, 47), (9, 18), (21, 30), (30, 12), (39, 30), (51, 18), (48, 47)]
    draw = ImageDraw.Draw(picture := Image.new("RGB", (700, 500), "grey"))
    draw.rectangle((92, 42, 467, 417), "white")
    for (row, column), region in np.ndenumerate(UNIQUE.regions):
        x, y = 100 + 60 * column, 50 + 60 * row
        draw.rectangle((x + gap, y + gap, x + 59 - gap, y + 59 - gap), fills[region], "white")
        if (row + column) % 3 == 0:
            draw.polygon([(x + across, y + down) for across, down in crown], "black")
    picture.save(tmp_path / "tiles.jpg")
    assert sb.load(tmp_path / "tiles.jpg") == [UNIQUE]


@pytest.mark.parametrize("name", ["gif", "bmp", "tiff"])
def test_other_kinds_of_picture_are_read(tmp_path, name):
    sb.write_image(UNIQUE, tmp_path / "board.png")
    Image.open(tmp_path / "board.png").convert("RGB").save(tmp_path / f"board.{name}")
    assert sb.load(tmp_path / f"board.{name}") == [UNIQUE]


def test_sixteen_bit_grey_odd_exif_and_heic(tmp_path):
    sb.write_image(UNIQUE, path := tmp_path / "board.png")
    picture = Image.open(path).convert("RGB")
    Image.fromarray(np.array(picture.convert("L"), np.uint16) * 257).save(path)
    assert sb.load(path) == [UNIQUE]
    turn = b"\x01\x12\0\x03\0\0\0\x01\0\x03\0\0"
    text_for_a_number = b"\x01\x1a\0\x02\0\0\0\x04abc\0"
    exif = b"Exif\0\0MM\0*\0\0\0\x08\0\x02" + turn + text_for_a_number + bytes(4)
    picture.rotate(180).save(tmp_path / "odd.jpg", exif=exif)
    assert sb.load(tmp_path / "odd.jpg") == [UNIQUE]
    (tmp_path / "a.heic").write_bytes(b"\0\0\0\x18ftypheic" + bytes(200))
    with pytest.raises(sb.InputError, match="PNG"):
        sb.load(tmp_path / "a.heic")


def test_a_cropped_board_looks_cut_off():
    with pytest.raises(sb.InputError, match="looks cut off"):
        sb.load(shared("samples/refused/cropped_8x8.png"))
