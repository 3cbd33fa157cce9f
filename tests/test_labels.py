"""A puzzle's label goes wherever the puzzle does."""

import json
from dataclasses import replace
from xml.etree import ElementTree

import pypdfium2
import pytest
from helpers import UNIQUE, run
from PIL import Image

import starbattle as sb

LABEL = "Friday <b>1</b> & café"


@pytest.fixture(scope="module")
def labelled():
    return replace(sb.solve(UNIQUE), label=LABEL)


@pytest.fixture(autouse=True)
def _in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def svg_texts(svg):
    return [each.text for each in ElementTree.fromstring(svg).findall("{*}text")]


def pdf_text(path):
    return "\n".join(page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(path))


def test_a_label_is_no_part_of_equality_and_only_a_labelled_record_has_the_key(labelled):
    plain = sb.solve(UNIQUE)
    assert (plain, hash(plain), plain.label) == (labelled, hash(labelled), None)
    assert "label" not in plain.to_dict()
    assert labelled.to_dict(solution=False)["label"] == LABEL
    assert sb.Puzzle.from_dict(labelled.to_dict()).label == sb.solve(labelled).label == LABEL


@pytest.mark.parametrize("format", ["jsonl", "json"])
def test_packs_and_documents_keep_a_label_whole(labelled, format):
    long = "day " * 50 + "one"
    [loaded] = sb.load_pack(sb.dumps(replace(labelled, label=long), format))
    converted = run("convert", f"{sb.dumps(UNIQUE)} # {long}", "--format", format)
    assert loaded.label == next(sb.load_pack(converted.stdout)).label == long


def test_convert_keeps_a_label_under_the_owners_key():
    record = sb.solve(UNIQUE).to_dict() | {"name": 17}
    assert sb.Puzzle.from_dict(record).label == "17"
    assert json.loads(run("convert", json.dumps(record), "--format", "jsonl").stdout) == record


def test_pictures_show_the_label(labelled):
    record = sb.dumps(labelled, "jsonl")
    assert svg_texts(sb.to_svg(labelled)) == svg_texts(run("render", record).stdout) == [LABEL]
    assert run("render", record, "--no-label").stdout == sb.to_svg(UNIQUE)
    sb.write_image(labelled, "one.pdf")
    assert LABEL in pdf_text("one.pdf")
    sb.write_image(labelled, "one.png")
    with Image.open("one.png") as image:
        strip = image.convert("L").crop((0, 0, image.width, image.height - image.width - 2))
    assert strip.getextrema()[0] < 100


def test_a_book_prints_the_label_by_the_puzzle_and_by_its_answer(labelled):
    sb.write_book([labelled], "one.pdf", sheets=True)
    run("book", sb.dumps(labelled, "jsonl"), "--sheets", "-o", "two.pdf")
    assert pdf_text("one.pdf").count(LABEL) == pdf_text("two.pdf").count(LABEL) == 2


def test_a_label_that_the_font_lacks_is_left_out_with_a_warning(labelled, caplog):
    sb.write_image(replace(labelled, label="元日"), "one.pdf")
    sb.write_book([replace(labelled, label="元日")], "two.pdf", sheets=True)
    assert caplog.text.count("is left out") == 2
    assert not pdf_text("one.pdf").strip()


@pytest.mark.parametrize(
    "command", ["render -o a.svg", "play -o a.html", "solve -o a.html", "book --sheets -o a.pdf"]
)
def test_a_label_that_is_cut_gets_an_ellipsis_and_a_warning(command, tmp_path):
    name, *flags = command.split()
    result = run(name, f"{sb.dumps(UNIQUE)} # {'long ' * 30}", *flags)
    path = tmp_path / flags[-1]
    text = pdf_text(path) if name == "book" else path.read_text(encoding="utf-8")
    assert "was cut to 'long long" in result.stderr
    assert "…" in text.replace("\\u2026", "…").partition("long long")[2][:100]
