"""Messages, catalogues, and the two programs that read them."""

import dataclasses
import itertools
import json
import re
import shutil
import subprocess

import pypdfium2
import pytest
from helpers import RELEASED, ROOT, UNIQUE, need, run

import starbattle as sb
from starbattle.board.grid import REGION_LETTERS
from starbattle.language import LANGUAGES, catalogue_of, message
from starbattle.language.patterns import names_in
from starbattle.play.bundle import bundle

ENGLISH = json.loads((ROOT / "starbattle/language/en.json").read_bytes())


def values_in(pattern):
    endings = "(_accusative|_dative|_genitive)?(_or|_commas|_semicolons|_plus|_lines)?$"
    return {re.sub(endings, "", name) for name in names_in(pattern)}


def choices(pattern):
    for part in pattern:
        if not isinstance(part, str) and len(part) > 1:
            yield from ((part[0], key) for key in part[2] if part[1] == "select")
            for case in part[2].values():
                yield from choices(case)


def samples(words):
    """Every message, with counts of one and of many, and with each choice that it has."""
    rows = [{"kind": "row", "index": n} for n in (0, 1, 2, 5)]
    regions = [{"kind": "region", "index": n} for n in (7, 8)]
    cells = [[0, 0], [0, 1], [0, 2], [3, 3], [4, 3], [5, 3], [7, 7]]
    for id, pattern in words.patterns.items():
        for value in (0, 1, 2, 7, cells[:1], cells, rows[:1], rows, regions):
            values = dict.fromkeys(values_in(pattern), value)
            yield message(id, **values)
            for name, key in choices(pattern) if value in (1, 7) else ():
                yield message(id, **{**values, name: key})


def texts_in_javascript(words, messages, labels=REGION_LETTERS):
    need(shutil.which("node"), "Node")
    script = bundle("kit/words.js", [words], lambda id: True)
    script += f"const messages = {json.dumps(messages)}, labels = {json.dumps(list(labels))};"
    script += "console.log(JSON.stringify(messages.map((m) => wordsIn().text(m, labels))))"
    said = subprocess.check_output(["node", "--input-type=module"], input=script.encode())
    return json.loads(said)


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_message_renders_the_same_in_python_and_javascript(language):
    words = catalogue_of(ROOT / f"starbattle/language/{language}.json")
    messages = list(samples(words))
    texts = list(map(words.text, messages))
    assert [t for t in texts if not t or re.search("[{}#]", t.replace(" #", ""))] == []
    said = texts_in_javascript(words, messages)
    assert [pair for pair in zip(texts, said, strict=True) if len({*pair}) > 1] == []


@pytest.mark.parametrize("language", ["de", "es"])
def test_a_translation_says_all_that_the_english_does(language):
    assert all(json.loads((ROOT / f"starbattle/language/{language}.json").read_bytes()).values())
    english, other = catalogue_of().patterns, catalogue_of(language).patterns
    assert other.keys() == english.keys()
    for id, pattern in english.items():
        shown = {part[0] for part in pattern if not isinstance(part, str) and len(part) == 1}
        assert values_in([[name] for name in shown]) <= values_in(other[id]), id


def test_one_and_many_take_their_own_forms():
    needs = (
        message("needs", units=[{"kind": "row", "index": 0}], count=n, more=False) for n in (1, 2)
    )
    texts = [catalogue_of(code).text(said) for said, code in itertools.product(needs, LANGUAGES)]
    assert [text.split()[-1] for text in texts] == [
        "star",
        "Stern",
        "estrella",
        "stars",
        "Sterne",
        "estrellas",
    ]


def test_a_step_is_plain_data_with_no_prose():
    puzzle = sb.generate_puzzle(difficulty="extreme", seed=1)
    stored = json.loads(sb.dumps(puzzle, "json", steps=True))["puzzles"][0]["steps"]
    for step, kept, german in zip(
        sb.explain(puzzle), stored, sb.explain(puzzle, language="de"), strict=True
    ):
        assert step.message == kept["message"] == german.message
        assert " " not in json.dumps(step.message, separators=(",", ":"))
        assert german.text == catalogue_of("de").text(step.message).replace("\n", " ") != step.text
        assert dataclasses.replace(german, text="").dots == step.dots


