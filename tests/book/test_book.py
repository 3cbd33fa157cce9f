import functools
import re
import shutil
import subprocess
from unittest import mock

import numpy as np
import pypdfium2
import pytest
from helpers import UNIQUE, need, run, stripes
from pixels import frames, read_board

import starbattle as sb
from starbattle.board.symmetry import turned
from starbattle.book import TRIMS, binding
from starbattle.book.binding import bind
from starbattle.book.book_text import BookText
from starbattle.book.cover import cover_concerns, spine_text
from starbattle.book.design import least_gutter, make_design
from starbattle.render.fonts import REGULAR_FONT

SCALE = 3


@functools.cache
def pack(count):
    mix = {"hard": count // 3, "easy": count // 3, "medium": count - 2 * (count // 3)}
    return tuple(sb.generate_pack(mix, size=7, seed=1))


def written(tmp_path, puzzles, **options):
    count = sb.write_book(puzzles, tmp_path / "book.pdf", **options)
    pages = list(pypdfium2.PdfDocument((tmp_path / "book.pdf").read_bytes()))
    assert len(pages) == count
    return pages


def text_of(page):
    return " ".join(page.get_textpage().get_text_range().split())


def grey_of(page, scale=SCALE):
    return page.render(scale=scale, grayscale=True).to_numpy().squeeze().copy()


@pytest.mark.slow
@pytest.mark.parametrize("per_page", [1, 2, 4, 6])
@pytest.mark.parametrize("count", [1, 5, 101])
def test_the_pages_show_the_puzzles_and_answers_with_true_references(tmp_path, count, per_page):
    ordered = sorted(pack(count), key=lambda puzzle: puzzle.rating)
    seen, homes, references = [], {}, {}
    for number, page in enumerate(written(tmp_path, pack(count), per_page=per_page), 1):
        entries = re.findall(r"No\. (\d+) (\w+, 1 star Answer on )?page (\d+)", text_of(page))
        if entries:
            grey = grey_of(page)
            boards = [read_board(grey, frame, 7, 1) for frame in frames(grey, 70 * SCALE)]
            assert len(boards) == len(entries) <= (per_page if entries[0][1] else 12)
            seen += boards
        for label, level, reference in entries:
            assert not level or level.lower().startswith(ordered[int(label) - 1].rating.difficulty)
            homes[label, bool(level)], references[label, not level] = number, int(reference)
    assert seen == [(p.board, ()) for p in ordered] + [(p.board, p.solution) for p in ordered]
    assert references == homes


@pytest.mark.slow
@pytest.mark.parametrize("large_print", [False, True])
@pytest.mark.parametrize("trim", TRIMS)
def test_no_ink_in_the_mirrored_margins(tmp_path, puzzle, trim, large_print):
    options = {
        "title": "Wide words " * 30,
        "author": "W" * 99,
        "hints": True,
        "colour": large_print,
    }
    pages = written(
        tmp_path, [*pack(5), puzzle], trim=trim, large_print=large_print, per_page=6, **options
    )
    assert len(pages) % 2 == 0
    for number, page in enumerate(pages, 1):
        assert page.get_size() == pytest.approx(TRIMS[trim], abs=0.01)
        ink = grey_of(page, 1) < 250
        ink = ink if number % 2 else ink[:, ::-1]
        assert not (ink[:, :46].any() or ink[:, -34:].any() or ink[:34].any() or ink[-34:].any())


def test_the_gutter_follows_the_page_count():
    design, words = (
        make_design("6x9", 1, False, False, False, False),
        BookText.checked("", "", None),
    )
    gutters = [bind(pack(1) * count, design, words)[0].gutter for count in (9, 200, 400, 600, 700)]
    assert gutters == sorted(set(gutters))
    assert all(np.greater_equal(gutters, [27, 36, 45, 54, 63]))


def test_fonts_are_embedded_and_nothing_is_raster_or_transparent(tmp_path):
    need(shutil.which("pdffonts"), "poppler-utils")
    written(tmp_path, pack(5), colour=True, hints=True)
    fonts = subprocess.check_output(["pdffonts", tmp_path / "book.pdf"], text=True).splitlines()[2:]
    assert [line.split()[-5] for line in fonts] == ["yes", "yes"]
    assert not re.search(
        rb"/ExtGState|/SMask|/Subtype /Image|/Annots", (tmp_path / "book.pdf").read_bytes()
    )


def test_titles_stay_text_and_the_bytes_repeat(tmp_path):
    title, author = "<b>Żółć</b> &amp; Звёзды", "Ἀστήρ (\\)"
    for name in ("first.pdf", "second.pdf"):
        run("book", sb.dumps(UNIQUE), "-o", tmp_path / name, "--title", title, "--author", author)
    assert (tmp_path / "first.pdf").read_bytes() == (tmp_path / "second.pdf").read_bytes()
    cover = text_of(pypdfium2.PdfDocument(tmp_path / "first.pdf")[0])
    assert (title in cover, author in cover) == (True, True)


def test_sections_hints_and_sheets(tmp_path):
    whole = " ".join(map(text_of, written(tmp_path, pack(5), hints=True, font=REGULAR_FONT)))
    parts = ["Contents", "How to play", "Tips", "Easy", "Medium", "Hard", "Hints", "Answers"]
    assert sorted(parts, key=whole.index) == parts
    assert all("No. " in text_of(page) for page in written(tmp_path, pack(5), sheets=True))


def test_the_lessons_suit_the_book_and_a_hint_is_the_hardest_step(tmp_path):
    puzzle = sb.generate_puzzle(size=10, technique="bands", seed=1)
    texts = list(map(text_of, written(tmp_path, [puzzle], hints=True)))
    key = next(step for step in sb.explain(puzzle) if step.technique == "bands")
    assert key.text in next(text for text in texts if "Hints" in text[:20])
    whole = " ".join(texts)
    assert "This puzzle has 2 stars" in whole
    assert "Count regions against lines" in whole
    assert "short chain" not in whole


def test_an_extreme_book_has_what_ifs_that_say_where_they_break_and_no_sums(tmp_path):
    puzzle = sb.generate_puzzle(size=10, difficulty="extreme", seed=1)
    texts = list(map(text_of, written(tmp_path, [puzzle], hints=True)))
    key = next(step for step in sb.explain(puzzle, simplest=True) if step.technique == "trial")
    hint = next(text for text in texts if "Hints" in text[:20])
    assert key.consequences[-1].text[1:] in hint
    assert all(f"r{row + 1}c{column + 1}" in hint for row, column in key.dots)
    assert "Follow a long chain" in " ".join(texts)
    assert not re.search("Add it all up|Add up", " ".join(texts))


@pytest.mark.parametrize("trim", ["8.5x11", "a4"])
def test_the_worked_example_is_whole_and_a_title_breaks_evenly(tmp_path, trim):
    pages = written(tmp_path, pack(1), trim=trim, title="Starry Nights: Two Not Touch")
    lesson = " ".join(text for text in map(text_of, pages[3:]) if "How to play" in text[:45])
    example = sb.generate_puzzle(size=5, difficulty="easy", seed="worked example")
    steps = [f"Step {n} {step.text}" for n, step in enumerate(sb.explain(example)[:5], 1)]
    parts = ["A worked example", *steps, "reach the answer"]
    assert sorted(parts, key=lesson.index) == parts
    assert pages[0].get_textpage().get_text_range().splitlines()[0].strip() == "Starry Nights:"


def test_a_hint_names_every_cell_that_it_marks(tmp_path):
    puzzles = list(sb.generate_pack(8, technique="test_square", seed=1))
    texts = map(text_of, written(tmp_path, puzzles, hints=True, order="given"))
    hints = re.split(r"No\. \d+", " ".join(text for text in texts if "Hints" in text[:20]))[1:]
    for puzzle, hint in zip(puzzles, hints, strict=True):
        [(row, column)] = next(s for s in sb.explain(puzzle) if s.technique == "test_square").dots
        assert f"So r{row + 1}c{column + 1} is empty." in hint


def test_front_matter_and_order(tmp_path):
    (intro := tmp_path / "intro.txt").write_text("Déjà <b>vu</b>.\n\nEnjoy.", "utf-16")
    words = {"subtitle": "Volume 2", "copyright": "© Us", "isbn": "978-0-306-40615-7"}
    puzzles = sorted(pack(5), key=lambda puzzle: puzzle.rating, reverse=True)
    pages = written(tmp_path, puzzles, **words, intro=intro, start=201, order="given")
    texts = list(map(text_of, pages))
    assert "Volume 2" in texts[0]
    assert texts[1] == "© Us ISBN 978-0-306-40615-7"
    assert "Déjà <b>vu</b>. Enjoy." in texts[3]
    for head in ("Introduction", "How to play", "Tips", "Puzzles", "Answers"):
        first = next(n for n, text in enumerate(texts, 1) if head in text[:24])
        assert f"{head} {first}" in texts[2]
    assert re.findall(r"No\. (\d+) (\w+),", " ".join(texts)) == [
        (str(n), puzzle.rating.difficulty.title()) for n, puzzle in enumerate(puzzles, 201)
    ]


@pytest.mark.parametrize(
    ("count", "paper", "leaf"), [(5, "white", 0.002252), (101, "cream", 0.0025)]
)
def test_the_cover_fits_the_book(tmp_path, count, paper, leaf):
    options = {"trim": "6x9", "per_page": 1, "cover": tmp_path / "cover.pdf", "paper": paper}
    pages = len(written(tmp_path, pack(count), **options))
    [cover] = pypdfium2.PdfDocument(options["cover"].read_bytes())
    assert cover.get_size() == pytest.approx((72 * (12.25 + pages * leaf), 72 * 9.25), abs=0.01)
    assert text_of(cover).count("Star Battle") == 1 + (pages >= 80)
    assert grey_of(cover, 1)[-112:-29, 281:421].min() == 255  # The barcode's place.


def test_page_limits_and_a_cut_title(tmp_path, caplog):
    designs = (make_design(t, None, False, False, False, False) for t in ("8.5x8.5", "a4", "6x9"))
    assert [design.most_pages for design in designs] == [590, 780, 828]
    written(tmp_path, [UNIQUE], sheets=True, title="A long title " * 20)
    assert "shorten it" in caplog.text


@pytest.mark.parametrize(
    ("paper", "limits"), [("white", [590, 780, 828]), ("cream", [550, 730, 776])]
)
def test_page_limits_follow_the_paper(paper, limits):
    designs = (make_design(t, None, *[False] * 4, paper=paper) for t in ("8.5x11", "a4", "6x9"))
    assert [design.most_pages for design in designs] == limits


def test_colour_books_and_long_titles_are_held_to_the_printers_rules(tmp_path, caplog):
    with pytest.raises(sb.InputError, match="white paper only"):
        written(tmp_path, [UNIQUE], colour=True, paper="cream")
    written(tmp_path, [UNIQUE], colour=True, title="T" * 100, subtitle="s" * 100)
    assert ("premium colour" in caplog.text, "200 characters" in caplog.text) == (True, True)
    for trim, pages, leaf in [("6x9", 70, 0.002347), ("6x9", 72, 0.002252), ("a4", 99, 0.002347)]:
        spine = make_design(trim, None, False, True, False, False).spine(pages)
        assert spine == pytest.approx(72 * pages * leaf)


@pytest.mark.parametrize(
    ("pages", "paper", "title", "warning"),
    [
        (78, "white", "Stars", None),
        (80, "white", "Stars", "from 100 pages"),
        (98, "white", "Stars", "from 100 pages"),
        (100, "white", "Stars", None),
        (88, "cream", "Stars", "from 90 pages"),
        (90, "cream", "Stars", None),
        (300, "white", "Stars " * 60, "shorten"),
    ],
)
def test_a_spine_is_never_blank_without_a_warning(pages, paper, title, warning):
    design = make_design("6x9", None, *[False] * 4, paper=paper)
    book = design, BookText.checked(title, "", None), pages
    assert [warning in each for each in cover_concerns(*book)] == [True] * bool(warning)
    assert bool(spine_text(*book)) == (pages >= 80 and not warning)


@pytest.mark.slow
@pytest.mark.parametrize("large_print", [False, True])
@pytest.mark.parametrize("trim", ["5x8", "8.5x11"])
def test_a_book_is_laid_out_once_with_a_wide_enough_gutter(trim, large_print):
    design = make_design(trim, None, large_print, False, True, False)
    with mock.patch.object(binding, "_pages", wraps=binding._pages) as lay_out:
        design, pages = bind(pack(5) * 30, design, BookText.checked("", "", None))
    assert lay_out.call_count == 1
    assert 0.17 <= (design.gutter - least_gutter(len(pages))) / 72 <= 0.43


@pytest.mark.slow
def test_warnings(tmp_path, puzzle, caplog):
    mirrored = sb.Board(turned(puzzle.board.regions, 1), 2)
    written(tmp_path, [puzzle, mirrored], trim="5x8", per_page=6)
    for warning in (
        "puzzle 2 of the input repeats puzzle 1",
        "too small for a pencil",
        "takes 24 to",
    ):
        assert warning in caplog.text
    caplog.clear()
    written(tmp_path, pack(101))
    assert caplog.text == ""


@pytest.mark.parametrize(
    ("boards", "options", "message"),
    [
        ([UNIQUE, stripes(5)], {}, "puzzle 2: this board has more than one solution"),
        ([], {}, "at least one"),
        ([UNIQUE] * 5001, {}, "at most 5,000"),
        ([UNIQUE], {"title": "星"}, "set font to"),
        ([UNIQUE], {"author": "שלום"}, "right-to-left"),
        ([UNIQUE], {"font": __file__}, "TrueType"),
        ([UNIQUE], {"isbn": "978-0-306-40615-8"}, "check digit"),
        ([UNIQUE], {"isbn": "0-306-40615-3"}, "check digit"),
        ([UNIQUE], {"order": "random"}, "score"),
        ([UNIQUE], {"trim": "huge"}, "6x9"),
        ([UNIQUE], {"per_page": 3}, "1, 2, 4 or 6"),
    ],
)
def test_a_failed_run_keeps_the_existing_file(tmp_path, boards, options, message):
    (path := tmp_path / "book.pdf").write_text("earlier")
    with pytest.raises(sb.InputError, match=message):
        sb.write_book(boards, path, force=True, **options)
    assert (path.read_text(), list(tmp_path.iterdir())) == ("earlier", [path])
