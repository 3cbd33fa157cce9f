"""Boards found in other text, and what is said where none is."""

import pytest
from helpers import UNIQUE, run, shared, stripes

import starbattle as sb

LINE = sb.dumps(UNIQUE)


def test_files_that_were_once_refused():
    for sample in sorted(shared("samples/refused").glob("*.expected")):
        assert sb.load(sample.with_suffix("")) == sb.load(sample), sample.name


def test_a_guess_is_called_one_and_an_exact_format_is_not():
    program = f"import os\n\nLEVEL = {UNIQUE.regions.tolist()}\n"
    said = [run("check", "-", input=text).stderr for text in (program, sb.dumps(UNIQUE, "grid"))]
    assert ["guessed" in text for text in said] == [True, False]


def test_a_lone_number_under_a_title_is_the_star_count():
    rows = "\n".join(letter * 10 for letter in "ABCDEFGHIJ")
    assert [sb.loads(f"My puzzle\n{stars}\n{rows}") for stars in (1, 2)] == [
        stripes(10),
        stripes(10, 2),
    ]


@pytest.mark.slow
def test_a_long_table_with_no_puzzle_gets_a_few_errors():
    table = "".join(f"{n},Some name,{n * 7.5},a note about it\n" for n in range(3000))
    result = run("check", "-", input="id,name,price,note\n" + table)
    assert result.returncode == 2 and len(result.stderr.splitlines()) <= 25


def test_a_web_page_and_a_second_column_are_named():
    with pytest.raises(sb.InputError, match="web page"):
        sb.loads("<!DOCTYPE html>\n<html><body><p>Today's puzzle<br></body></html>")
    result = run("check", "-", input=f"name,first,second\na,{LINE},{sb.dumps(stripes(6))}\n")
    assert "column" in result.stderr


@pytest.mark.parametrize(
    "text",
    [
        sb.dumps(UNIQUE, "url").replace("starbattle/", "starbattle/v:/c/"),
        sb.dumps(UNIQUE, "pzprv3").replace("starbattle\n", "starbattle\nv:\n"),
    ],
)
def test_pzprs_variant_mark_gets_its_note(text):
    result = run("convert", "-", "--format=url", input=text)
    link = sb.dumps(UNIQUE, "url").replace("starbattle/", "starbattle/v:/")
    assert (result.stdout.strip(), "variant rules" in result.stderr) == (link, True)
    for name in ("line", "jsonl", "pzprv3"):
        result = run("convert", "-", f"--format={name}", input=f"{text}\n\n{LINE}")
        assert result.returncode == 2 and "cannot say that this puzzle has variant" in result.stderr
        assert sb.loads(result.stdout) == UNIQUE


@pytest.mark.parametrize(("size", "words"), [(6, "a 6x6"), (8, "an 8x8"), (11, "an 11x11")])
def test_a_size_takes_its_article(size, words):
    with pytest.raises(sb.InputError, match=words):
        sb.loads(f"{size}x1.ABC")


@pytest.mark.parametrize(
    "puzzle",
    [
        *(sb.dumps(UNIQUE, format) for format in ("line", "sbn", "url", "task", "penpa")),
        "https://puzz.link/p?" + sb.dumps(UNIQUE, "pzprv3").replace("\n", "/"),
    ],
    ids=["line", "sbn", "url", "task", "penpa", "pzprv3 in a link"],
)
def test_a_label_that_names_another_format_is_only_a_label(puzzle):
    assert sb.loads(f"{puzzle}\tfrom a pzprv3 file\n") == UNIQUE