@pytest.mark.parametrize(
    ("change", "named"),
    [
        ({"locale": None}, "'locale' is missing"),
        ({"needs": 0}, "'needs' is broken"),
        ({"full": "{unit"}, "'full' is broken"),
        ({"full": "{unti} is full"}, "no value 'unti'"),
        ({"full": "{count, plural, one {x}}"}, "other"),
        ({"locale": "zz-top"}, "'locale' is broken"),
        ({"locale": "fr_FR.UTF-8"}, "a tag such as fr"),
        ({"locale": "sr@latin"}, "sr-Latn"),
        ({"locale": "root"}, "a tag such as fr"),
        ({"touching": "autour d'{star} il n'y a rien"}, "type the apostrophe twice"),
        ({"full": "{count, plural, other {d'# étoiles d'or}}"}, "type the apostrophe twice"),
        ({"full": "{count, plural, other {l'{unit_dative} n'a}}"}, "type the apostrophe twice"),
        ({"full": "{count, plural, offset:1 other {#}}"}, "offset: is not supported"),
        ({"full": "{count, plural, one x other {#}}"}, "expected a case .* at 'one x"),
        ({"full": "{count, plural, other {#}"}, "never closed"),
        ({"full": "{count, plural, other {" * 12 + "}}" * 12}, "nested more than 10"),
        ({"full": "x" * 1_000_000}, "larger than 1 MB"),
    ],
)
def test_a_faulty_catalogue_is_named_at_once(tmp_path, change, named):
    (path := tmp_path / "own.json").write_text(json.dumps({**ENGLISH, **change}))
    with pytest.raises(sb.InputError, match=named):
        sb.explain(UNIQUE, language=path)


def german_without(folder, gaps):
    """The path of a German catalogue with gaps. An entry whose gap is `...` is left out."""
    entries = json.loads((ROOT / "starbattle/language/de.json").read_bytes()) | gaps
    path = folder / "own.json"
    path.write_text(json.dumps({id: text for id, text in entries.items() if text is not ...}))
    return path


@pytest.mark.parametrize(
    ("pattern", "text"),
    [
        ("'{a''b}'", "{a'b}"),
        ("'#' {count}", "'#' 2"),
        ("{count, plural, other {'#' #}}", "# 2"),
        ("'{'count'}' it''s", "{count} it's"),
        ("n'a qu''{count}", "n'a qu'2"),
        ("d'{count} l''or", "d'2 l'or"),  # A quotation that never ends is taken as an apostrophe.
    ],
)
def test_apostrophes_quote_as_in_icu(tmp_path, pattern, text):
    assert catalogue_of(german_without(tmp_path, {"full": pattern})).say("full", count=2) == text


@pytest.mark.parametrize("locale", ["es", "es_MX", "he", "fr", "sr-Latn", "ca-ES-valencia"])
def test_lists_are_joined_as_intl_joins_them(tmp_path, locale):
    entries = {"locale": locale, "new_stars": "{cells} / {cells_or}"}
    words = catalogue_of(german_without(tmp_path, entries))
    lasts = ["I", "J", "O", "7", "8", "11", "12", "110", "hilo", "hielo", "hoja", "\u05d0"]
    messages = [
        message("new_stars", cells=[*start, last]) for start in ("H", "GH") for last in lasts
    ]
    assert list(map(words.text, messages)) == texts_in_javascript(words, messages)


def units(kind, *numbers):
    return [{"kind": kind, "index": number} for number in numbers]


def test_german_has_its_articles_cases_and_small_numbers_in_python_and_javascript():
    rows, yellow, free = units("row", 4, 5), units("region", 0), units("free", 0)
    share = {"region": yellow, "lines": rows, "more": False, "dots": [[0, 0]]}
    group = message("sum.group", terms=rows + free, times=1, count=3, stars=3)
    expected = {
        "Den Rest der Zeilen 5 und 6": message("closed.rest", unit=rows),
        "Den Rest der Restfläche": message("closed.rest", unit=free),
        "Den Rest der gelben Region": message("closed.rest", unit=yellow),
        "Zeile 1": message("where", place=units("row", 0)),
        "Die Regionen E und F": message("where", place=units("region", 4, 5)),
        "Die gelbe und die blassviolette Region": message("where", place=units("region", 0, 1)),
        "Die Regionen Wald und See": message("where", place=units("region", 2, 3)),
        "X, und es passt höchstens noch einer": message("because.much", shares="x", left=1),
        "X, und es passen höchstens noch 2": message("because.much", shares="x", left=2),
        "Also setzt die gelbe Region beide Sterne in die Zeilen 5 und 6, und r1c1 bleibt leer.": (
            message("whole_share", **share, need=2, inside=True)
        ),
        "Addiere die fehlenden Sterne in den Zeilen 5 und 6 und der Restfläche (3). Summe: 3.": (
            message("game.sum_add", group=group, bound=False, total=3)
        ),
    }
    words, labels = catalogue_of("de"), ["gelb", "pale purple", "Wald", "See", "E", "F"]
    assert [words.text(said, labels) for said in expected.values()] == list(expected)
    assert texts_in_javascript(words, list(expected.values()), labels) == list(expected)


def test_spanish_agrees_in_gender_and_calls_only_colours_colours_in_python_and_javascript():
    blocks = message("sum.blocks", blocks=[[(0, 0), (1, 1)], [(2, 0), (3, 1)]])
    twice = {"times": 2, "count": 2, "stars": 4}
    expected = {
        "La región de color amarillo": message("where", place=units("region", 0)),
        "La región Bosque": message("where", place=units("region", 1)),
        "Las filas 5 y 6, 2 veces cada una (4)": (
            message("sum.group", terms=units("row", 4, 5), **twice)
        ),
        "Los bloques r1c1-r2c2 y r3c1-r4c2, 2 veces cada uno (4)": (
            message("sum.group", terms=blocks, **twice)
        ),
    }
    words, labels = catalogue_of("es"), ["yellow", "Bosque"]
    assert [words.text(said, labels) for said in expected.values()] == list(expected)
    assert texts_in_javascript(words, list(expected.values()), labels) == list(expected)


def test_a_released_catalogue_names_a_coloured_region_in_its_own_words(tmp_path):
    entries = json.loads((RELEASED / "catalogue.json").read_bytes())
    entries |= {"locale": "fr", "unit.named_region": "la région {names}", "colour.red": "rouge"}
    (path := tmp_path / "own.json").write_text(json.dumps(entries))
    said = message("where", place=units("region", 0))
    assert catalogue_of(path).phrase(said, ["rouge"]) == "la région rouge"


@pytest.mark.parametrize("missing", ["Intl.PluralRules", "Intl.ListFormat", "globalThis.Intl"])
def test_without_intl_the_error_names_the_polyfills_of_the_manual(missing):
    need(shutil.which("node"), "Node")
    script = f"delete {missing};" + bundle("kit/words.js", [catalogue_of()], lambda id: True)
    script += "try { wordsIn() } catch (error) { console.log(error.message) }"
    said = subprocess.check_output(["node", "--input-type=module"], input=script, encoding="utf-8")
    for polyfill in ("@formatjs/intl-pluralrules", "@formatjs/intl-listformat"):
        assert polyfill in said
        assert polyfill in (ROOT / "docs/apps.md").read_text(encoding="utf-8")


@pytest.mark.parametrize("gap", [..., None, "", " \n"])
def test_a_missing_or_empty_entry_is_english_with_one_notice(tmp_path, caplog, gap):
    path = german_without(tmp_path, {"solved": gap, "game.undo": gap})
    assert sb.explain(UNIQUE, language=path) == sb.explain(UNIQUE, language="de")
    assert catalogue_of(path).say("solved") == ENGLISH["solved"]
    [notice] = caplog.messages
    assert f"{path} has no text for 'solved' and 'game.undo'" in notice


@pytest.mark.parametrize("locale", ["fr", "ru", "ja"])
def test_an_english_entry_keeps_english_plurals_in_python_and_javascript(tmp_path, locale):
    (path := tmp_path / "own.json").write_text(json.dumps({"locale": locale}))
    words = catalogue_of(path)
    messages = [message("book.caption", level="easy", stars=n) for n in (0, 1, 2, 21)]
    expected = ["Easy, 0 stars", "Easy, 1 star", "Easy, 2 stars", "Easy, 21 stars"]
    assert list(map(words.text, messages)) == expected == texts_in_javascript(words, messages)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("command", "name"),
    [
        ("play -", "a.html"),
        ("solve - --explain", "a.html"),
        ("kit", "kit"),
        ("convert - --format json --steps", "a.json"),
        ("generate --size 6 --count 40 --seed 1 --workers 2 --format json --steps", "a.json"),
    ],
)
def test_a_command_takes_a_catalogue_with_gaps_and_says_so_once(tmp_path, command, name):
    path, output = german_without(tmp_path, {"touching": ..., "full": ""}), tmp_path / name
    done = run(*command.split(), "--language", path, "-o", output, input=sb.dumps(UNIQUE))
    assert (done.returncode, done.stderr.count("'full' and 'touching'")) == (0, 1)
    written = output / "starbattle.mjs" if output.is_dir() else output
    assert "so the cells round the star at" in written.read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("locale", "direction"),
    [("fr", "ltr"), ("ar", "rtl"), ("he-IL", "rtl"), ("pa", "ltr"), ("pa-Arab", "rtl")],
)
def test_a_catalogue_knows_which_way_it_is_written(tmp_path, locale, direction):
    assert catalogue_of(german_without(tmp_path, {"locale": locale})).direction == direction


def test_a_walkthrough_from_right_to_left_says_so_and_can_be_written_again(tmp_path):
    path, page = german_without(tmp_path, {"locale": "ar"}), tmp_path / "a.html"
    for _ in range(2):
        done = run(
            "solve", "-", "--explain", "--language", path, "-o", page, input=sb.dumps(UNIQUE)
        )
        assert done.returncode == 0
    assert '<html lang="ar" dir="rtl">' in page.read_text(encoding="utf-8")


def test_a_catalogues_text_stays_text(tmp_path):
    trap = "</script><b>&amp;"
    own = {id: text if id == "locale" else text + trap for id, text in ENGLISH.items()}
    (path := tmp_path / "own.json").write_text(json.dumps(own), encoding="utf-8-sig")
    for command, name in (("play", "a.html"), ("book", "a.pdf"), ("solve --explain", "b.html")):
        flags = "-", "--language", path, "-o", tmp_path / name
        assert run(*command.split(), *flags, input=sb.dumps(UNIQUE)).returncode == 0
    assert all("<b>&" not in page.read_text(encoding="utf-8") for page in tmp_path.glob("*.html"))
    pages = pypdfium2.PdfDocument((tmp_path / "a.pdf").read_bytes())
    assert any(trap in page.get_textpage().get_text_range() for page in pages)


@pytest.mark.parametrize("language", ["de", "es"])
def test_no_english_is_left_in_a_book(tmp_path, puzzle, language):
    sb.write_book([UNIQUE, puzzle], tmp_path / "book.pdf", language=language)
    pages = pypdfium2.PdfDocument((tmp_path / "book.pdf").read_bytes())
    text = " ".join(page.get_textpage().get_text_range() for page in pages)
    assert re.findall(r"(?i)\b(?:the|and|stars|easy|hard|solutions?|puzzles?|how)\b", text) == []
